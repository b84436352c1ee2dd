"""Search the complex plane for each function's worst error, as a share of what the contract allows.

Prints Markdown. With --against-float64, float32 is held to our float64, on far more points than Arb
has time for. Exits with 1 if an error is over its bound.
"""

import argparse
import sys
from pathlib import Path

import jax
import numpy as np

# The catalog of functions and their references is the tests'.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))

from support import complex_errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", default=list(complex_errors.COMPLEX_ENTRY))
    parser.add_argument("--points", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--against-float64", action="store_true")
    options = parser.parse_args()
    jax.config.update("jax_enable_x64", True)
    print("| function | dtype | value, then each partial | worst at |\n|---|---|---|---|")
    is_over = False
    for label in options.labels:
        entry = complex_errors.COMPLEX_ENTRY[label]
        # Both precisions take the same points, so that they can share the references.
        arguments = entry.arguments(options.points, "float32", options.seed)
        wanted = complex_errors.first_partials(entry, arguments)
        if options.against_float64:
            known, wanted, dtypes = (
                complex_errors.in_float64(entry, arguments),
                wanted[:1],
                ["float32"],
            )
        else:
            known = complex_errors.references(entry, arguments, wanted)
            dtypes = ["float32", "float64"]
        for dtype in dtypes:
            cast = entry.cast(arguments, dtype)
            shares = np.array([complex_errors.excess(entry, cast, c, known, dtype) for c in wanted])
            worst = ", ".join(str(a[shares.max(0).argmax()]) for a in arguments)
            over = f" ({(shares.max(0) > 1).sum()} over)" * int(shares.max() > 1)
            cells = " ".join(f"{share:.2g}" for share in shares.max(1))
            print(f"| `{label}` | {dtype} | {cells}{over} | {worst} |", flush=True)
            is_over |= bool(over)
    return int(is_over)


if __name__ == "__main__":
    sys.exit(main())
