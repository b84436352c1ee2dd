"""Kullback-Leibler divergences, under the first law, as sums of positive terms."""

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.quotient import quotient
from jax_specialops.stats._elementwise import with_slope
from jax_specialops.stats._laws import stirling
from jax_specialops.stats._logarithms import is_near_zero, log1p_deficit, log_quotient


def _log_ratio(top: Array, bottom: Array) -> Array:
    return log_quotient(top, bottom, top - bottom)


def _above_logarithm(mean: Array, gap: Array, log_ratio: Array) -> Array:
    """`gap - mean * log_ratio`, where `log_ratio = log1p(gap / mean)`."""
    t = quotient(gap, mean)
    return jnp.where(is_near_zero(t), gap * log1p_deficit(t), gap - mean * log_ratio)


def _scaled_less(x: Array, top: Array, bottom: Array, z: Array) -> Array:
    """`x * top / bottom - z`, by exact differences if `top` is near `bottom`."""
    t = quotient(top - bottom, bottom)
    return jnp.where(is_near_zero(t), (x - z) + x * t, x * quotient(top, bottom) - z)


def _above_tangent(a: Array, step: Array, end: Array) -> Array:
    """How far `gammaln(x) - x log(x) + x` lies above its tangent from a, at `end = a + step`."""
    at_start, slope = with_slope(stirling.remainder, a)
    of_logarithm = _above_logarithm(jnp.ones_like(a), quotient(step, a), _log_ratio(end, a))
    return of_logarithm / 2 + (stirling.remainder(end) - at_start - step * slope)


def normal(loc: Array, scale: Array, other_loc: Array, other_scale: Array) -> Array:
    z, t = (quotient(x, other_scale) for x in (loc - other_loc, scale - other_scale))
    return (
        z * z + _above_logarithm(jnp.ones_like(t), t * (t + 2), 2 * _log_ratio(scale, other_scale))
    ) / 2


def gamma(a: Array, rate: Array, b: Array, other_rate: Array) -> Array:
    log_ratio = _log_ratio(a, b) + _log_ratio(other_rate, rate)
    return _above_logarithm(b, _scaled_less(a, other_rate, rate, b), log_ratio) + _above_tangent(
        a, b - a, b
    )


def dirichlet_terms(a: Array, b: Array, total: Array, rise: Array, other_total: Array) -> Array:
    """Each component's share of a Dirichlet divergence. `rise` is the sum of `b - a`."""
    t = quotient(rise, total)
    gap = jnp.where(is_near_zero(t), (a - b) + a * t, a * quotient(other_total, total) - b)
    of_means = _above_logarithm(b, gap, _log_ratio(a, b) + log_quotient(other_total, total, rise))
    return (
        of_means
        + _above_tangent(a, b - a, b)
        - quotient(a, total) * _above_tangent(total, rise, other_total)
    )


def beta(a: Array, b: Array, c: Array, d: Array) -> Array:
    gap, log_totals = quotient(b, a + b) * _scaled_less(a, d, b, c), _log_ratio(c + d, a + b)
    of_means = _above_logarithm(c, gap, _log_ratio(a, c) + log_totals)
    of_means += _above_logarithm(d, -gap, _log_ratio(b, d) + log_totals)
    of_shapes = _above_tangent(a, c - a, c) + _above_tangent(b, d - b, d)
    return of_means + (of_shapes - _above_tangent(a + b, (c - a) + (d - b), c + d))
