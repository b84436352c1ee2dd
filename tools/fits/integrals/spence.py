"""Fits for the dilogarithm, in the forms of kernels/functions/integrals/spence.h."""

from collections.abc import Iterator

from fitting import emit
from fitting.polynomials import Problem
from mpmath import mp, mpf

_SEAM = 8


def _odd_tail(t: mpf) -> mpf:
    """Of the sum of B_n u^(n + 1) / (n + 1)!."""
    return mp.fsum(mp.bernoulli(2 * j + 2) * t**j / mp.factorial(2 * j + 3) for j in range(60))


def sections() -> Iterator[str]:
    yield emit.constant("kSpenceSeam", lambda _: mpf(_SEAM))
    yield emit.constant("kZetaOfTwo", lambda _: mp.zeta(2))
    yield emit.polynomial(
        "spence_middle",
        "(Li2(1 - exp(-u)) - u + u^2 / 4) / u^3 at t = u^2",
        lambda _: Problem(_odd_tail, 0, mp.log(_SEAM) ** 2, lambda t: 2 * t),
    )
    top = mpf(1) / _SEAM
    yield emit.polynomial(
        "spence_log_factor",
        "-log(1 - t) / t",
        lambda _: Problem(lambda t: -mp.log1p(-t) / t, 0, top, lambda t: t * mp.log(t)),
    )
    yield emit.polynomial(
        "spence_rest",
        "Li2(t) / t",
        lambda _: Problem(lambda t: mp.polylog(2, t) / t, 0, top, lambda t: t),
    )
