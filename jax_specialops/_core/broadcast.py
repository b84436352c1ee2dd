"""Operands that have rank 0, or the result's rank and sizes that broadcast to its own.

Our primitives take them so, and leave it to the kernel to read them in place.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

Shape = tuple[Any, ...]


@contextmanager
def standard_promotion() -> Iterator[None]:
    """The caller's arguments have been checked against its own modes already."""
    with jax.numpy_dtype_promotion("standard"), jax.numpy_rank_promotion("allow"):
        yield


def is_one(size: Any) -> bool:
    """A symbolic size is never broadcast."""
    return isinstance(size, int) and size == 1


def is_single(shape: Sequence[Any]) -> bool:
    return all(map(is_one, shape))


def at_rank_of(shape: Shape, x: Array) -> Array:
    if x.shape != shape and is_single(x.shape):
        return x.reshape(())
    return lax.expand_dims(x, range(len(shape) - x.ndim))


def broadcast_aval(name: str, avals: Sequence[Any], shape: Shape | None = None) -> Any:
    """The result's shape, sharding and varying axes, with the first operand's dtype."""
    if shape is None:
        if len({aval.ndim for aval in avals} - {0}) > 1:
            raise TypeError(f"{name}: operands must have one rank, or rank 0; got {avals}")
        shape = lax.broadcast_shapes(*(aval.shape for aval in avals))
    shardings = [aval.sharding for aval in avals if any(aval.sharding.spec)]
    spec = []
    for axis in range(len(shape)):
        names = {sharding.spec[axis] for sharding in shardings} - {None}
        if len(names) > 1:
            raise TypeError(f"{name}: axis {axis} is sharded in different ways in {avals}")
        spec.append(names.pop() if names else None)
    sharding = [*shardings, avals[0].sharding][0].update(spec=jax.P(*spec))
    return avals[0].update(shape=shape, sharding=sharding)


def broadcast_like(x: Any, aval: Any) -> Array:
    return jnp.broadcast_to(
        x, aval.shape, out_sharding=aval.sharding if any(aval.sharding.spec) else None
    )


def align_batched(
    operands: Sequence[Array], axes: Sequence[int | None], rank: int | None = None
) -> tuple[list[Array], int]:
    """The operands with vmap's axis in one place, and that place. `rank` does not count it."""
    if rank is None:
        rank = max(jnp.ndim(x) - (axis is not None) for x, axis in zip(operands, axes, strict=True))
    batched = [(x, axis) for x, axis in zip(operands, axes, strict=True) if axis is not None]
    # The new axis goes where the largest operand has it, so that this one is not moved.
    _, where = max(batched, key=lambda pair: sum(not is_one(size) for size in pair[0].shape))

    def aligned(x: Array, axis: int | None) -> Array:
        if axis is None:
            # JAX 0.10 may hand over a literal that is no array.
            return lax.expand_dims(x, [where]) if jnp.ndim(x) else x
        return jnp.moveaxis(lax.expand_dims(x, range(x.ndim, rank + 1)), axis, where)

    return list(map(aligned, operands, axes)), where


def vary_together(operands: Sequence[Array]) -> list[Array]:
    """Under shard_map, mark every operand as varying over the axes that any varies over."""
    varying = [jax.typeof(x).manual_axis_type.varying for x in operands]
    everywhere = frozenset().union(*varying)
    return [
        x if axes == everywhere else lax.pcast(x, tuple(everywhere - axes), to="varying")
        for x, axes in zip(operands, varying, strict=True)
    ]


def sharded_as(whole: Any, x: Array) -> Array:
    """An operand, with the result's sharding along the axes where it is not broadcast."""
    if not x.ndim or whole.mesh.empty:
        return x
    spec = (None if is_one(size) else axis for size, axis in zip(x.shape, whole.spec, strict=True))
    return jax.sharding.reshard(x, whole.update(spec=jax.P(*spec)))


def shard_together(operands: Sequence[Array]) -> Sequence[Array]:
    """On an Explicit mesh, shard every array as jax.numpy would shard the result."""
    arrays = [x for x in operands if x.ndim]
    if len({jax.typeof(x).sharding.spec for x in arrays}) <= 1:
        return operands
    # Only this value's type is used, so it is never computed.
    common = jax.typeof(reduce(jnp.logical_or, arrays)).sharding
    return [sharded_as(common, x) for x in operands]


def placed_like(x: Array, aval: Any) -> Array:
    """x, with this type's sharding on an Explicit mesh and its varying axes under shard_map."""
    own = jax.typeof(x)
    if tuple(own.sharding.spec) != tuple(aval.sharding.spec):
        # The type of an array that was never put on a mesh has none.
        on_mesh = own.sharding if aval.sharding.mesh.empty else aval.sharding
        x = jax.sharding.reshard(x, on_mesh.update(spec=aval.sharding.spec))
    missing = aval.manual_axis_type.varying - own.manual_axis_type.varying
    return lax.pcast(x, tuple(missing), to="varying") if missing else x


def spread_axes(aval: Any, shape: Shape) -> list[int]:
    """The axes along which an operand is broadcast."""
    return [i for i, size in enumerate(shape) if not aval.shape or aval.shape[i] != size]


def summed_to(x: Array, aval: Any) -> Array:
    """A cotangent, brought back to its operand's type."""
    if axes := spread_axes(aval, x.shape):
        x = lax.reduce_sum(x, axes)
        x = lax.expand_dims(x, axes) if aval.shape else x
    return placed_like(x if x.dtype == aval.dtype else x.astype(aval.dtype), aval)
