"""What is left of log gamma, and of its derivative, once their large terms are taken out."""

import math
from fractions import Fraction

import jax
import jax.numpy as jnp
from jax import Array

import jax_specialops as so
from jax_specialops._core.quotient import quotient
from jax_specialops.numpyro._laws.logarithms import deviance, log_scaled

LOG_SQRT_TWO_PI = math.log(2 * math.pi) / 2
# From where, and with how many terms, Stirling's series reaches each precision.
_SERIES = {"float32": (3, 7), "float64": (7, 12)}


def _coefficients(terms: int) -> list[float]:
    """B(2k) / (2k (2k - 1)) (DLMF 5.11.1), by the Bernoulli numbers' recurrence (DLMF 24.5.3)."""
    numbers = [Fraction(1)]
    for n in range(2, 2 * terms + 2):
        numbers.append(-sum((math.comb(n, k) * b for k, b in enumerate(numbers)), Fraction()) / n)
    return [float(numbers[n] / (n * (n - 1))) for n in range(2, len(numbers), 2)]


@jax.jit
def remainder(a: Array) -> Array:
    """`gammaln(a)` less `(a - 1/2) log(a) - a + log(2 pi) / 2`."""
    start, terms = _SERIES[a.dtype.name]
    is_large = a >= start
    small, inverse = jnp.where(is_large, 1, a), 1 / jnp.where(is_large, a, start)
    series = jnp.zeros_like(a)
    for coefficient in reversed(_coefficients(terms)):
        series = series * inverse**2 + coefficient
    leading = (small - 0.5) * jnp.log(small) - small + LOG_SQRT_TWO_PI
    return jnp.where(is_large, series * inverse, so.gammaln(small) - leading)


def _with_slope(a: Array) -> tuple[Array, Array]:
    return jax.jvp(remainder, (a,), (jnp.ones_like(a),))


def digamma_less_log(a: Array) -> Array:
    return _with_slope(a)[1] - quotient(jnp.full_like(a, 0.5), a)


def above_tangent(a: Array, step: Array, end: Array) -> Array:
    """How far `gammaln(x) - x log(x) + x` lies above its tangent from a, at `end = a + step`."""
    at_start, slope = _with_slope(a)
    of_logarithm = deviance(jnp.ones_like(a), quotient(step, a), log_scaled(end, 1.0, a))
    return of_logarithm / 2 + (remainder(end) - at_start - step * slope)
