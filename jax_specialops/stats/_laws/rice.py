"""Rice's law."""

import math
from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.polynomials import horner
from jax_specialops.modified_bessel import i0e, i1e, log_hyp0f1
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import End
from jax_specialops.stats._laws.ncx2 import rough_quantile
from jax_specialops.stats._laws.noncentral import Noncentral, PowerEnd, is_noncentrality
from jax_specialops.stats._logarithms import LOG_SQRT_TWO_PI
from jax_specialops.stats._tails import Target
from jax_specialops.stats._variable import Move, Variable, power_span


class Rice(Noncentral):
    """The law of a standard normal vector's length in the plane, whose mean has the length b."""

    b: Array

    @property
    def is_valid(self) -> Array:
        return is_noncentrality(self.b)

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        return jnp.hypot(self.b, 1)

    @property
    def power_ends(self) -> Sequence[PowerEnd]:
        return [PowerEnd.at_zero(jnp.full_like(self.b, 2))]

    def kernel(self, z: Array, quantity: float) -> Array:
        return kernels.rice_log(self.b, z, quantity=quantity)

    def guess(self, target: Target) -> Array:
        return jnp.sqrt(rough_quantile(jnp.full_like(self.b, 2), self.b**2, target))

    def draw(self, noise: Noise) -> Array:
        return jnp.hypot(noise.normal() + self.b, noise.ahead(1).normal())

    def _log_scaled_bessel(self, z: Variable) -> Array:
        """Of `i0e(b z)`, whose argument may overflow."""
        product = self.b * z.value
        far = -LOG_SQRT_TWO_PI - (jnp.log(self.b) + z.log) / 2
        return jnp.where(product > 1e17, far, jnp.log(i0e(product)))

    def log_density(self, z: Variable) -> Array:
        x, b = z.value, self.b
        # At a small product, the slopes of the scaled form would cancel.
        near = log_hyp0f1(jnp.ones_like(b), (b * x / 2) ** 2) - (x * (x / 2) + b * (b / 2))
        far = self._log_scaled_bessel(z) - (x - b) * ((x - b) / 2)
        return jnp.where(jnp.isinf(x), -jnp.inf, z.log + jnp.where(b * x < 2, near, far))

    def log_ratio(self, move: Move) -> Array:
        bessel = self._log_scaled_bessel(move.end) - self._log_scaled_bessel(move.start)
        return move.log_growth + bessel - move.step * ((move.start.value - self.b) + move.step / 2)

    def span(self, z: Variable) -> Array:
        return jnp.minimum(power_span(z.offset, jnp.ones_like(self.b)), z.scale.times(2.0))

    def _mean_and_variance(self) -> tuple[Array, Array]:
        """By a Laguerre function. At a large b the variance needs its expansion (DLMF 13.7.2)."""
        b, is_double = self.b, self.b.dtype == jnp.float64
        h = b * b / 4
        mean = math.sqrt(math.pi / 2) * ((1 + 2 * h) * i0e(h) + 2 * h * i1e(h))
        terms = (
            math.gamma(k - 0.5) ** 2 / (2 * math.pi * math.factorial(k))
            for k in range(1, 32 if is_double else 14)
        )
        excess, is_large = horner(terms, 2 / b / b), b > (8.5 if is_double else 5.2)
        return (
            jnp.where(is_large, b + excess / b, mean),
            jnp.where(is_large, 2 - excess * (2 + excess / b / b), 2 + b * b - mean * mean),
        )

    def mean(self) -> End:
        return self._mean_and_variance()[0]

    def variance(self) -> End:
        return self._mean_and_variance()[1]
