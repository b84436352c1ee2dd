"""Exact values and derivatives from Arb. `order` counts derivatives in x."""

from dataclasses import replace
from functools import partial

from flint import arb
from mpmath import mp
from support.from_arb import FromArb


def _matern(nu, r):
    z = (2 * nu).sqrt() * r
    return 2 * (z / 2) ** nu * z.bessel_k(nu) * nu.rgamma()


def _log_hyp0f1(b, x):
    if x < 1:
        return x.hypgeom_0f1(b).log()
    root = x.sqrt()
    return (
        (2 * root).bessel_i(b - 1, scaled=True).log() + 2 * root + b.lgamma() - (b - 1) * root.log()
    )


def _iv_ratio(v, x):
    return x.bessel_i(v + 1, scaled=True) / x.bessel_i(v, scaled=True)


def _scaled_k(v, x):
    # Arb's own scaled K is slow at moderate x.
    return x.bessel_k(v) * x.exp() if x < 1e5 else x.bessel_k(v, scaled=True)


_like_k = partial(FromArb, uses_k=True, has_pole=True)

iv = FromArb(lambda v, x: x.bessel_i(v))
ive = FromArb(lambda v, x: x.bessel_i(v, scaled=True), scales_with_x=True)
log_iv = FromArb(lambda v, x: x.bessel_i(v, scaled=True).log() + x, scales_with_x=True)
log_ive = FromArb(lambda v, x: x.bessel_i(v, scaled=True).log(), scales_with_x=True)
iv_ratio = FromArb(_iv_ratio, scales_with_x=True)
log_hyp0f1 = FromArb(_log_hyp0f1, scales_with_x=True, scales_with_order=True)
kv = _like_k(lambda v, x: x.bessel_k(v))
kve = _like_k(_scaled_k, scales_with_x=True)
log_kv = _like_k(lambda v, x: _scaled_k(v, x).log() - x, scales_with_x=True)
matern = FromArb(_matern, uses_k=True, scales_with_x=True, scales_with_order=True)
matern_sqdist = replace(matern, formula=lambda nu, r2: _matern(nu, r2.sqrt()))


def nan_below_zero(reference, n, x, order=0):
    return reference(n, x, order) if x > 0 else mp.nan


def _spherical(cylinder):
    return lambda n, x: (arb.pi() / (2 * x)).sqrt() * cylinder(x, n + 0.5)


_spherical_i = FromArb(_spherical(arb.bessel_i))
_spherical_k = _like_k(_spherical(arb.bessel_k))


def spherical_in(n, x, order=0):
    return _spherical_i.with_parity(n, x, order)


def spherical_kn(n, x, order=0):
    """DLMF 10.47.17 gives it below 0."""
    if x > 0:
        return _spherical_k(n, x, order)
    return (-1) ** (order + 1) * (
        mp.pi * _spherical_i(n, -x, order) + (-1) ** n * _spherical_k(n, -x, order)
    )
