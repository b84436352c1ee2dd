"""The beta law."""

from typing import Any

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.gamma import log_poch
from jax_specialops.incomplete import (
    betainc,
    betaincc,
    betainccinv,
    betaincinv,
    betaincinv_exp,
    log_betainc,
    log_betainc_diff,
    log_betaincc,
)
from jax_specialops.random._draws import beta_with_logs
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._elementwise import pick
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._laws import stirling
from jax_specialops.stats._logarithms import LOG_SQRT_TWO_PI, at_most, log_quotient, times_log
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable, power_span


def beta_tail(a: Array, b: Array, x: Point, tail: Tail) -> Array:
    inside = tail.among(betainc, betaincc, log_betainc, log_betaincc)(a, b, x.value)
    return jnp.where(x.is_faint(a, b), tail.from_log(a * x.log - _log_weight(a, b), False), inside)


def beta_quantile(a: Array, b: Array, target: Target) -> Point:
    inverse: Any = target.tail.among(
        betaincinv, betainccinv, betaincinv_exp, kernels.betainccinv_exp
    )
    x = inverse(a, b, target.value)
    power = Point.from_log(quotient(target.log_below + _log_weight(a, b), a))
    return pick(Point(x, x).is_faint(a, b), power, Point(x, jnp.log(x)))


def _log_weight(a: Array, b: Array) -> Array:
    """`log(a B(a, b))`. Near 0 the cdf is x**a over that (DLMF 8.17.7)."""
    return log_poch(1.0, a) - log_poch(b, a)


class Beta(ContinuousLaw):
    """The beta law with the shapes a and b."""

    a: Array
    b: Array

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, 1.0

    @property
    def centre(self) -> End:
        return jnp.minimum(self.mean(), 1 - jnp.finfo(self.a.dtype).eps)

    def log_density_by_kernel(self, z: Variable) -> Array:
        # A NaN scale gives a NaN variable, and a negative one a NaN logarithm.
        result = kernels.beta_logpdf(self.a, self.b, z.value)
        return jnp.where(
            jnp.isinf(result) & (z.scale.size > 0), lax.stop_gradient(result), result - z.scale.log
        )

    def tail(self, z: Point, tail: Tail) -> Array:
        return beta_tail(self.a, self.b, z, tail)

    def quantile(self, target: Target) -> Point:
        return beta_quantile(self.a, self.b, target)

    def draw(self, noise: Noise) -> Point:
        return beta_with_logs(noise, self.a, self.b)[0]

    def log_interval(self, low: Point, high: Point) -> Array:
        return log_betainc_diff(self.a, self.b, low.value, at_most(high.value, 1.0))

    def log_ratio(self, move: Move) -> Array:
        from_one = log_quotient(1 - move.end.value, 1 - move.start.value, -move.step)
        return times_log(self.a - 1, move.log_growth) + times_log(self.b - 1, from_one)

    def span(self, z: Variable) -> Array:
        return jnp.minimum(
            power_span(z.offset, self.a - 1), power_span(z.scale.times(1 - z.value), self.b - 1)
        )

    def mean(self) -> End:
        return quotient(self.a, self.a + self.b)

    def variance(self) -> End:
        return quotient(self.mean() * quotient(self.b, self.a + self.b), self.a + self.b + 1)

    def entropy(self) -> End:
        shapes = self.a, self.b, self.a + self.b
        a, b, total = map(stirling.digamma_less_log, shapes)
        logs, remainders = (list(map(f, shapes)) for f in (jnp.log, stirling.remainder))
        spread = (logs[0] + logs[1]) / 2 - 1.5 * logs[2] + LOG_SQRT_TWO_PI
        spread += remainders[0] + remainders[1] - remainders[2]
        return (self.a - 1) * (total - a) + (self.b - 1) * (total - b) + spread
