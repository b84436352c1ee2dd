"""Exact values and derivatives from Arb. `order` counts derivatives in the variable."""

from flint import acb
from mpmath import mp
from support.from_arb import by_differences, to_working_precision


def _polylog(s, x):
    if x == 1:
        return mp.zeta(s) if s > 1 else mp.inf
    return to_working_precision(lambda s, x: acb(x).polylog(s).real, s, x)


def fermi_dirac(j, x, order=0):
    def formula(j, x):
        return -acb(-x.exp()).polylog(j + (1 - order)).real

    return to_working_precision(formula, j, x)


def polylog(s, x, order=0):
    if x == 0 and order:
        return mp.factorial(order) / mp.mpf(order) ** s
    # The derivatives past the first are about order^-s of it.
    with mp.extraprec(int(2 * s * order)):
        return by_differences(_polylog)(s, x, order=order)
