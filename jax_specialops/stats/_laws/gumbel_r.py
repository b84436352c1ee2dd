"""Gumbel's law."""

import math

import jax.numpy as jnp
import numpy as np
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops.stats._law import ChangeOfVariable, ContinuousLaw, End
from jax_specialops.stats._laws.expon import Exponential, exponential_span
from jax_specialops.stats._logarithms import exp_rise, expm1_excess
from jax_specialops.stats._variable import Move, Variable


class Gumbel(ChangeOfVariable):
    """Gumbel's law of a maximum, whose cdf is `exp(-exp(-x))`."""

    @property
    def base(self) -> ContinuousLaw:
        return Exponential()

    @property
    def is_increasing(self) -> bool:
        return False

    def to_base(self, z: Point) -> Point:
        return Point.from_log(-z.value)

    def from_base(self, y: Point) -> Array:
        return 0 - y.log

    def log_density(self, z: Variable) -> Array:
        return -1 - expm1_excess(-z.value)

    def log_ratio(self, move: Move) -> Array:
        start, end, step = jnp.exp(-move.start.value), jnp.exp(-move.end.value), move.step
        return -step - exp_rise(start, end, -step)

    def span(self, z: Variable) -> Array:
        return z.scale.times(exponential_span(jnp.ones_like(z.value), jnp.exp(-z.value)))

    def mean(self) -> End:
        return np.euler_gamma

    def variance(self) -> End:
        return math.pi**2 / 6

    def entropy(self) -> End:
        return np.euler_gamma + 1
