"""Exact values and derivatives from mpmath. `order` counts derivatives in the variable."""

from functools import partial

from flint import acb
from mpmath import mp, mpf
from support.from_arb import by_differences, to_working_precision


def _elliptic(a, m, order):
    """DLMF 19.5.1-2 and 15.5.2."""
    if m > 1:
        return mp.nan
    if m == 1:
        return mpf(1) if a < 0 and order == 0 else mp.sign(a) * mp.inf
    if order > 2 or abs(m) < 0.5:
        factor = mp.pi / 2 * mp.rf(a, order) * mp.rf(0.5, order) / mp.factorial(order)
        return factor * mp.hyp2f1(a + order, 0.5 + order, 1 + order, m)
    # Far quicker than the hypergeometric function, whose parameters here are degenerate.
    k, e = mp.ellipk(m), mp.ellipe(m)
    k_slope, e_slope = (e / (1 - m) - k) / (2 * m), (e - k) / (2 * m)
    value, slope = (k, k_slope) if a > 0 else (e, e_slope)
    return [value, slope, (a / 2 * value - (1 - (a + 1.5) * m) * slope) / (m * (1 - m))][order]


def ellipk(m, order=0):
    return _elliptic(mpf(0.5), m, order)


def ellipe(m, order=0):
    return _elliptic(mpf(-0.5), m, order)


def ellipkm1(p, order=0):
    with mp.extraprec(max(0, -mp.mag(p)) if p else 0):
        return (-1) ** order * ellipk(1 - p, order)


def _from_acb(formula, position=-1):
    """The real part, which is the principal value where there is one."""
    real = partial(to_working_precision, lambda *balls: formula(*map(acb, balls)).real)
    return by_differences(real, position)


def _rj(x, y, z, p):
    """Arb integrates for a negative p, slowly. DLMF 19.20.14 with y as the pivot avoids that."""
    if p.real > 0:
        return acb.elliptic_rj(x, y, z, p)
    x, y, z = sorted([x, y, z], key=lambda ball: ball.real.mid())
    other = y + (z - y) * (y - x) / (y - p)
    size = x * z - other * p
    last = (x * y * z / size).sqrt() * acb.elliptic_rf(size, -other * p, -other * p)
    first = (other - y) * acb.elliptic_rj(x, y, z, other) - 3 * acb.elliptic_rf(x, y, z)
    return (first + 3 * last) / (y - p)


def _rc(x, y):
    if y.real > 0:
        return acb.elliptic_rf(x, y, y)
    return (x / (x - y)).sqrt() * acb.elliptic_rf(x - y, -y, -y)


def jacobi(name, u, m):
    """From theta functions, by mpmath, in enough digits for a parameter beside 0 or 1."""
    lost = sum(abs(mp.mag(x)) for x in (u, m, 1 - m) if x)
    with mp.extraprec(2 * lost + 20):
        if name != "ph":
            return mp.ellipfun(name, u, m=m).real
        turns = mp.nint(u / (2 * mp.ellipk(m).real)) if m < 1 else 0
        sn, cn = ((-1) ** turns * jacobi(part, u, m) for part in ("sn", "cn"))
        return turns * mp.pi + mp.atan2(sn, cn)


def ellipj(name):
    return by_differences(partial(jacobi, name), 0)


ellipkinc = _from_acb(acb.elliptic_f, 0)
ellipeinc = _from_acb(acb.elliptic_e_inc, 0)
elliprc = _from_acb(_rc)
elliprf = _from_acb(acb.elliptic_rf)
elliprd = _from_acb(acb.elliptic_rd)
elliprg = _from_acb(acb.elliptic_rg)
elliprj = _from_acb(_rj)


def _cel(kc, p, a, b):
    """DLMF 19.25.1-2."""
    zero, one = acb(0), acb(1)
    return a * acb.elliptic_rf(zero, kc * kc, one) + (b - p * a) / 3 * _rj(zero, kc * kc, one, p)


ellippi = _from_acb(acb.elliptic_pi)
ellippiinc = _from_acb(acb.elliptic_pi_inc)
cel = _from_acb(_cel, 0)
