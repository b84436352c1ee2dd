"""One row of the benchmark: inputs, the same function in each peer, and the speed target."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import jax.numpy as jnp

import jax_specialops as so

# A ratio, and what it is a ratio to: "copy", "peers" (the fastest of them) or one peer's name.
Target = tuple[float, str]
EVERY_LIBRARY = ("JAX", "PyTorch", "CuPy", "SciPy")


@dataclass(frozen=True)
class Case:
    name: str
    # Per argument, the range of a uniform array, or one number that is passed as a scalar. A
    # complex range is a rectangle's corners.
    arguments: tuple[tuple[complex, complex] | float, ...]
    # Per library, a function of that library's namespace (see peers/) and the arguments.
    peers: dict[str, Callable[..., Any]] = field(default_factory=dict)
    gpu_targets: dict[str, Target] = field(default_factory=dict)
    is_activation: bool = False
    # Elements on a GPU as a power of two, if not the usual 26 for one array and 24 for more.
    log2_size: int | None = None
    # Sets the row apart from the function's others.
    note: str = ""
    # Our side of the row, if it is not the public function on just these arguments.
    ours: Callable[..., Any] | None = None
    # By platform, the most elements that JAX's own function is given. With 0 it is left out.
    jax_elements: dict[str, int] = field(default_factory=dict)

    # The row of the function that it builds on, which a target may name as "beneath".
    beneath: "Case | None" = None
    # Whether its last two arguments are sorted, to make an interval.
    is_interval: bool = False
    # Whether it maps real arrays to results of their shape, as slowest.py and scaling.py need.
    is_plain: bool = True

    @property
    def function(self) -> Callable[..., Any]:
        return self.ours or getattr(so, self.name)

    @property
    def label(self) -> str:
        if self.note:
            return f"{self.name}, {self.note}"
        if self.log2_size:
            return f"{self.name}, 2^{self.log2_size}"
        order = self.arguments[0]
        return f"{self.name}({order}, x)" if isinstance(order, int | float) else self.name

    def targets(self, platform: str, dtype: str) -> list[Target]:
        if platform != "cpu":
            return [self.gpu_targets[dtype]] if dtype in self.gpu_targets else []
        return [(0.9, "JAX")] if self.is_activation else [(2, "SciPy"), (1, "JAX")]


def ahead_of_peers(float32: float, float64: float, peer: str = "peers") -> dict[str, Target]:
    return {"float32": (float32, peer), "float64": (float64, peer)}


def built_on(beneath: Case, share: float, name: str, *arguments: Any, **fields: Any) -> Case:
    """A function that should have this share of another's speed, by default on the same inputs."""
    targets = ahead_of_peers(share, share, "beneath")
    return Case(
        name, arguments or beneath.arguments, gpu_targets=targets, beneath=beneath, **fields
    )


def interval_of(cdf: Case, name: str) -> Case:
    return built_on(cdf, 0.333, name, *cdf.arguments, cdf.arguments[-1], is_interval=True)


def at_negative_orders(case: Case) -> Case:
    peers = same_name(case.name, "SciPy")
    return built_on(
        case, 0.333, case.name, (-10, 0), case.arguments[1], peers=peers, note="-10 < v < 0"
    )


def every_order(name: str, bounds: tuple[float, float]) -> Case:
    """A call for the orders 0 to 31 at once. Its rate counts points, each with all its orders."""

    def ours(x: Any) -> Any:
        return getattr(so, name)(jnp.arange(32).reshape(-1, *[1] * x.ndim), x)

    peers = in_scipy(lambda array, special, x: getattr(special, name)(array.arange(32)[:, None], x))
    return Case(
        name, (bounds,), peers, log2_size=20, note="32 orders a point", ours=ours, is_plain=False
    )


def of_complex(name: str, *arguments: Any, **fields: Any) -> Case:
    """Its arrays are complex64 and complex128 in the tables for float32 and float64."""
    fields.setdefault("peers", same_name(name, "SciPy"))
    return Case(name, arguments, note="complex", is_plain=False, **fields)


def complex_bessel(name: str, real: Case) -> Case:
    targets = ahead_of_peers(0.125, 0.125, "beneath")
    return of_complex(name, (0, 10), (-20 - 20j, 20 + 20j), gpu_targets=targets, beneath=real)


def same_name(name: str, *libraries: str) -> dict[str, Callable[..., Any]]:
    return dict.fromkeys(libraries, lambda lib, *args: getattr(lib.special, name)(*args))


def in_scipy(function: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    """A peer written as a function of numpy, scipy.special and the arguments."""
    return {"SciPy": lambda lib, *arguments: function(lib.array, lib.special, *arguments)}


def real_order(name: str, top: float, float32: float, float64: float) -> list[Case]:
    """A Bessel function beside Boost.Math's: with an array of orders, and with one order."""
    peers = same_name(name, "Boost", "SciPy")
    return [
        Case(name, ((0, 10), (0.01, top)), peers, ahead_of_peers(float32, float64, "Boost")),
        Case(name, (2.3, (0.01, top)), peers),
    ]
