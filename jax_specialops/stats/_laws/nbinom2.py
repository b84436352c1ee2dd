"""The negative binomial law, by its mean or by its logit."""

from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.activations import log_expit
from jax_specialops.random import _counts as draws
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._counts import Count, to_first_order
from jax_specialops.stats._law import DiscreteLaw, End
from jax_specialops.stats._laws import odds
from jax_specialops.stats._laws.binom import common_logit
from jax_specialops.stats._logarithms import log_quotient
from jax_specialops.stats._tails import Tail


def _tail(r: Array, ratio: Point, k: Count, tail: Tail) -> Array:
    """`ratio` is r over the mean."""
    b = k + 1

    def shifted(change: Array) -> Array:
        return odds.tail(r, b.value, Point(ratio.value, ratio.log + change), tail)

    return to_first_order(shifted, jnp.zeros_like(ratio.value), b.relative_rounding)


def _at_zero_mean(mu: Array, k: Count, tail: Tail) -> Array:
    """To first order in the mean, only a count of 1 has any of the mass."""
    above = jnp.where(k.value == 0, mu, 0)
    return tail.among(1 - above, above, 0 - above, jnp.full_like(above, -jnp.inf))


class NegativeBinomialByMean(DiscreteLaw):
    """The negative binomial law with the mean mu and the variance `mu + mu**2 / r`.

    At r = inf it is Poisson's.
    """

    mu: Array
    r: Array

    @property
    def is_valid(self) -> Array:
        return (self.mu >= 0) & (self.mu < jnp.inf) & (self.r > 0)

    def log_mass(self, k: Array) -> Array:
        return kernels.nbinom2_logpmf(k, self.mu, self.r)

    def tail(self, k: Count, tail: Tail) -> Array:
        r = odds.finite(self.r)
        inside = _tail(r, odds.of_quotient(r, self.mu), k, tail)
        return jnp.where(self.mu == 0, _at_zero_mean(self.mu, k, tail), inside)

    def draw(self, noise: Noise, dtype: Any) -> Array:
        r = odds.finite(self.r)
        return draws.gamma_poisson(noise, dtype, r, odds.of_quotient(self.mu, r))

    def log_step(self, k: Count) -> Array:
        after, share = k + 1, quotient(self.mu, odds.finite(self.r))
        top, bottom = self.mu + share * k.value, after.value * (1 + share)
        return log_quotient(top, bottom, self.mu - after.high - after.low - share)

    def mean(self) -> End:
        return self.mu

    def variance(self) -> End:
        return self.mu * (1 + self.mu / self.r)


class NegativeBinomialByLogit(DiscreteLaw):
    """The same, with the mean `r exp(logit)`."""

    r: Array
    logit: Array

    @property
    def is_valid(self) -> Array:
        return (self.r > 0) & (self.r < jnp.inf) & (self.logit < jnp.inf)

    def log_mass(self, k: Array) -> Array:
        common = common_logit(self.logit)
        rare = jnp.where(self.logit > 0, -self.r, k)
        beyond = jnp.where((self.logit > 0) | (k > 0), rare * (self.logit - common), 0)
        return kernels.nbinom2_logpmf(k, self.r * jnp.exp(common), self.r) + beyond

    def tail(self, k: Count, tail: Tail) -> Array:
        return _tail(self.r, Point.from_log(-self.logit), k, tail)

    def draw(self, noise: Noise, dtype: Any) -> Array:
        return draws.gamma_poisson(noise, dtype, self.r, Point.from_log(self.logit))

    def log_step(self, k: Count) -> Array:
        return log_quotient(k.value + self.r, (k + 1).value, self.r - 1) + log_expit(self.logit)

    def mean(self) -> End:
        return self.r * jnp.exp(self.logit)

    def variance(self) -> End:
        return self.mean() * (1 + jnp.exp(self.logit))
