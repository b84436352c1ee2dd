"""Exact values and derivatives from mpmath and Arb. `order` counts derivatives in x."""

from functools import lru_cache, partial

import numpy as np
import scipy.special
from flint import arb
from mpmath import mp
from support.from_arb import FromArb, by_differences, to_working_precision


@lru_cache(maxsize=64)
def _by_recurrence(function, x, highest):
    """Orders 0 to `highest` by plain upward recurrence, in enough digits to survive it."""
    stable = highest <= x or function == mp.bessely
    lost = 0 if stable else highest * mp.acosh(highest / x) - mp.sqrt(highest**2 - x**2)
    with mp.extraprec(int(3 * lost) + 30):
        values = [(yv if function == mp.bessely else function)(m, x) for m in (0, 1)]
        factor = 2 / x
        for k in range(1, highest):
            values.append(k * factor * values[-1] - values[-2])
    return values[-32:]


def _bessel(function, n, x, order):
    n = int(n)
    if x < 0:
        return (
            (-1) ** (n + order) * _bessel(function, n, -x, order)
            if function == mp.besselj
            else mp.nan
        )
    if n < 0:
        return (-1) ** n * _bessel(function, -n, x, order)

    def neighbour(m):
        # mpmath's series are slow for Y, and at high orders.
        if abs(m) <= 1 and function == mp.bessely and x > 0:
            return yv(m, x)
        if abs(m) <= 1 or (function == mp.besselj and (n < 100 or x * x < 100 * n)):
            return function(m, x)
        return (-1) ** (m * (m < 0)) * _by_recurrence(function, x, n + 8)[abs(m) - n - 9]

    terms = (
        (-1) ** j * mp.binomial(order, j) * neighbour(n - order + 2 * j) for j in range(order + 1)
    )
    return mp.fsum(terms) / 2**order


def jn(n, x, order=0):
    return _bessel(mp.besselj, n, x, order)


def yn(n, x, order=0):
    return _bessel(mp.bessely, n, x, order)


def _spherical(method, n, x):
    return (arb.pi() / (2 * x)).sqrt() * method(x, n + 0.5)


jv = FromArb(lambda v, x: x.bessel_j(v))
yv = FromArb(lambda v, x: x.bessel_y(v), has_pole=True)
spherical_jn = FromArb(partial(_spherical, arb.bessel_j)).with_parity
_spherical_yn = FromArb(partial(_spherical, arb.bessel_y), has_pole=True)
jinc = partial(FromArb(lambda _, x: 2 * x.bessel_j(1) / x).with_parity, 0)


def spherical_yn(n, x, order=0):
    return _spherical_yn.with_parity(n, x, order) * (1 if x > 0 else -1)


_ratio = FromArb(lambda v, x: x.bessel_j(v + 1) / x.bessel_j(v))


def jv_ratio(v, x, order=0):
    return _ratio(v, x, order) if x > 0 else (-1) ** (order + 1) * _ratio(v, -x, order)


def _zero(v, k):
    """Newton's method from SciPy's bracket of the zero. Counting sign changes says which it is."""
    start = float(v)
    grid = start + np.arange(1, 4 * int(k) + 8 * int(np.cbrt(start * float(k) ** 2)) + 8)
    signs = np.signbit(scipy.special.jv(start, grid))
    x = mp.mpf(grid[np.flatnonzero(signs[1:] != signs[:-1])[int(k) - 1]] + 0.5)
    for _ in range(int(np.log2(mp.prec)) + 3):
        x -= 1 / (v / x - to_working_precision(_ratio_or_vast, v, x))
    return x


def _ratio_or_vast(v, x):
    """At the zero itself, the ball of J_v has no relative accuracy."""
    return (x.bessel_j(v + 1) / x.bessel_j(v).mid()).mid()


jv_zero = by_differences(_zero, 0)
