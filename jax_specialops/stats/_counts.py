"""A count as the sum of two floats, so that float32 holds every int32."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class Count:
    """Small steps go into `low`. Unlike an error-free sum, this gives XLA nothing to simplify."""

    high: Array
    low: Array

    @classmethod
    def of(cls, k: Array, dtype: Any) -> "Count":
        if k.dtype.kind == "f":
            return cls(k, jnp.zeros((), dtype))
        return cls((k & -256).astype(dtype), (k & 255).astype(dtype))

    @property
    def value(self) -> Array:
        return self.high + self.low

    @property
    def relative_rounding(self) -> Array:
        """How much it exceeds its value, over that."""
        lost = (self.high - self.value) + self.low
        return jnp.where(abs(lost) > 0, lost / self.value, 0)

    def as_integer(self, dtype: Any) -> Array:
        # Halved, since the high part alone may be just out of range.
        half = jnp.floor(self.high / 2)
        return half.astype(dtype) * 2 + (self.high - 2 * half + self.low).astype(dtype)

    def __add__(self, other: "Count | Array | float") -> "Count":
        if isinstance(other, Count):
            return Count(self.high + other.high, self.low + other.low)
        return Count(self.high, self.low + other)

    def stepped(self, step: Array) -> "Count":
        """By a step of any size. One that nearly cancels it may be a little out, but is whole."""
        high = self.value + step
        return Count(high, jnp.where(jnp.isinf(high), 0, (self.high - high) + step + self.low))

    def minus(self, other: "Count") -> "Count":
        high = jnp.where(self.high == other.high, 0, self.high - other.high)
        return Count(high, self.low - other.low)

    def __sub__(self, other: "Count") -> Array:
        """Their distance."""
        is_same_end = jnp.isinf(self.high) & (self.high == other.high)
        return jnp.where(is_same_end, 0, self.minus(other).value)

    def __lt__(self, other: "Count") -> Array:
        return self - other < 0

    def __gt__(self, other: "Count") -> Array:
        return self - other > 0


def to_first_order(function: Callable[[Array], Array], x: Array, change: Array) -> Array:
    """`function(x + change)`, for a change below the rounding of x. It stands in for a count's."""
    if x.dtype == jnp.float64:
        return function(x)
    x += jnp.zeros_like(change)
    value, slope = jax.jvp(function, (x,), (jnp.ones_like(x),))
    correction = lax.stop_gradient(slope * change)
    return value + jnp.where(jnp.isfinite(correction), correction, 0)


def saturated(count: Count, dtype: Any) -> Array:
    """The nearest integer of this type, or -1 for NaN."""
    info, zero = jnp.iinfo(dtype), jnp.zeros_like(count.value)
    is_high = ~(count < Count(zero + float(info.max + 1), zero))
    is_low = count < Count(zero + float(info.min), zero)
    integer = jnp.where(is_high, info.max, jnp.where(is_low, info.min, count.as_integer(dtype)))
    return jnp.where(jnp.isnan(count.value), -1, integer)
