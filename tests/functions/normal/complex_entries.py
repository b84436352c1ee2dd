"""The error functions of a complex variable."""

from functools import partial

import numpy as np
from flint import acb
from support.complex_entry import ComplexEntry, plane

_I = acb(0, 1)


def _draw(rng, size):
    """Half of the points are where the trapezoidal rule's nodes and its pole term matter."""
    near = rng.uniform(-7, 7, size) + 1j * rng.uniform(-7, 7, size)
    return [np.where(rng.random(size) < 0.3, near, plane(rng, size, 1e-12, 1e6))]


def _erfcx(z):
    return (z * z).exp() * z.erfc()


def _has_phase(z):
    return abs(z.real * z.imag) < np.finfo(z.dtype).max / 2


_entry = partial(ComplexEntry, draw=_draw, is_defined=_has_phase)

ENTRIES = [
    _entry("wofz", lambda z: _erfcx(-_I * z), mirror=()),
    _entry("erf", acb.erf),
    _entry("erfc", acb.erfc),
    _entry("erfcx", _erfcx),
    _entry("dawsn", lambda z: acb.pi().sqrt() / 2 * z.erfi() / (z * z).exp()),
]
