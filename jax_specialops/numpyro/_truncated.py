"""The NumPyro distributions that restrict or censor one of ours."""

from typing import Any, ClassVar

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import ArrayLike
from numpyro.distributions import Distribution, constraints
from numpyro.distributions.util import promote_shapes, validate_sample

from jax_specialops import stats
from jax_specialops.numpyro._batches import WithTails
from jax_specialops.numpyro._on_law import OnLaw
from jax_specialops.numpyro._support import Between, IntegersBetween
from jax_specialops.stats._placed import clipped


def _require_some(name: str, base: Any, low: Any, high: Any) -> None:
    """A JAX array is not checked, since NumPyro first runs a model on arbitrary latent values."""
    support = base.support
    ends = getattr(support, "lower_bound", -np.inf), getattr(support, "upper_bound", np.inf)
    if any(isinstance(x, Array) for x in (low, high)):
        return
    known = [
        side * np.inf if isinstance(x, Array) else x for side, x in zip((-1, 1), ends, strict=True)
    ]
    start, end = np.maximum(low, known[0]), np.minimum(high, known[1])
    if not np.all(np.ceil(start) <= end if support.is_discrete else start < end):
        raise ValueError(
            f"{name}: low must be below high, with some of the support {tuple(known)} between "
            f"them; got {low} and {high}"
        )


class _Bounded(Distribution):
    arg_constraints: ClassVar[Any] = dict.fromkeys(
        ["low", "high"], constraints.dependent(event_dim=0)
    )
    pytree_data_fields = ("base_dist", "low", "high")
    pytree_aux_fields = ("_lacks_low", "_lacks_high")
    # A missing bound costs less than an infinite one.
    _lacks_low = _lacks_high = False

    def __init__(
        self,
        base: Distribution,
        low: ArrayLike | None = None,
        high: ArrayLike | None = None,
        *,
        validate_args: bool | None = None,
    ) -> None:
        name = type(self).__name__
        if not isinstance(base, OnLaw):
            raise TypeError(
                f"{name}: base must be a scalar distribution of jax_specialops.numpyro; got "
                f"{type(base).__module__}.{type(base).__name__}. "
                f"Apply expand, mask and to_event after {name}."
            )
        given = -np.inf if low is None else low, np.inf if high is None else high
        try:
            shape = jnp.broadcast_shapes(base.batch_shape, *map(jnp.shape, given))
        except ValueError:
            raise ValueError(
                f"{name}: the shapes of base {base.batch_shape}, low {jnp.shape(given[0])} and "
                f"high {jnp.shape(given[1])} must broadcast together"
            ) from None
        _require_some(name, base, *given)
        missing = len(shape) - len(base.batch_shape)
        # So that an axis which vmap or scan puts in front is the same one in every array.
        self.base_dist = (
            jax.tree.map(lambda x: jnp.reshape(x, (1,) * missing + jnp.shape(x)), base)
            if missing
            else base
        )
        bounds = given if base.support.is_discrete else [x * 1.0 for x in given]
        self.low, self.high = promote_shapes(*bounds, shape=shape)
        self._lacks_low, self._lacks_high = low is None, high is None
        super().__init__(shape, validate_args=validate_args)

    @property
    def reparametrized_params(self) -> list[str]:
        return [] if self.base_dist.support.is_discrete else ["low", "high"]

    @constraints.dependent_property(event_dim=0)
    def support(self) -> constraints.Constraint:
        low, high = stats.truncate(self.base_dist.law, self.low, self.high).support()
        return (IntegersBetween if self.base_dist.support.is_discrete else Between)(low, high)


class Truncated(OnLaw, _Bounded):
    """One of this module's scalar distributions, restricted to `low <= x <= high`.

    The density, the draws and their gradients stay accurate however far out in a tail the bounds
    lie, and however close together. A bound of None, or one past the support, restricts nothing.
    """

    @property
    def law(self) -> Any:
        low, high = None if self._lacks_low else self.low, None if self._lacks_high else self.high
        return stats.truncate(self.base_dist.law, low, high)


class Censored(WithTails, _Bounded):
    """A draw from one of this module's scalar distributions, clipped to `low <= x <= high`.

    An observation at a bound has the mass at and beyond it. A bound may differ in each element.
    """

    def _below(self, x: Any) -> Any:
        """The greatest value under x, as far as the base's tails can tell."""
        if not self.base_dist.support.is_discrete:
            return x
        return (x if jnp.issubdtype(jnp.result_type(x), jnp.integer) else jnp.ceil(x)) - 1

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """The base's draws, clipped."""
        base = self.base_dist.expand(self.batch_shape)
        x = base.sample(key, sample_shape)
        return (
            clipped(x, self.low, self.high).astype(x.dtype)
            if x.dtype.kind == "f"
            else self._clipped_counts(x)
        )

    def _clipped_counts(self, k: Array) -> Array:
        low, high = (jnp.asarray(x).astype(k.dtype) for x in (self.low, self.high))
        return jnp.clip(k, low, high)

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        """The log mass beyond a bound for a value at it, and otherwise the base's."""
        base = self.base_dist
        result = base._log_density(value)
        if not self._lacks_low:
            result = jnp.where(value == self.low, base.logcdf(self.low), result)
        if not self._lacks_high:
            result = jnp.where(value == self.high, base.log_sf(self._below(self.high)), result)
        return jnp.where((value < self.low) | (value > self.high), -jnp.inf, result)

    def _evaluate(self, method: str, *values: ArrayLike) -> Array:
        if method == "icdf":
            return clipped(self.base_dist.icdf(*values), self.low, self.high)
        # Past a bound the mass is all on one side, as it is past the whole line.
        moved = (
            jnp.where(x < self.low, -jnp.inf, jnp.where(x >= self.high, jnp.inf, x)) for x in values
        )
        return self.base_dist._evaluate(method, *moved)
