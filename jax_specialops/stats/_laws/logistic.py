"""The logistic law."""

import math

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops._core.jax_internals import log1p
from jax_specialops._core.point import Point
from jax_specialops.activations import expit, log_expit
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._laws.laplace import fall_of_distance
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable


@jax.custom_jvp
def _log_density(z: Array) -> Array:
    return -abs(z) - 2 * log1p(jnp.exp(-abs(z)))


@jax.custom_jvp
def _slope(z: Array) -> Array:
    """The formula's own would cancel beside 0, and that of tanh far from it."""
    return -jnp.tanh(z / 2)


_log_density.defjvps(lambda tangent, _, z: _slope(z) * tangent)
_slope.defjvps(lambda tangent, _, z: -2 * jnp.exp(_log_density(z)) * tangent)


class Logistic(ContinuousLaw):
    """The logistic law, whose cdf is `expit`."""

    def log_density(self, z: Variable) -> Array:
        return _log_density(z.value)

    def tail(self, z: Point, tail: Tail) -> Array:
        return (log_expit if tail.is_log else expit)(-z.value if tail.is_upper else z.value)

    def quantile(self, target: Target) -> Array:
        return target.log_below - target.log_above

    def log_ratio(self, move: Move) -> Array:
        start, end = (log1p(jnp.exp(-abs(z.value))) for z in (move.start, move.end))
        return fall_of_distance(move) + 2 * (start - end)

    def span(self, z: Variable) -> Array:
        return z.scale.times(jnp.hypot(z.value, math.pi) / 2)

    def mean(self) -> End:
        return 0.0

    def variance(self) -> End:
        return math.pi**2 / 3

    def entropy(self) -> End:
        return 2.0
