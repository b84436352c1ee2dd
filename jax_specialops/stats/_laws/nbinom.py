"""The negative binomial law, by its probability."""

from functools import partial
from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.jax_internals import log1p
from jax_specialops.incomplete import betainc, betaincc, log_betainc, log_betaincc
from jax_specialops.random import _counts as draws
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._counts import Count, to_first_order
from jax_specialops.stats._law import DiscreteLaw, End
from jax_specialops.stats._logarithms import log_quotient
from jax_specialops.stats._tails import Tail


class NegativeBinomial(DiscreteLaw):
    """The failures before success number n, in trials of probability p. n need not be whole."""

    n: Array
    p: Array

    @property
    def is_valid(self) -> Array:
        return (self.n > 0) & (self.n < jnp.inf) & (self.p > 0) & (self.p <= 1)

    def log_mass(self, k: Array) -> Array:
        return kernels.nbinom_logpmf(k, self.n, self.p)

    def tail(self, k: Count, tail: Tail) -> Array:
        b, p = k + 1, self.p
        kernel = partial(tail.among(betainc, betaincc, log_betainc, log_betaincc), self.n, b.value)
        return to_first_order(kernel, p, p * (1 - p) * b.relative_rounding)

    def draw(self, noise: Noise, dtype: Any) -> Array:
        return draws.negative_binomial(noise, dtype, self.n, self.p)

    def log_step(self, k: Count) -> Array:
        return log_quotient(k.value + self.n, (k + 1).value, self.n - 1) + log1p(-self.p)

    def mean(self) -> End:
        return self.n * (1 - self.p) / self.p

    def variance(self) -> End:
        return self.mean() / self.p
