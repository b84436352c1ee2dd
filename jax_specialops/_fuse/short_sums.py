"""Chooses which sums, and other reductions, are written out term by term."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from jax_specialops._fuse import moves
from jax_specialops._fuse.expansions import REDUCTIONS, SHORT, is_at_most, unrolled
from jax_specialops._fuse.graph import Graph, Step, Steps, Value, pruned, splice
from jax_specialops._fuse.tracing import trace

# Where sizes are compared, a symbolic one counts as this.
_SYMBOLIC_SIZE = 2**20


def size_of(value: Value) -> int:
    return math.prod(n if isinstance(n, int) else _SYMBOLIC_SIZE for n in value.aval.shape)


def is_sum(step: Step) -> bool:
    return step.name == "reduce_sum" and not moves.is_move(step)


def with_short_sums_unrolled(graph: Graph) -> Graph:
    """A short sum is written out unless its result is smaller than an array that it comes from.

    Ending a kernel at such a sum costs little, while a distance matrix must never be written.
    """
    steps, largest_source = Steps(), {value: size_of(value) for value in graph.inputs}
    # The size of the largest unrolled result that a value comes from.
    after_unrolled: dict[Value, int] = defaultdict(int)
    joined: set[Value] = set()

    def is_unrolled(step: Step, source: int) -> bool:
        terms = math.prod(step.inputs[0].aval.shape[i] for i in step.equation.params["axes"])
        # Sums of sums multiply the code, so only a need for memory unrolls the outer one.
        least = source + (after_unrolled[step.inputs[0]] > size_of(step.outputs[0]))
        if moves.is_move(step) or not is_at_most(terms, SHORT) or not terms:
            return False
        # No kernel can end at these.
        return not is_sum(step) or step.inputs[0] in joined or size_of(step.outputs[0]) >= least

    def add(step: Step) -> Sequence[Value]:
        source = max((largest_source.get(value, 0) for value in step.inputs), default=0)
        is_varying = any(value in largest_source for value in step.inputs)
        if is_varying and step.name in REDUCTIONS and is_unrolled(step, source):
            function = partial(unrolled, step.name, step.equation.params["axes"])
            written = trace(function, [step.inputs[0].aval], step.equation.source_info)
            results = splice(written, step.inputs, add)
            after_unrolled[results[0]] = max(size_of(results[0]), after_unrolled[results[0]])
            return results
        if is_varying:
            largest = size_of(step.outputs[0]) if is_sum(step) else source
            largest_source.update(dict.fromkeys(step.outputs, largest))
        if not is_sum(step):
            inner = max((after_unrolled[value] for value in step.inputs), default=0)
            after_unrolled.update(dict.fromkeys(step.outputs, inner))
        is_join = is_varying and step.name in ("concatenate", "stack")
        if is_join or (not is_sum(step) and not joined.isdisjoint(step.inputs)):
            joined.update(step.outputs)
        return steps.add(step)

    return pruned(graph.inputs, steps, splice(graph, graph.inputs, add))
