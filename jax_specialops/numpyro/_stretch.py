"""The mass and the quantiles of an interval that is narrow, or far out in a tail.

There a cdf cannot tell the interval's points apart. A million deviations out, even its logarithm is
so large that float32 rounds away the whole truncated density. So such an interval is measured from
its denser end, and the density relative to that end is integrated by Gauss-Legendre quadrature.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import ArrayLike

from jax_specialops.numpyro._laws import Law
from jax_specialops.random._uniform import Probability

# An interval is narrow if it is this share of the law's span.
_NARROW = 1 / 16
_MOST_STEPS = 50


def _depth(dtype: Any) -> float:
    """How far the tangent of the log density falls before the rest of a tail is negligible."""
    return 2 - 1.25 * math.log(jnp.finfo(dtype).eps)


def _rule(dtype: Any) -> tuple[np.ndarray, np.ndarray]:
    """Nodes and weights on (0, 1) that integrate a fall of that depth to rounding."""
    nodes, weights = np.polynomial.legendre.leggauss(26 if dtype == jnp.float64 else 14)
    return ((nodes + 1) / 2).astype(dtype), (weights / 2).astype(dtype)


class Stretch(NamedTuple):
    """The points `anchor + direction * offset`, for offsets from 0 to `width`."""

    law: Law
    anchor: Array
    direction: Array
    width: Array

    def fall(self, offset: Array) -> Array:
        """The log density there, less that at the anchor."""
        return self.law.log_ratio(self.anchor, self.direction * offset)

    def decay(self, offset: Array) -> Array:
        """Minus the slope of `fall`. It only places nodes and guesses, and has no gradient."""
        fixed, offset = lax.stop_gradient((self, offset))
        return -jax.jvp(fixed.fall, (offset,), (jnp.ones_like(offset),))[1]

    def _log_integral(self, start: Array, length: Array) -> Array:
        level = lax.stop_gradient(self.fall(start))

        def term(node: ArrayLike, weight: ArrayLike) -> Array:
            return jnp.exp(self.fall(start + length * node) - level) * weight

        return level + jnp.log(length) + jnp.log(jax.vmap(term)(*_rule(start.dtype)).sum(0))

    def _reach(self, start: Array) -> Array:
        decay, depth, rest = self.decay(start), _depth(start.dtype), self.width - start
        return jnp.where(decay * rest > depth, depth / decay, rest)

    def log_mass(self) -> Array:
        """Relative to the density at the anchor."""
        start = jnp.zeros_like(self.anchor)
        return self._log_integral(start, self._reach(start))

    def _guess(self, tail: Array, is_far: Array) -> Array:
        """The quantile of an exponential density with the same slope at the anchor."""
        decay = jnp.maximum(self.decay(jnp.zeros_like(self.anchor)), 0.01 / self.width)
        share = -jnp.expm1(-decay * self.width) * tail
        fall = jnp.where(is_far, jnp.log(jnp.exp(-decay * self.width) + share), jnp.log1p(-share))
        return jnp.minimum(-fall / decay, self.law.span(self.anchor))

    def quantile(self, u: Probability, is_wanted: Array) -> Array:
        """By Newton's method on the log of the smaller side's mass, with implicit derivatives."""
        info = jnp.finfo(u.tail.dtype)
        is_far = u.is_upper == (self.direction > 0)
        goal = jnp.log(u.tail) + self.log_mass()

        def excess(offset: Array) -> Array:
            start = jnp.where(is_far, offset, 0)
            return self._log_integral(start, jnp.where(is_far, self._reach(start), offset)) - goal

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

        def solve(_: Callable[[Array], Array], guess: Array) -> Array:
            state = 0, guess, is_wanted & (guess > 0)
            return lax.while_loop(lambda s: (s[0] < _MOST_STEPS) & s[2].any(), improve, state)[1]

        guess = lax.stop_gradient(inside(self._guess(u.tail, is_far)))
        offset = lax.custom_root(excess, guess, solve, lambda f, y: y / f(jnp.ones_like(y)))
        return self.anchor + self.direction * offset


def stretch_of(law: Law, low: Array, high: Array) -> tuple[Stretch, Array]:
    """The interval as a stretch, and where it needs to be. Elsewhere a harmless one stands in."""
    is_below = high < law.centre
    ones = jnp.ones_like(law.span(low) + high)
    anchor, direction = jnp.where(is_below, high, low) * ones, jnp.where(is_below, -ones, ones)
    own = Stretch(law, anchor, direction, high - low)
    span = law.span(anchor)
    is_far = own.decay(jnp.zeros_like(ones)) * span >= _depth(ones.dtype)
    is_inside = (law.ends[0] < anchor) & (anchor < law.ends[1]) & (low < high)
    is_needed = is_inside & (is_far | (own.width <= _NARROW * span))
    centre = lax.stop_gradient(law.centre)
    width = jnp.where(is_needed, own.width, lax.stop_gradient(_NARROW * law.span(centre)))
    return Stretch(law, jnp.where(is_needed, anchor, centre), direction, width), is_needed
