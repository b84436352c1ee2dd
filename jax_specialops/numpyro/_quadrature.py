"""The mass and the quantiles of an interval that is narrow, or far out in a tail.

There a cdf cannot tell the interval's points apart. A million deviations out, even its logarithm is
so large that float32 rounds away the whole truncated density. So such an interval is measured from
one end, and the density relative to that end is integrated by Gauss-Legendre quadrature.
"""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops.numpyro._laws import Law
from jax_specialops.random._uniform import Probability

# An interval is narrow if it is this share of the law's span.
NARROW = 1 / 16
# The nodes that integrate a fall of the log density to rounding: of SHALLOW, and of `_depth`.
SHALLOW = 0.75
FEW_NODES, MANY_NODES = {"float32": 3, "float64": 6}, {"float32": 14, "float64": 26}
_MOST_STEPS = 50


def _depth(dtype: Any) -> float:
    """How far the tangent of the log density falls before the rest of a tail is negligible."""
    return 2 - 1.25 * math.log(jnp.finfo(dtype).eps)


def _root(excess: Callable[[Array], Array], guess: Array, solve: Callable[[Array], Array]) -> Array:
    """With the derivatives of an implicit function."""
    return lax.custom_root(
        excess, guess, lambda _, start: solve(start), lambda f, y: y / f(jnp.ones_like(y))
    )


