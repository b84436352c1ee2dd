"""Skellam's law."""

import math
from typing import Any, ClassVar

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops.modified_bessel import iv_ratio
from jax_specialops.random import _counts as draws
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._counts import Count, saturated
from jax_specialops.stats._elementwise import pick
from jax_specialops.stats._law import DiscreteLaw, End
from jax_specialops.stats._laws.noncentral import DENSITY, is_noncentrality
from jax_specialops.stats._logarithms import log_quotient
from jax_specialops.stats._tails import Tail


class Skellam(DiscreteLaw):
    """The law of a difference of two Poisson counts, with the means mu1 and mu2."""

    mu1: Array
    mu2: Array

    first: ClassVar[float] = -math.inf

    @property
    def is_valid(self) -> Array:
        return is_noncentrality(self.mu1) & is_noncentrality(self.mu2)

    def log_mass(self, k: Array) -> Array:
        return kernels.skellam_log(k, 0.0, self.mu1, self.mu2, quantity=DENSITY)

    def tail(self, k: Count, tail: Tail) -> Array:
        return tail.from_own_log(
            kernels.skellam_log(k.high, k.low, self.mu1, self.mu2, quantity=float(tail.is_upper))
        )

    def draw(self, noise: Noise, dtype: Any) -> Array:
        """Where a count may not fit the type, a skewed normal variable is exact to rounding."""
        first, second = (
            draws.poisson(noise.ahead(i), dtype, mu) for i, mu in enumerate([self.mu1, self.mu2])
        )
        z, half = noise.normal(), self.mu1 / 2 + self.mu2 / 2
        skew = self.mean() / half * ((z * z - 1) / 12)
        vast = Count(self.mu1 - self.mu2, jnp.round(z * math.sqrt(2) * jnp.sqrt(half) + skew))
        is_vast = jnp.maximum(self.mu1, self.mu2) > 0.99 * jnp.iinfo(dtype).max
        return jnp.where(is_vast, saturated(vast, dtype), first - second)

    @property
    def _geometric_mean(self) -> Array:
        """Kept off 0, where the root has no slope."""
        product, least = self.mu1 * self.mu2, jnp.finfo(self.mu1.dtype).tiny ** 0.4
        return jnp.sqrt(product + lax.stop_gradient(jnp.maximum(least - product, 0)))

    def smooth_length(self, k: Count) -> End:
        """A Bessel function's expansion in its order has branch points at 2i times that mean."""
        return jnp.hypot(k.value / 2, self._geometric_mean)

    def log_step(self, k: Count) -> Array:
        """By the recurrence of the masses (DLMF 10.29.1), outward from 0."""
        is_up, root = k.value > -0.5, self._geometric_mean
        own, outer = pick(is_up, (self.mu1, (k + 1).value), (self.mu2, -k.value))
        bottom = outer + root * iv_ratio(outer, 2 * root)
        return jnp.where(is_up, 1, -1) * log_quotient(own, bottom, own - bottom)

    def mean(self) -> End:
        return self.mu1 - self.mu2

    def variance(self) -> End:
        return self.mu1 + self.mu2
