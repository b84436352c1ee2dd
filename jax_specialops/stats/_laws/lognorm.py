"""The log-normal law."""

import math
from typing import ClassVar

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.stats._law import ChangeOfVariable, ContinuousLaw, End
from jax_specialops.stats._laws.norm import Normal
from jax_specialops.stats._logarithms import LOG_SQRT_TWO_PI, log_complement
from jax_specialops.stats._variable import Move, Variable


class LogNormal(ChangeOfVariable):
    """The law of `exp(s Z)`, for a standard normal Z."""

    s: Array

    takes_powers: ClassVar[bool] = True

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        return jnp.exp(self._log_median)

    @property
    def base(self) -> ContinuousLaw:
        return Normal()

    @property
    def _log_median(self) -> Array:
        return jnp.zeros((), self.s.dtype)

    def _score(self, log: Array) -> Array:
        return quotient(log - self._log_median, self.s)

    def to_base(self, z: Point) -> Point:
        y = self._score(z.log)
        return Point(y, jnp.log(abs(y)))

    def from_base(self, y: Array) -> Point:
        return Point.from_log(self._log_median + self.s * y)

    def log_density(self, z: Variable) -> Array:
        y = self._score(z.log)
        inside = -y * (y / 2) - z.log - (jnp.log(self.s) + LOG_SQRT_TWO_PI)
        return jnp.where(z.offset == 0, -jnp.inf, inside)

    def log_ratio(self, move: Move) -> Array:
        step = quotient(move.log_growth, self.s)
        return -step * (self._score(move.start.log) + step / 2 + self.s)

    def span(self, z: Variable) -> Array:
        return z.offset * jnp.minimum(0.5, 3 * self.s / jnp.sqrt(1 + abs(z.log - self._log_median)))

    def mean(self) -> Point:
        return Point.from_log(self._log_median + self.s**2 / 2)

    def variance(self) -> Point:
        return Point.from_log(2 * (self._log_median + self.s**2) + log_complement(-(self.s**2)))

    def entropy(self) -> End:
        return self._log_median + jnp.log(self.s) + (LOG_SQRT_TWO_PI + 0.5)


class LogNormalByLogMedian(LogNormal):
    """The law of `exp(m + s Z)`, whose median may be out of range."""

    m: Array

    @property
    def is_valid(self) -> Array:
        return (self.s > 0) & (self.s < jnp.inf) & jnp.isfinite(self.m)

    @property
    def _log_median(self) -> Array:
        return self.m
