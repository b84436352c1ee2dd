"""The steps that read tables, and their form on the CPU. kernels/fuse/tables.h has CUDA's.

They live only while a program is lowered. A table is a whole array, not an element of one.
    entry(table, index)
    polynomial(table, set, x)   for that set of parameters; NaN where the table has no answer
    patched(*found, *operands)  each of `found`, or where it is NaN, the graph's output
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core import backends
from jax_specialops._core.broadcast import broadcast_aval, is_one
from jax_specialops._core.jax_internals import Primitive, lower_fun, register_lowering
from jax_specialops._fuse import operations, plain
from jax_specialops._fuse.graph import Graph
from jax_specialops._fuse.tables.cells import Cells

# Elements are patched a batch at a time. Past one in so many, it is quicker to compute them all.
_BATCH, _SPARSE = 1024, 8

entry, polynomial, patched = map(Primitive, operations.LOOKUPS)
patched.multiple_results = True


def _read_aval(table: Any, *avals: Any, **_: Any) -> Any:
    return broadcast_aval("tabulate", avals).update(dtype=table.dtype, weak_type=False)


def _patched_avals(*avals: Any, graph: Graph) -> list[Any]:
    return [broadcast_aval("tabulate", avals)] * len(graph.outputs)


def _entry(table: Array, index: Array) -> Array:
    return table.at[index].get(mode="promise_in_bounds", wrap_negative_indices=False)


def _polynomial(table: Array, number: Array, x: Array, *, cells: Cells) -> Array:
    if number.ndim:
        number, x = jnp.broadcast_arrays(number, x)
    call = jax.ffi.ffi_call(backends.LOOKUP_TARGET, jax.ShapeDtypeStruct(x.shape, x.dtype))
    return call(table, number, x, **cells.attributes())


def _patch(*arrays: Array, graph: Graph) -> list[Array]:
    """One of its two loops runs. Under a `cond`, XLA would copy the results."""
    shape, outputs = jnp.broadcast_shapes(*(x.shape for x in arrays)), len(graph.outputs)
    found = [jnp.broadcast_to(x, shape).ravel() for x in arrays[:outputs]]
    size = math.prod(shape)
    # XLA would lift a single block out of its loop, and so always compute it.
    room, block = math.ceil(size / _SPARSE), min(math.ceil(size / 2), plain.BLOCK_ELEMENTS)
    types = [jax.ShapeDtypeStruct(own, np.int64) for own in ((), (room,))]
    count, places = jax.ffi.ffi_call(backends.NANS_TARGET, types)(*found)

    def completed(flat: Sequence[Array], index: Array, take: Callable[[Array], Array]) -> Any:
        def operand(x: Array) -> Array:
            pairs = zip(x.shape, jnp.unravel_index(index, shape), strict=False)
            spread = tuple(0 if is_one(own) else place for own, place in pairs)
            return take(x.ravel()) if x.shape == shape else x[spread]

        exact = plain.elements(graph, list(map(operand, arrays[outputs:])), jax.typeof(index))
        for x, new in zip(flat, exact, strict=True):
            old = take(x)
            yield x, jnp.where(old == old, old, new)

    def patch_batch(i: Array, flat: Sequence[Array]) -> list[Array]:
        # The last batch repeats its last element.
        index = _entry(places, jnp.minimum(i * _BATCH + jnp.arange(_BATCH), count - 1))
        pairs = completed(flat, index, partial(_entry, index=index))
        return [x.at[index].set(new, mode="promise_in_bounds") for x, new in pairs]

    def patch_block(i: Array, flat: Sequence[Array]) -> list[Array]:
        start = jnp.minimum(i * block, size - block)
        pairs = completed(
            flat, start + jnp.arange(block), lambda x: lax.dynamic_slice(x, [start], [block])
        )
        return [lax.dynamic_update_slice(x, new, [start]) for x, new in pairs]

    found = lax.fori_loop(0, jnp.where(count <= room, -(-count // _BATCH), 0), patch_batch, found)
    found = lax.fori_loop(
        0, jnp.where(count > room, math.ceil(size / block), 0), patch_block, found
    )
    return [x.reshape(shape) for x in found]


entry.def_abstract_eval(_read_aval)
polynomial.def_abstract_eval(_read_aval)
patched.def_abstract_eval(_patched_avals)
register_lowering(entry, lower_fun(_entry, multiple_results=False))
register_lowering(polynomial, lower_fun(_polynomial, multiple_results=False), "cpu")
register_lowering(patched, lower_fun(_patch), "cpu")
