"""The steps that read a whole array, from a gather or from `tabulate`. They live only in lowering.

entry(table, index)         at a flat index, which is in bounds
polynomial(table, set, x)   for that set of parameters; NaN where the table has no answer
patched(*found, *operands)  each of `found`, or where it is NaN, the output of `graph`
"""

from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.broadcast import broadcast_aval, vary_together
from jax_specialops._core.jax_internals import Primitive, lower_fun, register_lowering
from jax_specialops._fuse.graph import Graph, Step

entry, polynomial, patched = (
    Primitive(f"specialops_{name}") for name in ("entry", "polynomial", "patched")
)
patched.multiple_results = True


def apply_to_arrays(step: Step, *operands: Any) -> list[Array]:
    """For a step on one element. Of JAX's primitives, some do not broadcast."""
    arrays = vary_together(list(map(jnp.asarray, operands)))
    is_ours = step.name.startswith("specialops_")
    return step.bind(*(arrays if is_ours else jnp.broadcast_arrays(*arrays)))


def _read_aval(table: Any, *avals: Any, **_: Any) -> Any:
    return broadcast_aval("fuse", avals).update(dtype=table.dtype, weak_type=False)


def _patched_avals(*avals: Any, graph: Graph) -> list[Any]:
    return [broadcast_aval("fuse", avals)] * len(graph.outputs)


# Outside a kernel.


def _entry(table: Array, index: Array) -> Array:
    return table.ravel().at[index].get(mode="promise_in_bounds", wrap_negative_indices=False)


def _no_answer(_table: Array, number: Array, x: Array, **_: Any) -> Array:
    return jnp.full_like(x + number.astype(x.dtype), jnp.nan)


def _patch(*arrays: Array, graph: Graph) -> list[Array]:
    count = len(graph.outputs)
    pairs = zip(arrays, graph.evaluate(arrays[count:], apply_to_arrays), strict=False)
    return [jnp.where(found == found, found, exact) for found, exact in pairs]


entry.def_abstract_eval(_read_aval)
polynomial.def_abstract_eval(_read_aval)
patched.def_abstract_eval(_patched_avals)
register_lowering(entry, lower_fun(_entry, multiple_results=False))
register_lowering(polynomial, lower_fun(_no_answer, multiple_results=False))
register_lowering(patched, lower_fun(_patch))
