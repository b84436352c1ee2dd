"""The exponential integral of a complex variable."""

import numpy as np
from flint import acb
from support.complex_entry import ComplexEntry, plane


def _draw(rng, size):
    """Many points lie along the parabola where the series meets the continued fraction."""
    seam = -((rng.uniform(-8, 8, size) + 1j * rng.uniform(0.9, 1.1, size)) ** 2)
    return [np.where(rng.random(size) < 0.3, seam, plane(rng, size, 1e-12, 1e3))]


ENTRIES = [ComplexEntry("exp1", lambda z: z.expint(acb(1)), _draw)]
