"""Exact values and derivatives from mpmath and Arb. `order` counts derivatives in the variable."""

from functools import partial

from flint import arb
from mpmath import mp, mpf
from support.differences import differentiated_by_differences
from support.from_arb import to_working_precision


def polygamma(n, x, order=0):
    n = int(n) + order
    if x > 0:
        if x > 1e30:
            return mp.log(x) if n == 0 else (-1) ** (n + 1) * mp.factorial(n - 1) / x**n
        # mpmath aims at an absolute error here.
        with mp.extraprec(int(n * max(0, mp.log(x, 2)))):
            return mp.psi(n, x)
    if x == mp.floor(x):
        return mp.nan if n == 0 else (-1) ** (n + 1) * mp.inf
    # The recurrence moves x to (0, 1); the terms that it adds are a difference of two zeta sums.
    fraction = mp.fsub(x, mp.floor(x), exact=True)
    steps = polygamma(n, 1 - x) - polygamma(n, mp.fsub(1, fraction, exact=True))
    return polygamma(n, fraction) + (-1) ** n * steps


def loggamma(x, order=0):
    return mp.nan if x < 0 else gammaln(x, order)


def gammaln(x, order=0):
    if x <= 0 and x == mp.floor(x):
        return mp.nan if order else mp.inf
    if order == 0:
        return mp.loggamma(x).real
    if x > 0:
        return mp.psi(order - 1, x)
    if order == 1:
        return mp.psi(0, 1 - x) - mp.pi * mp.cospi(x) / mp.sinpi(x)
    return (mp.pi / mp.sinpi(x)) ** 2 - mp.psi(1, 1 - x)


def _is_pole(x):
    return x <= 0 and x == mp.floor(x)


# Far past where gamma leaves every range. Only the sign is left to find.
_FAR = 1e4


def _from_balls(formula):
    return differentiated_by_differences(partial(to_working_precision, formula))


_gamma, _rgamma = _from_balls(arb.gamma), _from_balls(arb.rgamma)


def gamma(x, order=0):
    if _is_pole(x):
        return mp.nan
    return mp.inf if x > _FAR else _gamma(x, order=order)


def rgamma(x, order=0):
    if x < -_FAR and order and _is_pole(x):
        return (-1) ** (int(x) + order - 1) * mp.inf
    return mpf(0) if x > _FAR else _rgamma(x, order=order)


def _beta(a, b):
    a, b = sorted([a, b])
    if a <= 0 and a.is_integer() and b.is_integer() and b > 0:  # Two poles cancel.
        return b.cos_pi() * _beta(1 - a - b, b)
    return a.gamma() * b.gamma() * (a + b).rgamma()


beta = _from_balls(_beta)
betaln = _from_balls(lambda a, b: abs(_beta(a, b)).log())
poch = _from_balls(lambda x, m: (x + m).gamma() * x.rgamma())
log_poch = _from_balls(lambda x, m: (x + m).lgamma() - x.lgamma())
_riemann_zeta = _from_balls(arb.zeta)


def hurwitz_zeta(s, q, order=0):
    if order:
        return (-1) ** order * mp.rf(s, order) * hurwitz_zeta(mp.fadd(s, order, exact=True), q)
    if q < 0:
        return (-1) ** int(s) * polygamma(s - 1, q) / mp.factorial(s - 1)
    if s > _FAR * (q + 1):  # Arb would take a step for each unit of s.
        return q**-s + (q + 1) ** -s
    return to_working_precision(arb.zeta, s, q)


def riemann_zeta(s, order=0):
    if s == 1:
        return (-1) ** order * mp.inf
    if s > 60:  # A difference would be lost in the leading 1.
        terms = range(1, 2 + int(2 ** (1 + mp.prec / s)))
        return mp.fsum(mpf(k) ** -s * (-mp.log(k)) ** order for k in terms)
    if s < -_FAR:
        wave = mp.sinpi(s / 2)
        if not wave:
            return mp.cospi(s / 2) * mp.inf if order else wave
        return (-1) ** order * wave * mp.inf
    return _riemann_zeta(s, order=order)
