"""Derivatives of tanh and of the logistic function, in forms that do not cancel in the tails."""

import math
from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.polynomials import IDENTITY, horner


def _over_slope(order: int, sech_squared: Array) -> Array:
    """A derivative of tanh over the first, and over tanh itself if the order is even."""
    polynomial = s = IDENTITY
    for k in range(1, order):
        # s' = -2 s tanh, tanh' = s and tanh^2 = 1 - s.
        slope = -2 * s * polynomial.deriv()
        polynomial = slope if k % 2 else s * polynomial + (1 - s) * slope
    return horner(polynomial.coef[1:], sech_squared)


def tanh_derivative(order: int, x: Array, factors: Sequence[Array] = ()) -> Array:
    """It is s = sech(x)^2 times a polynomial in s, and times tanh(x) if the order is even.

    The order is at least 1. `factors` multiply it in turn, before s can underflow.
    """
    decay = jnp.exp(-jnp.abs(x))
    # XLA would turn the square of an exponential into another, which underflows sooner.
    twice = decay + decay
    bottom = 1 + jnp.square(twice) / 4
    sech_squared = jnp.square(twice) / jnp.square(bottom)
    scaled = (
        math.prod(factors, start=twice) * twice / jnp.square(bottom) if factors else sech_squared
    )
    derivative = scaled * _over_slope(order, sech_squared)
    return derivative if order % 2 else derivative * jnp.tanh(x)


def logistic_derivative(order: int, z: Array, factors: Sequence[Array] = ()) -> Array:
    return tanh_derivative(order, z / 2, factors) * 0.5 ** (order + 1)


def logistic_derivatives_sum(weights: Sequence[Array], z: Array) -> Array:
    """The first derivative, the second and so on, each times its weight. It underflows as one."""
    sech_squared, tanh = tanh_derivative(1, z / 2), jnp.tanh(z / 2)
    terms = [
        weight * _over_slope(k + 1, sech_squared) * 0.5**k * (tanh if k % 2 else 1)
        for k, weight in enumerate(weights)
    ]
    return logistic_derivative(1, z, [sum(terms[1:], terms[0])])
