"""Laplace's law."""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._tails import Given, Tail, Target
from jax_specialops.stats._variable import Move, Variable


def fall_of_distance(move: Move) -> Array:
    """`abs(start) - abs(end)`."""
    start, end = move.start.value, move.end.value
    is_same_side = (start < 0) == (end < 0)
    return jnp.where(is_same_side, jnp.where(end < 0, move.step, -move.step), abs(start) - abs(end))


class Laplace(ContinuousLaw):
    """Laplace's law, the double exponential."""

    def log_density(self, z: Variable) -> Array:
        return -abs(z.value) - math.log(2)

    def tail(self, z: Point, tail: Tail) -> Array:
        return tail.from_log(-abs(z.value) - math.log(2), z.value >= 0)

    def quantile(self, target: Target) -> Array:
        is_log = target.given is Given.LOGARITHM
        return target.signed(
            target.log_smaller + math.log(2) if is_log else jnp.log(2 * target.smaller)
        )

    def log_ratio(self, move: Move) -> Array:
        return fall_of_distance(move)

    def span(self, z: Variable) -> Array:
        return z.scale.times(32.0)

    def mean(self) -> End:
        return 0.0

    def variance(self) -> End:
        return 2.0

    def entropy(self) -> End:
        return 1 + math.log(2)
