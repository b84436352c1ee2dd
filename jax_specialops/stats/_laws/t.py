"""Student's law, up to an infinite df."""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.jax_internals import log1p
from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.gamma import log_poch
from jax_specialops.incomplete import log_stdtr, log_stdtr_diff, stdtr, stdtrit, stdtrit_exp
from jax_specialops.random._draws import gamma_with_log
from jax_specialops.random._noise import Noise
from jax_specialops.random._variates import half_of, over_root_mean
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._laws import stirling
from jax_specialops.stats._logarithms import at_most, log_quotient
from jax_specialops.stats._tails import Given, Tail, Target
from jax_specialops.stats._variable import Move, Variable, power_span


class Student(ContinuousLaw):
    """Student's t law. At df = inf it is the normal law."""

    df: Array

    @property
    def is_valid(self) -> Array:
        return self.df > 0

    @property
    def _finite_df(self) -> Array:
        """This large, the density is the normal one to rounding."""
        return at_most(self.df, float(jnp.finfo(self.df.dtype).eps) ** -3)

    @property
    def _log_peak(self) -> Array:
        return kernels.t_logpdf(self.df, 0.0, 1.0, 0.0)

    @property
    def _log_tail_at_one(self) -> Array:
        """Far out, the tail is this less df log|z|."""
        df = self._finite_df
        return df * jnp.log(df) / 2 - log_poch((df + 1) / 2, 0.5) - math.log(4 * math.pi) / 2

    def _is_vast(self, z: Array) -> Array:
        """Whether the tail is that power, and z or a slope of it may be out of range."""
        limit = float(jnp.finfo(z.dtype).max) ** (1 / 3)
        return (abs(z) > limit * jnp.maximum(self.df, 1)) | (jnp.isinf(z) & (self.df < jnp.inf))

    def log_density_by_kernel(self, z: Variable) -> Array:
        return kernels.t_logpdf(self.df, z.loc, z.scale.size, z.x)

    def tail(self, z: Point, tail: Tail) -> Array:
        inside = (log_stdtr if tail.is_log else stdtr)(
            self.df, -z.value if tail.is_upper else z.value
        )
        power = tail.from_log(self._log_tail_at_one - self.df * z.log, z.value > 0)
        return jnp.where(self._is_vast(z.value), power, inside)

    def quantile(self, target: Target) -> Point:
        is_log = target.given is Given.LOGARITHM
        z = stdtrit_exp(self.df, target.log_smaller) if is_log else stdtrit(self.df, target.smaller)
        log = quotient(self._log_tail_at_one - target.log_smaller, self.df)
        return Point(target.signed(z), jnp.where(self._is_vast(z), log, -jnp.inf))

    def draw(self, noise: Noise) -> Point:
        a = half_of(self.df)
        return over_root_mean(noise.ahead(1).normal(), gamma_with_log(noise, a), a)

    def log_interval(self, low: Point, high: Point) -> Array:
        is_lost = [jnp.isinf(z.value) & (z.log < jnp.inf) for z in (low, high)]
        return jnp.where(
            is_lost[0] | is_lost[1], jnp.nan, log_stdtr_diff(self.df, low.value, high.value)
        )

    def _radius(self, z: Variable) -> Array:
        """How far x is from the density's branch points."""
        return jnp.hypot(z.offset, z.scale.size * jnp.sqrt(self._finite_df))

    def log_ratio(self, move: Move) -> Array:
        before, after, step = (
            self._radius(move.start),
            self._radius(move.end),
            move.length * move.share,
        )
        growth = step * quotient(move.start.offset + step / 2, before / 2 + after / 2)
        return -(self._finite_df + 1) * log_quotient(after, before, growth)

    def span(self, z: Variable) -> Array:
        return power_span(self._radius(z), self._finite_df + 1)

    def mean(self) -> End:
        return jnp.where(self.df > 1, 0, jnp.full_like(self.df, jnp.inf))

    def variance(self) -> End:
        return jnp.where(
            self.df > 2, 1 + 2 / (self.df - 2), jnp.where(self.df > 1, jnp.inf, jnp.nan)
        )

    def entropy(self) -> End:
        half = self._finite_df / 2
        rise = stirling.digamma_less_log(half + 0.5) - stirling.digamma_less_log(half)
        return (half + 0.5) * (
            rise + log1p(quotient(jnp.full_like(half, 0.5), half))
        ) - self._log_peak
