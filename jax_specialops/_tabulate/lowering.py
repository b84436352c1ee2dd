"""Replaces a tabulated step with a table and its lookups, or with the function if none pays."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.broadcast import standard_promotion, vary_together
from jax_specialops._core.jax_internals import Primitive, ShapedArray, lower_fun, register_lowering
from jax_specialops._fuse.graph import Graph, Step, Value, size_of
from jax_specialops._fuse.graph.expansions import replaced
from jax_specialops._fuse.plan import preparing
from jax_specialops._fuse.plan.targets import Target, is_sharded
from jax_specialops._fuse.turns import MAPPED_BYTES
from jax_specialops._tabulate.kinds import EveryValue, Polynomials, table_for
from jax_specialops._tabulate.primitive import exactly, primitive

Kind = EveryValue | Polynomials

# A table takes about as long to build as the function takes on this many elements.
FEWEST_ELEMENTS = 2**18
# A set takes about this much for each of its tables while they are built. So many sets are built at
# once that they take no more than the variable does, and at least a few.
_BYTES_TO_BUILD, _FEWEST_SETS_AT_ONCE = 3 * 2**20, 4

# From each set's parameters to the tables. It is one step, which no plan looks into.
_build = Primitive("specialops_table")
_build.multiple_results = True


def _tables(*parameters: Array, table: Kind, at_once: int) -> list[Array]:
    count = len(parameters[0]) if parameters else 1
    if count <= at_once:
        return table.build(count, parameters)
    turns = math.ceil(count / at_once)
    padded = [jnp.resize(p, (turns, at_once)) for p in parameters]
    return [x.ravel() for x in lax.map(partial(table.build, at_once), padded)]


@_build.def_abstract_eval
def _table_types(*avals: Any, table: Kind, at_once: int) -> list[Any]:
    count = avals[0].shape[0] if avals else 1
    sets = count if count <= at_once else math.ceil(count / at_once) * at_once
    like = avals[0] if avals else ShapedArray((1,), bool)
    return [
        like.update(shape=(sets * table.entries,), dtype=t, weak_type=False) for t in table.dtypes
    ]


def in_float64(function: Callable[..., Any], ctx: Any, *operands: Any, **params: Any) -> Any:
    """A lowering rule that builds tables. Under shard_map each device builds its own."""
    given, built = (
        [ShapedArray(a.shape, a.dtype) for a in own] for own in (ctx.avals_in, ctx.avals_out)
    )
    own = ctx.replace(avals_in=given, avals_out=built)
    with jax.enable_x64(True), standard_promotion():
        return lower_fun(partial(function, **params))(own, *operands)


def _read(table: Kind, variable: int, sets: Sequence[int], *operands: Array) -> list[Array]:
    x, parameters = operands[variable], [*operands[:variable], *operands[variable + 1 :]]
    fitting = x.size * x.dtype.itemsize // (_BYTES_TO_BUILD * len(table.dtypes))
    flat = [jnp.broadcast_to(p, sets).ravel() for p in parameters]
    tables = _build.bind(*flat, table=table, at_once=max(_FEWEST_SETS_AT_ONCE, fitting))
    count = math.prod(sets)
    number = jnp.arange(count, dtype=np.int32).reshape(sets) if count > 1 else jnp.int32(0)
    return table.read(tables, *vary_together([number, x]), *parameters)


def _expanded(step: Step, target: Target) -> Graph:
    variable, table = step.params["variable"], table_for(step)
    given = [value.aval for i, value in enumerate(step.inputs) if i != variable]
    if table and target.device and target.knows_sizes and not any(map(is_sharded, given)):
        sets = jnp.broadcast_shapes(*(aval.shape for aval in given))
        if (
            0
            < math.prod(sets)
            <= min(size_of(step.outputs[0]) // FEWEST_ELEMENTS, 2**30 // table.entries)
        ):
            return replaced(step, partial(_read, table, variable, sets))
    return replaced(step, partial(exactly, **step.params))


def _mapped_bytes(step: Step, mapped: set[Value]) -> int:
    variable, table = step.params["variable"], table_for(step)
    has_set_each = not mapped.isdisjoint(step.inputs[:variable] + step.inputs[variable + 1 :])
    if not table or not has_set_each or size_of(step.outputs[0]) < FEWEST_ELEMENTS:
        return 0
    return table.entries * sum(dtype.itemsize for dtype in table.dtypes)


MAPPED_BYTES[primitive.name] = _mapped_bytes
register_lowering(_build, partial(in_float64, _tables))
preparing.EXPANSIONS[primitive.name] = _expanded
