"""Search for a wrong hypergeometric value or partial against Arb, in the promised range and beyond.

Prints Markdown. Exits with 1 on a wrong number, or in the range on a NaN up to the first order.
"""

import argparse
import sys
from itertools import product
from pathlib import Path

import jax

# The draws and the references are the tests'.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))

from functions.hypergeometric import partials_verdict, verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=verdict.NAMES)
    parser.add_argument("--points", type=int, default=50_000, help="for each row")
    parser.add_argument("--times", type=int, nargs="+", default=[1, 3, 10], help="the range")
    parser.add_argument("--orders", type=int, nargs="+", default=[0, 1, 2], help="of the partials")
    parser.add_argument("--dtypes", nargs="+", default=["float32", "float64"])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    jax.config.update("jax_enable_x64", True)
    print("| function | order | dtype | range | judged | NaN | worst share | at |")
    print("|---" * 8 + "|")
    has_fault = False
    rows = product(options.names, options.orders, options.dtypes, options.times)
    for name, order, dtype, times in rows:
        arguments = verdict.draw(name, options.points, dtype, times, options.seed)
        if order:
            found, positions = partials_verdict.judge(name, arguments, order, options.seed)
        else:
            found, positions = verdict.judge(name, arguments), [()] * len(arguments[0])
        _, shares, is_nan, has_reference = found
        is_lost = is_nan & has_reference
        is_fault = ~(shares <= 1) | (is_lost & (times == 1) & (order < 2))
        worst = is_fault.argmax() if is_fault.any() else shares.argmax()
        faults = f" ({is_fault.sum()} faults)" if is_fault.any() else ""
        point = ", ".join(str(a[worst]) for a in arguments)
        print(
            f"| `{name}` | {order} | {dtype} | {times} x | {has_reference.sum()} "
            f"| {is_lost.mean():.2%} | {shares.max():.2g}{faults} | {point}"
            f"{f' in {positions[worst]}' * (order > 0)} |",
            flush=True,
        )
        has_fault |= is_fault.any()
    return int(has_fault)


if __name__ == "__main__":
    sys.exit(main())
