"""Elementary functions in forms whose values and slopes neither cancel nor leave the range."""

import math

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from jax_specialops._core.jax_internals import log1p
from jax_specialops._core.polynomials import horner
from jax_specialops._core.quotient import quotient

LOG_SQRT_TWO_PI = math.log(2 * math.pi) / 2


@jax.custom_jvp
def expm1(x: Array) -> Array:
    """JAX's own slope is `expm1(x) + 1`, which cancels."""
    return jnp.expm1(x)


expm1.defjvps(lambda tangent, _, x: jnp.exp(x) * tangent)


def exp_rise(start: Array, end: Array, growth: Array) -> Array:
    """`end - start`, where `end = start * exp(growth)`."""
    return jnp.where(abs(growth) < 1, start * expm1(growth), end - start)


def log_complement(log_p: Array) -> Array:
    """`log(1 - exp(log_p))`. It is `log1mexp` in plain JAX, which XLA fuses with its neighbours."""
    return jnp.where(log_p > -math.log(2), jnp.log(-expm1(log_p)), log1p(-jnp.exp(log_p)))


def is_near_zero(t: Array) -> Array:
    """Whether `1 + t` is within a factor of 2 of 1."""
    return (t > -0.5) & (t < 1)


def log1p_deficit(t: Array) -> Array:
    """`1 - log1p(t) / t` for t >= -1. Near 0 it is the series of atanh (DLMF 4.6.4)."""
    inverse = 1 / (2 + t)
    s, terms = t * inverse, 17 if t.dtype == jnp.float64 else 8
    series = horner((2 / (2 * k + 3) for k in range(terms)), s * s)
    return jnp.where(is_near_zero(t), s * (1 - s * series * inverse), 1 - quotient(log1p(t), t))


def log1p_over(c: Array, x: Array) -> Array:
    """`log1p(c x) / c`, which is smooth through c = 0."""
    t = jnp.maximum(c * x, -1)
    logarithm = jnp.where(t > 1e30, jnp.log(abs(c)) + jnp.log(abs(x)), log1p(t))
    return jnp.where(is_near_zero(t), x * (1 - log1p_deficit(t)), quotient(logarithm, c))


def _expm1_series(t: Array) -> Array:
    """`(expm1(t) - t) / t**2` for |t| < 1."""
    terms = 18 if t.dtype == jnp.float64 else 10
    return horner((1 / math.factorial(k + 2) for k in range(terms)), t)


def expm1_excess(t: Array) -> Array:
    """`expm1(t) - t`."""
    return jnp.where(abs(t) < 1, t * t * _expm1_series(t), expm1(t) - t)


def expm1_over(c: Array, x: Array) -> Array:
    """`expm1(c x) / c`, which is smooth through c = 0."""
    t = c * x
    # The exponential alone, or its tangent, would overflow first.
    vast = jnp.copysign(jnp.exp(t - jnp.log(abs(c))), c)
    far = jnp.where(t > math.log(jnp.finfo(t.dtype).max) / 2, vast, quotient(expm1(t), c))
    return jnp.where(abs(t) < 1, x * (1 + t * _expm1_series(t)), far)


def log_quotient(top: Array, bottom: Array, difference: Array) -> Array:
    """`log(top / bottom)`, given `top - bottom` too. The quotient may be out of range."""
    t, ratio, info = quotient(difference, bottom), top / bottom, jnp.finfo(difference.dtype)
    of_each = jnp.log(top) - jnp.log(bottom)
    # The difference has the right slopes, and the quotient the more digits.
    is_in_range = (ratio > info.tiny) & (ratio < info.max)
    far = of_each + jax.lax.stop_gradient(jnp.where(is_in_range, jnp.log(ratio) - of_each, 0))
    return jnp.where(is_near_zero(t), log1p(t), far)


def times_log(power: Array, logarithm: Array) -> Array:
    """Their product, which at an infinite logarithm is its limit, with no slope."""
    limit = jnp.where(power == 0, 0, jnp.where((power > 0) == (logarithm > 0), np.inf, -np.inf))
    return jnp.where(jnp.isinf(logarithm), limit.astype(logarithm.dtype), power * logarithm)


def at_most(x: Array, limit: Array | float) -> Array:
    """jnp.minimum would halve the slope of an x that equals the limit."""
    return jnp.where(x > limit, limit, x)
