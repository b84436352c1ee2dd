"""Cauchy's law."""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.jax_internals import log1p
from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._laws.t import Student
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable


class Cauchy(ContinuousLaw):
    """Cauchy's law, which has no mean."""

    def log_density(self, z: Variable) -> Array:
        square = z.value * z.value
        far = 2 * (jnp.log(abs(z.offset)) - z.scale.log)
        return -jnp.where(square > 1e30, far, log1p(square)) - math.log(math.pi)

    def tail(self, z: Point, tail: Tail) -> Array:
        size = abs(z.value)
        angle = jnp.arctan(jnp.where(size > 1, quotient(jnp.ones_like(size), size), size)) / math.pi
        mass, is_own = jnp.where(size > 1, angle, 0.5 - angle), (z.value >= 0) == tail.is_upper
        if not tail.is_log:
            return jnp.where(is_own, mass, 1 - mass)
        is_power = size * size * jnp.finfo(size.dtype).eps > 1
        return jnp.where(
            is_own, jnp.where(is_power, -z.log - math.log(math.pi), jnp.log(mass)), log1p(-mass)
        )

    def quantile(self, target: Target) -> Point:
        mass = target.smaller
        tangent = jnp.tan(math.pi * jnp.where(mass < 0.25, mass, 0.5 - mass))
        size = jnp.where(mass < 0.25, quotient(jnp.ones_like(mass), tangent), tangent)
        return Point(
            target.signed(0 - size),
            jnp.where(mass < 0.25, -target.log_smaller - math.log(math.pi), -jnp.inf),
        )

    def log_ratio(self, move: Move) -> Array:
        return Student(jnp.ones((), move.length.dtype)).log_ratio(move)

    def span(self, z: Variable) -> Array:
        return jnp.hypot(z.offset, z.scale.size) / 2

    def mean(self) -> End:
        return math.nan

    def variance(self) -> End:
        return math.nan

    def entropy(self) -> End:
        return math.log(4 * math.pi)
