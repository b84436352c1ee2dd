"""Runs a costly function on only the elements that need it, a block of them at a time."""

from collections.abc import Callable, Sequence
from typing import Any

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.broadcast import is_one
from jax_specialops._core.jax_internals import is_export, is_partitioned


def stays_on_one_device(ctx: Any) -> bool:
    """For a lowering rule. A gather across devices would cost more than it saves."""
    is_sharded = any(any(aval.sharding.spec) for aval in ctx.avals_in)
    return not (is_sharded or is_partitioned(ctx) or is_export(ctx))


def replaced_in_blocks(
    function: Callable[..., Sequence[Array]],
    block: int,
    results: Sequence[Array],
    mask: Array,
    *operands: Array,
) -> list[Array]:
    """The results, but `function(which are wanted, *operands)` where the mask is true.

    An operand has rank 0, or axes that broadcast to the mask's. It may have more, as a result may.
    """
    ranks = jnp.cumsum(mask.ravel(), dtype=jnp.int32)

    def fill(i: Array, results: list[Array]) -> list[Array]:
        wanted = i * block + jnp.arange(1, block + 1, dtype=jnp.int32)
        places = jnp.searchsorted(ranks, wanted)
        axes = jnp.unravel_index(places, mask.shape)
        gathered = [
            x[tuple(0 if is_one(size) else at for size, at in zip(x.shape, axes, strict=False))]
            for x in operands
        ]
        found = function(wanted <= ranks[-1], *gathered)
        return [
            old.at[places].set(new, mode="drop") for old, new in zip(results, found, strict=True)
        ]

    flat = [x.reshape(mask.size, *x.shape[mask.ndim :]) for x in results]
    flat = lax.fori_loop(0, (ranks[-1] - 1) // block + 1, fill, flat)
    return [new.reshape(old.shape) for new, old in zip(flat, results, strict=True)]
