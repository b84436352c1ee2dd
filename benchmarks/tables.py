"""Time `tabulate` beside the kernels and a copy, on JAX's default device. Prints Markdown."""

import argparse
import math
import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import jax
import jax.numpy as jnp
from harness.timing import SHORT_ROUND_SECONDS, Job, rates

import jax_specialops as so

IS_GPU = jax.default_backend() == "gpu"
LARGEST = 26 if IS_GPU else 22
UNIT, SCALE = ("G", 1e9) if IS_GPU else ("M", 1e6)
# For float32 on ordinary parameters: the share of a copy's speed on a GPU, the speed over the
# kernel's on a CPU, and the time with the gradient over that without.
SHARE_OF_COPY, OVER_KERNEL, WITH_GRADIENT = 0.6, 2, 2.5
_MASS = (0.001, 0.999)


class Row(NamedTuple):
    name: str
    parameters: tuple[float, ...]
    between: tuple[float, float]
    dtype: str = "float32"
    # The share of the elements that are 0, which is in no cell.
    zeros: float = 0

    @property
    def label(self) -> str:
        call = f"`{self.name}({', '.join(f'{p:g}' for p in self.parameters)}, x)`"
        notes = [self.dtype] * (self.dtype != "float32")
        return ", ".join([call, *notes, *[f"{self.zeros:.2%} zeros"] * bool(self.zeros)])

    def functions(self) -> tuple[Callable[..., Any], Callable[..., Any]]:
        kernel = getattr(so, self.name)
        domain = (0, 1) if self.between == _MASS else (-math.inf, math.inf)
        return so.tabulate(kernel, domain=domain), kernel

    def arguments(self, size: int) -> list[jax.Array]:
        first, second = jax.random.split(jax.random.key(0))
        x = jax.random.uniform(first, (size,), jnp.float32, *self.between)
        if self.zeros:
            x = jnp.where(jax.random.bernoulli(second, self.zeros, x.shape), 0, x)
        return [jnp.asarray(a, self.dtype) for a in (*self.parameters, x)]


ORDINARY = [
    MATERN := Row("matern", (1.3,), (0.01, 10)),
    Row("kv", (2.3,), (0.01, 30)),
    Row("jv", (2.3,), (0.01, 50)),
    Row("gammainc", (3.3,), (0.01, 30)),
    Row("stdtr", (4.5,), (-5, 5)),
    Row("betainc", (2.5, 7), _MASS),
    Row("gammaincinv", (3.3,), _MASS),
    Row("betaincinv", (2.5, 7), _MASS),
    STDTRIT := Row("stdtrit", (4.5,), _MASS),
]
AWKWARD = [
    Row("gammainc", (1e-3,), (0.01, 30)),
    Row("gammainc", (1e5,), (98_000, 102_000)),
    Row("gammaincinv", (1e-3,), _MASS),
    Row("gammaincinv", (1e5,), _MASS),
    Row("kv", (100,), (40, 150)),
    Row("jv", (100,), (0.01, 200)),
    MATERN._replace(zeros=1e-4),
    MATERN._replace(zeros=1e-2),
    STDTRIT._replace(dtype="bfloat16"),
    STDTRIT._replace(dtype="float64"),
    MATERN._replace(dtype="float64"),
]


def _both_passes(function: Callable[..., Any], cotangent: jax.Array, *arguments: jax.Array) -> Any:
    value, pull_back = jax.vjp(function, *arguments)
    return value, pull_back(cotangent)


def _job(function: Callable[..., Any], *arguments: jax.Array) -> Job:
    return Job(partial(jax.jit(function), *arguments), elements=arguments[-1].size)


def _verdict(ratio: float, target: float | None, is_met: bool) -> str:
    return f"{ratio:.2f}" + (f" ({target}{'' if is_met else ', missed'})" if target else "")


def _speeds(row: Row, size: int, has_targets: bool) -> str:
    arguments, (table, kernel) = row.arguments(size), row.functions()
    jobs = {"table": _job(table, *arguments), "kernel": _job(kernel, *arguments)}
    jobs["copy"] = _job(jnp.negative, arguments[-1])
    if has_targets:
        jobs["both"] = _job(partial(_both_passes, table), -arguments[-1], *arguments)
    speeds = rates(jobs, round_seconds=SHORT_ROUND_SECONDS)
    share, gain = speeds["table"] / speeds["copy"], speeds["table"] / speeds["kernel"]
    cells = [
        *(f"{speeds[name] / SCALE:.3g}" for name in ("table", "kernel")),
        _verdict(share, SHARE_OF_COPY if has_targets and IS_GPU else None, share >= SHARE_OF_COPY),
        _verdict(gain, OVER_KERNEL if has_targets and not IS_GPU else None, gain >= OVER_KERNEL),
    ]
    cost = speeds["table"] / speeds.get("both", math.inf)
    cells.append(_verdict(cost, WITH_GRADIENT, cost <= WITH_GRADIENT) if has_targets else "")
    return f"| {' | '.join([row.label, *cells])} |"


def by_function(rows: list[Row], largest: int) -> Iterator[str]:
    yield f"\n2^{largest} elements, {UNIT} elements/s:\n"
    yield "| function | table | kernel | of a copy | over the kernel | time with gradient |"
    yield "|---" * 6 + "|"
    for row in rows:
        yield _speeds(row, 2**largest, row in ORDINARY)


def by_size(rows: list[Row], largest: int) -> Iterator[str]:
    powers = [power for power in (10, 14, 18, 20, 22, 24, 26) if power <= largest]
    yield "\nThe table's speed over the kernel's:\n"
    yield f"| function | {' | '.join(f'2^{power}' for power in powers)} |"
    yield "|---" * (len(powers) + 1) + "|"
    for row in rows:
        cells = [row.label]
        for power in powers:
            arguments = row.arguments(2**power)
            jobs = {str(i): _job(f, *arguments) for i, f in enumerate(row.functions())}
            table, kernel = rates(jobs, round_seconds=SHORT_ROUND_SECONDS).values()
            cells.append(f"{table / kernel:.2f}")
        yield f"| {' | '.join(cells)} |"


PARTS = {
    "ordinary": partial(by_function, ORDINARY),
    "awkward": partial(by_function, AWKWARD),
    "sizes": partial(by_size, [MATERN, STDTRIT, AWKWARD[3]]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--smoke", action="store_true", help="tiny inputs, to see that it runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"nothing to time by the name of {', '.join(sorted(unknown))}")
    jax.config.update("jax_enable_x64", True)
    print(f"{jax.devices()[0].device_kind}; JAX {jax.__version__}")
    for part in options.parts or PARTS:
        for line in PARTS[part](10 if options.smoke else LARGEST):
            print(line, flush=True)


if __name__ == "__main__":
    main()
