"""Applies a graph on one element to whole arrays in ordinary JAX, with large sums in blocks."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.broadcast import (
    broadcast_like,
    is_one,
    is_single,
    placed_like,
    vary_together,
)
from jax_specialops._fuse.graph import Graph, Step, Table
from jax_specialops._fuse.outputs import Output
from jax_specialops._fuse.scalars import expanded, without_dead_outputs

# Enough to keep every core busy, and few enough for their caches.
BLOCK_ELEMENTS = 2**18


def _as_scalar_if_single(x: Array) -> Array:
    return x.reshape(()) if is_single(x.shape) else x


def apply_to_arrays(step: Step, *operands: Any) -> list[Array]:
    arrays = vary_together(list(map(jnp.asarray, operands)))
    # Of JAX's primitives, some do not broadcast.
    return step.bind(
        *(arrays if step.name.startswith("specialops_") else jnp.broadcast_arrays(*arrays))
    )


def elements(graph: Graph, operands: Sequence[Array], whole: Any) -> list[Array]:
    plain = without_dead_outputs(expanded(graph))
    results = plain.evaluate(list(map(_as_scalar_if_single, operands)), apply_to_arrays)
    return [broadcast_like(x, whole) for x in results]


def summed(x: Array, output: Output) -> Array:
    return jnp.sum(x, output.summed, x.dtype, keepdims=True) if output.summed else x


def _add_exactly(pair: tuple[Array, Array], term: Array) -> tuple[Array, Array]:
    """Knuth's sum, which keeps what rounding loses."""
    total, lost = pair
    new = total + term
    taken = new - total
    return new, lost + ((total - (new - taken)) + (term - taken))


def in_blocks(
    graph: Graph, operands: Sequence[Array], whole: Any, outputs: Sequence[Output]
) -> list[Array]:
    """The outputs, which are all sums, from a loop over slices of the longest axis."""
    axis = max(range(whole.ndim), key=whole.shape.__getitem__)
    rows = max(1, BLOCK_ELEMENTS * whole.shape[axis] // math.prod(whole.shape))

    def sums(sliced: Sequence[Array], block: Any, is_new: Array) -> list[Array]:
        pairs = zip(elements(graph, sliced, block), outputs, strict=True)
        placed = ((placed_like(terms, block), output) for terms, output in pairs)
        return [summed(jnp.where(is_new, x, 0) if axis in o.summed else x, o) for x, o in placed]

    return over_blocks(sums, graph, whole, outputs, axis, rows, operands)


def over_blocks(
    compute: Callable[[Sequence[Array], Any, Array], Sequence[Array]],
    graph: Graph,
    whole: Any,
    outputs: Sequence[Output],
    axis: int,
    rows: int,
    operands: Sequence[Array],
) -> list[Array]:
    """Joins compute(operands, type, which elements are new) over blocks of so many rows."""
    length = whole.shape[axis]
    block = whole.update(shape=(*whole.shape[:axis], rows, *whole.shape[axis + 1 :]))

    def step(i: Array, totals: Sequence[Any]) -> list[Any]:
        # The last block overlaps the one before, so that all have one shape.
        start = jnp.minimum(i * rows, length - rows)
        is_new = start + lax.broadcasted_iota(start.dtype, block.shape, axis) >= i * rows
        sliced = [
            lax.dynamic_slice_in_dim(x, start, rows, axis)
            if x.ndim and not isinstance(value, Table) and not is_one(x.shape[axis])
            else x
            for x, value in zip(operands, graph.inputs, strict=True)
        ]
        updated = []
        for x, output, pair in zip(compute(sliced, block, is_new), outputs, totals, strict=True):
            if axis in output.summed:
                pair = _add_exactly(pair, x)
            else:
                pair = lax.dynamic_update_slice_in_dim(pair[0], x, start, axis), pair[1]
            updated.append(pair)
        return updated

    avals = [o.aval(whole, v.aval.dtype) for o, v in zip(outputs, graph.outputs, strict=True)]
    zeros = [placed_like(jnp.zeros(aval.shape, aval.dtype), aval) for aval in avals]
    pairs = [(x, x if axis in o.summed else None) for x, o in zip(zeros, outputs, strict=True)]
    totals = lax.fori_loop(0, math.ceil(length / rows), step, pairs)
    # What an infinite total lost is NaN.
    return [x if lost is None else jnp.where(jnp.isnan(lost), x, x + lost) for x, lost in totals]
