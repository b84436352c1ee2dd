"""Exact values and derivatives from mpmath. `order` counts derivatives in the variable."""

import numpy as np
from mpmath import mp, mpf
from support.from_arb import by_differences

# Both lie just below -1 / e, and count as the branch point.
BRANCH_POINTS = (float(np.float32(-1 / np.e)), -1 / np.e)


def lambertw(x, k=0, order=0):
    if x in BRANCH_POINTS:
        return mpf(-1) if order == 0 else (-1) ** (order + 1) * (-mp.inf if k else mp.inf)
    if x < -1 / mp.e or (k and x > 0):
        return mp.nan
    if order > 2:
        return mp.diff(lambda t: lambertw(t, k), x, order, h=abs(x or 1) * mpf("1e-20"))
    w = mp.lambertw(x, k).real
    slope = mp.exp(-w) / (1 + w)
    return [w, slope, -(slope**2) * (2 + w) / (1 + w)][order]


def _wrightomega(x):
    if x < 1e4:
        return mp.lambertw(mp.exp(x)) if x > -1e4 else mp.mpf(0)
    w = x
    for _ in range(mp.prec // 12 + 2):
        w = x - mp.log(w)
    return w


def wrightomega(x, order=0):
    w = _wrightomega(x)
    if order > 2:
        return by_differences(_wrightomega)(x, order=order)
    return w / (1 + w) ** (2 * order - 1) if order else w
