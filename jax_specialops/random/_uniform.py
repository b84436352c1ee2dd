"""Uniform draws that keep their precision beside both 0 and 1."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array


class Probability(NamedTuple):
    """A probability, held as its distance from the nearer of 0 and 1."""

    tail: Array
    is_upper: Array

    @classmethod
    def of(cls, q: Array) -> "Probability":
        return cls(jnp.where(q > 0.5, 1 - q, q), q > 0.5)

    def log(self) -> Array:
        return jnp.where(self.is_upper, jnp.log1p(-self.tail), jnp.log(self.tail))

    def complement(self) -> "Probability":
        return Probability(self.tail, ~self.is_upper)


def uniform(key: Any, shape: tuple[int, ...], dtype: Any, out_sharding: Any = None) -> Probability:
    """One bit picks the side and 63 the distance, which is never below 2**-65."""
    # Two words, because a 64-bit one needs jax_enable_x64.
    high, low = (
        jax.random.bits(half, shape, jnp.uint32, out_sharding=out_sharding)
        for half in jax.random.split(key)
    )
    one = jnp.uint32(1)
    count = (high >> one).astype(dtype) + (low.astype(dtype) + 0.5) * 2.0**-32
    return Probability(count * 2.0**-32, (high & one) == one)
