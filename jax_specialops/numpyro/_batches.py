"""`expand`, `mask` and `to_event`, whose results keep our methods."""

from typing import Any

import jax.numpy as jnp
import numpyro.distributions as dist
from jax import Array
from jax.typing import ArrayLike


class KeepsIntermediates:
    """NumPyro's `to_event` would drop the intermediates of a draw."""

    def to_event(self: Any, reinterpreted_batch_ndims: int | None = None) -> Any:
        """Its probabilities are joint over the last axes. Its quantiles are each component's."""
        given = reinterpreted_batch_ndims
        rank = len(self.batch_shape) if given is None else given
        return Independent(self, rank) if rank else self


class WithTails(KeepsIntermediates):
    """Our methods, each of which a distribution gives through `_evaluate`."""

    def _evaluate(self, method: str, *values: ArrayLike) -> Array:
        raise NotImplementedError

    def cdf(self, value: ArrayLike) -> Array:
        """The probability of at most `value`, which may lie outside the support."""
        return self._evaluate("cdf", value)

    # Under the name log_cdf, NumPyro's own truncation would use it, and cancel in the upper tail.
    def logcdf(self, value: ArrayLike) -> Array:
        """The logarithm of `cdf`, finite where that underflows."""
        return self._evaluate("logcdf", value)

    def log_sf(self, value: ArrayLike) -> Array:
        """The log probability of more than `value`, finite where that underflows."""
        return self._evaluate("log_sf", value)

    def log_interval(self, low: ArrayLike, high: ArrayLike) -> Array:
        """The log probability between two bounds, which may be infinite. NaN if `low > high`."""
        return self._evaluate("log_interval", low, high)

    def icdf(self, q: ArrayLike) -> Array:
        """The quantile."""
        return self._evaluate("icdf", q)

    def expand(self: Any, batch_shape: Any) -> Any:
        """The same distribution with a larger batch."""
        expanded = super().expand(batch_shape)  # type: ignore[misc]
        return expanded if isinstance(expanded, WithTails) else Expanded(self, tuple(batch_shape))

    def mask(self: Any, mask: Any) -> Any:
        """Its log probabilities are 0 where the mask is false."""
        return self if mask is True else Masked(self, mask)


class Expanded(WithTails, dist.ExpandedDistribution):
    def log_prob(self, value: ArrayLike, intermediates: Any = None) -> Array:
        # NumPyro 0.21 would drop them.
        return (
            self.base_dist.log_prob(value, intermediates)
            if intermediates
            else super().log_prob(value)
        )

    def _evaluate(self, method: str, *values: ArrayLike) -> Array:
        result = self.base_dist._evaluate(method, *values)
        shape = self.shape() if method == "icdf" else self.batch_shape
        return jnp.broadcast_to(result, jnp.broadcast_shapes(result.shape, shape))


class Masked(WithTails, dist.MaskedDistribution):
    def sample_with_intermediates(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Any:
        return self.base_dist.sample_with_intermediates(key, sample_shape)

    def log_prob(self, value: ArrayLike, intermediates: Any = None) -> Array:
        if not intermediates:
            return super().log_prob(value)
        return jnp.where(self._mask, self.base_dist.log_prob(value, intermediates), 0)

    def _evaluate(self, method: str, *values: ArrayLike) -> Array:
        if not method.startswith("log"):
            return self.base_dist._evaluate(method, *values)
        is_kept = jnp.reshape(self._mask, (*jnp.shape(self._mask), *[1] * self.event_dim))
        # A masked value may be anything, so the whole line stands in for it.
        ends = {"logcdf": [jnp.inf], "log_sf": [-jnp.inf], "log_interval": [-jnp.inf, jnp.inf]}
        kept = (jnp.where(is_kept, x, end) for x, end in zip(values, ends[method], strict=True))
        return jnp.where(self._mask, self.base_dist._evaluate(method, *kept), 0)


class Independent(WithTails, dist.Independent):
    def sample_with_intermediates(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Any:
        return self.base_dist.sample_with_intermediates(key, sample_shape)

    def log_prob(self, value: ArrayLike, intermediates: Any = None) -> Array:
        if not intermediates:
            return super().log_prob(value)
        terms = self.base_dist.log_prob(value, intermediates)
        return terms.sum(tuple(range(-self.reinterpreted_batch_ndims, 0)))

    def _evaluate(self, method: str, *values: ArrayLike) -> Array:
        result = self.base_dist._evaluate(method, *values)
        if method == "icdf":
            return result
        axes = tuple(range(-self.reinterpreted_batch_ndims, 0))
        return result.prod(axes) if method == "cdf" else result.sum(axes)
