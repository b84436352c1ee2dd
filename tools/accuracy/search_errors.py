"""Search for each function's worst error, as a share of what the contract allows. Prints Markdown.

The search starts beside every seam and on random bits, and keeps mutating the worst points.
Float32 is held to our float64 on many points, and float64 to mpmath or Arb on as many as time
allows. Exits with 1 if an error is over its bound, or if no point could be checked.
"""

import argparse
import contextlib
import signal
import sys
import time
from pathlib import Path
from typing import Any, NoReturn

import jax
import numpy as np

# The catalog of functions and their references is the tests'.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))

from support.catalog import LABELLED
from support.entry import Entry
from support.errors import exact_with_partials, measure_errors
from support.hostile import hostile_arguments
from support.regions import is_bounded, select
from support.seams import beside_seams

BATCH = {"float32": 2**16, "float64": 32}
REFERENCE_SECONDS = 0.1
# A share of the allowance, and the point at which it was found.
Finding = tuple[float, tuple[Any, ...]]


def _give_up(*_: object) -> NoReturn:
    raise TimeoutError


def exact_rows(entry: Entry, arguments: list[np.ndarray]) -> np.ndarray:
    """NaN where the reference fails or takes too long."""
    rows = np.full((len(arguments[0]), 1 + len(entry.reals)), np.nan)
    # A quantile's reference starts from our value, whose kernel must not compile against the clock.
    entry(*(a[0] for a in arguments))
    signal.signal(signal.SIGVTALRM, _give_up)
    wanted = is_bounded(entry, arguments) & select(entry.searchable, arguments)
    for i in np.flatnonzero(wanted):
        with contextlib.suppress(TimeoutError, ArithmeticError, ValueError, TypeError):
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, REFERENCE_SECONDS, REFERENCE_SECONDS)
                rows[i] = exact_with_partials(entry, [a[i] for a in arguments])
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return rows.T


def measured(entry: Entry, arguments: list[np.ndarray], dtype: str) -> tuple[np.ndarray, int]:
    """The shares, and at how many points the value was checked."""
    true = exact_rows(entry, arguments) if dtype == "float64" else None
    known = True if true is None else ~np.isnan(true).any(0)
    shares, checked = measure_errors(entry, arguments, true)
    return np.where(known, shares, 0), int((checked[0] & known).sum())


def fresh(entry: Entry, dtype: str, rng: np.random.Generator) -> np.ndarray:
    size, seed = BATCH[dtype], rng.integers(2**32)
    count = max(size // 32, 16)
    pools = (
        beside_seams(entry, dtype, count, seed),
        hostile_arguments(entry, dtype, 32 * count, seed),
    )
    picks = [np.array(pool, "f8")[:, rng.integers(len(pool[0]), size=size // 2)] for pool in pools]
    return rng.permutation(np.concatenate(picks, 1), 1)


def search(entry: Entry, dtype: str, seconds: float) -> tuple[list[Finding], int]:
    """The worst share and its point, for the value and for a partial; and how many were tried."""
    rng, size = np.random.default_rng(0), BATCH[dtype]
    worst: list[Finding] = [(0, ()), (0, ())]
    tried, kept = 0, None
    deadline = time.process_time() + seconds
    while kept is None or time.process_time() < deadline:
        points = fresh(entry, dtype, rng)
        if kept is not None:
            parents = kept[:, rng.integers(kept.shape[1], size=size // 2)]
            steps = rng.normal(size=parents.shape) * 10 ** rng.uniform(-6, -0.5, parents.shape)
            points[:, ::2] = parents * np.exp(steps)
        arguments = [
            column.astype(dtype) if i in entry.reals else column.round().astype("i4")
            for i, column in enumerate(points)
        ]
        rows, count = measured(entry, arguments, dtype)
        tried += count
        shares = rows[0], rows[1:].max(0)
        for k, share in enumerate(shares):
            worst[k] = max(worst[k], (share.max(), tuple(a[share.argmax()] for a in arguments)))
        kept = points[:, np.ravel([np.argsort(share)[-max(size // 256, 2) :] for share in shares])]
    return worst, tried


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(LABELLED))
    parser.add_argument("--dtypes", nargs="+", choices=list(BATCH), default=list(BATCH))
    parser.add_argument("--seconds", type=float, default=3, help="for each function and dtype")
    options = parser.parse_args()
    if unknown := set(options.names) - set(LABELLED):
        parser.error(f"no such function: {', '.join(sorted(unknown))}")
    jax.config.update("jax_enable_x64", True)
    np.seterr(all="ignore")
    sys.unraisablehook = lambda _: None  # The timer may fire inside a callback; it fires again.
    print(f"{jax.devices()[0].device_kind}\n")
    print("| function | dtype | points | value | at | partials | at |\n" + "|---" * 7 + "|")
    passed = True
    for name in options.names:
        for dtype in options.dtypes:
            worst, tried = search(LABELLED[name], dtype, options.seconds)
            cells = [f"{share:.2f} | {', '.join(map(str, point))}" for share, point in worst]
            print(f"| `{name}` | {dtype} | {tried} | {' | '.join(cells)} |", flush=True)
            passed &= tried > 0 and all(share <= 1 for share, _ in worst)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
