"""The generalised gamma law, and what its special cases share with it."""

import math
from typing import ClassVar

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.gamma import digamma, log_poch
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import ChangeOfVariable, ContinuousLaw, End
from jax_specialops.stats._laws import stirling
from jax_specialops.stats._laws.expon import exponential_span
from jax_specialops.stats._laws.gamma import Gamma
from jax_specialops.stats._logarithms import exp_rise, log_complement, times_log
from jax_specialops.stats._variable import Move, Variable, power_span


class PowerOfGamma(ChangeOfVariable):
    """Its power number `power` is a gamma variable with this `shape`."""

    takes_powers: ClassVar[bool] = True

    @property
    def shape(self) -> Array:
        raise NotImplementedError

    @property
    def power(self) -> Array:
        raise NotImplementedError

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        return jnp.exp(jnp.log(jnp.maximum(self.shape, 1)) / self.power)

    @property
    def base(self) -> ContinuousLaw:
        return Gamma(self.shape)

    def to_base(self, z: Point) -> Point:
        return Point.from_log(self.power * z.log)

    def from_base(self, y: Point) -> Point:
        return Point.from_log(quotient(y.log, self.power))

    def log_ratio(self, move: Move) -> Array:
        start, end = (self.to_base(z.point).value for z in (move.start, move.end))
        growth = self.power * move.log_growth
        rise = exp_rise(start, end, growth)
        return times_log(self.shape * self.power - 1, move.log_growth) - rise

    def span(self, z: Variable) -> Array:
        of_exponential = exponential_span(
            z.offset / (2 + abs(self.power)), self.to_base(z.point).value
        )
        return jnp.minimum(of_exponential, power_span(z.offset, self.shape * self.power))

    def _moment(self, order: int) -> Point:
        h = 1 / self.power
        first, second = stirling.log_gamma_differences(self.shape, h)
        log = order * h * first + (
            h * h * second + log_complement(-h * h * second) if order == 2 else 0
        )
        return Point.from_log(jnp.where(self.shape + order * h > 0, log, jnp.inf))

    def mean(self) -> End | Point:
        return self._moment(1)

    def variance(self) -> End | Point:
        return self._moment(2)

    def entropy(self) -> End:
        of_change = (1 / self.power - 1) * digamma(self.shape) - jnp.log(abs(self.power))
        return Gamma(self.shape).entropy() + of_change


class GeneralisedGamma(PowerOfGamma):
    """The law whose power c is a gamma variable with the shape a. The power may be negative."""

    a: Array
    c: Array

    @property
    def is_valid(self) -> Array:
        return (self.a > 0) & (self.a < jnp.inf) & (self.c != 0) & jnp.isfinite(self.c)

    @property
    def shape(self) -> Array:
        return self.a

    @property
    def power(self) -> Array:
        return self.c

    @property
    def is_increasing(self) -> Array:
        return self.c > 0

    def log_density(self, z: Variable) -> Array:
        y = self.to_base(z.point)
        by_kernel = kernels.log_gamma_logpdf(self.a, 1.0, y.value) - z.log
        of_power = times_log(self.a * self.c - 1, z.log) + jnp.log(self.a) - log_poch(1.0, self.a)
        return jnp.log(abs(self.c)) + jnp.where(
            y.is_faint(self.a), of_power, jnp.where(z.offset == 0, -jnp.inf, by_kernel)
        )
