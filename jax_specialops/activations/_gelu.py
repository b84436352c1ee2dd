"""Both forms of gelu in plain JAX, with their derivatives of any order."""

import math

import jax.numpy as jnp
from jax import Array
from numpy.polynomial import Polynomial

from jax_specialops._core.polynomials import horner
from jax_specialops._core.signature import Partial
from jax_specialops.activations._gates import logistic_gate_derivative, mirrored
from jax_specialops.activations._generated_gelu import (
    EXPONENT_REST,
    MILLS_EXCESS,
    SHIFT,
    SHORT_EXPONENT,
)

_EXPONENT = Polynomial(SHORT_EXPONENT) + Polynomial(EXPONENT_REST)
_DENSITY_AT_ZERO = 1 / math.sqrt(2 * math.pi)


def _reach(x: Array, approximate: float) -> int:
    """The |x| past which the square root of the gate's tail is 0."""
    single, double = (14, 28) if approximate else (21, 55)
    return single if x.dtype == jnp.float32 else double


def _mills(size: Array) -> Array:
    """Phi(-size) exp(size^2 / 2). It costs far less than XLA's erfc, and does not underflow."""
    inverse = 1 / (size + SHIFT)
    t = size * inverse
    return (SHIFT / 2 + t * horner(MILLS_EXCESS[size.dtype.name], t)) * inverse


def value(x: Array, approximate: float) -> Array:
    size = jnp.minimum(jnp.abs(x), _reach(x, approximate))
    # The exponent is exact at a nearby point of a grid, so only the small rest of it is rounded.
    grid = 4 if x.dtype == jnp.float32 else 256
    near = jnp.round(size * grid) / grid
    if not approximate:
        rest = jnp.exp((near - size) * (near + size) / 2)
        return mirrored(x, size, _mills(size) * rest, jnp.exp(near * near / -4))
    _, linear, _, cubic = map(float, _EXPONENT.coef)
    secant = linear + cubic * (size * (size + near) + near * near)
    rest = jnp.exp((near - size) * secant - horner(EXPONENT_REST, near))
    root = jnp.exp(horner(SHORT_EXPONENT, near) / -2)
    return mirrored(x, size, rest / (1 + rest * jnp.square(root)), root)


def derivative(wanted: Partial, x: Array, approximate: float) -> Array:
    order, reach = wanted.order, _reach(x, approximate)
    if approximate:
        return logistic_gate_derivative(order, jnp.clip(x, -reach, reach), _EXPONENT)
    size = jnp.minimum(jnp.abs(x), reach)
    root = jnp.exp(size * size * -0.25)
    if order == 1:
        below = (_mills(size) - size * _DENSITY_AT_ZERO) * root * root
        return jnp.where(x < 0, below, 1 - below)
    # The density's k-th derivative is itself times He_k(-x) (DLMF 18.5.5, 18.9.1).
    minus_x = -jnp.clip(x, -reach, reach)
    hermite = [jnp.ones_like(x), minus_x]
    for k in range(1, order):
        hermite.append(minus_x * hermite[k] - k * hermite[k - 1])
    return (hermite[order - 2] - hermite[order]) * _DENSITY_AT_ZERO * root * root
