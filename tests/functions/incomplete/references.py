"""The gamma, beta and Student distributions in mpmath. `order` counts derivatives in x."""

import numpy as np
from mpmath import mp, mpf
from support.intervals import log_interval

import jax_specialops as so
from jax_specialops.incomplete import _declarations

# mpmath's hypergeometric series take too long past this shape.
_INTEGRATED_FROM = 1000


def _integrated(log_density, x, slope, curvature):
    """The masses below and above x of a narrow peak, given the log density's derivatives at x."""
    step = -(1 if slope >= 0 else -1) / (abs(slope) + mp.sqrt(-curvature))
    here = log_density(x)
    scaled = mp.quad(
        lambda t: mp.exp(log_density(x + step * t) - here),
        [0, 4, 12, 40, 90] if abs(slope) > mp.sqrt(-curvature) else [0, 4, 12, 28],
        method="gauss-legendre",
        maxdegree=5,
    )
    mass = scaled * abs(step) * mp.exp(here)
    return (mass, 1 - mass) if step < 0 else (1 - mass, mass)


class Gamma:
    @staticmethod
    def log_density(a):
        scale = mp.loggamma(a)
        return lambda x: (a - 1) * mp.log(x) - x - scale

    @classmethod
    def tails(cls, a, x):
        if a > _INTEGRATED_FROM:
            return _integrated(cls.log_density(a), x, (a - 1) / x - 1, (1 - a) / x**2)
        if x < a + 100:
            with mp.extradps(100 - min(0, int(mp.log10(a)))):
                below = mp.gammainc(a, 0, x, regularized=True)
                return below, 1 - below
        above = mp.gammainc(a, x, mp.inf, regularized=True)
        return 1 - above, above


class Beta:
    @staticmethod
    def log_density(a, b):
        scale = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)
        return lambda x: (a - 1) * mp.log(x) + (b - 1) * mp.log1p(-x) - scale

    @classmethod
    def tails(cls, a, b, x):
        if min(a, b) > _INTEGRATED_FROM:
            slope = (a - 1) / x - (b - 1) / (1 - x)
            curvature = (1 - a) / x**2 + (1 - b) / (1 - x) ** 2
            return _integrated(cls.log_density(a, b), x, slope, curvature)
        return cls.from_series(a, b, x, 1 - x)

    @classmethod
    def from_series(cls, a, b, x, y):
        """DLMF 8.17.8 in the smaller of x and y, with digits to spare for the complement."""
        if y < x:
            return cls.from_series(b, a, y, x)[::-1]
        with mp.extradps(int(abs(mp.log10(a)) + abs(mp.log10(b)) + max(0, b * x - a))):
            front = x**a * (1 - x) ** b / (a * mp.beta(a, b))
            below = front * mp.hyp2f1(a + b, 1, a + 1, x, maxterms=10**5)
            return below, 1 - below


class Student:
    @staticmethod
    def log_density(df):
        scale = mp.log(mp.sqrt(df) * mp.beta(df / 2, 0.5))
        return lambda t: -(df + 1) / 2 * mp.log1p(t * t / df) - scale

    @staticmethod
    def tails(df, t):
        inner, outer = Beta.from_series(mpf(0.5), df / 2, t * t / (df + t * t), df / (df + t * t))
        tails = (1 + inner) / 2, outer / 2
        return tails if t > 0 else tails[::-1]


def _cdf(distribution, upper, logarithm):
    def reference(*arguments, order=0):
        *shapes, x = arguments
        tails = distribution.tails(*arguments)
        mass, other = tails[upper], tails[not upper]
        if order == 0:
            return mass if not logarithm else mp.log(mass) if mass < 0.5 else mp.log1p(-other)
        assert order == 1
        slope = mp.exp(distribution.log_density(*shapes)(x)) * (-1 if upper else 1)
        return slope / mass if logarithm else slope

    return reference


def _quantile(name, distribution, upper):
    def reference(*arguments, order=0):
        *shapes, mass = arguments
        # Our own result is only where Newton's method starts.
        x = mpf(float(getattr(so, name)(*(np.float64(a) for a in arguments))))
        log_density = distribution.log_density(*shapes)
        side, target = (upper, mass) if mass < 0.5 else (not upper, 1 - mass)
        for _ in range(12):
            miss = distribution.tails(*shapes, x)[side] - target
            step = miss / mp.exp(log_density(x)) * (-1 if side else 1)
            x -= step
            if abs(miss) < target * mpf(10) ** (-0.45 * mp.dps):
                break
        else:
            raise ArithmeticError(f"no root for {name}{arguments}")
        return x if order == 0 else mp.exp(-log_density(x)) * (-1 if upper else 1)

    return reference


def _quantile_of_log(name, distribution, upper):
    def reference(*arguments, order=0):
        *shapes, y = arguments
        x = mpf(float(getattr(_declarations, name)(*(np.float64(a) for a in arguments))))
        log_density = distribution.log_density(*shapes)
        side, target = (upper, y) if y < -0.7 else (not upper, mp.log(-mp.expm1(y)))
        for _ in range(12):
            log_mass = mp.log(distribution.tails(*shapes, x)[side])
            x -= (log_mass - target) * mp.exp(log_mass - log_density(x)) * (-1 if side else 1)
            if abs(log_mass - target) < mpf(10) ** (-0.45 * mp.dps):
                return x if order == 0 else mp.exp(y - log_density(x)) * (-1 if upper else 1)
        raise ArithmeticError(f"no root for {name}{arguments}")

    return reference


def _interval(distribution, top=mp.inf):
    def tails(*arguments):
        x = arguments[-1]
        if distribution is Student or 0 < x < top:
            return distribution.tails(*arguments)
        return (mpf(0), mpf(1)) if x <= 0 else (mpf(1), mpf(0))

    def log_density(*shapes):
        inside = distribution.log_density(*shapes)
        return lambda x: inside(x) if x < top else -mp.inf

    return log_interval(tails, log_density)


REFERENCES = {
    "gammainc": _cdf(Gamma, False, False),
    "gammaincc": _cdf(Gamma, True, False),
    "log_gammainc": _cdf(Gamma, False, True),
    "log_gammaincc": _cdf(Gamma, True, True),
    "gammaincinv": _quantile("gammaincinv", Gamma, False),
    "gammainccinv": _quantile("gammainccinv", Gamma, True),
    "betainc": _cdf(Beta, False, False),
    "betaincc": _cdf(Beta, True, False),
    "log_betainc": _cdf(Beta, False, True),
    "log_betaincc": _cdf(Beta, True, True),
    "betaincinv": _quantile("betaincinv", Beta, False),
    "stdtr": _cdf(Student, False, False),
    "stdtrit": _quantile("stdtrit", Student, False),
}
TAIL_REFERENCES = {
    "log_stdtr": _cdf(Student, False, True),
    "betainccinv": _quantile("betainccinv", Beta, True),
    "gammaincinv_exp": _quantile_of_log("gammaincinv_exp", Gamma, False),
    "gammainccinv_exp": _quantile_of_log("gammainccinv_exp", Gamma, True),
    "betaincinv_exp": _quantile_of_log("betaincinv_exp", Beta, False),
    "betainccinv_exp": _quantile_of_log("betainccinv_exp", Beta, True),
    "stdtrit_exp": _quantile_of_log("stdtrit_exp", Student, False),
    "log_gammainc_diff": _interval(Gamma),
    "log_betainc_diff": _interval(Beta, 1),
    "log_stdtr_diff": _interval(Student),
}
