"""The fit for a logarithm that takes no reciprocal."""

from collections.abc import Iterator

from fitting import emit
from fitting.polynomials import Problem
from mpmath import mp, mpf


def _tail(_: int) -> Problem:
    return Problem(
        lambda t: (mp.log1p(t) - t) / t**2,
        mpf(-0.25),
        mpf(0.5),
        lambda t: abs(t**2 / mp.log1p(t)),
        tolerance=0.75,
    )


def sections() -> Iterator[str]:
    yield emit.polynomial("log_series_tail", "(log(1 + t) - t) / t^2", _tail)
