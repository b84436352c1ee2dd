"""Time so.fuse on a GPU beside the unfused call and XLA's own fusion. Prints Markdown."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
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


def second_derivatives(function: Callable[..., Array]) -> Callable[..., Any]:
    return jax.hessian(function, (0, 1))


STARTS: dict[str, Callable[[], Callable[..., Any]]] = {
    "`mish`": lambda: so.fuse(mish),
    "`mish` with gradient": lambda: with_gradient(so.fuse(mish)),
    "`x * kv(v, x)`": lambda: so.fuse(lambda v, x: x * so.kv(v, x)),
    "`x * betainc(a, a, x)`": lambda: so.fuse(lambda a, x: x * so.betainc(a, a, x)),
    "`kv * betainc` with gradient": lambda: with_gradient(
        so.fuse(lambda a, x: so.kv(a, x) * so.betainc(a, a, x))
    ),
    "`kv`, Hessian": lambda: jax.vmap(second_derivatives(so.fuse(so.kv))),
    "`betainc`, Hessian": lambda: jax.vmap(
        second_derivatives(so.fuse(lambda a, x: so.betainc(a, a, x)))
    ),
}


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


def _time_first_call(label: str) -> None:
    x = jnp.linspace(0.1, 0.9, 4096, dtype=jnp.float32)
    jax.block_until_ready(jnp.sin(x))  # Starts the backend and XLA's compiler.
    start = time.perf_counter()
    jax.block_until_ready(jax.jit(STARTS[label]())(x, x))
    print(time.perf_counter() - start)


def starts(labels: list[str]) -> Iterator[str]:
    yield "\nA first call in a new process, in seconds, tracing included:\n"
    yield "| function | empty cache | cached |"
    yield "|---|---|---|"
    for label in labels:
        with tempfile.TemporaryDirectory() as directory:
            command = [sys.executable, __file__, "--first-call", label]
            # The driver has a cache of its own.
            settings = os.environ | {"SPECIALOPS_CACHE_DIR": directory, "CUDA_CACHE_DISABLE": "1"}
            cold, warm = (float(subprocess.check_output(command, env=settings)) for _ in range(2))
        yield f"| {label} | {cold:.2f} | {warm:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["speeds", "starts"])
    parser.add_argument("--smoke", action="store_true", help="tiny inputs, to see that it runs")
    parser.add_argument("--first-call", choices=STARTS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.first_call:
        return _time_first_call(options.first_call)
    jax.config.update("jax_enable_x64", True)
    print(f"{jax.devices()[0].device_kind}; JAX {jax.__version__}")
    tables = {
        "speeds": speeds(256 if options.smoke else 1),
        "starts": starts(list(STARTS)[: 1 if options.smoke else None]),
    }
    for name, table in tables.items():
        for line in table if options.only in (None, name) else ():
            print(line, flush=True)


if __name__ == "__main__":
    main()
