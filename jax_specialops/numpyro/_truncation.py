"""A law restricted to an interval: by its cdf's logarithms, or by quadrature where those fail."""

import math
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops.numpyro._laws import Law
from jax_specialops.numpyro._quadrature import NARROW, Interval
from jax_specialops.random._uniform import Probability


def clipped(x: Array, low: Array | float, high: Array | float) -> Array:
    """jnp.clip would halve the gradient of an x that equals a bound."""
    return jnp.where(x < low, low, jnp.where(x > high, high, x))


def _if_ordered(low: Array, high: Array, result: Array) -> Array:
    return jnp.where(low < high, result, jnp.nan)


class _Mass(NamedTuple):
    """An interval's log mass. By quadrature, it is relative to the density at the anchor."""

    by_cdf: Array
    by_quadrature: Array
    interval: Interval
    needs_quadrature: Array

    @classmethod
    def between(cls, law: Law, low: Array, high: Array) -> "_Mass":
        interval = Interval.between(law, low, high)
        is_needed = interval.is_narrow() | interval.is_far()
        interval = interval.only(is_needed)
        return cls(law.log_interval(low, high), interval.log_mass(), interval, is_needed)

    def _from_anchor(self, x: Array) -> Array:
        law, anchor, *_ = self.interval
        return law.log_ratio(anchor, x - anchor, x) - self.by_quadrature

    def log_density(self, x: Array) -> Array:
        """Of the law restricted to it, at a finite x of the support."""
        # Elsewhere the anchor is only a stand-in, and may be far from x.
        relative = self._from_anchor(jnp.where(self.needs_quadrature, x, self.interval.anchor))
        absolute = self.interval.law.log_density(x) - self.by_cdf
        return jnp.where(self.needs_quadrature, relative, absolute)

    def over(self, other: "_Mass") -> Array:
        """The logarithm of their ratio."""
        relative = other.log_density(self.interval.anchor) + self.by_quadrature
        absolute = other.interval.law.log_density(other.interval.anchor) + other.by_quadrature
        absolute = jnp.where(other.needs_quadrature, absolute, other.by_cdf)
        return jnp.where(self.needs_quadrature, relative, self.by_cdf - absolute)


@jax.jit
def log_prob(law: Law, low: Array, high: Array, x: Array) -> Array:
    mass, is_outside = _Mass.between(law, low, high), (x < low) | (x > high) | jnp.isinf(x)
    inside = mass.log_density(jnp.where(is_outside, mass.interval.anchor, x))
    return _if_ordered(low, high, jnp.where(is_outside, -jnp.inf, inside))


@jax.jit
def log_interval(
    law: Law, low: Array, high: Array, start: Array | None, end: Array | None
) -> Array:
    """From its odds against the rest, which keep their digits when it is nearly certain."""
    is_bad = jnp.zeros((), bool) if start is None or end is None else start > end
    first = low if start is None else clipped(start, low, high)
    last = high if end is None else clipped(end, low, high)
    pieces = [
        (first, last),
        *[(low, first)] * (start is not None),
        *[(last, high)] * (end is not None),
    ]
    whole = jnp.zeros_like(sum(jax.tree.leaves(law), first + last + low + high))
    starts, ends = (jnp.stack([x + whole for x in xs]) for xs in zip(*pieces, strict=True))
    is_empty = starts == ends
    # One trace serves them all. The whole interval stands in for an empty piece.
    masses = jax.vmap(partial(_Mass.between, law))(
        jnp.where(is_empty, low, starts), jnp.where(is_empty, high, ends)
    )
    own, others = (jax.tree.map(lambda x, i=i: x[i], masses) for i in (0, slice(1, None)))
    odds = jnp.where(is_empty[1:], -jnp.inf, jax.vmap(lambda other: other.over(own))(others))
    most = lax.stop_gradient(jnp.maximum(odds.max(0), 0))
    rest = jnp.exp(odds - most).sum(0)
    is_likely = most == 0
    result = -jnp.where(is_likely, jnp.log1p(rest), most + jnp.log(jnp.exp(-most) + rest))
    result = jnp.where(is_empty[0] | (most == jnp.inf), -jnp.inf, result)
    is_bad |= jnp.isnan(first) | jnp.isnan(last)
    return _if_ordered(low, high, jnp.where(is_bad, jnp.nan, result))


