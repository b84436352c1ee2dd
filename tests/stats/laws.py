"""Every law: seeded shapes, SciPy's twin, and its log density in mpmath."""

from typing import Any, NamedTuple

import numpy as np
from mpmath import mp
from scipy import stats

import jax_specialops as so

lg, log, exp = mp.loggamma, mp.log, mp.exp


def _log_beta(a, b):
    return lg(a) + lg(b) - lg(a + b)


def _log_choose(n, k):
    return lg(n + 1) - lg(k + 1) - lg(n - k + 1)


def _normal(x):
    return -x * x / 2 - log(2 * mp.pi) / 2


def _extreme(x, c):
    w = mp.log1p(-c * x) / c
    return (1 - c) * w - exp(w)


def _fisher(x, m, n):
    return (
        m / 2 * log(m * x / n)
        - (m + n) / 2 * mp.log1p(m * x / n)
        - log(x)
        - _log_beta(m / 2, n / 2)
    )


def _negative_binomial(k, n, p):
    return _log_choose(k + n - 1, k) + n * log(p) + k * mp.log1p(-p)


def _noncentral_chi_square(x, n, nc):
    central = (n / 2 - 1) * log(x / 2) - x / 2 - lg(n / 2) - log(2)
    return central - nc / 2 + log(mp.hyp0f1(n / 2, nc * x / 4, force_series=True))


def _noncentral_fisher(x, m, n, nc):
    confluent = mp.hyp1f1((m + n) / 2, m / 2, nc / 2 * m * x / (m * x + n))
    return _fisher(x, m, n) - nc / 2 + log(confluent)


def _student(x, n):
    return -(n + 1) / 2 * mp.log1p(x * x / n) - _log_beta(n / 2, 0.5) - log(n) / 2


def _noncentral_student(x, n, nc):
    along = nc * x / mp.sqrt(n + x * x)
    # Its two terms may cancel.
    with mp.extraprec(int(4 * abs(along) * (abs(along) + mp.sqrt(n)))):
        even = mp.hyp1f1((n + 1) / 2, 0.5, along**2 / 2)
        odd = mp.hyp1f1(n / 2 + 1, 1.5, along**2 / 2) * exp(lg(n / 2 + 1) - lg((n + 1) / 2))
        return _student(x, n) - nc * nc / 2 + log(even + mp.sqrt(2) * along * odd)


def _skellam(k, first, second):
    own, size = first if k >= 0 else second, abs(k)
    poisson = (size * log(own) if size else 0) - lg(size + 1)
    return poisson - first - second + log(mp.hyp0f1(size + 1, first * second))


class Law(NamedTuple):
    """`kinds` has a letter for each shape, which `shapes` explains."""

    name: str
    kinds: str
    log_density: Any

    @property
    def ours(self):
        return getattr(so.stats, self.name)

    @property
    def is_discrete(self):
        return hasattr(self.ours, "pmf")

    def scipy(self, *shapes, **placement):
        if self.name == "nbinom2":
            return stats.nbinom(shapes[1], shapes[1] / (shapes[0] + shapes[1]), **placement)
        return getattr(stats, self.name)(*shapes, **placement)

    def shapes(self, rng, count, least=0.4, most=30):
        """Positive, signed, small and signed, a power, a probability, a count, and
        a noncentrality, or its signed root."""
        size = np.exp(rng.uniform(np.log(least), np.log(most), (len(self.kinds), count)))
        sign = rng.choice([-1, 1], count)
        made = {
            "+": lambda x: x,
            "s": lambda x: x * sign,
            "c": lambda x: sign * rng.permutation(np.geomspace(1e-7 * least, 0.3, count)),
            "w": lambda x: np.exp(rng.uniform(-0.5, 1.5, count)),
            "W": lambda x: np.exp(rng.uniform(-0.5, 1.5, count)) * sign,
            "p": lambda x: rng.uniform(0.02, 0.98, count),
            "n": lambda x: np.ceil(3 * x),
            "l": lambda x: np.minimum(x, 30 * x**0.2),
            "d": lambda x: sign * np.minimum(x, 30) ** 0.5,
        }
        return [made[kind](x) for kind, x in zip(self.kinds, size, strict=True)]


LAWS = [
    Law("norm", "", _normal),
    Law("lognorm", "w", lambda x, s: _normal(log(x) / s) - log(s * x)),
    Law("expon", "", lambda x: -x),
    Law("gamma", "+", lambda x, a: (a - 1) * log(x) - x - lg(a)),
    Law("invgamma", "+", lambda x, a: -(a + 1) * log(x) - 1 / x - lg(a)),
    Law("chi2", "+", lambda x, n: (n / 2 - 1) * log(x / 2) - x / 2 - lg(n / 2) - log(2)),
    Law("gengamma", "+W", lambda x, a, c: log(abs(c)) + (a * c - 1) * log(x) - x**c - lg(a)),
    Law("beta", "++", lambda x, a, b: (a - 1) * log(x) + (b - 1) * mp.log1p(-x) - _log_beta(a, b)),
    Law("t", "+", _student),
    Law("f", "++", _fisher),
    Law("cauchy", "", lambda x: -log(mp.pi * (1 + x * x))),
    Law("laplace", "", lambda x: -abs(x) - log(2)),
    Law("logistic", "", lambda x: -2 * log(2 * mp.cosh(x / 2))),
    Law("gumbel_r", "", lambda x: -x - exp(-x)),
    Law("weibull_min", "+", lambda x, c: log(c) + (c - 1) * log(x) - x**c),
    Law("genextreme", "c", _extreme),
    Law("genpareto", "c", lambda x, c: -(1 + 1 / c) * mp.log1p(c * x)),
    Law("invgauss", "+", lambda x, mu: _normal((x / mu - 1) / mp.sqrt(x)) - 1.5 * log(x)),
    Law("skewnorm", "s", lambda x, a: _normal(x) + log(2 * mp.ncdf(a * x))),
    Law("vonmises", "+", lambda x, k: k * mp.cos(x) - log(2 * mp.pi * mp.besseli(0, k))),
    Law("poisson", "+", lambda k, mu: k * log(mu) - mu - lg(k + 1)),
    Law("binom", "np", lambda k, n, p: _log_choose(n, k) + k * log(p) + (n - k) * mp.log1p(-p)),
    Law("nbinom", "+p", _negative_binomial),
    Law("nbinom2", "++", lambda k, mu, r: _negative_binomial(k, r, r / (r + mu))),
    Law("geom", "p", lambda k, p: (k - 1) * mp.log1p(-p) + log(p)),
    Law(
        "betabinom",
        "n++",
        lambda k, n, a, b: _log_choose(n, k) + _log_beta(k + a, n - k + b) - _log_beta(a, b),
    ),
    Law("ncx2", "+l", _noncentral_chi_square),
    Law("ncf", "++l", _noncentral_fisher),
    Law("nct", "+d", _noncentral_student),
    Law("rice", "l", lambda x, b: log(x * mp.besseli(0, b * x)) - (x * x + b * b) / 2),
    Law("skellam", "ll", _skellam),
]
NAMED = {law.name: law for law in LAWS}
CONTINUOUS = [law for law in LAWS if not law.is_discrete]
DISCRETE = [law for law in LAWS if law.is_discrete]


def name_of(law):
    return law.name


def log_density(frozen):
    return frozen.logpmf if hasattr(frozen, "pmf") else frozen.logpdf
