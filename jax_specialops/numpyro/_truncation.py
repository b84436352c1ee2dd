"""A law restricted to an interval: by its cdf's logarithms, or as a stretch where those fail."""

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops.numpyro._laws import Law, log_density
from jax_specialops.numpyro._stretch import stretch_of
from jax_specialops.random._uniform import Probability


def clipped(x: Array, low: Array | float, high: Array | float) -> Array:
    """jnp.clip would halve the gradient of an x that equals a bound."""
    return jnp.where(x < low, low, jnp.where(x > high, high, x))


def _if_ordered(low: Array, high: Array, result: Array) -> Array:
    return jnp.where(low < high, result, jnp.nan)


@jax.jit
def log_prob(law: Law, low: Array, high: Array, x: Array) -> Array:
    stretch, is_stretch = stretch_of(law, low, high)
    is_outside = (x < low) | (x > high) | jnp.isinf(x)
    x = jnp.where(is_outside, stretch.anchor, x)
    relative = law.log_ratio(stretch.anchor, x - stretch.anchor, x) - stretch.log_mass()
    result = jnp.where(is_stretch, relative, log_density(law, x) - law.log_interval(low, high))
    return _if_ordered(low, high, jnp.where(is_outside, -jnp.inf, result))


def _log_masses(law: Law, low: Array, high: Array) -> tuple[Array, Array, Array, Array]:
    """The log mass; whether the interval is a stretch; and that one's anchor and relative mass."""
    stretch, is_stretch = stretch_of(law, low, high)
    relative = stretch.log_mass()
    absolute = log_density(law, stretch.anchor) + relative
    return (
        jnp.where(is_stretch, absolute, law.log_interval(low, high)),
        is_stretch,
        stretch.anchor,
        relative,
    )


@jax.jit
def log_interval(law: Law, low: Array, high: Array, start: Array, end: Array) -> Array:
    is_reversed = start > end
    start, end = clipped(start, low, high), clipped(end, low, high)
    whole, whole_is_stretch, origin, relative_whole = _log_masses(law, low, high)
    part, part_is_stretch, anchor, relative_part = _log_masses(law, start, end)
    relative = law.log_ratio(origin, anchor - origin, anchor) + (relative_part - relative_whole)
    result = jnp.where(whole_is_stretch & part_is_stretch, relative, part - whole)
    result = jnp.where(start == end, -jnp.inf, jnp.where(result > 0, 0, result))
    return _if_ordered(low, high, jnp.where(is_reversed, jnp.nan, result))


def _by_cdf(law: Law, low: Array, high: Array, u: Probability) -> Array:
    mass = law.log_interval(low, high)
    below = jnp.logaddexp(law.log_cdf(low), u.log() + mass)
    above = jnp.logaddexp(law.log_sf(high), u.complement().log() + mass)
    return law.quantile(jnp.where(above < below, above, below), above < below)


@jax.jit
def quantile(law: Law, low: Array, high: Array, u: Probability) -> Array:
    stretch, is_stretch = stretch_of(law, low, high)
    is_at_end = u.tail == 0
    u = Probability(jnp.where(is_at_end, 0.5, u.tail), u.is_upper)
    bounds = jnp.where(is_stretch, law.ends[0], low), jnp.where(is_stretch, law.ends[1], high)
    x = jnp.where(is_stretch, stretch.quantile(u, is_stretch), _by_cdf(law, *bounds, u))
    x = jnp.where(is_at_end, jnp.where(u.is_upper, high, low), clipped(x, low, high))
    return _if_ordered(low, high, jnp.where(u.tail > 0, x, jnp.nan))
