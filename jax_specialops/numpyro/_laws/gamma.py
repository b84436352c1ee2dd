"""The gamma law."""

import math
from dataclasses import dataclass

import jax
import jax.numpy as jnp
from jax import Array

import jax_specialops as so
from jax_specialops._core.quotient import quotient
from jax_specialops.numpyro._laws import stirling
from jax_specialops.numpyro._laws.logarithms import (
    deviance,
    fall_from_mean,
    log_complement,
    log_quotient,
    log_scaled,
    product_less,
    scaled_less,
    times_log,
    times_log_of_zero,
)
from jax_specialops.numpyro._laws.standard import Standardised, WithPowerTails, power_span
from jax_specialops.random import _draws
from jax_specialops.random._uniform import Probability


def _is_faint(y: Array) -> Array:
    """Whether the standard variable, or a slope in it, is near the end of the range."""
    info = jnp.finfo(y.dtype)
    return y < info.tiny / info.eps


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class GammaLaw(WithPowerTails):
    shape: Array
    rate: Array

    ends = 0, math.inf

    @property
    def centre(self) -> Array:
        return quotient(self.shape, self.rate)

    def _log_density_at_mean(self) -> Array:
        height = jnp.log(self.rate) - jnp.log(self.shape) / 2 - stirling.LOG_SQRT_TWO_PI
        return height - stirling.remainder(self.shape)

    def log_density(self, x: Array) -> Array:
        a, is_outside = self.shape, (x < 0) | (self.rate * x == jnp.inf)
        x = jnp.where(is_outside, 0, x)
        log_ratio = jnp.where(x == 0, 0, log_scaled(jnp.where(x == 0, 1, x), self.rate, a))
        fall = fall_from_mean(a, product_less(self.rate, x, a), log_ratio)
        # At 0 the density is the rate, if it is finite and positive.
        at_zero = jnp.log(self.rate) - self.rate * x + times_log_of_zero(a - 1)
        inside = jnp.where(x == 0, at_zero, self._log_density_at_mean() + fall)
        return jnp.where(is_outside, -jnp.inf, inside)

    def _standardised(self, x: Array) -> Standardised:
        is_end = (x <= 0) | (x == jnp.inf)
        y = self.rate * jnp.where(is_end, 0, x)
        is_below = _is_faint(y) & ~is_end
        # There the cdf is y**shape / gamma(1 + shape), to rounding (DLMF 8.7.1).
        log_y = jnp.log(jnp.where(is_below, x, 1)) + jnp.log(self.rate)
        log_tail = jnp.where(is_below, self.shape * log_y - so.log_poch(1.0, self.shape), -1)
        y = jnp.where(x == jnp.inf, jnp.inf, jnp.where(is_end | is_below, 0, y))
        return Standardised(y, is_below, jnp.zeros_like(is_below), log_tail)

    def _standard_cdf(self, y: Array) -> Array:
        return so.gammainc(self.shape, y)

    def _standard_log_tail(self, y: Array, is_upper: bool) -> Array:
        return (so.log_gammaincc if is_upper else so.log_gammainc)(self.shape, y)

    def _standard_log_interval(self, low: Array, high: Array) -> Array:
        return so.log_gammainc_diff(self.shape, low, high)

    def _log_share(self, low: Array, high: Array, difference: Array) -> Array:
        is_power = (low > 0) & (low < high) & (self.rate * high < jnp.finfo(high.dtype).eps)
        low, high = jnp.where(is_power, low, 1), jnp.where(is_power, high, 1)
        return jnp.where(is_power, -self.shape * log_quotient(low, high - low, high), difference)

    def _from_standard(self, y: Array, log_cdf: Array) -> Array:
        is_end = (log_cdf == -jnp.inf) | (y == jnp.inf)
        is_below = _is_faint(y) & ~is_end
        log_power = jnp.where(is_below, log_cdf + so.log_poch(1.0, self.shape), 0)
        # Past this it has underflowed at any rate, and the quotient could overflow.
        log_y = quotient(jnp.maximum(log_power, -2000 * self.shape), self.shape)
        x = quotient(jnp.where(is_end | is_below, 0, y), self.rate)
        return jnp.where(is_below, jnp.exp(log_y - jnp.log(self.rate)), jnp.where(is_end, y, x))

    def icdf(self, q: Array) -> Array:
        log_q = jnp.where(q == 0, -jnp.inf, jnp.log(jnp.where(q == 0, 1, q)))
        return self._from_standard(so.gammaincinv(self.shape, q), log_q)

    def draw(self, u: Probability) -> Array:
        return self._from_standard(_draws.gamma(u, self.shape), u.log())

    def quantile(self, log_tail: Array, is_upper: Array) -> Array:
        upper, lower = so.gammainccinv_exp, so.gammaincinv_exp
        y = jnp.where(is_upper, upper(self.shape, log_tail), lower(self.shape, log_tail))
        return self._from_standard(y, jnp.where(is_upper, log_complement(log_tail), log_tail))

    def log_ratio(self, start: Array, step: Array, end: Array | None = None) -> Array:
        return times_log(self.shape - 1, start, step, end) - self.rate * step

    def span(self, x: Array) -> Array:
        return power_span(x, self.shape - 1)

    def entropy(self) -> Array:
        a = self.shape
        return (1 - a) * stirling.digamma_less_log(a) - self._log_density_at_mean()

    def divergence(self, other: "GammaLaw") -> Array:
        a, b = self.shape, other.shape
        log_ratio = log_scaled(a, 1.0, b) + log_scaled(other.rate, 1.0, self.rate)
        of_means = deviance(b, scaled_less(a, other.rate, self.rate, b), log_ratio)
        return of_means + stirling.above_tangent(a, b - a, b)
