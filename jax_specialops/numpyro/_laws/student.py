"""Student's law, up to an infinite df."""

from dataclasses import dataclass

import jax
import jax.numpy as jnp
from jax import Array

import jax_specialops as so
from jax_specialops._core.quotient import quotient
from jax_specialops.numpyro._laws import stirling
from jax_specialops.numpyro._laws.logarithms import log1p_deficit, log_quotient, log_scaled
from jax_specialops.numpyro._laws.standard import (
    OnTheLine,
    Standardised,
    WithPowerTails,
    power_span,
)
from jax_specialops.random import _draws
from jax_specialops.random._uniform import Probability


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class StudentLaw(OnTheLine, WithPowerTails):
    df: Array
    loc: Array
    scale: Array

    def _finite_df(self) -> Array:
        """This large, the density is the normal one to rounding."""
        return jnp.minimum(self.df, float(jnp.finfo(self.df.dtype).eps) ** -3)

    def _inverse_df(self) -> Array:
        return quotient(jnp.ones_like(self.df), self.df)

    def _log_peak(self) -> Array:
        """Of the standard density."""
        inverse, half = self._inverse_df(), self.df / 2
        is_large = self.df > 1
        small_df = jnp.where(is_large, 1, self.df)
        deficit = 1 - small_df * (jnp.log1p(small_df) - jnp.log(small_df))
        deficit = jnp.where(is_large, log1p_deficit(jnp.where(is_large, inverse, 0)), deficit)
        remainders = stirling.remainder(half + 0.5) - stirling.remainder(half)
        return remainders - deficit / 2 - stirling.LOG_SQRT_TWO_PI

    def log_density(self, x: Array) -> Array:
        is_end, root = jnp.isinf(x), jnp.sqrt(self.df)
        distance = jnp.where(is_end, 0, x - self.loc)
        is_far = abs(distance) / self.scale > root
        z, inverse = quotient(jnp.where(is_far, 0, distance), self.scale), self._inverse_df()
        near = z * (z / 2) * (1 + inverse) * (1 - log1p_deficit(z * inverse * z))
        df = jnp.where(jnp.isinf(self.df), 1, self.df)
        log_r = log_scaled(jnp.where(is_far, abs(distance), self.scale), 1.0, self.scale)
        log_r = jnp.where(is_far, log_r - jnp.log(df) / 2, 0)
        far = (df + 1) * (log_r + jnp.log1p(jnp.exp(-2 * log_r)) / 2)
        height = self._log_peak() - jnp.log(self.scale)
        return jnp.where(is_end, -jnp.inf, height - jnp.where(is_far, far, near))

    def _log_tail_at_one(self) -> Array:
        """Far out, the tail is this less df log|z|."""
        df = self._finite_df()
        return self._log_peak() + (df - 1) * jnp.log(df) / 2

    def _is_vast(self, z: Array) -> Array:
        """Whether the tail is that power, and z or a slope of it may be out of range."""
        limit = float(jnp.finfo(z.dtype).max) ** (1 / 3)
        return jnp.isinf(z) | (abs(z) > limit * jnp.maximum(self.df, 1))

    def _standardised(self, x: Array) -> Standardised:
        is_beyond = jnp.isfinite(x) & self._is_vast((x - self.loc) / self.scale)
        distance = jnp.where(is_beyond, abs(x - self.loc), 1)
        log_z = jnp.where(is_beyond, jnp.log(distance) - jnp.log(self.scale), 0)
        log_tail = jnp.where(is_beyond, self._log_tail_at_one() - self._finite_df() * log_z, -1)
        z = self._z(x, is_beyond | jnp.isinf(x))
        return Standardised(z, is_beyond & (z < 0), is_beyond & (z > 0), log_tail)

    def _standard_cdf(self, y: Array) -> Array:
        return so.stdtr(self.df, y)

    def _standard_log_tail(self, y: Array, is_upper: bool) -> Array:
        return so.log_stdtr(self.df, -y if is_upper else y)

    def _standard_log_interval(self, low: Array, high: Array) -> Array:
        return so.log_stdtr_diff(self.df, low, high)

    def _log_share(self, low: Array, high: Array, difference: Array) -> Array:
        inner = jnp.maximum(low - self.loc, self.loc - high)
        is_power = inner * jnp.finfo(inner.dtype).eps > self.scale * jnp.maximum(self.df, 1)
        is_power &= (low < high) & jnp.isfinite(high - low)
        inner, width = jnp.where(is_power, inner, 1), jnp.where(is_power, high - low, 0)
        fall = self._finite_df() * log_quotient(inner, width, inner + width)
        return jnp.where(is_power, -fall, difference)

    def _from_tail(self, t: Array, log_tail: Array, is_upper: Array) -> Array:
        """The point with this tail, given the standard quantile t of a lower one."""
        is_beyond = self._is_vast(t) & (log_tail > -jnp.inf)
        log_z = quotient(
            jnp.where(is_beyond, self._log_tail_at_one() - log_tail, 0), self._finite_df()
        )
        log_distance = log_z + jnp.log(self.scale)
        is_beyond &= jnp.exp(log_distance) < jnp.inf
        distance = jnp.exp(jnp.where(is_beyond, log_distance, 0))
        beyond = self.loc + jnp.where(is_upper, distance, -distance)
        return jnp.where(is_beyond, beyond, self._placed(jnp.where(is_upper, -t, t)))

    def icdf(self, q: Array) -> Array:
        u = Probability.of(q)
        is_end = u.tail == 0
        log_tail = jnp.where(is_end, -jnp.inf, jnp.log(jnp.where(is_end, 1, u.tail)))
        return self._from_tail(so.stdtrit(self.df, u.tail), log_tail, u.is_upper)

    def draw(self, u: Probability) -> Array:
        x = self._from_tail(so.stdtrit(self.df, u.tail), jnp.log(u.tail), u.is_upper)
        return _draws.finite(x, x.dtype)

    def quantile(self, log_tail: Array, is_upper: Array) -> Array:
        x = self._from_tail(so.stdtrit_exp(self.df, log_tail), log_tail, is_upper)
        return _draws.finite(x, x.dtype)

    def _radius(self, x: Array) -> Array:
        """How far x is from the density's branch points."""
        return jnp.hypot(x - self.loc, self.scale * jnp.sqrt(self._finite_df()))

    def log_ratio(self, start: Array, step: Array, end: Array | None = None) -> Array:
        before, after = self._radius(start), self._radius(start + step if end is None else end)
        growth = step * quotient(start - self.loc + step / 2, before / 2 + after / 2)
        return -(self._finite_df() + 1) * log_quotient(before, growth, after)

    def span(self, x: Array) -> Array:
        return power_span(self._radius(x), self._finite_df() + 1)

    def entropy(self) -> Array:
        half = self._finite_df() / 2
        rise = stirling.digamma_less_log(half + 0.5) - stirling.digamma_less_log(half)
        rise += jnp.log1p(quotient(jnp.full_like(half, 0.5), half))
        return (half + 0.5) * rise - self._log_peak() + jnp.log(self.scale)
