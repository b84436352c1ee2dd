"""A truncated distribution's support, whose bounds may be traced, and infinite in any element."""

from typing import Any

import jax.numpy as jnp
from jax import Array
from numpyro.distributions import constraints, transforms


class Between(constraints._Interval):
    """It is an interval, since NumPyro follows only the bounds of those from sample to sample."""

    def __call__(self, x: Any) -> Any:
        return (self.lower_bound <= x) & (x <= self.upper_bound) & (abs(x) < float("inf"))

    def __repr__(self) -> str:
        return f"Between(lower_bound={self.lower_bound}, upper_bound={self.upper_bound})"

    def feasible_like(self, prototype: Any) -> Array:
        return jnp.broadcast_to(Onto(self)(0.0), jnp.shape(prototype))


class IntegersBetween(constraints._IntegerInterval):
    """Its bounds are floats, and may be infinite."""

    def __call__(self, x: Any) -> Any:
        # An integer is rounded as the bounds were.
        rounded = jnp.asarray(x).astype(jnp.result_type(self.lower_bound))
        return (self.lower_bound <= rounded) & (rounded <= self.upper_bound) & (x % 1 == 0)


class Onto(transforms.Transform):
    """In each element, NumPyro's own map onto an interval, onto a half line, or none."""

    def __init__(self, support: Between) -> None:
        self.support = support

    @property
    def codomain(self) -> Between:
        return self.support

    def _parts(self) -> tuple[Array, Array, Array, Array]:
        """Where it has two bounds, and just one; and the shift and factor that come last."""
        low, high = self.support.lower_bound, self.support.upper_bound
        has_low, has_high = jnp.isfinite(low), jnp.isfinite(high)
        low, high = jnp.where(has_low, low, 0), jnp.where(has_high, high, 0)
        factor = jnp.where(has_high, jnp.where(has_low, high - low, -1), 1)
        return has_low & has_high, has_low ^ has_high, jnp.where(has_low, low, high), factor

    @property
    def sign(self) -> Array:
        return jnp.sign(self._parts()[-1])

    def __call__(self, x: Any) -> Array:
        has_two, has_one, shift, factor = self._parts()
        unbounded = jnp.where(has_one, jnp.exp(jnp.where(has_one, x, 0)), x)
        return shift + factor * jnp.where(has_two, transforms.SigmoidTransform()(x), unbounded)

    def _inverse(self, y: Any) -> Array:
        has_two, has_one, shift, factor = self._parts()
        z = (y - shift) / factor
        unbounded = jnp.where(has_one, jnp.log(jnp.where(has_one, z, 1)), z)
        within = transforms.SigmoidTransform().inv(jnp.where(has_two, z, 0.5))
        return jnp.where(has_two, within, unbounded)

    def log_abs_det_jacobian(self, x: Any, y: Any, intermediates: Any = None) -> Array:
        has_two, has_one, _, factor = self._parts()
        within = transforms.SigmoidTransform().log_abs_det_jacobian(x, y)
        return jnp.log(abs(factor)) + jnp.where(has_two, within, jnp.where(has_one, x, 0))

    def forward_shape(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        bounds = self.support.lower_bound, self.support.upper_bound
        return jnp.broadcast_shapes(shape, *map(jnp.shape, bounds))

    inverse_shape = forward_shape

    def tree_flatten(self) -> Any:
        return (self.support,), (("support",), {})

    def eq(self, other: object, static: bool = False) -> Any:
        return isinstance(other, Onto) and self.support.eq(other.support, static=static)


transforms.biject_to.register(Between, Onto)
