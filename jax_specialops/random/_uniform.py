"""Uniform draws that keep their precision beside both 0 and 1."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops._core.broadcast import at_rank_of, broadcast_aval, sharded_as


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


def _require_own_keys(name: str, key: Any, parameters: Sequence[Array]) -> None:
    shared = set().union(*(jax.typeof(x).manual_axis_type.varying for x in parameters))
    if shared := shared - jax.typeof(key).manual_axis_type.varying:
        axis = min(map(repr, shared))
        raise TypeError(
            f"{name}: the parameters vary over the mesh axis {axis} and the key does not, so every "
            f"device would draw the same noise. Use jax.random.fold_in(key, lax.axis_index({axis}))"
        )


def uniform_beside(
    name: str, key: Any, shape: tuple[int, ...], parameters: Any, out_sharding: Any = None
) -> tuple[Probability, Any]:
    """Uniform draws and a pytree of parameters, which lie alike on the mesh.

    That is as `out_sharding` says, or else as the parameters do.
    """
    arrays, structure = jax.tree.flatten(parameters)
    _require_own_keys(name, key, arrays)
    arrays = [at_rank_of(shape, x) for x in arrays]
    given = broadcast_aval(name, list(map(jax.typeof, arrays)), shape).sharding
    sharding = given if out_sharding is None and any(given.spec) else out_sharding
    u = uniform(key, shape, arrays[0].dtype, sharding)
    if out_sharding is not None:
        arrays = [sharded_as(jax.typeof(u.tail).sharding, x) for x in arrays]
    return u, jax.tree.unflatten(structure, arrays)
