"""The gamma law."""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.gamma import log_poch
from jax_specialops.incomplete import (
    gammainc,
    gammaincc,
    gammainccinv,
    gammainccinv_exp,
    gammaincinv,
    gammaincinv_exp,
    log_gammainc,
    log_gammainc_diff,
    log_gammaincc,
)
from jax_specialops.random._draws import gamma_with_log
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._elementwise import pick
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._laws import stirling
from jax_specialops.stats._logarithms import LOG_SQRT_TWO_PI, times_log
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable, power_span


class Gamma(ContinuousLaw):
    """The gamma law with the shape a. At a = 0 all its mass is at 0."""

    a: Array

    @property
    def is_valid(self) -> Array:
        return (self.a >= 0) & (self.a < jnp.inf)

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        return self.a

    def log_density_by_kernel(self, z: Variable) -> Array:
        kernel = kernels.gamma_logpdf_by_rate if z.scale.is_rate else kernels.gamma_logpdf
        return kernel(self.a, z.scale.size, z.offset)

    def tail(self, z: Point, tail: Tail) -> Array:
        y = z.saturated(not (tail.is_upper and tail.is_log))
        inside = tail.among(gammainc, gammaincc, log_gammainc, log_gammaincc)(self.a, y)
        # Near 0 the cdf is y**a / gamma(1 + a), to rounding (DLMF 8.7.1).
        power = tail.from_log(self.a * z.log - log_poch(1.0, self.a), False)
        return jnp.where(z.is_faint(self.a), power, inside)

    def quantile(self, target: Target) -> Point:
        inverse = target.tail.among(gammaincinv, gammainccinv, gammaincinv_exp, gammainccinv_exp)
        y = inverse(self.a, target.value)
        power = Point.from_log(quotient(target.log_below + log_poch(1.0, self.a), self.a))
        power = pick(self.a == 0, Point(0.0, -jnp.inf), power)  # type: ignore[arg-type]
        return pick(Point(y, y).is_faint(self.a) | (self.a == 0), power, Point(y, jnp.log(y)))

    def draw(self, noise: Noise) -> Point:
        return gamma_with_log(noise, self.a)

    def log_interval(self, low: Point, high: Point) -> Array:
        is_faint = (low.is_faint(self.a) & (low.log > -jnp.inf)) | high.is_faint(self.a)
        return jnp.where(is_faint, jnp.nan, log_gammainc_diff(self.a, low.value, high.value))

    def log_ratio(self, move: Move) -> Array:
        return times_log(self.a - 1, move.log_growth) - move.step

    def span(self, z: Variable) -> Array:
        return power_span(z.offset, self.a - 1)

    def mean(self) -> End:
        return self.a

    def variance(self) -> End:
        return self.a

    def entropy(self) -> End:
        spread = jnp.log(self.a) / 2 + LOG_SQRT_TWO_PI + stirling.remainder(self.a)
        return (1 - self.a) * stirling.digamma_less_log(self.a) + spread
