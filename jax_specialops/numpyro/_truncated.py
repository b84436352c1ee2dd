"""The NumPyro distribution that restricts one of ours to an interval."""

from typing import Any, ClassVar

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import ArrayLike
from numpyro.distributions import Distribution, constraints
from numpyro.distributions.util import promote_shapes, validate_sample

from jax_specialops.numpyro import _truncation
from jax_specialops.numpyro._batches import WithTails
from jax_specialops.numpyro._distributions import OnLaw
from jax_specialops.numpyro._support import Between
from jax_specialops.random._uniform import Probability, uniform_beside


def _within(ends: tuple[float, float], low: Any, high: Any) -> list[Array]:
    """The bounds within the support.

    A JAX array is not checked, since NumPyro first runs a model on arbitrary latent values.
    """
    is_fixed = not any(isinstance(x, Array) for x in (low, high))
    if is_fixed and not np.all(np.maximum(low, ends[0]) < np.minimum(high, ends[1])):
        raise ValueError(
            f"Truncated: low must be below high, with some of the support {ends} between them; "
            f"got {low} and {high}"
        )
    return [_truncation.clipped(x * 1.0, *ends) for x in (low, high)]


class Truncated(WithTails, Distribution):
    """One of this module's four distributions, restricted to `low <= x <= high`.

    The density, the draws and their gradients stay accurate however far out in a tail the bounds
    lie, and however close together. A bound of None, or one past the support, restricts nothing.
    """

    arg_constraints: ClassVar[Any] = dict.fromkeys(
        ["low", "high"], constraints.dependent(is_discrete=False, event_dim=0)
    )
    reparametrized_params: ClassVar[Any] = ["low", "high"]
    pytree_data_fields = ("base_dist", "low", "high")

    def __init__(
        self,
        base: Distribution,
        low: ArrayLike | None = None,
        high: ArrayLike | None = None,
        *,
        validate_args: bool | None = None,
    ) -> None:
        if not isinstance(base, OnLaw):
            raise TypeError(
                "Truncated: base must be a Normal, Gamma, Beta or StudentT of "
                f"jax_specialops.numpyro; got {type(base).__module__}.{type(base).__name__}. "
                "Apply expand, mask and to_event after Truncated."
            )
        given = -np.inf if low is None else low, np.inf if high is None else high
        try:
            shape = jnp.broadcast_shapes(base.batch_shape, *map(jnp.shape, given))
        except ValueError:
            raise ValueError(
                f"Truncated: the shapes of base {base.batch_shape}, low {jnp.shape(given[0])} and "
                f"high {jnp.shape(given[1])} must broadcast together"
            ) from None
        bounds, missing = _within(base._law_type.ends, *given), len(shape) - len(base.batch_shape)
        # So that an axis which vmap or scan puts in front is the same one in every array.
        self.base_dist = jax.tree.map(lambda x: jnp.reshape(x, (1,) * missing + jnp.shape(x)), base)
        self.low, self.high = promote_shapes(*bounds, shape=shape)
        super().__init__(shape, validate_args=validate_args)

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> constraints.Constraint:
        return Between(self.low, self.high)

    def _law_with(self, *values: Any) -> tuple[Any, ...]:
        return self.base_dist.law_with(self.low, self.high, *values)

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """Draws strictly inside the bounds, differentiable in them and in the parameters."""
        *given, _ = self._law_with(jnp.zeros(()))
        shape = (*sample_shape, *self.batch_shape)
        u, (law, low, high) = uniform_beside("Truncated.sample", key, shape, given)
        return _truncation.draw(law, low, high, u)

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        """The log density, which is -inf outside the bounds."""
        return _truncation.log_prob(*self._law_with(value))

    def _evaluate(self, method: str, *values: ArrayLike) -> Array:
        law, low, high, *given = self._law_with(*values)
        if method == "icdf":
            return _truncation.quantile(law, low, high, Probability.of(*given))
        start = None if method in ("cdf", "logcdf") else given[0]
        end = None if method == "log_sf" else given[-1]
        result = _truncation.log_interval(law, low, high, start, end)
        return jnp.exp(result) if method == "cdf" else result
