"""Exact values and derivatives from mpmath and Arb. `order` counts derivatives in the variable."""

import math

from flint import acb, arb, arb_series, ctx
from mpmath import mp
from support.from_arb import FromArb, to_working_precision
from support.intervals import log_interval


def erfcx(x, order=0):
    if x > 1000:  # The asymptotic series, DLMF 7.12.1, differentiated term by term.
        terms = (
            (-1) ** m * mp.rf(0.5, m) * mp.ff(-2 * m - 1, order) / x ** (2 * m + 1 + order)
            for m in range(30)
        )
        return mp.fsum(terms) / mp.sqrt(mp.pi)
    if x < -1000:
        return (-1) ** order * mp.inf
    with mp.extraprec(24 * order + 24):
        previous, current = -1 / mp.sqrt(mp.pi), mp.erfc(x) * mp.exp(x * x)
        for k in range(order):
            previous, current = current, 2 * x * current + 2 * max(k, 1) * previous
        return current


def _reference(value, series):
    """From the value at a ball, and the Taylor series there, whose constant term is not used."""

    def formula(order, x):
        n = int(order.unique_fmpz())
        if not n:
            return value(x)
        cap, ctx.cap = ctx.cap, n + 1
        try:
            return series(x)[n] * math.factorial(n)
        finally:
            ctx.cap = cap

    in_arb = FromArb(formula)
    return lambda x, order=0: in_arb(order, x)


def _direct(function, value=None):
    return _reference(value or function, lambda x: function(arb_series([x, 1])))


def _inverse(function, value, edges):
    """`edges` has the limit at each end of the domain."""

    def series(x):
        z = value(x)
        if z.rel_accuracy_bits() < mp.prec:
            return arb_series([arb.nan()] * ctx.cap)
        _, *rest = function(arb_series([z, 1])).coeffs()
        if 0 in rest[0]:
            return arb_series([arb.nan()] * ctx.cap)
        return arb_series([0, *rest]).reversion()

    inside = _reference(value, series)

    def reference(x, order=0):
        if min(edges) < x < max(edges):
            return inside(x, order)
        if x not in edges:
            return mp.nan
        # The derivatives alternate in sign at the lower end.
        return edges[x] * (1 if x == max(edges) else -1) ** order

    return reference


def _erf(x):
    return x.erf()


def _erfc(x):
    return x.erfc()


def _dawsn(x):
    return (-x * x).exp() * x.erfi() * arb.pi().sqrt() / 2


def _ndtr(x):
    # Arb's bound for erfc of a large ball is useless, and a midpoint has 64 bits to spare.
    z = -x / arb(2).sqrt()
    z = z.mid() if isinstance(z, arb) else arb_series([c.mid() for c in z.coeffs()])
    return z.erfc() / 2


def _log_ndtr(x):
    return _ndtr(x).log()


def _ndtri(p):
    return -(2 * p).erfcinv() * arb(2).sqrt()


erf, erfc, dawsn, ndtr = map(_direct, [_erf, _erfc, _dawsn, _ndtr])
log_ndtr = _direct(_log_ndtr, lambda x: (-_ndtr(-x)).log1p() if x > 0 else _log_ndtr(x))
erfinv = _inverse(_erf, lambda x: x.erfinv(), {-1: -mp.inf, 1: mp.inf})
erfcinv = _inverse(_erfc, lambda x: x.erfcinv(), {0: mp.inf, 2: -mp.inf})
ndtri = _inverse(_ndtr, _ndtri, {0: -mp.inf, 1: mp.inf})
ndtri_exp = _inverse(
    _log_ndtr,
    lambda y: -_ndtri(-y.expm1()) if y > -0.5 else _ndtri(y.exp()),
    {-mp.inf: -mp.inf, 0: mp.inf},
)


def _tails(x):
    return ndtr(x), ndtr(-x)


log_ndtr_diff = log_interval(_tails, lambda: lambda x: -x * x / 2 - mp.log(2 * mp.pi) / 2)


def voigt_profile(x, sigma, gamma, order=0):
    """`order` counts derivatives in x, which follow from those of w (DLMF 7.10.3)."""

    def formula(x, sigma, gamma):
        rate = 1 / (sigma * arb(2).sqrt())
        z, root_pi = acb(x, gamma) * rate, arb.pi().sqrt()
        previous, current = acb(0, -1) / root_pi, (-z * z).exp() * (acb(0, -1) * z).erfc()
        for k in range(order):
            previous, current = current, -2 * (z * current + max(k, 1) * previous)
        return current.real * rate ** (order + 1) / root_pi

    return to_working_precision(formula, x, sigma, gamma)
