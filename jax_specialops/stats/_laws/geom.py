"""The geometric law."""

from typing import Any, ClassVar

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.jax_internals import log1p
from jax_specialops.random import _counts as draws
from jax_specialops.random._noise import Noise
from jax_specialops.stats._counts import Count
from jax_specialops.stats._law import DiscreteLaw, End
from jax_specialops.stats._tails import Tail, Target


class Geometric(DiscreteLaw):
    """The number of trials up to the first success, of probability p."""

    p: Array

    first: ClassVar[int] = 1

    @property
    def is_valid(self) -> Array:
        return (self.p > 0) & (self.p <= 1)

    def _log_failures(self, count: Array) -> Array:
        return jnp.where(count == 0, 0, count * log1p(-self.p))

    def log_mass(self, k: Array) -> Array:
        failures = (self.count(k) + -1).value
        is_outside = (failures < 0) | (failures != jnp.floor(failures)) | (failures == jnp.inf)
        result = jnp.where(is_outside, -jnp.inf, self._log_failures(failures) + jnp.log(self.p))
        return result * jnp.where(self.is_valid & ~jnp.isnan(failures), 1, jnp.nan)

    def tail(self, k: Count, tail: Tail) -> Array:
        result = tail.from_log(self._log_failures(k.value), True)
        # At p = 1 the logarithm's slope is infinite, and the power's is not.
        power = jnp.where(k.value == 1, 1 - self.p, 0)
        at_one = tail.among(1 - power, power, 0 - power, result)
        return jnp.where(self.p == 1, at_one, result)

    def near_quantile(self, target: Target) -> Array:
        return jnp.maximum(jnp.ceil(target.log_above / log1p(-self.p)), 1)

    def draw(self, noise: Noise, dtype: Any) -> Array:
        failures = draws.negative_binomial(noise, dtype, jnp.ones_like(self.p), self.p)
        return failures + (failures < jnp.iinfo(dtype).max)

    def log_step(self, k: Count) -> Array:
        return log1p(-self.p) + jnp.zeros_like(k.value)

    def mean(self) -> End:
        return 1 / self.p

    def variance(self) -> End:
        return (1 - self.p) / self.p / self.p
