"""The truncated distributions in mpmath, with derivatives from differences at its precision."""

import numpy as np
from mpmath import mp, mpf


def _log_beta(a, b):
    return mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)


def log_density(name, p, x):
    if name == "Normal":
        return -(((x - p[0]) / p[1]) ** 2) / 2 - mp.log(p[1] * mp.sqrt(2 * mp.pi))
    if name == "Gamma":
        return p[0] * mp.log(p[1] * x) - mp.log(x) - p[1] * x - mp.loggamma(p[0])
    if name == "Beta":
        return (p[0] - 1) * mp.log(x) + (p[1] - 1) * mp.log(1 - x) - _log_beta(*p)
    df, t = p[0], (x - p[1]) / p[2]
    height = -_log_beta(df / 2, 0.5) - mp.log(p[2] * mp.sqrt(df))
    return height - (df + 1) / 2 * mp.log(1 + t * t / df)


def _beta_tails(a, b, x):
    """DLMF 8.17.8 on the side where its positive terms fall."""
    if x > (a + 1) / (a + b + 2):
        return _beta_tails(b, a, 1 - x)[::-1]
    lower = x**a * (1 - x) ** b / a / mp.exp(_log_beta(a, b)) * mp.hyp2f1(a + b, 1, a + 1, x)
    return lower, 1 - lower


def _tails(name, p, x):
    """The probabilities below x and above."""
    if mp.isinf(x):
        return (1, 0) if x > 0 else (0, 1)
    if name == "Beta":
        return _beta_tails(*p, x)
    if name == "Gamma":
        is_upper = p[1] * x > p[0] + 1
        ends = (p[1] * x, mp.inf) if is_upper else (0, p[1] * x)
        small = mp.gammainc(p[0], *ends, regularized=True)
    else:
        t = (x - p[-2]) / p[-1]
        is_upper = t > 0
        if name == "Normal":
            small = mp.ncdf(-abs(t))
        else:
            small = _beta_tails(p[0] / 2, mpf(0.5), p[0] / (p[0] + t * t))[0] / 2
    return (1 - small, small) if is_upper else (small, 1 - small)


def _mass(start, end):
    return start[1] - end[1] if start[1] < 0.5 else end[0] - start[0]


def _rows(name, given, xs):
    """For each x the log density, and the log probabilities below it and above."""
    *p, low, high = given
    start, end, *points = (_tails(name, p, x) for x in (low, high, *xs))
    rows = [
        [log_density(name, p, x), mp.log(_mass(start, at)), mp.log(_mass(at, end))]
        for x, at in zip(xs, points, strict=True)
    ]
    return np.array(rows) - mp.log(_mass(start, end))


@mp.workdps(160)
def exact(name, given, xs):
    """`_rows`, and its partials in each of `given`: the parameters, then the two bounds."""
    given, xs = ([mpf(float(v)) for v in values] for values in (given, xs))
    ends = {"Gamma": [0, mp.inf], "Beta": [0, 1]}.get(name, [-mp.inf, mp.inf])
    gap = min(1, *(abs(x - bound) for x in xs for bound in given[-2:]))
    rows, partials = _rows(name, given, xs), []
    for i, value in enumerate(given):
        step = 1e-25 * min(abs(value) or 1, gap)
        is_fixed = i >= len(given) - 2 and value in ends
        moved = rows if is_fixed else _rows(name, [*given[:i], value + step, *given[i + 1 :]], xs)
        partials.append((moved - rows) / step)
    return rows.astype(float), np.stack(partials, 1).astype(float)


def _expected_log_density(name, p, q):
    """Of the law with the parameters q, under that with p."""
    if name == "Normal":
        return log_density(name, q, p[0]) - (p[1] / q[1]) ** 2 / 2
    if name == "Gamma":
        mean_log = mp.digamma(p[0]) - mp.log(p[1])
        return q[0] * mp.log(q[1]) - mp.loggamma(q[0]) + (q[0] - 1) * mean_log - q[1] * p[0] / p[1]
    if name == "Beta":
        pairs = zip(p, q, strict=True)
        return sum((b - 1) * (mp.digamma(a) - mp.digamma(sum(p))) for a, b in pairs) - _log_beta(*q)
    rise = mp.digamma((p[0] + 1) / 2) - mp.digamma(p[0] / 2)
    return log_density(name, p, p[1]) - (p[0] + 1) / 2 * rise


def entropy(name, p):
    return -_expected_log_density(name, p, p)


def divergence(name, p, q):
    return -entropy(name, p) - _expected_log_density(name, p, q)


def log_interval(name, p, low, high):
    return mp.log(_mass(_tails(name, p, low), _tails(name, p, high)))


@mp.workdps(110)
def with_partials(function, point):
    """Its value, and then its partial in each argument."""
    point = [mpf(float(x)) for x in point]
    value, partials = function(*point), []
    for i, x in enumerate(point):
        step = 1e-30 * (abs(x) or 1)
        partials.append((function(*point[:i], x + step, *point[i + 1 :]) - value) / step)
    return np.array([value, *partials], float)
