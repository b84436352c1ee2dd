"""Fits for digamma and trigamma, and the Euler-Maclaurin coefficients of polygamma."""

from collections.abc import Iterator

import emit
from fitting import SINGLE, Problem, round_to
from mpmath import mp, mpf

ZERO = mp.findroot(mp.digamma, 1.46)
SEAM = mpf(2)
TRIGAMMA_SHIFT = mpf(2)
BERNOULLI_TERMS = 12


def _digamma_near(bits: int) -> Problem:
    def slope(d: mpf) -> mpf:
        x = d + round_to(ZERO, bits)
        return mp.digamma(x) / (x - ZERO)

    return Problem(
        lambda d: slope(d) - 1 / (ZERO * (d + round_to(ZERO, bits))),
        -ZERO,
        SEAM - ZERO,
        lambda d: 1 / slope(d),
        0,
        0.25 if bits == SINGLE else 0.5,
    )


def _digamma_far(bits: int) -> Problem:
    def tail(t: mpf) -> mpf:
        y = 1 / mp.sqrt(t)
        return (mp.digamma(y + 0.5) - mp.log(y)) / t

    return Problem(
        tail,
        0,
        1 / (SEAM - 0.5) ** 2,
        lambda t: t / mp.digamma(1 / mp.sqrt(t) + 0.5),
        0 if bits == SINGLE else 0.125,
        0.5 if bits == SINGLE else 1,
    )


def _cot_tail(_: int) -> Problem:
    def tail(t: mpf) -> mpf:
        f = mp.sqrt(t)
        return (1 / f - mp.pi * mp.cot(mp.pi * f)) / f

    return Problem(tail, 0, mpf(1) / 4, mp.sqrt)


def _trigamma(_: int) -> Problem:
    return Problem(
        lambda t: (mp.psi(1, 1 / t - TRIGAMMA_SHIFT + 1) / t - 1) / t,
        0,
        1 / TRIGAMMA_SHIFT,
        lambda t: t**2 / mp.psi(1, 1 / t - TRIGAMMA_SHIFT),
        0,
        1,
    )


def sections() -> Iterator[str]:
    yield emit.constant("kDigammaSeam", lambda _: SEAM)
    yield emit.split_constant("kDigammaZero", ZERO)
    yield emit.constant("kDigammaInverseZero", lambda _: 1 / ZERO)
    yield emit.constant("kTrigammaShift", lambda _: TRIGAMMA_SHIFT)
    yield emit.polynomial(
        "digamma_near", "psi(x) / (x - zero) - 1 / (zero x) at t = x - kDigammaZero", _digamma_near
    )
    yield emit.polynomial("digamma_far", "(psi(y + 1/2) - log(y)) / t at t = 1 / y^2", _digamma_far)
    yield emit.polynomial("cot_tail", "(1 / f - pi cot(pi f)) / f at t = f^2", _cot_tail)
    yield emit.polynomial(
        "trigamma_tail", "(psi'(x + 1) - t) / t^2 at t = 1 / (x + kTrigammaShift)", _trigamma
    )
    yield emit.double_table(
        "bernoulli_over_factorial",
        "Entry j is B_(2 j + 2) / (2 j + 2)!.",
        (mp.bernoulli(2 * j) / mp.factorial(2 * j) for j in range(1, BERNOULLI_TERMS + 1)),
    )
