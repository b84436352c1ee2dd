"""Gauss's function of a complex variable."""

import numpy as np
from functions.hypergeometric import draws
from functions.hypergeometric.entries import is_promised, off_the_poles
from functions.hypergeometric.references import in_arb
from support.complex_entry import ComplexEntry


def _draw(rng, size):
    """Off the poles and the branch point, in float32 too. Differences need a c that is not tiny."""
    a, b, c, z = draws.complex_hyp2f1(rng, size)
    a, b = (np.where(abs(p) < 1e-37, 1e-37, p) for p in (a, b))  # Nor is it subnormal.
    is_usable = off_the_poles(np.float32(c), z) & (abs(c) > 1e-3)
    return [a, b, np.where(is_usable, c, c + 0.25), np.where(np.complex64(z) == 1, 2, z)]


def _is_defined(a, b, c, z):
    return off_the_poles(c, z) & is_promised("hyp2f1", a, b, c, z.real)


ENTRIES = [
    ComplexEntry(
        "hyp2f1",
        in_arb,
        _draw,
        floors=(True, True, True, False),
        multiples=(4, 32),
        is_defined=_is_defined,
    )
]
