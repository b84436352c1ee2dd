"""Time so.fuse on a GPU beside the unfused call and XLA's own fusion. Prints Markdown."""

import argparse
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import jax
import jax.numpy as jnp
from harness.timing import Job, rates
from jax import Array

import jax_specialops as so

SIDE = 8192
FULL, ROW, COLUMN = (SIDE, SIDE), (1, SIDE), (SIDE, 1)


def mish(x: Array, beta: Array) -> Array:
    return x * so.tanh(so.softplus(x, beta))


def mish_in_jax(x: Array, beta: Array) -> Array:
    return x * jnp.tanh(jax.nn.softplus(beta * x) / beta)


def larger(x: Array, y: Array) -> Array:
    return so.maximum(so.tanh(x), so.clipped_log(y))


def larger_in_jax(x: Array, y: Array) -> Array:
    return jnp.maximum(jnp.tanh(x), jnp.log(jnp.maximum(y, 1e-9)))


def airy_pattern(x: Array, y: Array) -> Array:
    return so.jinc(jnp.hypot(x, y)) ** 2


@dataclass(frozen=True)
class Chain:
    label: str
    function: Callable[..., Array]
    # Per argument: its shape, and the range that it is drawn from.
    arguments: Sequence[tuple[tuple[int, ...], float, float]]
    in_jax: Callable[..., Array] | None = None
    dtype: str = "float32"
    is_sorted: bool = False


MISH = [(FULL, -20.0, 20.0), ((), 1.0, 2.0)]
AXES = [(COLUMN, -30.0, 30.0), (ROW, -30.0, 30.0)]
CHAINS = [
    Chain("`mish`", mish, MISH, mish_in_jax),
    Chain("`mish`, a beta per channel", mish, [MISH[0], ((SIDE,), 1.0, 2.0)], mish_in_jax),
    Chain("`mish`, bfloat16", mish, MISH, mish_in_jax, "bfloat16"),
    Chain("`mish`, float64", mish, MISH, mish_in_jax, "float64"),
    Chain("`maximum(tanh(x), clipped_log(y))`", larger, [(FULL, -20.0, 20.0)] * 2, larger_in_jax),
    Chain("`jinc(hypot(x, y))**2` on a grid", airy_pattern, AXES, is_sorted=True),
    Chain("the same, with x and y shuffled", airy_pattern, AXES),
    Chain(
        "`matern(nu, abs(x - y) / 10)`",
        lambda nu, x, y: so.matern(nu, jnp.abs(x - y) / 10),
        [((), 1.3, 1.4), *AXES],
    ),
]


def with_gradient(function: Callable[..., Array]) -> Callable[..., Any]:
    def both(*arguments: Array) -> Any:
        value, pull_back = jax.vjp(function, *arguments)
        return value, pull_back(value)

    return both


def _inputs(chain: Chain, shrink: int) -> list[Array]:
    arrays = []
    for seed, (full_shape, low, high) in enumerate(chain.arguments):
        shape = tuple(max(1, size // shrink) for size in full_shape)
        x = jax.random.uniform(jax.random.key(seed), shape, jnp.float32, low, high)
        arrays.append(
            (jnp.sort(x, None).reshape(shape) if chain.is_sorted else x).astype(chain.dtype)
        )
    return arrays


def speeds(shrink: int) -> Iterator[str]:
    yield "\nG elements/s. Memory speed is that of a copy, in bytes read and written.\n"
    others = "unfused | plain JAX"
    yield f"| function | fused | of memory speed | {others} | with gradient: fused | {others} |"
    yield "|---|---|---|---|---|---|---|---|"
    side = SIDE // shrink
    block = jnp.ones((side, side), jnp.float32)
    for chain in CHAINS:
        arguments = _inputs(chain, shrink)
        forms: dict[str, Any] = {
            "fused": so.fuse(chain.function),
            "unfused": chain.function,
            "JAX": chain.in_jax,
        }
        functions = {name: f for name, f in forms.items() if f}
        functions |= {f"{name} gradient": with_gradient(f) for name, f in functions.items()}
        jobs = {
            name: Job(partial(jax.jit(f), *arguments), elements=side**2)
            for name, f in functions.items()
        }
        jobs["copy"] = Job(partial(jax.jit(jnp.negative), block), elements=2 * block.nbytes)
        measured = rates(jobs)
        traffic = sum(x.nbytes for x in arguments) / side**2 + arguments[0].dtype.itemsize
        share = f"{measured['fused'] * traffic / measured['copy']:.0%}"
        fused, *rest = (
            f"{measured[name] / 1e9:.3g}" if name in measured else ""
            for suffix in ("", " gradient")
            for name in (form + suffix for form in forms)
        )
        yield f"| {' | '.join([chain.label, fused, share, *rest])} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--smoke", action="store_true", help="tiny inputs, to see that it runs")
    options = parser.parse_args()
    jax.config.update("jax_enable_x64", True)
    print(f"{jax.devices()[0].device_kind}; JAX {jax.__version__}")
    for line in speeds(256 if options.smoke else 1):
        print(line, flush=True)


if __name__ == "__main__":
    main()
