"""Runs a region as ordinary JAX, in blocks of its outer axis if it is large."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._fuse.graph import Step, Table, is_real
from jax_specialops._fuse.graph.lookups import apply_to_arrays
from jax_specialops._fuse.plan.places import placed, unplaced
from jax_specialops._fuse.plan.region import NO_AXES, OUTER, SPLIT, Region, position, reduction
from jax_specialops._fuse.schedule import combining
from jax_specialops._fuse.schedule.device import Arrays
from jax_specialops._fuse.schedule.splitting import outer_first, split

# Enough to keep every core busy and few enough for their caches, and enough for a GPU.
BLOCK_ELEMENTS = {"cpu": 2**20, None: 2**25}

_REDUCE = {
    "add": lax.reduce_sum,
    "mul": lax.reduce_prod,
    "max": lax.reduce_max,
    "min": lax.reduce_min,
}
_AMONG_DEVICES = {"add": lax.psum, "max": lax.pmax, "min": lax.pmin}
# For each axis that is sharded, the mesh's axes.
Sharded = Mapping[int, tuple[str, ...]]
_WHOLE: Sharded = {}


def operands(region: Region, arrays: Arrays, order: Sequence[int]) -> list[Array]:
    """The graph's inputs, with a dimension for each axis in `order`."""
    return [
        arrays[own.array]
        if isinstance(value, Table)
        else placed(jnp.reshape(arrays[own.array], own.shape), own.places, order)
        for value, own in zip(region.graph.inputs, region.reads, strict=True)
    ]


def _is_matrix_product(step: Step, region: Region) -> bool:
    if step.primitive is not reduction or step.params["combine"] != "add" or len(step.inputs) < 2:
        return False
    first, second = (region.spans.get(value, NO_AXES) for value in step.inputs)
    return step.params["axes"] <= first & second and bool(first - second and second - first)


def _matrix_product(first: Array, second: Array, reduced: Sequence[int]) -> Array:
    owns = [
        [i for i, size in enumerate(x.shape) if size != 1 or i in reduced] for x in (first, second)
    ]
    kept = sorted({*owns[0], *owns[1]} - {*reduced})
    a, b = (
        x.reshape([x.shape[i] for i in own]) for x, own in zip((first, second), owns, strict=True)
    )
    product = jnp.einsum(a, owns[0], b, owns[1], kept, precision=lax.Precision.HIGHEST)
    return lax.expand_dims(product, [i for i in range(first.ndim) if i not in kept])


def _evaluate(
    region: Region,
    sizes: dict[int, Any],
    given: Sequence[Any],
    start: Any = 0,
    sharded: Sharded = _WHOLE,
) -> list[Array]:
    """`sizes` are those of a block, which begins at row `start`."""
    order = sorted(region.axes)

    def reduce(step: Step, combine: str, x: Array) -> Array:
        axes = step.params["axes"]
        x = x * jnp.ones([1] * len(order), x.dtype) if not x.ndim else x
        shape = [sizes[axis] if axis in axes else n for axis, n in zip(order, x.shape, strict=True)]
        dimensions = list(map(order.index, sorted(axes)))
        x = lax.expand_dims(_REDUCE[combine](jnp.broadcast_to(x, shape), dimensions), dimensions)
        names = tuple(name for axis in axes for name in sharded.get(axis, ()))
        return _AMONG_DEVICES[combine](x, names) if names else x

    def apply(step: Step, *inputs: Any) -> list[Array]:
        if step.primitive is position:
            axis = step.params["axis"]
            shape = [sizes[own] if own == axis else 1 for own in order]
            iota = lax.broadcasted_iota(jnp.int32, shape, order.index(axis))
            return [iota + jnp.asarray(start, jnp.int32) if axis == OUTER else iota]
        if step.primitive is not reduction:
            is_lookup = isinstance(step.inputs[0], Table)
            return step.bind(*inputs) if is_lookup else apply_to_arrays(step, *inputs)
        terms, combine = list(map(jnp.asarray, inputs)), step.params["combine"]
        if combine == "argmin":
            least = reduce(step, "min", terms[0])
            return [least, reduce(step, "min", combining.label_if_least(terms[0], terms[1], least))]
        if _is_matrix_product(step, region) and not sharded:
            return [
                _matrix_product(terms[0], terms[1], list(map(order.index, step.params["axes"])))
            ]
        return [reduce(step, combine, terms[0] * terms[1] if terms[1:] else terms[0])]

    return list(map(jnp.asarray, region.graph.evaluate(given, apply)))


