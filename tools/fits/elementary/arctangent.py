"""The fit for the argument of a complex number."""

from collections.abc import Iterator

from fitting import emit
from fitting.polynomials import Problem
from mpmath import mp, mpf


def _tail(t: mpf) -> mpf:
    return (mp.atan(mp.sqrt(t)) / mp.sqrt(t) - 1) / t


def sections() -> Iterator[str]:
    yield emit.polynomial(
        "arctangent_tail",
        "(atan(s) - s) / s^3 at t = s^2",
        lambda _: Problem(_tail, 0, 1, lambda t: t / (1 + t * _tail(t)), 0, 0.3),
    )
