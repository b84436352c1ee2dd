"""The randomness of one call. A kernel makes its bits from a key and an element's position."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.broadcast import at_rank_of, broadcast_aval, sharded_as
from jax_specialops._core.launch import POSITIONS
from jax_specialops._core.lowering import is_static
from jax_specialops._core.primitive import Function
from jax_specialops.random import _declarations as kernels
from jax_specialops.random._variates import Probability

_MOST_POSITIONS = 2**32
# Any large numbers would do. The first must be odd, and the second even.
_KEY_STRIDE, _WORD_STRIDE = 0x61C88647, 0x3C6EF372
_STATIC = {"static": True}


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class Noise:
    """It gives independent draws at each position of `shape`, and in each stream."""

    words: tuple[Array, ...]
    shape: tuple[Any, ...] = field(metadata=_STATIC)
    dtype: Any = field(metadata=_STATIC)
    sharding: Any = field(metadata=_STATIC)
    stream: int = field(default=0, metadata=_STATIC)

    def ahead(self, streams: int) -> "Noise":
        return replace(self, stream=self.stream + streams)

    def _index(self, axes: range, integer: str) -> Array:
        """The flat index over these axes, with size 1 along the others."""
        shape = [size if axis in axes else 1 for axis, size in enumerate(self.shape)]
        sharding = self.sharding and self.sharding.update(
            spec=jax.P(
                *(name if axis in axes else None for axis, name in enumerate(self.sharding.spec))
            )
        )
        index = jnp.zeros(shape, integer, out_sharding=sharding)
        for axis in axes:
            size = np.array(shape[axis]).astype(integer) if is_static(shape) else shape[axis]
            index = index * size + lax.broadcasted_iota(integer, shape, axis, out_sharding=sharding)
        return index

    def draw(self, kernel: Function, *parameters: Array, **options: float) -> Array:
        integer, rank, first = f"int{jnp.finfo(self.dtype).bits}", len(self.shape), 0
        words = [word.astype(integer) for word in self.words]
        if is_static(self.shape):
            first = next(i for i in range(rank + 1) if math.prod(self.shape[i:]) <= _MOST_POSITIONS)
            options[POSITIONS] = float(math.prod(self.shape[first:]))
        if first:  # The axes that a position has no room for each change the key.
            words[0] += self._index(range(first), integer) * np.array(_KEY_STRIDE, integer)
        given = [at_rank_of(self.shape, x) for x in parameters]
        position = self._index(range(first, rank), integer)
        return kernel(*words, position, *given, stream=float(self.stream), **options)

    def signed_uniform(self) -> Array:
        """The distance from the nearer of 0 and 1, at least 2**-65. Beside 0 it is negated."""
        return self.draw(kernels.uniform)

    def uniform(self) -> Probability:
        return Probability.of_draw(self.signed_uniform())

    def normal(self) -> Array:
        return self.draw(kernels.normal)


def _words(key: Any) -> tuple[Array, ...]:
    """From the key's own data, since not every kind gives the same bits under vmap."""
    # This is never computed. It checks the key, and tells jax_debug_key_reuse that it is used.
    jax.random.bits(key, dtype=jnp.uint32)
    data = list(lax.bitcast_convert_type(jax.random.key_data(key), jnp.int32).ravel())
    zero = jnp.zeros_like(data[0])
    return tuple(
        reduce(lambda word, part: word * np.int32(_WORD_STRIDE) + part, data[i::2] or [zero])
        for i in range(2)
    )


def _require_own_keys(name: str, key: Any, parameters: Sequence[Array]) -> None:
    shared = set().union(*(jax.typeof(x).manual_axis_type.varying for x in parameters))
    if shared := shared - jax.typeof(key).manual_axis_type.varying:
        axis = min(map(repr, shared))
        raise TypeError(
            f"{name}: the parameters vary over the mesh axis {axis} and the key does not, so every "
            f"device would draw the same noise. Use jax.random.fold_in(key, lax.axis_index({axis}))"
        )


def noise_beside(
    name: str, key: Any, shape: tuple[int, ...], dtype: Any, parameters: Any, sharding: Any = None
) -> tuple[Noise, Any]:
    """Noise and a pytree of parameters, which lie alike on the mesh.

    That is as `sharding` says, or else as the parameters do.
    """
    if is_static(shape) and shape and shape[-1] > _MOST_POSITIONS:
        raise ValueError(f"{name}: the last axis may have up to 2**32 draws; got the shape {shape}")
    words, (arrays, structure) = _words(key), jax.tree.flatten(parameters)
    _require_own_keys(name, key, arrays)
    arrays = [at_rank_of(shape, x) for x in arrays]
    if sharding is None:
        sharding = broadcast_aval(name, list(map(jax.typeof, [*arrays, *words])), shape).sharding
    else:
        sharding = jax.typeof(jnp.zeros(shape, bool, out_sharding=sharding)).sharding
        arrays = [sharded_as(sharding, x) for x in arrays]
    noise = Noise(words, shape, np.dtype(dtype), sharding if any(sharding.spec) else None)
    return noise, jax.tree.unflatten(structure, arrays)
