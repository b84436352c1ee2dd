"""The skew normal law."""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.normal import erfcx, log_ndtr, ndtri_exp
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._elementwise import pick
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._logarithms import LOG_SQRT_TWO_PI, at_most
from jax_specialops.stats._quantiles import solve_standard
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable


class SkewNormal(ContinuousLaw):
    """The law whose density is `2 pdf(x) cdf(a x)`, in terms of the normal law's."""

    a: Array

    @property
    def is_valid(self) -> Array:
        return ~jnp.isnan(self.a)

    @property
    def centre(self) -> End:
        return self.mean()

    @property
    def _skew(self) -> Array:
        limit = float(jnp.finfo(self.a.dtype).max) ** 0.45
        return -at_most(-at_most(self.a, limit), limit)

    def log_density(self, z: Variable) -> Array:
        x = z.value
        return log_ndtr(self._skew * x) - x * (x / 2) + (math.log(2) - LOG_SQRT_TWO_PI)

    def tail(self, z: Point, tail: Tail) -> Array:
        return tail.from_own_log(
            kernels.skewnorm_log_tail(self.a, z.value, upper=float(tail.is_upper))
        )

    def quantile(self, target: Target) -> Array:
        return solve_standard(self, target, self._guess(target))

    def _guess(self, target: Target) -> Array:
        """Each side of 0 is taken for half a normal law."""
        size, is_right = abs(self._skew), self.a >= 0
        log_short, log_long = pick(
            is_right, (target.log_below, target.log_above), (target.log_above, target.log_below)
        )
        mass = jnp.arctan2(1, size) / math.pi
        short = ndtri_exp(log_short - jnp.log(2 * mass)) / jnp.hypot(1, size)
        long = -ndtri_exp(log_long - jnp.log(2 - 2 * mass))
        long = jnp.where(long < 1e-3, jnp.exp(log_short) - mass, long)
        return jnp.where(is_right, 1, -1) * jnp.where(log_short < jnp.log(mass), short, long)

    def log_ratio(self, move: Move) -> Array:
        start, end = self._skew * move.start.value, self._skew * move.end.value
        step = self._skew * move.step
        scaled = jnp.log(quotient(erfcx(-end * 0.5**0.5), erfcx(-start * 0.5**0.5))) - step * (
            start + step / 2
        )
        of_cdf = jnp.where((start < 0) & (end < 0), scaled, log_ndtr(end) - log_ndtr(start))
        return of_cdf - move.step * (move.start.value + move.step / 2)

    def span(self, z: Variable) -> Array:
        steep = 2 / jnp.hypot(1, self._skew)
        return z.scale.times(
            jnp.where(self._skew * z.value > 0, jnp.clip(abs(z.value) / 3, steep, 3), steep)
        )

    def mean(self) -> End:
        return math.sqrt(2 / math.pi) * self._skew / jnp.hypot(1, self._skew)

    def variance(self) -> End:
        return 1 - self.mean() ** 2
