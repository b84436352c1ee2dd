"""Time and memory as arrays grow, and one call on more than 2^31 elements. Prints Markdown.

Every array repeats a row of prime length, so every result must repeat that row's, bit for bit. That
checks each element of each call, wherever it stands. The laws, the polynomials and the
hypergeometric functions get a sixteenth of each size. Exits with 1 if any check fails.
"""

import argparse
import os
import sys
from functools import partial
from typing import Any

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import jax
import jax.numpy as jnp
import numpy as np
from harness.case import Case
from harness.timing import own_turn
from slowest import steady_seconds
from subjects import NAMES, SUBJECTS, is_long_running

PERIOD = 65_537
# By how much the time per element may grow from the smallest array to any other.
TOLERANCE = 1.5
# How many times the sizes are halved for what runs long.
FEWER = 4


@partial(jax.jit, static_argnums=1)
def _repeated(row: jax.Array, times: int) -> jax.Array:
    return jnp.broadcast_to(row, (times, PERIOD))


@jax.jit
def _repeats(whole: jax.Array, row: jax.Array) -> jax.Array:
    bits = f"uint{8 * row.real.dtype.itemsize}"
    return (whole.view(bits) == row.view(bits)).all()


def _row(rng: np.random.Generator, dtype: str, low: complex, high: complex) -> jax.Array:
    real = jnp.asarray(rng.uniform(low.real, high.real, PERIOD).astype(jnp.dtype(dtype)))
    if not isinstance(high, complex):
        return real
    return real + 1j * _row(rng, dtype, low.imag, high.imag)


def measure(case: Case, dtype: str, log2_size: int, is_timed: bool) -> tuple[float, float, bool]:
    """Seconds and bytes per element, and whether every result is right."""
    rng, times = np.random.default_rng(0), 2**log2_size // PERIOD + 1
    rows = [_row(rng, dtype, *spec) for spec in case.arguments if isinstance(spec, tuple)]

    @jax.jit
    def function(*arrays: jax.Array) -> Any:
        given = iter(arrays)
        return case.function(*(next(given) if type(a) is tuple else a for a in case.arguments))

    expected = jax.tree.leaves(jax.block_until_ready(function(*rows)))
    shapes = [jax.ShapeDtypeStruct((times, PERIOD), row.dtype) for row in rows]
    compiled = function.lower(*shapes).compile()
    memory = compiled.memory_analysis()
    assert memory is not None
    with own_turn():
        arrays = [_repeated(row, times) for row in rows]
        is_right = all(map(_repeats, jax.tree.leaves(compiled(*arrays)), expected))
        elapsed = steady_seconds(partial(compiled, *arrays)) if is_timed else np.nan
    allocated = memory.output_size_in_bytes + memory.temp_size_in_bytes
    return elapsed / (times * PERIOD), allocated / (times * PERIOD), is_right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES, help="such as kv or stats.gamma")
    parser.add_argument("--dtype", default="float32")
    parser.add_argument("--sizes", nargs="*", type=int, default=[24, 26, 28], help="powers of two")
    parser.add_argument("--huge", action="store_true", help="bfloat16 too: 4 GiB for each array")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"nothing to time by the name of {', '.join(sorted(unknown))}")
    jax.config.update("jax_enable_x64", True)
    print(f"{jax.devices()[0].device_kind}, {options.dtype}; sizes 2^{options.sizes}\n")
    print("| function | ns per element | bytes per element | faults |\n" + "|---" * 4 + "|")
    failed = False
    for case in (case for case in SUBJECTS if case.name in options.names):
        sizes = [size - FEWER * is_long_running(case) for size in options.sizes]
        results = [measure(case, options.dtype, size, True) for size in sizes]
        times, memory, right = ([result[i] for result in results] for i in range(3))
        checks = {
            "wrong results": all(right),
            "time": all(time <= TOLERANCE * times[0] for time in times),
            "memory": all(size <= 1.001 * memory[0] for size in memory),
            "wrong past 2^31": not options.huge or measure(case, "bfloat16", 31, False)[2],
        }
        faults = [name for name, passed in checks.items() if not passed]
        cells = [", ".join(f"{1e9 * t:.3g}" for t in times), ", ".join(f"{m:.3g}" for m in memory)]
        print(
            f"| `{case.label}` | {' | '.join(cells)} | {', '.join(faults) or 'none'} |", flush=True
        )
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
