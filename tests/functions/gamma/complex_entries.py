"""The gamma functions of a complex variable."""

import numpy as np
from flint import acb
from support.complex_entry import ComplexEntry, plane


def _draw(rng, size):
    """Many points lie beside a zero, a pole or a seam."""
    centre = rng.choice([-30, -3, -1, 0.5, 1, 1.4616321, 1.5, 2, 4, 8, 4j, 8j], size)
    beside = centre + plane(rng, size, 1e-4, 1.0)
    z = np.where(rng.random(size) < 0.3, beside, plane(rng, size, 1e-12, 1e6))
    return [np.where((z.imag == 0) & (z.real < 0) & (z.real.astype("f4") % 1 == 0), z + 0.25, z)]


def _is_defined(z):
    """Off the poles, and short of where the phase overflows."""
    return ((z.imag != 0) | (z.real > 0) | (z.real % 1 != 0)) & (
        abs(z) < np.finfo(z.dtype).max / 2000
    )


ENTRIES = [
    ComplexEntry("loggamma", acb.lgamma, _draw, is_defined=_is_defined),
    ComplexEntry("digamma", acb.digamma, _draw, is_defined=_is_defined),
    ComplexEntry("gamma", acb.gamma, _draw, is_defined=_is_defined),
    ComplexEntry("rgamma", acb.rgamma, _draw, is_defined=_is_defined),
]