def _by_cdf(law: Law, low: Array, high: Array, log_mass: Array, u: Probability) -> Array:
    below = jnp.logaddexp(law.logcdf(low), u.log() + log_mass)
    above = jnp.logaddexp(law.log_sf(high), u.complement().log() + log_mass)
    return law.quantile(jnp.where(above < below, above, below), above < below)


def _beside_bound(mass: _Mass, low: Array, high: Array, u: Probability) -> tuple[Array, Array]:
    """The quantile as a distance from its bound, and where that is small enough to need it."""
    law, ones = mass.interval.law, jnp.ones_like(mass.by_cdf + u.tail)
    bound = jnp.where(u.is_upper, high, low) * ones
    interval = Interval(law, bound, jnp.where(u.is_upper, -ones, ones), ones)
    is_inside = interval.is_inside()
    interval = interval.only(is_inside)
    # The distance, if the density kept its value at the bound.
    log_length = -mass.log_density(jnp.where(is_inside, bound, mass.interval.anchor))
    is_inside &= log_length < math.log(jnp.finfo(ones.dtype).max) - 1
    interval = interval._replace(width=u.tail * jnp.exp(jnp.where(is_inside, log_length, 0)))
    is_beside = is_inside & (interval.width <= NARROW * law.span(interval.anchor))
    is_beside &= abs(interval.decay()) * interval.width <= 0.5
    width = jnp.where(is_beside, interval.width, 0)
    return interval.only(is_beside)._replace(width=width).point_beside_anchor(), is_beside


@jax.jit
def quantile(law: Law, low: Array, high: Array, u: Probability) -> Array:
    # XLA would otherwise work through the quadrature of constant parameters while it compiles.
    law, low, high = lax.optimization_barrier((law, low, high))
    mass, is_at_end = _Mass.between(law, low, high), u.tail == 0
    u = Probability(jnp.where(is_at_end, 0.5, u.tail), u.is_upper)
    beside, is_beside = _beside_bound(mass, low, high, u)
    is_needed = mass.needs_quadrature
    bounds = jnp.where(is_needed, law.ends[0], low), jnp.where(is_needed, law.ends[1], high)
    by_cdf = _by_cdf(law, *bounds, jnp.where(is_needed, 0, mass.by_cdf), u)
    is_wanted = is_needed & ~is_beside
    middle = Probability(jnp.where(is_wanted, u.tail, 0.5), u.is_upper)
    by_quadrature = mass.interval.quantile(middle, mass.by_quadrature, is_wanted)
    x = jnp.where(is_beside, beside, jnp.where(is_needed, by_quadrature, by_cdf))
    x = jnp.where(is_at_end, jnp.where(u.is_upper, high, low), clipped(x, low, high))
    return _if_ordered(low, high, jnp.where(u.tail > 0, x, jnp.nan))


def off_the_ends(x: Array, low: Array | float, high: Array | float) -> Array:
    """Moves a draw that has rounded to an end onto the next normal number, and keeps its slopes."""
    fixed, tiny = lax.stop_gradient(x), jnp.finfo(x.dtype).tiny
    is_low, is_high = fixed - low < tiny, high - fixed < tiny
    step = jnp.nextafter(fixed, jnp.where(is_low, jnp.inf, -jnp.inf).astype(x.dtype)) - fixed
    # A subnormal step would be lost.
    step = jnp.where(abs(step) < tiny, jnp.where(is_low, tiny, -tiny), step)
    return jnp.where(is_low ^ is_high, x + step, x)


@jax.jit
def draw(law: Law, low: Array, high: Array, u: Probability) -> Array:
    return off_the_ends(quantile(law, low, high, u), low, high)
