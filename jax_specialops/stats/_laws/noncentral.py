"""What the continuous noncentral laws share: all follows from one kernel of tails and density."""

from collections.abc import Sequence
from typing import NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.stats._elementwise import pick, with_slope, zeros_like_all
from jax_specialops.stats._law import ContinuousLaw
from jax_specialops.stats._logarithms import log_complement, times_log
from jax_specialops.stats._quantiles import by_factors_far_out, solve_standard
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable

# The kernels' `quantity` for a density. That of a tail is whether it is the upper one.
DENSITY = 2.0


def is_noncentrality(x: Array) -> Array:
    return (x >= 0) & (x < jnp.inf)


class PowerEnd(NamedTuple):
    """An end of the support, at 0 or infinite, where the tail is `|z|**power`."""

    is_upper: bool
    power: Array
    # The power serves a tail past the edge of the range, and a quantile from its onset.
    edge: Array
    onset: Array
    is_zero: bool

    @classmethod
    def at_zero(cls, power: Array) -> "PowerEnd":
        edge = jnp.asarray(4 * jnp.finfo(power.dtype).tiny)
        return cls(False, power, edge, edge, True)

    @classmethod
    def at_infinity(cls, is_upper: bool, power: Array, scale: Array) -> "PowerEnd":
        """The next term is smaller by `scale / z`. Far past that, a slope in z would underflow."""
        info = jnp.finfo(power.dtype)
        edge, sign = jnp.asarray(info.max / 4), 1 if is_upper else -1
        onset = jnp.fmax(jnp.fmin(lax.stop_gradient(scale) * (16 / info.eps), edge), edge**0.5)
        return cls(is_upper, power, sign * edge, sign * onset, False)

    def distance(self, z: Point) -> Array:
        """In the logarithm, from the edge."""
        return z.log - jnp.log(abs(self.edge))

    def is_past(self, z: Point) -> Array:
        return (z.value > self.edge if self.is_upper else z.value < self.edge) & jnp.isfinite(z.log)


class Noncentral(ContinuousLaw):
    @property
    def power_ends(self) -> Sequence[PowerEnd]:
        raise NotImplementedError

    def kernel(self, z: Array, quantity: float) -> Array:
        raise NotImplementedError

    def guess(self, target: Target) -> Array:
        raise NotImplementedError

    def _within_edges(self, z: Point) -> Array:
        value = z.value
        for end in self.power_ends:
            value = jnp.where(end.is_past(z), end.edge, value)
        return value

    def log_density(self, z: Variable) -> Array:
        point = z.point
        result = self.kernel(self._within_edges(point), DENSITY)
        for end in self.power_ends:
            rise = times_log(end.power - 1, end.distance(point))
            result += jnp.where(end.is_past(point), rise, 0)
            if end.is_zero:
                result = jnp.where((z.offset == 0) & (end.power != 1), rise, result)
        return result

    def tail(self, z: Point, tail: Tail) -> Array:
        # A subnormal z counts as 0, and is still below the edge.
        z = Point(z.value, jnp.maximum(z.log, jnp.finfo(z.value.dtype).min))
        result = self.kernel(self._within_edges(z), float(tail.is_upper))
        for end in self.power_ends:
            fall = end.power * end.distance(z)
            if end.is_upper == tail.is_upper:
                beyond = result + fall
            else:
                beyond = jnp.where(result == 0, 0, log_complement(log_complement(result) + fall))
            result = jnp.where(end.is_past(z), beyond, result)
        return tail.from_own_log(result)

    def quantile(self, target: Target) -> Point:
        zeros = zeros_like_all(self, target)
        is_inside, outside = zeros == 0, Point(zeros, zeros)
        for end in self.power_ends:
            at_onset = self.kernel(end.onset, float(end.is_upper))
            fall = (target.log_above if end.is_upper else target.log_below) - at_onset
            log = quotient(fall, end.power + zeros) + jnp.log(abs(end.onset))
            outside = pick(fall < 0, Point(jnp.sign(end.edge) * jnp.exp(log), log), outside)
            is_inside &= ~(fall < 0)
        fixed, fixed_target = lax.stop_gradient((self, target))
        guess = fixed.guess(fixed_target)
        guess = fixed._within_edges(Point(guess, zeros))
        z = solve_standard(self, target, guess, is_inside, by_factors_far_out)
        return pick(is_inside, Point(z, jnp.log(abs(z))), outside)

    def log_ratio(self, move: Move) -> Array:
        """Where the log densities cancel, the value is the integral of their slope."""
        start, end = self.log_density(move.start), self.log_density(move.end)
        fixed, z, step = lax.stop_gradient((self, move.start.value, move.step))
        z += zeros_like_all(fixed, step)
        nodes, weights = (
            jnp.asarray(a, z.dtype).reshape(-1, *[1] * z.ndim)
            for a in np.polynomial.legendre.leggauss(4)
        )
        slopes = with_slope(lambda x: fixed.kernel(x, DENSITY), z + step * ((nodes + 1) / 2))[1]
        integral = (weights * (slopes * (step / 2))).sum(0)
        share = 1 / 8 if z.dtype == jnp.float32 else 1 / 64
        is_short = (abs(step) < share * fixed.smooth_length(z)) & jnp.isfinite(integral)
        return (end - start) + lax.stop_gradient(jnp.where(is_short, integral - (end - start), 0))

    def smooth_length(self, z: Array) -> Array:
        """About how far the slope of the log density is from a singularity."""
        return z
