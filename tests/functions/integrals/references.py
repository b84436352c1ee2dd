"""Exact values and derivatives from mpmath. `order` counts derivatives in the variable."""

from functools import partial

from flint import arb
from mpmath import mp
from support.from_arb import by_differences, to_working_precision


def expi(x, order=0):
    if order == 0:
        return mp.ei(x)
    n = order - 1
    with mp.extraprec(8 * n):
        return mp.exp(x) * mp.fsum((-1) ** j * mp.ff(n, j) / x ** (j + 1) for j in range(order))


def exp1(x, order=0):
    return mp.nan if x < 0 else (-1) ** (order + 1) * expi(-x, order)


def real_expn(n, x, order=0):
    return (-1) ** order * to_working_precision(lambda n, x: x.expint(n - order), n, x)


def expn(n, x, order=0):
    return mp.nan if n < 0 or x < 0 else real_expn(n, x, order)


def _from_slope(value, slope):
    higher = by_differences(slope)
    return lambda x, order=0: higher(x, order=order - 1) if order else value(x)


si = _from_slope(mp.si, mp.sinc)
ci = _from_slope(lambda x: mp.ci(abs(x)), lambda x: mp.cos(x) / x)


def _square(x):
    return mp.fmul(x, x, exact=True)


fresnel_s = _from_slope(
    partial(to_working_precision, arb.fresnel_s), lambda x: mp.sinpi(mp.ldexp(_square(x), -1))
)
fresnel_c = _from_slope(
    partial(to_working_precision, arb.fresnel_c), lambda x: mp.cospi(mp.ldexp(_square(x), -1))
)
_spence = _from_slope(
    partial(to_working_precision, lambda x: (1 - x).polylog(2)),
    lambda x: mp.log(x) / (1 - x) if x != 1 else mp.mpf(-1),
)


def spence(x, order=0):
    return mp.nan if x < 0 else _spence(x, order)
