"""Exact values and derivatives from Arb. `order` counts derivatives in x."""

from flint import arb
from mpmath import mp
from support.from_arb import to_working_precision


def eval_legendre(n, x, order=0):
    """A derivative is a Gegenbauer polynomial (DLMF 18.9.19)."""
    n = int(max(n, -1 - n))
    if order > n:
        return mp.mpf(0)
    if order == 0:
        return to_working_precision(lambda x: x.legendre_p(n), x)
    polynomial = to_working_precision(lambda x: x.gegenbauer_c(n - order, arb(order + 0.5)), x)
    return mp.fac2(2 * order - 1) * polynomial
