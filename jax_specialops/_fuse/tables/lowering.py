"""Builds a fused graph's tables ahead of its kernel, or puts the functions back where none pays."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from jax_specialops._core import lowering
from jax_specialops._core.broadcast import Shape
from jax_specialops._core.jax_internals import ShapedArray, is_partitioned, lower_fun, platforms_of
from jax_specialops._fuse import plain
from jax_specialops._fuse.graph import Graph, Step, Steps, Table, Value, pruned, splice
from jax_specialops._fuse.operations import TABULATED
from jax_specialops._fuse.outputs import whole_aval
from jax_specialops._fuse.scalars import expanded, trace_scalars, without_dead_outputs
from jax_specialops._fuse.tables.kinds import EveryValue, Polynomials, table_for
from jax_specialops._fuse.tables.primitive import has_tables, without_tables

# A table takes about as long to build as the function takes on this many elements.
FEWEST_ELEMENTS = 2**18
# A set takes about this much for each of its tables while they are built. So many sets are built at
# once that they take no more than the largest array does, and at least a few.
_BYTES_TO_BUILD, _FEWEST_SETS_AT_ONCE = 3 * 2**20, 4


@dataclass(frozen=True)
class _Plan:
    """`parameters` is their graph, and `sets` the shape that they broadcast to."""

    table: EveryValue | Polynomials
    parameters: Graph
    sets: Shape

    def inputs(self) -> list[Value]:
        """The tables, the number of an element's set, and its parameters."""
        tables = (Table(ShapedArray((), dtype)) for dtype in self.table.dtypes)
        number = Value(ShapedArray((), np.uint32))
        return [*tables, number, *(Value(value.aval) for value in self.parameters.outputs)]

    def arrays(self, operands: Sequence[Array]) -> list[Array]:
        count = math.prod(self.sets)
        whole = ShapedArray(self.sets, np.uint32)
        parameters = plain.elements(self.parameters, operands, whole)
        tables = self.table.build(count, [p.ravel() for p in parameters])
        return [*tables, jnp.arange(count, dtype=np.uint32).reshape(self.sets), *parameters]

    def lookups(self, x: Value, inputs: Sequence[Value], steps: Steps) -> list[Value]:
        count = len(self.table.dtypes)

        def read(x: Array, *rest: Array) -> list[Array]:
            number = rest[count] if self.sets else jnp.uint32(0)
            return self.table.read(rest[:count], number, x, *rest[count + 1 :])

        return splice(trace_scalars(read, [x, *inputs]), [x, *inputs], steps.add)


def _plan(graph: Graph, step: Step, shapes: Sequence[Shape]) -> _Plan | None:
    def shape_of(values: Sequence[Value]) -> Shape:
        leaves = set(pruned(graph.inputs, graph.steps, values).leaves())
        return jnp.broadcast_shapes(*compress(shapes, (value in leaves for value in graph.inputs)))

    given = [v for i, v in enumerate(step.inputs) if i != step.equation.params["variable"]]
    sets = shape_of(given)
    count, elements = math.prod(sets), math.prod(shape_of(step.inputs))
    if not 0 < count <= elements // FEWEST_ELEMENTS:
        return None
    parameters = without_tables(pruned(graph.inputs, graph.steps, given))
    table = table_for(step)
    return _Plan(table, parameters, sets if count > 1 else ()) if table else None


def _can_build(ctx: Any, shape: Shape) -> bool:
    """XLA could not shard a call that takes a table, and other platforms have no such call."""
    is_whole = lowering.is_static(shape) and not is_partitioned(ctx)
    return is_whole and set(platforms_of(ctx)) <= {"cpu", "cuda"}


def _in_turns(primitive: Any, ctx: Any, plans: Sequence[_Plan], **parameters: Any) -> Any:
    """The call as a loop over a few sets at a time, if all at once would take too much memory."""
    largest = max(aval.size * aval.dtype.itemsize for aval in (*ctx.avals_in, *ctx.avals_out))
    plan = max(plans, key=lambda plan: math.prod(plan.sets))
    each = _BYTES_TO_BUILD * sum(len(plan.table.dtypes) for plan in plans)
    count, most = math.prod(plan.sets), max(_FEWEST_SETS_AT_ONCE, largest // each)
    if count <= most:
        return None
    axis = int(np.argmax(plan.sets))
    length, outputs = plan.sets[axis], parameters["outputs"]
    rows = max(1, most * length // count)
    # The last turn overlaps the one before, and must not add its terms twice.
    while length % rows and any(axis in output.summed for output in outputs):
        rows -= 1

    def turn(operands: Sequence[Array], block: Any, _: Array) -> list[Array]:
        return primitive.bind(*operands, **parameters | {"shape": block.shape})

    whole, graph = whole_aval(ctx.avals_in, parameters["shape"]), parameters["graph"]
    loop = partial(plain.over_blocks, turn, graph, whole, outputs, axis, rows)
    return lower_fun(lambda *arrays: loop(arrays))


def with_tables(
    primitive: Any, lower: Callable[..., Any], ctx: Any, *operands: Any, graph: Graph, **rest: Any
) -> Any:
    """Lowers with `lower`, which gets lookups in place of tabulated steps, and their operands."""
    if not has_tables(graph):
        return lower(ctx, *operands, graph=graph, **rest)
    graph = without_dead_outputs(expanded(graph))
    if not _can_build(ctx, rest["shape"]):
        return lower(ctx, *operands, graph=without_tables(graph), **rest)

    shapes = [aval.shape for aval in ctx.avals_in]
    originals, steps, inputs, plans = iter(graph.steps), Steps(), list(graph.inputs), []

    def add(step: Step) -> Sequence[Value]:
        original = next(originals)
        if step.name == TABULATED and (plan := _plan(graph, original, shapes)):
            plans.append(plan)
            inputs.extend(own := plan.inputs())
            return plan.lookups(step.inputs[step.equation.params["variable"]], own, steps)
        return steps.add(step)

    def build(*arrays: Array) -> list[Array]:
        return [x for plan in plans for x in plan.arrays(arrays)]

    # The user's modes are for the user's code, which is already traced.
    with (
        jax.enable_x64(True),
        jax.numpy_dtype_promotion("standard"),
        jax.numpy_rank_promotion("allow"),
    ):
        outputs = splice(graph, graph.inputs, add)
        if plans and (loop := _in_turns(primitive, ctx, plans, graph=graph, **rest)):
            return loop(ctx, *operands)
        # Under shard_map each device builds its own, so nothing here needs its varying axes.
        given = [ShapedArray(aval.shape, aval.dtype) for aval in ctx.avals_in]
        built = jax.make_jaxpr(build)(*given).out_avals
        tables = lower_fun(build)(ctx.replace(avals_in=given, avals_out=built), *operands)
        graph = without_tables(pruned(inputs, steps, outputs))
        return lower(
            ctx.replace(avals_in=[*given, *built]), *operands, *tables, graph=graph, **rest
        )
