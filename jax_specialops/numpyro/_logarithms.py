"""Parts of a log density, in forms that do not cancel."""

import math
from fractions import Fraction

import jax.numpy as jnp
from jax import Array

import jax_specialops as so
from jax_specialops._core.quotient import quotient

LOG_SQRT_TWO_PI = math.log(2 * math.pi) / 2
# From here on, the terms below give Stirling's series to float64's rounding.
_STIRLING_FROM, _STIRLING_TERMS = 10, 7


def _stirling_coefficients() -> list[float]:
    """B(2k) / (2k (2k - 1)) (DLMF 5.11.1), by the Bernoulli numbers' recurrence (DLMF 24.5.3)."""
    numbers = [Fraction(1)]
    for n in range(2, 2 * _STIRLING_TERMS + 2):
        numbers.append(-sum((math.comb(n, k) * b for k, b in enumerate(numbers)), Fraction()) / n)
    return [float(numbers[n] / (n * (n - 1))) for n in range(2, len(numbers), 2)]


def stirling_remainder(a: Array) -> Array:
    """`gammaln(a)` less `(a - 1/2) log(a) - a + log(2 pi) / 2`."""
    is_large = a >= _STIRLING_FROM
    small, inverse = jnp.where(is_large, 1, a), 1 / jnp.where(is_large, a, _STIRLING_FROM)
    series = jnp.zeros_like(a)
    for coefficient in reversed(_stirling_coefficients()):
        series = series * inverse**2 + coefficient
    leading = (small - 0.5) * jnp.log(small) - small + LOG_SQRT_TWO_PI
    return jnp.where(is_large, series * inverse, so.gammaln(small) - leading)


def log_quotient(start: Array, step: Array, end: Array) -> Array:
    """`log(end / start)`, where `end = start + step`."""
    is_near = abs(step) < start / 2
    near = jnp.log1p(quotient(jnp.where(is_near, step, 0), start))
    return jnp.where(is_near, near, jnp.log(jnp.where(is_near, 1, end)) - jnp.log(start))


def times_log(power: Array, start: Array, step: Array, end: Array | None) -> Array:
    """`power * log_quotient(...)`. At `end = 0` it is the limit, and has no gradient."""
    end = start + step if end is None else end
    is_zero = end == 0
    limit = jnp.where(power == 0, 0, jnp.where(power > 0, -jnp.inf, jnp.inf))
    return jnp.where(is_zero, limit, power * log_quotient(start, step, jnp.where(is_zero, 1, end)))
