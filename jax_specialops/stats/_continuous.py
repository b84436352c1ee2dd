"""A continuous law with its location and scale, and the guards at the ends of its support."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops.stats._elementwise import with_slope
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._placed import Whole
from jax_specialops.stats._quadrature import Panel, Sums, Walk, gauss_legendre, steepest_fall
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Scale, Variable, is_out_of_range

# The standard variable is rounded too coarsely for an interval under this share of its size.
_NARROW = 1 / 32


class Continuous(Whole):
    law: ContinuousLaw
    loc: Array
    scale: Scale

    is_discrete: ClassVar[bool] = False

    @property
    def is_valid(self) -> Array:
        size = self.scale.size
        return self.law.is_valid & (size > 0) & (size < jnp.inf) & ~jnp.isnan(self.loc)

    def _at(self, x: Array) -> Variable:
        return Variable(x, self.loc, self.scale)

    def _placed(self, z: Point | End) -> Array:
        if isinstance(z, float) and math.isinf(z):
            return jnp.asarray(z, self.loc.dtype)
        value = jnp.asarray(z.value if isinstance(z, Point) else z, self.loc.dtype)
        offset = self.scale.times(value)
        if isinstance(z, Point):
            size = jnp.exp(z.log + self.scale.log)
            offset = jnp.where(
                is_out_of_range(value) & jnp.isfinite(z.log),
                jnp.where(value < 0, -size, size),
                offset,
            )
        return jnp.where(jnp.isinf(offset), lax.stop_gradient(offset), self.loc + offset)

    @property
    def ends(self) -> tuple[Array, Array]:
        low, high = self.law.ends
        return self._placed(low), self._placed(high)

    @property
    def _standard_support(self) -> tuple[End, End]:
        return (-np.inf, np.inf) if self.law.is_circular else self.law.ends

    @property
    def support_ends(self) -> tuple[Array, Array]:
        low, high = self._standard_support
        return self._placed(low), self._placed(high)

    @property
    def centre(self) -> Array:
        return self._placed(lax.stop_gradient(self.law).centre)

    def log_density(self, x: Array) -> Array:
        z, (low, high) = self._at(x), self._standard_support
        if (by_kernel := self.law.log_density_by_kernel(z)) is not None:
            return by_kernel
        is_outside = (z.beyond(low) < 0) | (z.beyond(high) > 0) | jnp.isinf(z.offset)
        standard = jnp.where(is_outside, -jnp.inf, self.law.log_density(z))
        result = jnp.where(
            jnp.isinf(standard), lax.stop_gradient(standard), standard - self.scale.log
        )
        return result * jnp.where(self.is_valid, 1, jnp.nan)

    def log_density_at(self, point: Array) -> Array:
        return self.log_density(point)

    def tail(self, point: Array, tail: Tail) -> Array:
        z, (low, high) = self._at(point), self._standard_support
        inside = self.law.tail(z.point, tail)
        return tail.past_the_ends(z.beyond(low) <= 0, z.beyond(high) >= 0, inside)

    def quantile(self, target: Target) -> Array:
        return self._placed(self.law.quantile(target))

    def coarse_log_interval(self, low: Array, high: Array) -> tuple[Array, Array]:
        def standard(x: Array) -> Point:
            z = self._at(x)
            return Point(jnp.where(jnp.isinf(x), lax.stop_gradient(x), z.value), z.log)

        by_kernel = self.law.log_interval(standard(low), standard(high))
        if by_kernel is None:
            return super().coarse_log_interval(low, high)
        return by_kernel, ~(by_kernel > -jnp.inf) | (high - low < _NARROW * abs(low - self.loc))

    def log_relative_mass_by_kernel(self, low: Array, high: Array) -> Array | None:
        return self.law.log_relative_mass(self._at(low), self._at(high))

    def log_relative_mass(self, is_wanted: Array, low: Array, high: Array) -> Array:
        result, tiny = self.log_relative_mass_by_kernel(low, high), jnp.finfo(low.dtype).tiny
        if result is None:
            anchor = self.anchor(low, high)
            coarse = super().coarse_log_interval(low, high)[0] - self.log_density_at(anchor)
            # Beside an end at 0, a panel may be subnormal. XLA flushes that only on a CPU.
            can_walk = ~(self._panel_length(anchor - self.loc) < tiny)
            walked = super().log_relative_mass(is_wanted & can_walk, low, high)
            result = jnp.where(can_walk, walked, coarse)
        # The width may be subnormal. Without the barrier XLA would subtract before it scales.
        start, end = lax.optimization_barrier((low * 2.0**60, high * 2.0**60))
        return jnp.where(abs(high - low) < tiny, jnp.log(end - start) - 60 * math.log(2), result)

    def log_ratio(self, start: Array, end: Array) -> Array:
        return self.law.log_ratio(Move(self._at(start), self._at(end), end - start, 1.0))

    def from_standard(self, order: int, moment: Any) -> Array:
        if order == 0:
            return moment + self.scale.log
        if order == 1:
            return self._placed(moment)
        value, log = moment if isinstance(moment, Point) else (moment, jnp.inf)
        by_log = jnp.where(jnp.isinf(log), jnp.inf, jnp.exp(log + 2 * self.scale.log))
        return jnp.where(jnp.isinf(value), by_log, self.scale.times(self.scale.times(value)))

    def from_offset(self, x: Array) -> Array:
        return self.loc + x

    # A walk goes by the offset from loc, which keeps its digits beside an end.

    @property
    def _centred(self) -> "Continuous":
        return replace(self, loc=jnp.zeros((), self.loc.dtype))

    def _fall(self, x: Array, length: Array, share: Array) -> Array:
        at = self._centred._at
        return self.law.log_ratio(Move(at(x), at(x + length * share), length, share))

    def span_and_fall(self, offset: Array) -> tuple[Array, Array]:
        """The law's span, and how far the tangent of the log density rises over it."""
        span = self.law.span(self._centred._at(offset)) + jnp.zeros_like(offset)
        fixed, x, length = lax.stop_gradient((self, offset, span))
        return span, with_slope(
            lambda share: fixed._fall(x, length, share), jnp.zeros_like(length)
        )[1]

    def _panel_length(self, offset: Array) -> Array:
        """It moves as the span does, so that no node's slope is far larger than the result's."""
        span, fall = self.span_and_fall(offset)
        return span * jnp.minimum(1, steepest_fall(span.dtype) / abs(fall))

    def start_walk(self, anchor: Array, low: Array, high: Array) -> tuple[Array, Any, Array]:
        x = anchor - self.loc
        unit = lax.stop_gradient(jnp.minimum(self._panel_length(x), high - low))
        rests = [
            jnp.where(jnp.isinf(rest), jnp.inf, rest) for rest in (anchor - low, high - anchor)
        ]
        return x, rests, unit

    def panel(self, walk: Walk, bound: Array) -> Panel:
        x, direction, info = walk.x, walk.direction, jnp.finfo(walk.x.dtype)
        length = self._panel_length(x)
        is_last = length >= walk.rest
        # It ends on a float, unless it is too short for the floats there.
        is_resolved = ~is_last & (length > 64 * info.eps * abs(x))
        length = jnp.where(is_last, walk.rest, length)
        end = x + direction * length
        length += lax.stop_gradient(jnp.where(is_resolved, abs(end - x) - length, 0))
        nodes, weights = (jnp.asarray(a, x.dtype) for a in gauss_legendre(x.dtype))
        levels = jax.vmap(lambda share: self._fall(x, direction * length, share))(
            jnp.append(nodes, 1)
        )
        rest = jnp.where(is_resolved, direction * (bound - self.loc - end), walk.rest - length)
        rest = jnp.where(jnp.isinf(bound), jnp.inf, rest)
        distance = walk.distance + length
        is_to_end = bound == jnp.where(direction > 0, self.ends[1], self.ends[0])
        is_near = rest < jnp.maximum(256 * info.eps * abs(end), info.tiny / info.eps)
        is_far = jnp.isinf(bound) & (
            jnp.maximum(abs(end), abs(self.scale.divide(end))) > info.max**0.9
        )
        moved = Walk(walk.anchor, direction, end, distance, rest, levels[-1])
        nodes, weights = (a.reshape(-1, *[1] * x.ndim) for a in (nodes, weights))
        return Panel(nodes, weights, levels[:-1], length, moved, is_to_end & (is_near | is_far))

    def left_over(self, _: Array, sides: Sequence[Any], order: int) -> Iterator[Sums]:
        """The tails past the walks' limits, where the density is a power of the distance."""
        law = self._centred
        for is_upper, side in enumerate(sides):
            walk, is_infinite = side.walk, jnp.isinf(side.walk.rest)
            log_length = law.tail(walk.x, Tail(bool(is_upper), True)) - law.log_density(walk.x)
            log_size = side.log_size + log_length - jnp.log(side.length)
            power = jnp.exp(jnp.log(jnp.where(is_infinite, abs(walk.x), walk.rest)) - log_length)
            level = walk.level - 1 + jnp.where(is_infinite, -1, 1) / power
            sums = Sums.of(1.0, log_size, level, walk.direction * walk.distance, walk.x, order)
            growth = [
                jnp.where(is_infinite, power / jnp.maximum(power - k - 1, 0), 1)
                for k in range(order)
            ]
            moments = (tuple(map(jnp.multiply, own, growth)) for own in sums[2:])
            yield jax.tree.map(
                lambda x, side=side: jnp.where(side.is_at_limit, x, 0), Sums(*sums[:2], *moments)
            )
