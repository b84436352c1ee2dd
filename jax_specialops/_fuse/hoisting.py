"""Finds the steps on broadcast operands whose slopes must meet a cotangent only after its sum.

Unfused, the gradient of `(x * sqrt(b)).sum()` at b = 0 is inf times the sum of x. Taken element by
element it would be a sum of infinities of both signs, and of 0 times inf.
"""

from collections import defaultdict
from collections.abc import Sequence

from jax_specialops._core.primitive import Function
from jax_specialops._fuse.graph import Graph, Step, Value, is_inexact, once_per_graph, pruned
from jax_specialops._fuse.operations import TABULATED
from jax_specialops._fuse.scalars import RuleStep

Axes = frozenset[int]

# Their slopes are infinite at an end of their domains.
_STEEP = {
    "acos",
    "acosh",
    "asin",
    "atanh",
    "cbrt",
    "log",
    "log1p",
    "log2",
    "pow",
    "sqrt",
    TABULATED,
}
# They hand every element the same cotangent.
_ADDITIVE = {"add", "add_any", "convert_element_type", "neg", "sub"}


def _is_steep(step: Step) -> bool:
    if isinstance(step, RuleStep):
        return any(map(_is_steep, step.body.steps))
    function = Function.by_primitive.get(step.equation.primitive)
    return step.name in _STEEP or bool(function and not function.is_streaming)


@once_per_graph
def hoisted(
    graph: Graph,
    spans: tuple[Axes, ...],
    whole: Axes,
    moving: tuple[int, ...],
    sums: tuple[bool, ...],
) -> tuple[Graph, Sequence[tuple[Axes, Graph]]]:
    """The graph with further inputs, and the graphs that give those, each with the axes it spans.

    `spans` are the operands' axes, and `sums` says which of the outputs are summed.
    """
    axes: dict[Value, Axes] = defaultdict(frozenset, zip(graph.inputs, spans, strict=True))
    for step in graph.steps:
        own = frozenset().union(*(axes[value] for value in step.inputs))
        axes.update(dict.fromkeys(step.outputs, own))
    # The values whose cotangent may differ from one element to the next.
    uneven = {value for value, is_sum in zip(graph.outputs, sums, strict=True) if not is_sum}
    moved = graph.dependents(graph.inputs[i] for i in moving)
    cut: dict[Value, None] = {}
    for step in reversed(graph.steps):
        own, is_uneven = axes[step.outputs[0]], not uneven.isdisjoint(step.outputs)
        if is_uneven and own != whole and step.outputs[0] in moved and _is_steep(step):
            cut |= dict.fromkeys(filter(is_inexact, step.outputs))
        elif is_uneven:
            uneven.update(step.inputs)
        elif step.name not in _ADDITIVE:
            uneven.update(value for value in step.inputs if axes[value] != own)
    groups = defaultdict(list)
    for value in cut:
        groups[axes[value]].append(value)
    inputs = [*graph.inputs, *(value for group in groups.values() for value in group)]
    parts = [(own, pruned(graph.inputs, graph.steps, group)) for own, group in groups.items()]
    return pruned(inputs, graph.steps, graph.outputs), parts
