"""The mathematics of each distribution, as a pytree of its parameters."""

import math
from dataclasses import dataclass

import jax
import jax.numpy as jnp
from jax import Array

import jax_specialops as so
from jax_specialops._core.quotient import quotient
from jax_specialops.numpyro._logarithms import (
    LOG_SQRT_TWO_PI,
    log_quotient,
    stirling_remainder,
    times_log,
)
from jax_specialops.random import _draws
from jax_specialops.random._uniform import Probability


def _power_span(distance: Array, power: Array) -> Array:
    """The span of a factor `distance**power`."""
    return distance * 4 / jnp.sqrt(jnp.maximum(abs(power), 64))


class _OnTheLine:
    loc: Array
    scale: Array
    ends = -math.inf, math.inf

    @property
    def centre(self) -> Array:
        """A point inside the support, within a standard deviation of any mode."""
        return self.loc

    def _z(self, x: Array) -> Array:
        """An infinite x stays out of the arithmetic, where it would give the gradient 0 * inf."""
        is_end = jnp.isinf(x)
        return jnp.where(is_end, x, quotient(jnp.where(is_end, 0, x) - self.loc, self.scale))


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class NormalLaw(_OnTheLine):
    """The methods of the other laws mean what these do."""

    loc: Array
    scale: Array

    def cdf(self, x: Array) -> Array:
        return so.ndtr(self._z(x))

    def log_cdf(self, x: Array) -> Array:
        return so.log_ndtr(self._z(x))

    def log_sf(self, x: Array) -> Array:
        return so.log_ndtr(-self._z(x))

    def log_interval(self, low: Array, high: Array) -> Array:
        return so.log_ndtr_diff(self._z(low), self._z(high))

    def icdf(self, q: Array) -> Array:
        return self.loc + self.scale * so.ndtri(q)

    def draw(self, u: Probability) -> Array:
        z = so.ndtri(u.tail)
        return self.loc + self.scale * jnp.where(u.is_upper, -z, z)

    def quantile(self, log_tail: Array, is_upper: Array) -> Array:
        z = so.ndtri_exp(log_tail)
        return self.loc + self.scale * jnp.where(is_upper, -z, z)

    def log_density_at_centre(self) -> Array:
        return -jnp.log(self.scale) - LOG_SQRT_TWO_PI

    def log_ratio(self, start: Array, step: Array, end: Array | None = None) -> Array:
        """The log density at `end = start + step` less that at `start`, which is in the support.

        Give `end` if it is the exact one of the two, and `step` was rounded.
        """
        z = quotient(step, self.scale)
        return -z * (quotient(start - self.loc, self.scale) + z / 2)

    def span(self, x: Array) -> Array:
        """A distance from x over which the log density is smooth, and bends by 8 at most."""
        return 4 * self.scale


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class StudentLaw(_OnTheLine):
    df: Array
    loc: Array
    scale: Array

    def _placed(self, t: Array, is_upper: Array) -> Array:
        t = _draws.finite(t, t.dtype)
        return _draws.finite(self.loc + self.scale * jnp.where(is_upper, -t, t), t.dtype)

    def _radius(self, x: Array) -> Array:
        """How far x is from the density's branch points."""
        return jnp.hypot(x - self.loc, self.scale * jnp.sqrt(self._finite_df()))

    def _finite_df(self) -> Array:
        """This large, the density is the normal one to rounding."""
        return jnp.minimum(self.df, float(jnp.finfo(self.df.dtype).eps) ** -3)

    def cdf(self, x: Array) -> Array:
        return so.stdtr(self.df, self._z(x))

    def log_cdf(self, x: Array) -> Array:
        return so.log_stdtr(self.df, self._z(x))

    def log_sf(self, x: Array) -> Array:
        return so.log_stdtr(self.df, -self._z(x))

    def log_interval(self, low: Array, high: Array) -> Array:
        return so.log_stdtr_diff(self.df, self._z(low), self._z(high))

    def icdf(self, q: Array) -> Array:
        return self.loc + self.scale * so.stdtrit(self.df, q)

    def draw(self, u: Probability) -> Array:
        return self._placed(so.stdtrit(self.df, u.tail), u.is_upper)

    def quantile(self, log_tail: Array, is_upper: Array) -> Array:
        return self._placed(so.stdtrit_exp(self.df, log_tail), is_upper)

    def log_density_at_centre(self) -> Array:
        df = self._finite_df()
        return -jnp.log(self.scale) - jnp.log(df) / 2 - so.betaln(df / 2, 0.5)

    def log_ratio(self, start: Array, step: Array, end: Array | None = None) -> Array:
        before, after = self._radius(start), self._radius(start + step if end is None else end)
        growth = step * quotient(start - self.loc + step / 2, before / 2 + after / 2)
        return -(self._finite_df() + 1) * log_quotient(before, growth, after)

    def span(self, x: Array) -> Array:
        return _power_span(self._radius(x), self._finite_df() + 1)


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class GammaLaw:
    shape: Array
    rate: Array

    ends = 0, math.inf

    @property
    def centre(self) -> Array:
        return quotient(self.shape, self.rate)

    def _scaled(self, x: Array) -> Array:
        return jnp.where(x == jnp.inf, x, self.rate * jnp.where((x <= 0) | (x == jnp.inf), 0, x))

    def cdf(self, x: Array) -> Array:
        return so.gammainc(self.shape, self._scaled(x))

    def log_cdf(self, x: Array) -> Array:
        return so.log_gammainc(self.shape, self._scaled(x))

    def log_sf(self, x: Array) -> Array:
        return so.log_gammaincc(self.shape, self._scaled(x))

    def log_interval(self, low: Array, high: Array) -> Array:
        mass = so.log_gammainc_diff(self.shape, self._scaled(low), self._scaled(high))
        return jnp.where(low > high, jnp.nan, mass)

    def icdf(self, q: Array) -> Array:
        return quotient(so.gammaincinv(self.shape, q), self.rate)

    def draw(self, u: Probability) -> Array:
        return quotient(_draws.gamma(u, self.shape), self.rate)

    def quantile(self, log_tail: Array, is_upper: Array) -> Array:
        upper, lower = so.gammainccinv_exp, so.gammaincinv_exp
        x = jnp.where(is_upper, upper(self.shape, log_tail), lower(self.shape, log_tail))
        return quotient(x, self.rate)

    def log_density_at_centre(self) -> Array:
        height = jnp.log(self.rate) - jnp.log(self.shape) / 2 - LOG_SQRT_TWO_PI
        return height - stirling_remainder(self.shape)

    def log_ratio(self, start: Array, step: Array, end: Array | None = None) -> Array:
        return times_log(self.shape - 1, start, step, end) - self.rate * step

    def span(self, x: Array) -> Array:
        return _power_span(x, self.shape - 1)


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class BetaLaw:
    a: Array
    b: Array

    ends = 0, 1

    @property
    def centre(self) -> Array:
        return jnp.minimum(self.a / (self.a + self.b), 1 - jnp.finfo(self.a.dtype).epsneg)

    @staticmethod
    def _inside(x: Array) -> Array:
        return jnp.where(x <= 0, 0, jnp.where(x >= 1, 1, x))

    def cdf(self, x: Array) -> Array:
        return so.betainc(self.a, self.b, self._inside(x))

    def log_cdf(self, x: Array) -> Array:
        return so.log_betainc(self.a, self.b, self._inside(x))

    def log_sf(self, x: Array) -> Array:
        return so.log_betaincc(self.a, self.b, self._inside(x))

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

    def log_density_at_centre(self) -> Array:
        a, b = self.a, self.b
        total, x = a + b, self.centre
        at_mean = 1.5 * jnp.log(total) - (jnp.log(a) + jnp.log(b)) / 2 - LOG_SQRT_TWO_PI
        at_mean += stirling_remainder(total) - stirling_remainder(a) - stirling_remainder(b)
        # The centre is the mean rounded, which matters beside 1.
        rest = b / total
        shift = jnp.where(a > b, rest - (1 - x), 0)
        at_mean += times_log(a - 1, a / total, shift, x)
        return at_mean + times_log(b - 1, rest, -shift, 1 - x)

    def log_ratio(self, start: Array, step: Array, end: Array | None = None) -> Array:
        from_one = times_log(self.b - 1, 1 - start, -step, None if end is None else 1 - end)
        return times_log(self.a - 1, start, step, end) + from_one

    def span(self, x: Array) -> Array:
        return jnp.minimum(_power_span(x, self.a - 1), _power_span(1 - x, self.b - 1))


Law = NormalLaw | StudentLaw | GammaLaw | BetaLaw


def log_density(law: Law, x: Array) -> Array:
    """Taken from the centre, so that the terms of a large shape do not cancel."""
    return law.log_density_at_centre() + law.log_ratio(law.centre, x - law.centre, x)


def off_the_ends(law: Law, x: Array) -> Array:
    """Moves a draw that has rounded to an end of the support, where no log density is finite."""
    info = jnp.finfo(x.dtype)
    low, high = law.ends
    x = jnp.where(x < info.tiny, info.tiny, x) if low == 0 else x
    return jnp.where(x == 1, 1 - info.epsneg, x) if high == 1 else x
