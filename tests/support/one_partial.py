"""One partial of any order, ours and the true one, at a point where its terms would cancel."""

import itertools
import math

import jax
import numpy as np
from mpmath import mp, mpf

from jax_specialops._core.signature import Partial
from support.contract import HIGHER_TOLERANCE

_STEP_BITS = 60


def one_partial(function, counts, *arguments):
    """A declared function's partial, without the cost of tracing the orders below it."""
    alone = jax.jit(lambda *operands: function.partial_of(Partial(0, counts), *operands))
    return np.asarray(alone(*arguments))


def exact(reference, point, counts):
    """By forward differences."""
    point = [mpf(p) for p in point]
    steps = [mp.ldexp(min(abs(p), abs(1 - abs(p))) or 1, -_STEP_BITS) for p in point]
    spread = sum(k * max(-mp.mag(h), _STEP_BITS) for k, h in zip(counts, steps, strict=True))
    with mp.workprec(spread + 180):
        difference = mp.fsum(
            (-1) ** (sum(counts) - sum(at))
            * math.prod(map(math.comb, counts, at))
            * reference(*(p + k * h for p, k, h in zip(point, at, steps, strict=True)))
            for at in itertools.product(*(range(k + 1) for k in counts))
        )
        return float(difference / mp.fprod(h**k for h, k in zip(steps, counts, strict=True)))


def assert_exact(function, reference, point, counts):
    """In float64, with no allowance for the rounding of the point."""
    got = one_partial(function, counts, *np.float64(point))
    true = exact(reference, point, counts)
    np.testing.assert_allclose(got, true, rtol=HIGHER_TOLERANCE["float64"])
