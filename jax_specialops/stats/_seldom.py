"""A costly elementwise function that few elements need, or none.

It is a primitive, so that it stays a branch under vmap, and is traced only when it is lowered. The
elements that need it are gathered in blocks, which bounds its memory and spares the rest.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.broadcast import (
    align_batched,
    at_rank_of,
    broadcast_aval,
    shard_together,
    standard_promotion,
    vary_together,
)
from jax_specialops._core.gathering import replaced_in_blocks, stays_on_one_device
from jax_specialops._core.jax_internals import (
    PublicPrimitive,
    define_rules,
    lower_fun,
    platforms_of,
    register_lowering,
    run_eagerly,
)
from jax_specialops._core.primitive import moving_operands
from jax_specialops.stats._elementwise import (
    Flat,
    flattened,
    pushed_forward,
    zeros_like_all,
)

# Its first operand is the mask. Where that is false, its `count` results may be anything.
primitive = PublicPrimitive("specialops_seldom")
primitive.multiple_results = True
_BLOCK_ON_CPU, _BLOCK_ON_GPU = 2**11, 2**18


def _whole(function: Flat, *leaves: Array) -> list[Array]:
    return [x + zeros_like_all(leaves) for x in function(*leaves)]


def _in_blocks(function: Flat, count: int, block: int, *leaves: Array) -> list[Array]:
    zeros = zeros_like_all(leaves)
    mask = jnp.broadcast_to(leaves[0], zeros.shape)
    return replaced_in_blocks(partial(_whole, function), block, [zeros] * count, mask, *leaves[1:])


def where_needed(ctx: Any, function: Flat, count: int, *leaves: Array) -> list[Array]:
    """For a lowering rule. The first leaf is the mask."""
    block = _BLOCK_ON_CPU if tuple(platforms_of(ctx)) == ("cpu",) else _BLOCK_ON_GPU
    size = math.prod(ctx.avals_out[0].shape)
    gathers = stays_on_one_device(ctx) and block < size < 2**31 - block
    needed = partial(_in_blocks, function, count, block) if gathers else partial(_whole, function)
    with standard_promotion():
        return lax.cond(leaves[0].any(), needed, lambda *xs: [zeros_like_all(xs)] * count, *leaves)


def _lower(ctx: Any, *operands: Any, function: Flat, count: int) -> Any:
    return lower_fun(partial(where_needed, ctx, function, count))(ctx, *operands)


def _result_types(*avals: Any, count: int, **_: Any) -> list[Any]:
    dtype = next(aval.dtype for aval in avals if aval.dtype.kind == "f")
    return [broadcast_aval(primitive.name, avals).update(dtype=dtype, weak_type=False)] * count


def _batch(leaves: Sequence[Array], axes: Sequence[int | None], **parameters: Any) -> Any:
    aligned, where = align_batched(leaves, axes)
    return primitive.bind(*aligned, **parameters), [where] * parameters["count"]


def _with_partials(function: Flat, moving: Sequence[int], *leaves: Array) -> list[Array]:
    """As in _elementwise.py, but in one batch: a loop is then compiled once, at any order."""

    def of_moving(*moved: Array) -> list[Array]:
        given = dict(zip(moving, moved, strict=True))
        return function(*(given.get(i, x) for i, x in enumerate(leaves)))

    def along(seeds: Array) -> Any:
        at = [leaves[i] for i in moving]
        return jax.jvp(
            of_moving, at, [jnp.zeros_like(x) + seed for x, seed in zip(at, seeds, strict=True)]
        )

    dtype = leaves[moving[0]].dtype
    results, slopes = jax.vmap(along, out_axes=(None, 0))(jnp.eye(len(moving), dtype=dtype))
    return [*results, *(slope[k] for k in range(len(moving)) for slope in slopes)]


def _jvp(leaves: Sequence[Array], tangents: Sequence[Any], function: Flat, count: int) -> Any:
    moving = moving_operands(tangents)
    everything = primitive.bind(
        *leaves,
        function=partial(_with_partials, function, moving),
        count=count * (1 + len(moving)),
    )
    return pushed_forward(everything, [tangents[i] for i in moving])


run_eagerly(primitive)
primitive.def_abstract_eval(_result_types)
define_rules(primitive, batch=_batch, jvp=_jvp)
register_lowering(primitive, _lower)


def seldom(
    is_needed: Array, function: Callable[..., Array], usual: Array, *arguments: Any
) -> Array:
    """`where(is_needed, function(is_needed, *arguments), usual)`. It may close over no array."""
    flat, leaves = flattened(function, (is_needed, *arguments))
    shape = jnp.broadcast_shapes(*map(jnp.shape, leaves))
    operands = shard_together(vary_together([at_rank_of(shape, jnp.asarray(x)) for x in leaves]))
    return jnp.where(is_needed, primitive.bind(*operands, function=flat, count=1)[0], usual)
