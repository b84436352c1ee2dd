"""The exponential law, which the extreme-value laws stand on."""

import math

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._tails import LOGCDF, Tail, Target
from jax_specialops.stats._variable import Move, Variable


def exponential_span(length: Array, y: Array) -> Array:
    """The span of exp(-y), where log(y) changes by 1 over this length."""
    return length * jnp.minimum(1, 3 * lax.rsqrt(jnp.maximum(y, 1)))


class Exponential(ContinuousLaw):
    """The exponential law."""

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        return 1.0

    def log_density(self, z: Variable) -> Array:
        return -z.value

    def tail(self, z: Point, tail: Tail) -> Array:
        result = tail.from_log(-z.saturated(not (tail.is_upper and tail.is_log)), True)
        is_slight = z.value < jnp.finfo(result.dtype).eps
        return jnp.where(is_slight, z.log - z.value / 2, result) if tail == LOGCDF else result

    def quantile(self, target: Target) -> Point:
        y = 0 - target.log_above
        return Point(y, jnp.where(Point(y, y).is_faint(), target.log_below, jnp.log(y)))

    def log_ratio(self, move: Move) -> Array:
        return -move.step

    def span(self, z: Variable) -> Array:
        return z.scale.times(32.0)

    def mean(self) -> End:
        return 1.0

    def variance(self) -> End:
        return 1.0

    def entropy(self) -> End:
        return 1.0
