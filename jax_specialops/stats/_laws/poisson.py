"""Poisson's law."""

from functools import partial
from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops.incomplete import gammainc, gammaincc, log_gammainc, log_gammaincc
from jax_specialops.random import _counts as draws
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._counts import Count, to_first_order
from jax_specialops.stats._law import DiscreteLaw, End
from jax_specialops.stats._logarithms import log_quotient
from jax_specialops.stats._tails import Tail


class Poisson(DiscreteLaw):
    """Poisson's law with the mean mu."""

    mu: Array

    @property
    def is_valid(self) -> Array:
        return (self.mu >= 0) & (self.mu < jnp.inf)

    def log_mass(self, k: Array) -> Array:
        return kernels.poisson_logpmf(k, self.mu)

    def tail(self, k: Count, tail: Tail) -> Array:
        shape, kernel = k + 1, tail.among(gammaincc, gammainc, log_gammaincc, log_gammainc)
        return to_first_order(
            partial(kernel, shape.value), self.mu, -self.mu * shape.relative_rounding
        )

    def draw(self, noise: Noise, dtype: Any) -> Array:
        return draws.poisson(noise, dtype, self.mu)

    def log_step(self, k: Count) -> Array:
        after = k + 1
        return log_quotient(self.mu, after.value, self.mu - after.high - after.low)

    def mean(self) -> End:
        return self.mu

    def variance(self) -> End:
        return self.mu
