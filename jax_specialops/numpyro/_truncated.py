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
from jax_specialops.numpyro._distributions import OnLaw
from jax_specialops.numpyro._laws import off_the_ends
from jax_specialops.random._uniform import Probability, uniform


def _is_known(*values: Any) -> bool:
    return not any(isinstance(x, jax.core.Tracer) for x in values)


def _bounds(ends: tuple[float, float], low: Any, high: Any) -> tuple[list[Array], tuple[bool, ...]]:
    """The bounds within the support, and whether each may be finite."""
    # Bounds that are known stay so under jit, and can be checked.
    with jax.ensure_compile_time_eval():
        bounds = [_truncation.clipped(x * 1.0, *ends) for x in (low, high)]
        if _is_known(*bounds) and not (bounds[0] < bounds[1]).all():
            raise ValueError(
                f"Truncated: low must be below high, with some of the support {ends} between them; "
                f"got {low} and {high}"
            )
        return bounds, tuple(not (_is_known(x) and jnp.isinf(x).all()) for x in bounds)


class Truncated(Distribution):
    """One of this module's four distributions, restricted to `low <= x <= high`.

    The density, the draws and their gradients stay accurate however far out in a tail the bounds
    lie, and however close together. A bound of None, or one past the support, restricts nothing.
    """

    arg_constraints: ClassVar[Any] = dict.fromkeys(
        ["low", "high"], constraints.dependent(is_discrete=False, event_dim=0)
    )
    reparametrized_params: ClassVar[Any] = ["low", "high"]
    pytree_data_fields = ("base_dist", "low", "high")
    pytree_aux_fields = ("_is_bounded",)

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
        bounds, self._is_bounded = _bounds(base._law_type.ends, *given)
        self.base_dist = jax.tree.map(lambda x: promote_shapes(x, shape=shape)[0], base)
        self.low, self.high = promote_shapes(*bounds, shape=shape)
        super().__init__(shape, validate_args=validate_args)

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> constraints.Constraint:
        has_low, has_high = self._is_bounded
        if has_low and has_high:
            return constraints.interval(self.low, self.high)
        if has_low:
            return constraints.greater_than_eq(self.low)
        return constraints.less_than_eq(self.high) if has_high else constraints.real

    def _law_with(self, *values: Any) -> tuple[Any, ...]:
        return self.base_dist.law_with(self.low, self.high, *values)

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """Draws that are reparameterised in the base's parameters and in the bounds."""
        law, low, high, default = self._law_with(jnp.zeros(()))
        u = uniform(key, (*sample_shape, *self.batch_shape), default.dtype)
        return off_the_ends(law, _truncation.quantile(law, low, high, u))

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        """The log density, which is -inf outside the bounds."""
        return _truncation.log_prob(*self._law_with(value))

    def cdf(self, value: ArrayLike) -> Array:
        """The probability of at most `value`."""
        return jnp.exp(self.log_cdf(value))

    def log_cdf(self, value: ArrayLike) -> Array:
        """The logarithm of `cdf`, finite where that underflows."""
        return self.log_interval(-np.inf, value)

    def log_sf(self, value: ArrayLike) -> Array:
        """The log probability of more than `value`, finite where that underflows."""
        return self.log_interval(value, np.inf)

    def log_interval(self, low: ArrayLike, high: ArrayLike) -> Array:
        """The log probability between two bounds, which may be infinite. NaN if `low > high`."""
        return _truncation.log_interval(*self._law_with(low, high))

    def icdf(self, q: ArrayLike) -> Array:
        """The quantile."""
        law, low, high, probability = self._law_with(q)
        return _truncation.quantile(law, low, high, Probability.of(probability))
