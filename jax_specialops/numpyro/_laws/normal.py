"""The normal law. The methods of the other laws mean what these do."""

from dataclasses import dataclass

import jax
import jax.numpy as jnp
from jax import Array

import jax_specialops as so
from jax_specialops._core.quotient import quotient
from jax_specialops.numpyro._laws.logarithms import deviance, log_scaled
from jax_specialops.numpyro._laws.standard import OnTheLine
from jax_specialops.numpyro._laws.stirling import LOG_SQRT_TWO_PI
from jax_specialops.random._uniform import Probability


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class NormalLaw(OnTheLine):
    loc: Array
    scale: Array

    def log_density(self, x: Array) -> Array:
        is_end = jnp.isinf(x)
        z = quotient(jnp.where(is_end, 0, x - self.loc), self.scale)
        return jnp.where(is_end, -jnp.inf, -z * (z / 2) - (jnp.log(self.scale) + LOG_SQRT_TWO_PI))

    def cdf(self, x: Array) -> Array:
        return so.ndtr(self._z(x))

    def logcdf(self, x: Array) -> Array:
        return so.log_ndtr(self._z(x))

    def log_sf(self, x: Array) -> Array:
        return so.log_ndtr(-self._z(x))

    def log_interval(self, low: Array, high: Array) -> Array:
        """For bounds that are far apart beside the rounding of their standard values."""
        return so.log_ndtr_diff(self._z(low), self._z(high))

    def icdf(self, q: Array) -> Array:
        return self._placed(so.ndtri(q))

    def draw(self, u: Probability) -> Array:
        z = so.ndtri(u.tail)
        return self._placed(jnp.where(u.is_upper, -z, z))

    def quantile(self, log_tail: Array, is_upper: Array) -> Array:
        z = so.ndtri_exp(log_tail)
        return self._placed(jnp.where(is_upper, -z, z))

    def log_ratio(self, start: Array, step: Array, end: Array | None = None) -> Array:
        """The log density at `end = start + step` less that at `start`, which is in the support.

        Give `end` if it is the exact one of the two, and `step` was rounded.
        """
        z = quotient(step, self.scale)
        return -z * (quotient(start - self.loc, self.scale) + z / 2)

    def span(self, x: Array) -> Array:
        """A distance from x over which the log density is smooth, and curves by 8 at most."""
        return 4 * self.scale

    def entropy(self) -> Array:
        return jnp.log(self.scale) + (LOG_SQRT_TWO_PI + 0.5)

    def divergence(self, other: "NormalLaw") -> Array:
        """Kullback and Leibler's, with the expectation under this law."""
        z, t = (quotient(x, other.scale) for x in (self.loc - other.loc, self.scale - other.scale))
        log_ratio = 2 * log_scaled(self.scale, 1.0, other.scale)
        return (z * z + deviance(jnp.ones_like(t), t * (t + 2), log_ratio)) / 2
