"""A law of counts with its location, and the guards at the ends of its support."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops.normal import ndtri_exp
from jax_specialops.stats import _summation
from jax_specialops.stats._counts import Count
from jax_specialops.stats._elementwise import pick, with_slope, zeros_like_all
from jax_specialops.stats._law import DiscreteLaw
from jax_specialops.stats._placed import Whole, clipped
from jax_specialops.stats._quadrature import Panel, Sums, Walk
from jax_specialops.stats._quantiles import is_beside_one, reaches, search
from jax_specialops.stats._tails import Tail, Target

# A long panel has at least this many counts for each node, and its log mass falls by at most this.
_COUNTS_A_NODE, _STEEPEST_FALL = 8, 8


class Discrete(Whole):
    law: DiscreteLaw
    loc: Array | None

    is_discrete: ClassVar[bool] = True

    @property
    def is_valid(self) -> Array:
        return jnp.asarray(self.law.is_valid) & (self.loc is None or ~jnp.isnan(self.loc))

    @property
    def ends(self) -> tuple[Count, Count]:
        return self.law.count(self.law.first - 1.0), self.law.last

    @property
    def centre(self) -> Count:
        return self.law.count(jnp.round(lax.stop_gradient(self.law).mean()))

    def anchor(self, low: Count, high: Count) -> Count:
        return clipped(self.centre, low + 1, high)

    def _from_loc(self, k: Array) -> Array:
        if self.loc is None:
            return k
        if k.dtype.kind == self.loc.dtype.kind == "i":
            # Below loc the difference could wrap around.
            return jnp.where(k < self.loc, -1, k - self.loc)
        return k.astype(self.law.dtype) - self.loc.astype(self.law.dtype)

    def _signed_point(self, x: Array) -> Count | None:
        """Where the support reaches below loc, a difference of integers needs two parts."""
        if (
            self.law.first < 0
            and self.loc is not None
            and x.dtype.kind == self.loc.dtype.kind == "i"
        ):
            return self.law.count(x).minus(self.law.count(self.loc))
        return None

    def point(self, x: Array) -> Count:
        if (point := self._signed_point(x)) is not None:
            return point
        k = self._from_loc(x)
        return self.law.count(jnp.floor(k) if k.dtype.kind == "f" else k)

    def point_before(self, x: Array) -> Count:
        if (point := self._signed_point(x)) is not None:
            return point + -1
        k = self._from_loc(x)
        return self.law.count(jnp.ceil(k) if k.dtype.kind == "f" else k) + -1

    def shifted(self, point: Count) -> Count:
        return point if self.loc is None else point + self.law.count(self.loc)

    def value(self, point: Count) -> Array:
        return self.shifted(point).value

    def from_offset(self, x: Array) -> Array:
        return self.value(self.law.count(x))

    def from_standard(self, order: int, moment: Array) -> Array:
        return self.from_offset(moment) if order == 1 else moment

    def log_density(self, x: Array) -> Array:
        if (point := self._signed_point(x)) is not None:
            return self.log_density_at(point)
        return self.law.log_mass(self._from_loc(x))

    def log_density_at(self, point: Count) -> Array:
        rounded = self.law.log_mass(point.value)
        if self.law.dtype == jnp.float64:
            return rounded
        is_int32 = (point > self.law.count(-(2.0**31))) & (point < self.law.count(2.0**31))
        return jnp.where(is_int32, self.law.log_mass(point.as_integer(jnp.int32)), rounded)

    def tail(self, point: Count, tail: Tail) -> Array:
        low, high = self.ends
        return tail.past_the_ends(point - low <= 0, point - high >= 0, self.law.tail(point, tail))

    def guess(self, target: Target) -> Array:
        """The normal approximation."""
        z = target.signed(ndtri_exp(target.log_smaller))
        return jnp.round(self.law.mean() + z * jnp.sqrt(self.law.variance()))

    def quantile(self, target: Target) -> Count:
        fixed, target = lax.stop_gradient((self, target))
        guess = jnp.where(fixed.is_valid, jnp.nan_to_num(fixed.guess(target)), jnp.nan)

        def inverse(tail: Tail, goal: Array, is_wanted: Array | bool) -> Count:
            def has_reached(k: Count) -> Array:
                return reaches(target, fixed.tail(k, tail), goal)

            if (near := fixed.law.near_quantile(target)) is None:
                return search(has_reached, target, jnp.where(is_wanted, guess, jnp.nan), fixed.ends)
            k = fixed.law.count(near)
            return k + jnp.where(jnp.isinf(near), 0, 1 - has_reached(k + -1) - has_reached(k))

        logarithm = Tail(target.is_upper, True)
        if target.tail.is_log:
            return inverse(logarithm, target.log_mass, True)
        by_log = is_beside_one(target)
        return pick(
            by_log,
            inverse(logarithm, target.log_mass, by_log),
            inverse(target.tail, target.mass, ~by_log),
        )

    def _smooth_length(self, start: Count) -> Array:
        """Half the way to the nearer end, where the log step may have a pole."""
        low, high = self.ends
        to_end = jnp.minimum(start - low, high - start) / 2
        return jnp.minimum(to_end, self.law.smooth_length(start))

    def log_ratio(self, start: Count, end: Count) -> Array:
        distance = end - start + zeros_like_all(self, start)
        length, nodes = abs(distance), _summation.terms_in_short_panel(distance.dtype)
        smooth, is_long = self._smooth_length(start), length > nodes
        summed = _summation.levels(
            self.law.log_step, start, jnp.where(distance < 0, -1.0, 1.0), length, is_long
        )[2]
        # So far away, the difference is not much smaller than the log masses.
        is_far = is_long & ((length > smooth) | (smooth < _COUNTS_A_NODE * nodes))
        return jnp.where(is_far, self.log_density_at(end) - self.log_density_at(start), summed)

    def start_walk(self, anchor: Count, low: Count, high: Count) -> tuple[Array, Any, Array]:
        return anchor.value, (anchor - (low + 1), high - anchor), jnp.ones_like(anchor.value)

    def panel(self, walk: Walk, bound: Count) -> Panel:
        start, nodes = (
            walk.anchor + walk.direction * walk.distance,
            _summation.terms_in_short_panel(walk.x.dtype),
        )
        fixed = lax.stop_gradient(self.law)
        slope, curvature = with_slope(
            lambda step: fixed.log_step(start + step), jnp.zeros_like(walk.x)
        )
        gentle = jnp.minimum(_STEEPEST_FALL / abs(slope), 2 * lax.rsqrt(abs(curvature)))
        longest = jnp.floor(jnp.minimum(jnp.minimum(gentle, self._smooth_length(start)), walk.rest))
        is_long = longest >= _COUNTS_A_NODE * nodes
        length = jnp.where(is_long, longest, jnp.minimum(nodes, walk.rest))
        steps, levels, level = _summation.levels(
            self.law.log_step, start, walk.direction, length, is_long
        )
        x, distance = walk.x + walk.direction * length, walk.distance + length
        far_end = walk.anchor + walk.direction * distance
        rest = jnp.where(walk.direction > 0, bound - far_end, far_end - (bound + 1))
        moved = Walk(walk.anchor, walk.direction, x, distance, rest, level)
        return Panel(
            steps / length,
            _summation.weights(steps, length, is_long),
            levels,
            length,
            moved,
            length < 0,
        )

    def left_over(self, x: Array, _: Sequence[Any], order: int) -> Iterator[Sums]:
        """The anchor itself."""
        zeros = jnp.zeros_like(x)
        yield Sums.of(1.0, zeros, zeros, zeros, x, order)
