"""Launch every kernel that a function declares, on JAX's default device, for a memory checker.

Each runs in float32 and float64, on ordinary values, special ones and random bits, in an array that
ends inside a block. It runs once more in bfloat16 with scalar parameters, which takes the drivers'
other path. Prints the targets that it did not reach, which should be only the older names in
kernels/runtime/released.cc.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from jax_specialops._core import backends, registry
from jax_specialops._core.launch import describe
from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import Kind, dtype_of
from jax_specialops._core.sources import Row

SIZE = 131
SPECIAL = [0, -0.0, 0.5, 1, -1, -3, 170, 1e6, np.inf, -np.inf, np.nan]
OPTIONS = {"min_val": -1.0, "max_val": 1.0}


def _operand(rng: np.random.Generator, kind: Kind, real: Any) -> np.ndarray:
    if kind is Kind.INTEGER:
        return rng.choice([*range(-2, 12), 170, 2000, 2**30], SIZE).astype(np.int32)
    if kind is Kind.BITS:
        return rng.integers(-(2**31), 2**31, SIZE).astype(dtype_of(kind, real))
    bits = rng.integers(2**32, size=(2, SIZE), dtype=np.uint32).view(np.float32)
    pools = [rng.uniform(0, 1, bits.shape), rng.uniform(-9, 30, bits.shape), bits]
    x, y = np.choose(rng.integers(4, size=bits.shape), [*pools, rng.choice(SPECIAL, bits.shape)])
    return (x + 1j * y if kind is Kind.COMPLEX else x).astype(dtype_of(kind, real))


def _rows(function: Function) -> Iterator[Row]:
    return (source for source in function.sources if isinstance(source, Row))


def _launches(function: Function, real: Any, *operands: jax.Array) -> list[Any]:
    signature = function.signature
    results: list[jax.Array] = []
    for row in _rows(function):
        partials = signature.up_to(4, signature.differentiable)
        given = [p for p in partials if row.gives(signature, p)]
        most_mixed = max(given, key=lambda p: (sum(p.counts[:-1]), min(p.counts), p.order))
        wanted = row.bundle(signature) or [p for p in given if p.counts == most_mixed.counts]
        outputs = {p: signature.dtype(p, real) for p in wanted}
        options = dict.fromkeys(describe(row.name).options, 0.0) | OPTIONS
        results += row.run(signature, outputs, operands, options).values()
    return results


def main() -> None:
    functions = registry.DECLARED
    families = sorted({function.family for function in functions})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=families, help=", ".join(families))
    chosen = parser.parse_args().families
    if unknown := set(chosen) - set(families):
        parser.error(f"no such family: {', '.join(sorted(unknown))}")
    jax.config.update("jax_enable_x64", True)
    np.seterr(all="ignore")
    rng, reached = np.random.default_rng(0), set()
    for function in (f for f in functions if f.family in chosen):
        for real in np.float32, np.float64, jnp.bfloat16:
            operands = [_operand(rng, kind, real) for kind in function.arguments.values()]
            if real is jnp.bfloat16:
                operands[:-1] = [np.full((), 2.5).astype(x.dtype) for x in operands[:-1]]
            jax.block_until_ready(jax.jit(partial(_launches, function, real))(*operands))
        reached |= {backends.target_name(row.name) for row in _rows(function)}
    print(f"{jax.devices()[0].device_kind}: launched {len(reached)} targets")
    if set(chosen) == set(families):
        print("Not launched:", *sorted(backends.targets(backends.cpu) - reached))


if __name__ == "__main__":
    main()
