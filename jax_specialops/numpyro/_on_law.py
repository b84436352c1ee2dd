"""What makes a NumPyro class a thin layer over a frozen law of `stats`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike
from numpyro.distributions import Distribution
from numpyro.distributions.util import validate_sample

from jax_specialops.numpyro._batches import WithTails
from jax_specialops.stats import DiscreteDistribution
from jax_specialops.stats._elementwise import elementwise

_NAMES = {"log_sf": "logsf", "icdf": "ppf"}


def wide(*given: Any) -> list[Array]:
    """In one float type, of at least 32 bits."""
    dtype = jnp.promote_types(jnp.result_type(*given, float), jnp.float32)
    return [jnp.asarray(x, dtype) for x in given]


@partial(jax.jit, static_argnums=0)
def apply(function: Callable[..., Array], *given: Any) -> Array:
    """A formula that is written for forward mode, as the laws' are."""
    return elementwise(function, *wide(*given))


class OnLaw(WithTails):
    """The methods of a distribution whose `law` is given."""

    batch_shape: Any
    support: Any

    @property
    def law(self) -> Any:
        """The same distribution as a frozen law of `jax_specialops.stats`."""
        raise NotImplementedError

    @property
    def _wide_law(self) -> Any:
        return jax.tree.map(
            lambda x: (
                x.astype(jnp.float32) if jnp.result_type(x) in (jnp.float16, jnp.bfloat16) else x
            ),
            self.law,
        )

    def _evaluate(self, method: str, *values: ArrayLike) -> Array:
        law = self._wide_law
        result = getattr(law, _NAMES.get(method, method))(*values)
        if method == "log_interval":
            return jnp.where(jnp.greater(*values), jnp.nan, result)
        if method == "icdf" and isinstance(law, DiscreteDistribution):
            # SciPy's quantile at 0 is just outside the support.
            return jnp.maximum(result, law.support()[0])
        return result

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """Continuous draws are reparameterised, and lie strictly inside the support."""
        return self._wide_law.rvs(key, (*sample_shape, *self.batch_shape))

    def rsample(self: Any, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        # Some of NumPyro's classes would draw from the base that they transform.
        return Distribution.rsample(self, key, sample_shape)

    def sample_with_intermediates(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Any:
        return self.sample(key, sample_shape), []

    def _log_density(self, value: ArrayLike) -> Array:
        return self._evaluate(
            "logpmf" if isinstance(self.law, DiscreteDistribution) else "logpdf", value
        )

    @validate_sample
    def log_prob(self, value: ArrayLike, intermediates: Any = None) -> Array:
        """The log density or mass, which does not cancel at any parameter."""
        return self._log_density(value)

    def _statistic(self, method: str) -> Array:
        return jnp.broadcast_to(self._evaluate(method), self.batch_shape)

    def entropy(self) -> Array:
        """The entropy."""
        return self._statistic("entropy")

    @property
    def mean(self) -> Array:
        return self._statistic("mean")

    @property
    def variance(self) -> Array:
        return self._statistic("var")
