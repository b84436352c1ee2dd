"""The binomial law, by its probability or by its logit."""

from functools import partial
from typing import Any, ClassVar

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.activations import expit
from jax_specialops.incomplete import betainc, betaincc, log_betainc, log_betaincc
from jax_specialops.random import _counts as draws
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._counts import Count, saturated, to_first_order
from jax_specialops.stats._law import DiscreteLaw, End
from jax_specialops.stats._laws import odds
from jax_specialops.stats._logarithms import at_most
from jax_specialops.stats._tails import Tail


def common_logit(logit: Array) -> Array:
    """Clipped to where the rarer outcome's probability is its exponential, at any count."""
    limit = 200.0 if logit.dtype == jnp.float64 else 60.0
    return -at_most(-at_most(logit, limit), limit)


class Trials(DiscreteLaw):
    """The successes in n trials."""

    n: Array

    counts: ClassVar[tuple[str, ...]] = ("n",)

    @property
    def has_whole_n(self) -> Array:
        return (
            (self.n >= 0)
            & (self.last.value < jnp.inf)
            & (self.last.value == jnp.floor(self.last.value))
        )

    @property
    def last(self) -> Count:
        return self.count(self.n)

    def split(self, noise: Noise, dtype: Any, p: Array, q: Array) -> Array:
        """A draw at the probabilities p and q, of which the smaller is exact."""
        rare = draws.binomial(noise, dtype, self.n, jnp.minimum(p, q))
        return jnp.where(p <= q, rare, saturated(self.last.minus(self.count(rare)), dtype))


class Binomial(Trials):
    """The successes in n trials, each of probability p."""

    p: Array

    @property
    def is_valid(self) -> Array:
        return self.has_whole_n & (self.p >= 0) & (self.p <= 1)

    def log_mass(self, k: Array) -> Array:
        return kernels.binom_logpmf(k, self.n, self.p)

    def tail(self, k: Count, tail: Tail) -> Array:
        a, b, p = k + 1, self.last.minus(k), self.p
        kernel = partial(tail.among(betaincc, betainc, log_betaincc, log_betainc), a.value, b.value)
        return to_first_order(kernel, p, p * (1 - p) * (b.relative_rounding - a.relative_rounding))

    def draw(self, noise: Noise, dtype: Any) -> Array:
        return draws.binomial(noise, dtype, self.n, self.p)

    def log_step(self, k: Count) -> Array:
        return jnp.log(quotient((self.last - k) * self.p, (k + 1).value * (1 - self.p)))

    def mean(self) -> End:
        return self.last.value * self.p

    def variance(self) -> End:
        return self.mean() * (1 - self.p)


class BinomialByLogit(Trials):
    """The same, with the probability `expit(logit)`."""

    logit: Array

    @property
    def is_valid(self) -> Array:
        return self.has_whole_n & ~jnp.isnan(self.logit)

    def log_mass(self, k: Array) -> Array:
        is_high, common = self.logit > 0, common_logit(self.logit)
        rare = jnp.where(is_high, self.n - k, k)
        p = expit(jnp.where(is_high, -common, common))
        beyond = jnp.where(is_high, common - self.logit, self.logit - common)
        return kernels.binom_logpmf(rare, self.n, p) + jnp.where(rare > 0, rare * beyond, 0)

    def tail(self, k: Count, tail: Tail) -> Array:
        return odds.tail((k + 1).value, self.last - k, Point.from_log(self.logit), tail.mirrored)

    def draw(self, noise: Noise, dtype: Any) -> Array:
        return self.split(noise, dtype, expit(self.logit), expit(-self.logit))

    def log_step(self, k: Count) -> Array:
        return jnp.log((self.last - k) / (k + 1).value) + self.logit

    def mean(self) -> End:
        return self.last.value * expit(self.logit)

    def variance(self) -> End:
        return self.mean() * expit(-self.logit)
