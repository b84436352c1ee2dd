"""The Bessel and Hankel functions of a complex variable."""

from functools import partial

import numpy as np
from flint import acb
from support.complex_entry import ComplexEntry, log_uniform, plane

_I = acb(0, 1)


def orders_and_plane(rng, size, turning=1, lowest=-np.inf, highest=300.0):
    """`turning` is the direction of the turning point, where a fifth of the points lie."""
    v = np.where(
        rng.random(size) < 0.7, rng.uniform(0, 12, size), log_uniform(rng, 1e-3, highest, size)
    )
    v = np.where(rng.random(size) < 0.3, np.round(2 * v) / 2, v)
    z = plane(rng, size, largest=1.5 * highest)
    high = log_uniform(rng, 8, highest, size)
    offset = 14 * np.cbrt(high) * rng.random(size) * np.exp(2j * np.pi * rng.random(size))
    offset = np.where(rng.random(size) < 0.3, offset.real, offset)
    is_turning = rng.random(size) < 0.2
    v = np.where(is_turning, high, v)
    z = np.where(is_turning, (high + offset) * turning * rng.choice([-1, 1], size), z)
    # At the first zeros the rounding of z excuses little.
    is_low = rng.random(size) < 0.15
    beside_axis = rng.uniform(-6, 6, size) + 1j * rng.normal(size=size) * log_uniform(
        rng, 1e-4, 0.1, size
    )
    v, z = np.where(is_low, v % 3, v), np.where(is_low, beside_axis * turning, z)
    return np.where((rng.random(size) < 0.25) & (-v >= lowest), -v, v), z


def _integer_orders(rng, size, lowest=-np.inf, **limits):
    v, z = orders_and_plane(rng, size, lowest=lowest, **limits)
    return np.round(v), z


def _hankel(sign, v, z):
    """Where the sum would cancel, from K (DLMF 10.27.8)."""
    if not sign * z.imag > 0:
        return z.bessel_j(v) + sign * _I * z.bessel_y(v)
    factor = -2 * sign * _I / acb.pi() * (-sign * v / 2).exp_pi_i()
    return factor * (-sign * _I * z).bessel_k(v)


def _j(v, z):
    return z.bessel_j(v)


def _y(v, z):
    return z.bessel_y(v)


def _spherical(cylinder, n, z):
    return (acb.pi() / 2).sqrt() / z.sqrt() * cylinder(n + 0.5, z)


_real_order = partial(ComplexEntry, draw=orders_and_plane, floors=(True, False))
_scaled = partial(_real_order, floors=(True, True))
_integer_order = partial(ComplexEntry, draw=_integer_orders, has_integer_order=True)
_natural_order = partial(
    _integer_order, draw=partial(_integer_orders, lowest=0), is_defined=lambda n, z: n >= 0
)

ENTRIES = [
    _real_order("jv", _j),
    _real_order("yv", _y),
    _scaled("jve", _j, decay="imag"),
    _scaled("yve", _y, decay="imag"),
    _real_order("hankel1", partial(_hankel, 1), mirror=("hankel2", {})),
    _real_order("hankel2", partial(_hankel, -1), mirror=("hankel1", {})),
    _scaled("hankel1e", lambda v, z: _hankel(1, v, z) / (_I * z).exp(), mirror=("hankel2e", {})),
    _scaled("hankel2e", lambda v, z: _hankel(-1, v, z) * (_I * z).exp(), mirror=("hankel1e", {})),
    _integer_order("jn", _j),
    _integer_order("yn", _y),
    _natural_order("spherical_jn", partial(_spherical, _j)),
    _natural_order("spherical_yn", partial(_spherical, _y)),
    *(
        entry
        for own, other, sign in [(1, 2, 1), (2, 1, -1)]
        for entry in (
            _natural_order(
                f"spherical_hankel{own}",
                partial(_spherical, partial(_hankel, sign)),
                mirror=(f"spherical_hankel{other}", {}),
            ),
            _real_order(
                f"hankel{own}_ratio",
                lambda v, z, sign=sign: _hankel(sign, v + 1, z) / _hankel(sign, v, z),
                mirror=(f"hankel{other}_ratio", {}),
            ),
        )
    ),
    _real_order(
        "jv_ratio",
        lambda v, z: _j(v + 1, z) / _j(v, z),
        draw=partial(orders_and_plane, lowest=-0.99),
        is_defined=lambda v, z: v >= -1,
    ),
]
