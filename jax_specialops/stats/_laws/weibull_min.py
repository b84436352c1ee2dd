"""Weibull's law."""

import jax.numpy as jnp
from jax import Array

from jax_specialops.stats._law import ContinuousLaw
from jax_specialops.stats._laws.expon import Exponential
from jax_specialops.stats._laws.gengamma import PowerOfGamma
from jax_specialops.stats._logarithms import times_log
from jax_specialops.stats._variable import Variable


class Weibull(PowerOfGamma):
    """Weibull's law, whose power c is an exponential variable."""

    c: Array

    @property
    def shape(self) -> Array:
        return jnp.ones((), self.c.dtype)

    @property
    def power(self) -> Array:
        return self.c

    @property
    def base(self) -> ContinuousLaw:
        return Exponential()

    def log_density(self, z: Variable) -> Array:
        # At 0 the density is finite and positive only for c = 1.
        y = jnp.where(z.offset == 0, z.value, self.to_base(z.point).value)
        return jnp.log(self.c) + times_log(self.c - 1, z.log) - y
