"""Writes a gather as lookups, and one along a row, or its gradient, as a comparison."""

import math
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._cuda.source import TYPES
from jax_specialops._fuse.graph import Graph, Step, is_real, lookups, size_of
from jax_specialops._fuse.graph.expansions import replaced

# XLA copies a longer window faster.
_LONGEST_WINDOW = 64
# A scatter into so few elements is a sum for each. A copy of a larger table repays so many terms.
_FEW_ELEMENTS, _FEWEST_TERMS = 16, 16
_FILL = lax.GatherScatterMode.FILL_OR_DROP


def _starts(indices: Array, k: int, last: int) -> tuple[Array, Array]:
    """One coordinate of each window, brought into bounds, and whether it already was."""
    given = lax.index_in_dim(indices, k, -1, False)
    clamped = jnp.clip(given, 0, min(last, jnp.iinfo(given.dtype).max))
    return clamped.astype(jnp.int32), clamped == given


def _filled(found: Array, is_inside: Array, params: dict[str, Any]) -> Array:
    if params["mode"] != _FILL:
        return found
    return jnp.where(is_inside, found, jnp.asarray(params["fill_value"], found.dtype))


def _lookups(shape: Sequence[int], params: dict[str, Any], table: Array, indices: Array) -> Array:
    numbers, sizes = params["dimension_numbers"], params["slice_sizes"]
    strides = [math.prod(table.shape[i + 1 :]) for i in range(table.ndim)]
    batch = [i for i in range(len(shape)) if i not in numbers.offset_dims]
    dropped = {*numbers.collapsed_slice_dims, *numbers.operand_batching_dims}
    # The table's axes that the result runs along, and the result's axis for each.
    running = dict(
        zip((i for i in range(table.ndim) if i not in dropped), numbers.offset_dims, strict=True)
    )
    pairs = zip(numbers.operand_batching_dims, numbers.start_indices_batching_dims, strict=True)
    running |= {own: batch[i] for own, i in pairs}
    terms = [lax.broadcasted_iota(jnp.int32, shape, at) * strides[i] for i, at in running.items()]
    are_inside = [jnp.ones(shape, bool)]
    for k, axis in enumerate(numbers.start_index_map):
        start, is_inside = _starts(indices, k, table.shape[axis] - sizes[axis])
        terms.append(lax.broadcast_in_dim(start * strides[axis], shape, batch))
        are_inside.append(lax.broadcast_in_dim(is_inside, shape, batch))
    found = lookups.entry.bind(table, reduce(lax.add, terms))
    return _filled(found, reduce(lax.bitwise_and, are_inside[1:] or are_inside), params)


def _row_axis(
    step: Step, windows: Sequence[int], indexed: Sequence[int], batching: Any
) -> int | None:
    """The axis, if the step takes just one element from each row along it."""
    shape, indices = step.inputs[0].aval.shape, step.inputs[1].aval.shape
    is_in_order = all(list(axes) == sorted(axes) for axes in batching)
    if windows or len(indexed) != 1 or not is_in_order or not batching[0]:
        return None
    rows = math.prod(shape[i] for i in batching[0])
    return (
        indexed[0] if math.prod(indices) == rows == math.prod(shape) // shape[indexed[0]] else None
    )


def _per_row(x: Array, shape: Sequence[int], axis: int) -> Array:
    return x.reshape([1 if i == axis else size for i, size in enumerate(shape)])


def _is_chosen(indices: Array, shape: Sequence[int], axis: int) -> tuple[Array, Array]:
    start, is_inside = _starts(indices, 0, shape[axis] - 1)
    return lax.broadcasted_iota(jnp.int32, shape, axis) == _per_row(start, shape, axis), is_inside


def _from_rows(axis: int, params: dict[str, Any], x: Array, indices: Array) -> Array:
    is_chosen, is_inside = _is_chosen(indices, x.shape, axis)
    found = jnp.where(is_chosen, x, jnp.zeros((), x.dtype)).sum(axis, x.dtype)
    return _filled(found.reshape(is_inside.shape), is_inside, params)


