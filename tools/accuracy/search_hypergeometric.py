"""Search for a wrong hypergeometric value against Arb, in the promised range and beyond it.

Prints Markdown. Exits with 1 on a wrong number, or on a NaN inside the range.
"""

import argparse
import sys
from itertools import product
from pathlib import Path

import jax

# The draws and the references are the tests'.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))

from functions.hypergeometric import verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=verdict.NAMES)
    parser.add_argument("--points", type=int, default=50_000, help="for each row")
    parser.add_argument("--times", type=int, nargs="+", default=[1, 3, 10], help="the range")
    parser.add_argument("--dtypes", nargs="+", default=["float32", "float64"])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    jax.config.update("jax_enable_x64", True)
    print("| function | dtype | range | judged | NaN | worst share | at |\n" + "|---" * 7 + "|")
    has_fault = False
    for name, dtype, times in product(options.names, options.dtypes, options.times):
        arguments = verdict.draw(name, options.points, dtype, times, options.seed)
        _, shares, is_nan, has_reference = verdict.judge(name, arguments)
        is_lost = is_nan & has_reference
        is_fault = ~(shares <= 1) | (is_lost & (times == 1))
        worst = is_fault.argmax() if is_fault.any() else shares.argmax()
        faults = f" ({is_fault.sum()} faults)" if is_fault.any() else ""
        print(
            f"| `{name}` | {dtype} | {times} x | {has_reference.sum()} | {is_lost.mean():.2%} "
            f"| {shares.max():.2g}{faults} | {', '.join(str(a[worst]) for a in arguments)} |",
            flush=True,
        )
        has_fault |= is_fault.any()
    return int(has_fault)


if __name__ == "__main__":
    sys.exit(main())