def _results(region: Region, values: Sequence[Array], order: Sequence[int]) -> Arrays:
    pairs = zip(region.writes, values, strict=True)
    return {access.array: unplaced(x, access.places, order) for access, x in pairs}


def run(region: Region, arrays: Arrays, sharded: Sharded) -> Arrays:
    order = sorted(region.axes)
    given = operands(region, arrays, order)
    return _results(region, _evaluate(region, region.sizes, given, 0, sharded), order)


def _with_block(region: Region, given: Sequence[Array], rows: int, start: Any, state: Any) -> Any:
    """The state has the arrays that vary along the outer axis, and each total with its last run."""
    sliced = [
        lax.dynamic_slice_in_dim(x, start, rows) if OUTER in access.span else x
        for x, access in zip(given, region.reads, strict=True)
    ]
    values = _evaluate(region, region.sizes | {OUTER: rows}, sliced, start)
    found, (written, totals) = dict(zip(region.graph.outputs, values, strict=True)), state
    written = [
        lax.dynamic_update_slice_in_dim(old, jnp.broadcast_to(x, (rows, *old.shape[1:])), start, 0)
        for old, x in zip(written, values, strict=False)
    ]
    updated = []
    for step, (*old, lost) in zip(region.totals, totals, strict=True):
        new = [jnp.broadcast_to(found[value], lost.shape) for value in step.outputs]
        if step.params["combine"] == "add" and is_real(step.outputs[0]):
            updated.append([*combining.compensated(old[0], lost + new[0])])
        else:
            both = combining.COMBINE[step.params["combine"]](*old, *new)
            updated.append([*(both if isinstance(both, tuple) else [both]), lost])
    return written, updated


def _rows_per_block(region: Region, platform: str | None) -> int:
    stored = (
        region.spans[step.outputs[0]] if _is_matrix_product(step, region) else span
        for step, span in region.work.items()
    )
    widest = max((region.count(span - {OUTER}) for span in stored if OUTER in span), default=1)
    most = BLOCK_ELEMENTS.get(platform, BLOCK_ELEMENTS[None])
    return min(region.sizes[OUTER], max(1, most // widest))


def in_blocks(region: Region, arrays: Arrays, platform: str | None) -> tuple[Arrays, Region | None]:
    """What the loop writes, and the region that goes on from there if one is needed."""
    has_rest = any(OUTER not in access.span for access in region.writes)
    region, finish = split(outer_first(region), 1) if has_rest else (region, None)
    order, rows = sorted(region.axes), _rows_per_block(region, platform)
    given = operands(region, arrays, order)

    def filled(start: Any, dtype: Any, span: frozenset[int]) -> Array:
        return jnp.full([region.sizes[axis] if axis in span else 1 for axis in order], start, dtype)

    pairs = list(zip(region.graph.outputs, region.writes, strict=True))
    written = [filled(0, v.aval.dtype, access.span) for v, access in pairs if OUTER in access.span]
    totals = []
    for step in region.totals:
        dtypes = [value.aval.dtype for value in step.outputs]
        starts = zip(
            [*combining.starts(step.params["combine"], dtypes), 0], dtypes * 2, strict=False
        )
        totals.append([filled(*own, region.spans[step.outputs[0]]) for own in starts])
    blocks, rest = divmod(region.sizes[OUTER], rows)
    step_on = partial(_with_block, region, given, rows)
    state = lax.fori_loop(0, blocks, lambda i, state: step_on(i * rows, state), (written, totals))
    written, totals = _with_block(region, given, rest, blocks * rows, state) if rest else state
    sums = [x for *own, lost in totals for x in (own if own[1:] else [own[0] + lost])]
    return _results(region, [x[None] for x in (*written, *sums)], [SPLIT, *order]), finish
