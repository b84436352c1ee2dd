"""A number that keeps its logarithm where its value leaves the range."""

from typing import NamedTuple

import jax.numpy as jnp
from jax import Array, lax


class Point(NamedTuple):
    """`log` is that of the value's size."""

    value: Array
    log: Array

    @classmethod
    def from_log(cls, log: Array) -> "Point":
        return cls(jnp.exp(log), log)

    def is_faint(self, a: Array | float = 1.0, b: Array | float = 1.0) -> Array:
        """Whether a slope could leave the range, while `x**a (1 - x)**b` is a power to rounding."""
        info, rate = jnp.finfo(self.value.dtype), jnp.maximum(b, 1)
        onset = jnp.maximum(a, rate) * (info.tiny / info.eps)
        return self.value < jnp.minimum(onset, info.eps / rate)

    @property
    def is_below_rounding(self) -> Array:
        """Whether it is lost beside 1."""
        return self.value < jnp.finfo(self.value.dtype).eps

    def saturated(self, is_saturated: bool) -> Array:
        """Its value, with no slope near overflow if the result has none there."""
        info = jnp.finfo(self.value.dtype)
        is_vast = is_saturated & (self.value > info.max * info.eps)
        return jnp.where(is_vast, lax.stop_gradient(self.value), self.value)