class Interval(NamedTuple):
    """The points `anchor + direction * offset`, for offsets from 0 to `width`."""

    law: Law
    anchor: Array
    direction: Array
    width: Array

    @classmethod
    def between(cls, law: Law, low: Array, high: Array) -> "Interval":
        """Its anchor is the end that is nearer to the bulk."""
        is_below = high < law.centre
        ones = jnp.ones_like(sum(jax.tree.leaves(law), low + high))
        anchor = jnp.where(is_below, high, low) * ones
        return cls(law, anchor, jnp.where(is_below, -ones, ones), high - low)

    def is_inside(self) -> Array:
        low, high = self.law.ends
        return (low < self.anchor) & (self.anchor < high) & (self.width > 0)

    def is_narrow(self) -> Array:
        return self.is_inside() & (self.width <= NARROW * self.law.span(self.anchor))

    def is_far(self) -> Array:
        fall = self.decay() * self.law.span(self.anchor)
        return self.is_inside() & (fall >= _depth(fall.dtype))

    def only(self, is_needed: Array) -> "Interval":
        """Elsewhere a harmless one stands in, which adds no NaN to a gradient."""
        fixed = lax.stop_gradient(self.law)
        anchor = jnp.clip(fixed.centre, None, jnp.finfo(self.anchor.dtype).max / 4)
        if self.law.ends[0] == 0:
            anchor = jnp.maximum(anchor, jnp.finfo(anchor.dtype).tiny ** 0.5)
        width = jnp.where(is_needed, self.width, NARROW * fixed.span(anchor))
        return Interval(self.law, jnp.where(is_needed, self.anchor, anchor), self.direction, width)

    def fall(self, offset: Array) -> Array:
        """The log density there, less that at the anchor."""
        return self.law.log_ratio(self.anchor, self.direction * offset)

    def decay(self, offset: Array | None = None) -> Array:
        """Minus the slope of `fall`. It only places nodes and guesses, and has no gradient."""
        offset = jnp.zeros_like(self.anchor) if offset is None else offset
        fixed, offset = lax.stop_gradient((self, offset))
        return -jax.jvp(fixed.fall, (offset,), (jnp.ones_like(offset),))[1]

    def _mean(self, start: Any, length: Array, level: Any, count: dict[str, int]) -> Array:
        """Of the density over that at the anchor, and over exp(level)."""

        def term(node: Any, weight: Any) -> Array:
            return jnp.exp(self.fall(start + length * node) - level) * weight

        nodes, weights = np.polynomial.legendre.leggauss(count[length.dtype.name])
        rule = np.array([(nodes + 1) / 2, weights / 2], length.dtype)
        # Written out, a short sum keeps no array of its terms for the backward pass.
        return (
            reduce(jnp.add, map(term, *rule))
            if count is FEW_NODES
            else jax.vmap(term)(*rule).sum(0)
        )

    def _reach(self, start: Array) -> Array:
        decay, depth, rest = self.decay(start), _depth(start.dtype), self.width - start
        return jnp.where(decay * rest > depth, depth / decay, rest)

    def log_mass(self, nodes: dict[str, int] = MANY_NODES) -> Array:
        """Relative to the density at the anchor."""
        length = self._reach(jnp.zeros_like(self.anchor))
        return jnp.log(length) + jnp.log(self._mean(0, length, 0, nodes))

    def point_beside_anchor(self) -> Array:
        """Where the relative mass reaches `width`. That is narrow, with a fall of under 1."""

        def excess(offset: Array) -> Array:
            return offset * self._mean(0, offset, 0, FEW_NODES) - self.width

        def solve(offset: Array) -> Array:
            for _ in range(3 if offset.dtype == jnp.float64 else 2):
                offset -= excess(offset) * jnp.exp(-self.fall(offset))
            return offset

        # The root for an exponential density, which is within 2% of this one.
        width = lax.stop_gradient(self.width)
        fall = self.decay() * width
        guess = width * jnp.where(abs(fall) < 1e-3, 1 + fall / 2, -jnp.log1p(-fall) / fall)
        return self.anchor + self.direction * _root(excess, guess, solve)

    def _guess(self, tail: Array, is_far: Array) -> Array:
        """The quantile of an exponential density with the same slope at the anchor."""
        decay = jnp.maximum(self.decay(), 0.01 / self.width)
        share = -jnp.expm1(-decay * self.width) * tail
        fall = jnp.where(is_far, jnp.log(jnp.exp(-decay * self.width) + share), jnp.log1p(-share))
        return jnp.minimum(-fall / decay, self.law.span(self.anchor))

    def quantile(self, u: Probability, log_mass: Array, is_wanted: Array) -> Array:
        """By Newton's method on the log of the smaller side's mass."""
        info = jnp.finfo(u.tail.dtype)
        is_far = u.is_upper == (self.direction > 0)
        goal = jnp.log(u.tail) + log_mass

        def excess(offset: Array) -> Array:
            start = jnp.where(is_far, offset, 0)
            length = jnp.where(is_far, self._reach(start), offset)
            level = lax.stop_gradient(self.fall(start))
            mean = self._mean(start, length, level, MANY_NODES)
            return level + jnp.log(length) + jnp.log(mean) - goal

        def inside(offset: Array) -> Array:
            return jnp.clip(offset, info.tiny, self.width * (1 - info.eps))

        def improve(state: tuple[int, Array, Array]) -> tuple[int, Array, Array]:
            count, offset, is_moving = state
            error = excess(offset)
            step = jnp.where(is_far, error, -error) * jnp.exp(error + goal - self.fall(offset))
            moved = inside(offset + jnp.clip(step, -0.875 * offset, 0.875 * (self.width - offset)))
            # The error after a step is about the square of that before it.
            goes_on = is_moving & (abs(error) > info.eps**0.5) & (moved != offset)
            return count + 1, jnp.where(is_moving, moved, offset), goes_on

        def solve(guess: Array) -> Array:
            state = 0, guess, is_wanted & (guess > 0)
            return lax.while_loop(lambda s: (s[0] < _MOST_STEPS) & s[2].any(), improve, state)[1]

        guess = lax.stop_gradient(inside(self._guess(u.tail, is_far)))
        return self.anchor + self.direction * _root(excess, guess, solve)


def log_interval(law: Law, low: Array, high: Array) -> Array:
    """The law's own, but for bounds that its change of variable would round apart."""
    by_cdf, interval = law.log_interval(low, high), Interval.between(law, low, high)
    is_narrow, is_shallow = interval.is_narrow(), abs(interval.decay()) * interval.width <= SHALLOW
    # If they round to one point, the mass is so small that few nodes give its logarithm.
    is_lost = (by_cdf == -jnp.inf) & (is_narrow | interval.is_far())
    is_needed = (is_narrow & is_shallow) | is_lost
    interval = interval.only(is_needed)
    by_quadrature = law.log_density(interval.anchor) + interval.log_mass(FEW_NODES)
    return jnp.where(low > high, jnp.nan, jnp.where(is_needed, by_quadrature, by_cdf))
