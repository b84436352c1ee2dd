"""What is timed: inputs, the same function in each peer, and the speed target."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import jax
import jax.scipy.special as jsp

import jax_specialops as so

# A ratio, and what it is a ratio to: "copy", "peers" (the fastest of them) or one peer's name.
Target = tuple[float, str]


@dataclass(frozen=True)
class Case:
    name: str
    # Per argument, the range of a uniform array, or one number that is passed as a scalar.
    arguments: tuple[tuple[float, float] | float, ...]
    # Per library, a function of that library's namespace (see peers.py) and the arguments.
    peers: dict[str, Callable[..., Any]] = field(default_factory=dict)
    gpu_targets: dict[str, Target] = field(default_factory=dict)
    is_activation: bool = False
    # Elements on a GPU as a power of two, if not the usual 26 for one array and 24 for more.
    log2_size: int | None = None

    @property
    def label(self) -> str:
        if self.log2_size:
            return f"{self.name}, 2^{self.log2_size}"
        order = self.arguments[0]
        return f"{self.name}({order}, x)" if isinstance(order, int) else self.name

    def targets(self, platform: str, dtype: str) -> list[Target]:
        if platform != "cpu":
            return [self.gpu_targets[dtype]] if dtype in self.gpu_targets else []
        return [(0.9, "JAX")] if self.is_activation else [(2, "SciPy"), (1, "JAX")]


def _activation(
    name: str, arguments: tuple[Any, ...], float64: float, **peers: Callable[..., Any]
) -> Case:
    targets = {"float32": (0.9, "copy"), "float64": (float64, "peers"), "bfloat16": (1, "peers")}
    return Case(name, arguments, peers, targets, is_activation=True)


def _ahead_of_peers(float32: float, float64: float) -> dict[str, Target]:
    return {"float32": (float32, "peers"), "float64": (float64, "peers")}


def _same_name(name: str, *libraries: str) -> dict[str, Callable[..., Any]]:
    return dict.fromkeys(libraries, lambda lib, *args: getattr(lib.special, name)(*args))


def _bessel(name: str, low: float) -> Case:
    peers = _same_name(name, "CuPy", "SciPy") | _same_name(f"bessel_{name}", "PyTorch")
    if name[0] == "j":
        peers["JAX"] = lambda _, x: jsp.bessel_jn(x, v=1)[int(name[1])]
    return Case(name, ((low, 50),), peers, _ahead_of_peers(1.2, 1.2))


def _in_array_libraries(function: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    return dict.fromkeys(_EVERY_LIBRARY, function)


_WIDE = (-20, 20)
_EVERY_LIBRARY = ("JAX", "PyTorch", "CuPy", "SciPy")

_POLYGAMMA = _same_name("polygamma", *_EVERY_LIBRARY) | {
    "CuPy": lambda lib, n, x: lib.special.polygamma(lib.array.asarray(n), x)
}
_MAXIMUM = _activation(
    "maximum",
    (_WIDE, _WIDE),
    0.95,
    **_in_array_libraries(lambda lib, x, y: lib.array.maximum(x, y)),
)

_TUNED = [
    _activation(
        "softplus",
        (_WIDE, 1.0),
        1,
        JAX=lambda _, x, beta: jax.nn.softplus(x),
        PyTorch=lambda lib, x, beta: lib.array.nn.functional.softplus(x),
        CuPy=lambda lib, x, beta: lib.array.logaddexp(x, 0),
        SciPy=lambda lib, x, beta: lib.array.logaddexp(x, 0),
    ),
    _activation("logit", ((0, 1),), 0.9, **_same_name("logit", *_EVERY_LIBRARY)),
    _activation(
        "clipped_exp",
        (_WIDE,),
        0.95,
        **_in_array_libraries(lambda lib, x: lib.array.exp(lib.array.clip(x, -16, 16))),
    ),
    _activation(
        "clipped_log",
        (_WIDE,),
        0.95,
        **_in_array_libraries(lambda lib, x: lib.array.log(lib.array.clip(x, 1e-9, None))),
    ),
    _activation(
        "clipped_sigmoid",
        (_WIDE,),
        0.95,
        **_in_array_libraries(lambda lib, x: lib.special.expit(lib.array.clip(x, -16, 16))),
    ),
    _activation("tanh", (_WIDE,), 0.95, **_in_array_libraries(lambda lib, x: lib.array.tanh(x))),
    _MAXIMUM,
    # At 2^24 elements a fast card finishes about as soon as Python can dispatch.
    replace(_MAXIMUM, log2_size=26),
    Case("digamma", ((0.01, 30),), _same_name("digamma", *_EVERY_LIBRARY), _ahead_of_peers(2, 1.5)),
    Case(
        "polygamma",
        (1, (0.01, 30)),
        _POLYGAMMA,
        _ahead_of_peers(1.3, 1),
    ),
    Case("polygamma", (6, (0.01, 30)), _POLYGAMMA),
    _bessel("j0", 0),
    _bessel("j1", 0),
    _bessel("y0", 0.01),
    _bessel("y1", 0.01),
    Case(
        "jn",
        (5, (0, 50)),
        _same_name("jv", "SciPy") | {"JAX": lambda _, n, x: jsp.bessel_jn(x, v=n)[n]},
    ),
    Case("jn", (100, (0, 500)), _same_name("jv", "SciPy")),
    Case("jn", (1000, (0, 5000)), _same_name("jv", "SciPy")),
    Case("yn", (5, (0.01, 50)), _same_name("yn", "CuPy", "SciPy")),
    Case("yn", (100, (50, 500)), _same_name("yn", "CuPy", "SciPy")),
    Case("yn", (1000, (900, 5000)), _same_name("yn", "CuPy", "SciPy")),
]


def _untuned(name: str) -> Case:
    """A public function without a row above is still timed, on a plain range."""
    parameters = inspect.signature(getattr(so, name)).parameters.values()
    required = [p.name for p in parameters if p.default is p.empty]
    return Case(name, tuple(2 if parameter == "n" else (0.01, 1) for parameter in required))


# The utilities, such as show_config, are defined in private modules.
_PUBLIC = (
    name for name in so.__all__ if "._" not in getattr(getattr(so, name), "__module__", "._")
)
_ROWS = [*_TUNED, *(_untuned(name) for name in _PUBLIC if name not in {c.name for c in _TUNED})]
CASES = [case for case in _ROWS if case.arguments]
