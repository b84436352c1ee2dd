"""Polynomials whose coefficients are known while tracing."""

from collections.abc import Iterable

import jax.numpy as jnp
from jax import Array
from numpy.polynomial import Polynomial

IDENTITY = Polynomial([0, 1])


def horner(coefficients: Iterable[float], x: Array) -> Array:
    """The lowest power comes first."""
    *lower, highest = map(float, coefficients)
    total = jnp.full((), highest, x.dtype)
    for coefficient in reversed(lower):
        total = total * x + coefficient if coefficient else total * x
    return total
