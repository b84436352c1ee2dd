"""The beta law."""

import math
from dataclasses import dataclass

import jax
import jax.numpy as jnp
from jax import Array, lax

import jax_specialops as so
from jax_specialops._core.quotient import quotient
from jax_specialops.numpyro._laws import stirling
from jax_specialops.numpyro._laws.logarithms import (
    deviance,
    fall_from_mean,
    log_scaled,
    product_less,
    scaled_less,
    times_log,
    times_log_of_zero,
)
from jax_specialops.numpyro._laws.standard import power_span
from jax_specialops.random import _draws
from jax_specialops.random._uniform import Probability


def _inside(x: Array) -> Array:
    return jnp.where(x <= 0, 0, jnp.where(x >= 1, 1, x))


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class BetaLaw:
    a: Array
    b: Array

    ends = 0, 1

    @property
    def centre(self) -> Array:
        return jnp.minimum(self.a / (self.a + self.b), 1 - jnp.finfo(self.a.dtype).epsneg)

    def _log_density_at_mean(self) -> Array:
        a, b, total = self.a, self.b, self.a + self.b
        height = 1.5 * jnp.log(total) - (jnp.log(a) + jnp.log(b)) / 2 - stirling.LOG_SQRT_TWO_PI
        return height + stirling.remainder(total) - stirling.remainder(a) - stirling.remainder(b)

    def log_density(self, x: Array) -> Array:
        is_outside, is_upper = (x < 0) | (x > 1), x > 0.5
        # From the nearer end, since that distance is exact.
        x = jnp.where(is_outside, 0, jnp.where(is_upper, 1 - x, x))
        a, b = jnp.where(is_upper, self.b, self.a), jnp.where(is_upper, self.a, self.b)
        total = self.a + self.b
        lost = jnp.minimum(self.a, self.b) - (total - jnp.maximum(self.a, self.b))
        gap = product_less(total, x, a) + lax.stop_gradient(lost) * x
        fall = fall_from_mean(a, gap, log_scaled(jnp.where(x == 0, 1, x), total, a))
        fall += fall_from_mean(b, -gap, log_scaled(1 - x, total, b))
        # At the end the density is b, if it is finite and positive.
        at_end = jnp.log(b) + (b - 1) * jnp.log1p(-x) + times_log_of_zero(a - 1)
        inside = jnp.where(x == 0, at_end, self._log_density_at_mean() + fall)
        return jnp.where(is_outside, -jnp.inf, inside)

    def cdf(self, x: Array) -> Array:
        return so.betainc(self.a, self.b, _inside(x))

    def logcdf(self, x: Array) -> Array:
        return so.log_betainc(self.a, self.b, _inside(x))

    def log_sf(self, x: Array) -> Array:
        return so.log_betaincc(self.a, self.b, _inside(x))

    def log_interval(self, low: Array, high: Array) -> Array:
        return so.log_betainc_diff(self.a, self.b, low, high)

    def icdf(self, q: Array) -> Array:
        return so.betaincinv(self.a, self.b, q)

    def draw(self, u: Probability) -> Array:
        return _draws.beta(u, self.a, self.b)

    def quantile(self, log_tail: Array, is_upper: Array) -> Array:
        # Reflecting loses a small x's digits, so it waits until the lower tail would round to 1.
        reflects = is_upper & (log_tail < 0.9 * math.log(jnp.finfo(log_tail.dtype).tiny))
        y = jnp.where(is_upper & ~reflects, so.log1mexp(-log_tail), log_tail)
        first, second = jnp.where(reflects, self.b, self.a), jnp.where(reflects, self.a, self.b)
        x = so.betaincinv_exp(first, second, y)
        return jnp.where(reflects, 1 - x, x)

    def log_ratio(self, start: Array, step: Array, end: Array | None = None) -> Array:
        from_one = times_log(self.b - 1, 1 - start, -step, None if end is None else 1 - end)
        return times_log(self.a - 1, start, step, end) + from_one

    def span(self, x: Array) -> Array:
        return jnp.minimum(power_span(x, self.a - 1), power_span(1 - x, self.b - 1))

    def entropy(self) -> Array:
        a, b, total = map(stirling.digamma_less_log, (self.a, self.b, self.a + self.b))
        return (self.a - 1) * (total - a) + (self.b - 1) * (total - b) - self._log_density_at_mean()

    def divergence(self, other: "BetaLaw") -> Array:
        (a, b), (c, d) = (self.a, self.b), (other.a, other.b)
        gap = quotient(b, a + b) * scaled_less(a, d, b, c)
        log_totals = log_scaled(c + d, 1.0, a + b)
        of_means = deviance(c, gap, log_scaled(a, 1.0, c) + log_totals)
        of_means += deviance(d, -gap, log_scaled(b, 1.0, d) + log_totals)
        of_total = stirling.above_tangent(a + b, (c - a) + (d - b), c + d)
        of_shapes = stirling.above_tangent(a, c - a, c) + stirling.above_tangent(b, d - b, d)
        return of_means + (of_shapes - of_total)
