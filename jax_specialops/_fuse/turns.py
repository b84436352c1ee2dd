"""How many of vmap's elements a graph takes at once, where each needs memory of its own."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any

import jax

from jax_specialops._fuse.graph import Graph, Step, Value, size_of

# By a step's name: the memory that it takes for each mapped element, given which values are mapped.
MAPPED_BYTES: dict[str, Callable[[Step, set[Value]], int]] = {}
_FEWEST_AT_ONCE, _FREE_BYTES = 4, 2**22


def mapped_at_once(graph: Graph, operands: Sequence[Any], axes: Sequence[int | None]) -> int:
    """0 unless all at once would take more memory than the operands and results do."""
    size = next(x.shape[axis] for x, axis in zip(operands, axes, strict=True) if axis is not None)
    mapped = graph.dependents(compress(graph.inputs, (axis is not None for axis in axes)))
    each = sum(MAPPED_BYTES[s.name](s, mapped) for s in graph.steps if s.name in MAPPED_BYTES)
    is_on_a_mesh = not all(jax.typeof(x).sharding.mesh.empty for x in operands)
    if (
        not each
        or is_on_a_mesh
        or not isinstance(size, int)
        or not mapped.issuperset(graph.outputs)
    ):
        return 0
    arrays = (*graph.inputs, *graph.outputs)
    largest = max(size_of(v) * v.aval.dtype.itemsize * size ** (v in mapped) for v in arrays)
    at_once = max(_FEWEST_AT_ONCE, max(largest, _FREE_BYTES) // each)
    return at_once if at_once < size else 0
