"""NumPyro's distributions, with the methods that need a special function replaced by ours."""

from typing import Any

import jax
import jax.numpy as jnp
import numpyro.distributions as dist
from jax import Array
from jax.typing import ArrayLike

from jax_specialops.numpyro import _laws
from jax_specialops.random._uniform import uniform


class OnLaw:
    """The methods of a distribution that names its law, and the parameters that it takes."""

    _law_type: Any
    _law_parameters: tuple[str, ...]
    batch_shape: Any

    def law_with(self, *values: Any) -> tuple[Any, ...]:
        """The law, then these values, all in one dtype of at least 32 bits."""
        given = [*(getattr(self, name) for name in self._law_parameters), *values]
        dtype = jnp.promote_types(jnp.result_type(*given, float), jnp.float32)
        arrays = [jnp.asarray(x, dtype) for x in given]
        count = len(self._law_parameters)
        return self._law_type(*arrays[:count]), *arrays[count:]

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """Reparameterised draws, which lie strictly inside the support."""
        law, default = self.law_with(jnp.zeros(()))
        return _draw(law, uniform(key, (*sample_shape, *self.batch_shape), default.dtype))

    def cdf(self, value: ArrayLike) -> Array:
        """The probability of at most `value`, which may lie outside the support."""
        return self._law_type.cdf(*self.law_with(value))

    def log_cdf(self, value: ArrayLike) -> Array:
        """The logarithm of `cdf`, finite where that underflows."""
        return self._law_type.log_cdf(*self.law_with(value))

    def log_sf(self, value: ArrayLike) -> Array:
        """The log probability of more than `value`, finite where that underflows."""
        return self._law_type.log_sf(*self.law_with(value))

    def log_interval(self, low: ArrayLike, high: ArrayLike) -> Array:
        """The log probability between two bounds, which may be infinite. NaN if `low > high`."""
        return self._law_type.log_interval(*self.law_with(low, high))

    def icdf(self, q: ArrayLike) -> Array:
        """The quantile."""
        return self._law_type.icdf(*self.law_with(q))


@jax.jit
def _draw(law: _laws.Law, u: Any) -> Array:
    return _laws.off_the_ends(law, law.draw(u))


class Normal(OnLaw, dist.Normal):
    """NumPyro's normal distribution, with logarithmic tails and interval probabilities."""

    _law_type, _law_parameters = _laws.NormalLaw, ("loc", "scale")


class Gamma(OnLaw, dist.Gamma):
    """NumPyro's gamma distribution, whose cdf and quantile are differentiable in the shape."""

    _law_type, _law_parameters = _laws.GammaLaw, ("concentration", "rate")


class Beta(OnLaw, dist.Beta):
    """NumPyro's beta distribution, whose cdf and quantile are differentiable in the shapes."""

    _law_type, _law_parameters = _laws.BetaLaw, ("concentration1", "concentration0")


class StudentT(OnLaw, dist.StudentT):
    """NumPyro's Student distribution, whose cdf and quantile are differentiable in `df`."""

    _law_type, _law_parameters = _laws.StudentLaw, ("df", "loc", "scale")
