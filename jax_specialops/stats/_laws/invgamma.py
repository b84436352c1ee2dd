"""The inverse gamma law."""

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import End
from jax_specialops.stats._laws.gengamma import PowerOfGamma
from jax_specialops.stats._variable import Variable


class InverseGamma(PowerOfGamma):
    """The law of the reciprocal of a gamma variable with the shape a."""

    a: Array

    @property
    def shape(self) -> Array:
        return self.a

    @property
    def power(self) -> Array:
        return -jnp.ones((), self.a.dtype)

    @property
    def is_increasing(self) -> bool:
        return False

    def to_base(self, z: Point) -> Point:
        return Point(quotient(jnp.ones_like(z.value), z.value), -z.log)

    def from_base(self, y: Point) -> Point:
        return self.to_base(y)

    def log_density(self, z: Variable) -> Array:
        inside = kernels.log_gamma_logpdf(self.a, z.offset, z.scale.size) - z.log
        return jnp.where(z.offset == 0, -jnp.inf, inside)

    def mean(self) -> End:
        return jnp.where(self.a > 1, 1 / (self.a - 1), jnp.inf)

    def variance(self) -> End:
        return jnp.where(self.a > 2, self.mean() ** 2 / (self.a - 2), jnp.inf)