def _into_rows(axis: int, mode: Any, x: Array, indices: Array, updates: Array) -> Array:
    is_chosen, is_inside = _is_chosen(indices, x.shape, axis)
    if mode != lax.GatherScatterMode.CLIP:
        is_chosen &= _per_row(is_inside, x.shape, axis)
    return jnp.where(is_chosen, x + _per_row(updates, x.shape, axis), x)


def _by_comparison(mode: Any, x: Array, indices: Array, updates: Array) -> Array:
    start, is_inside = _starts(indices, 0, len(x) - 1)
    if mode != lax.GatherScatterMode.CLIP:
        start = jnp.where(is_inside, start, -1)
    is_chosen = start[..., None] == lax.iota(jnp.int32, len(x))
    is_chosen = lax.expand_dims(is_chosen, range(is_chosen.ndim, updates.ndim + 1))
    terms = jnp.where(is_chosen, lax.expand_dims(updates, [start.ndim]), jnp.zeros((), x.dtype))
    return x + terms.sum(range(start.ndim), x.dtype)


def _into_copies(copies: int, mode: Any, x: Array, indices: Array, updates: Array) -> Array:
    index = lax.index_in_dim(indices, 0, -1, False)
    copy = lax.iota(jnp.int32, index.size).reshape(index.shape) & (copies - 1)
    places = jnp.zeros((copies, *x.shape), x.dtype).at[copy, index]
    return x + places.add(updates, mode=mode, wrap_negative_indices=False).sum(0, x.dtype)


def _into_few(step: Step, spread_over: int) -> Graph | None:
    """For the gradient of a[group], where many terms would wait for each element."""
    numbers, (table, indices, updates) = step.params["dimension_numbers"], step.inputs
    shape, batch = table.aval.shape, indices.aval.shape[:-1]
    is_by_rows = (
        tuple(numbers.scatter_dims_to_operand_dims) == tuple(numbers.inserted_window_dims) == (0,)
    )
    windows = tuple(range(len(batch), updates.aval.ndim))
    if not is_by_rows or numbers.operand_batching_dims or not is_real(table):
        return None
    if tuple(numbers.update_window_dims) != windows or updates.aval.shape != (*batch, *shape[1:]):
        return None
    if size_of(table) <= _FEW_ELEMENTS < size_of(indices):
        return replaced(step, partial(_by_comparison, step.params["mode"]))
    copies = min(spread_over, size_of(updates) // _FEWEST_TERMS) // size_of(table)
    if copies < 4:
        return None
    return replaced(step, partial(_into_copies, 1 << copies.bit_length() - 1, step.params["mode"]))


def without_indexing(step: Step, longest_row: int, spread_over: int) -> Graph | None:
    """The shapes are fixed. A scatter is spread over up to `spread_over` elements."""
    if step.name not in ("gather", "scatter-add") or step.inputs[0].aval.dtype not in TYPES:
        return None
    if not all(0 < size_of(value) < 2**31 for value in (*step.inputs, *step.outputs)):
        return None
    numbers, table = step.params["dimension_numbers"], step.inputs[0].aval
    if step.name == "gather":
        batching = numbers.operand_batching_dims, numbers.start_indices_batching_dims
        axis = _row_axis(step, numbers.offset_dims, numbers.start_index_map, batching)
    else:
        batching = numbers.operand_batching_dims, numbers.scatter_indices_batching_dims
        indexed = numbers.scatter_dims_to_operand_dims
        axis = _row_axis(step, numbers.update_window_dims, indexed, batching)
    # A gradient writes the whole row in any case.
    if axis is not None and table.dtype != bool:
        if step.name != "gather":
            return replaced(step, partial(_into_rows, axis, step.params["mode"]))
        if table.shape[axis] <= longest_row:
            return replaced(step, partial(_from_rows, axis, step.params))
    if step.name == "gather" and math.prod(step.params["slice_sizes"]) <= _LONGEST_WINDOW:
        return replaced(step, partial(_lookups, step.outputs[0].aval.shape, step.params))
    return _into_few(step, spread_over) if step.name == "scatter-add" else None
