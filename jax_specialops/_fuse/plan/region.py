"""A region: a graph on one element, with the axes that it runs over and the arrays that it touches.

Its loop runs along the outer axis. A reduction along that is a total, and nothing that is computed
from a total varies along the outer axis. Any other reduction is over a row that stays on chip.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from jax_specialops._core.jax_internals import Primitive, ShapedArray
from jax_specialops._fuse.graph import Graph, Step, Value, count_of, pruned
from jax_specialops._fuse.graph.scalars import scalar
from jax_specialops._fuse.plan.places import Places, axes_of

OUTER = 0
# Numbers the shares of the outer axis, in an array of their partial totals.
SPLIT = -1

Span = frozenset[int]
NO_AXES: Span = frozenset()

# The int32 position along `axis`.
position = Primitive("position")
# Combines terms along `axes` by `combine`. An `add` of two operands sums their products. An
# `argmin` takes keys and labels, and gives the least key, or NaN, and the least label that has it.
# One that `is_ordered` must give the same bits in every region.
reduction = Primitive("reduction")


def reduction_step(
    combine: str, terms: Iterable[Value], axes: Iterable[int], is_ordered: bool = False
) -> Step:
    terms = tuple(terms)
    results = tuple(scalar(value.aval.dtype) for value in terms[: 1 + (combine == "argmin")])
    params = {"combine": combine, "axes": frozenset(axes), "is_ordered": is_ordered}
    return Step(reduction, params, terms, results)


def is_total(step: Step) -> bool:
    return step.primitive is reduction and OUTER in step.params["axes"]


def span_of_work(step: Step, spans: dict[Value, Span]) -> Span:
    """The axes along which a step is repeated."""
    span = NO_AXES.union(*(spans.get(value, NO_AXES) for value in step.inputs))
    if step.primitive is position:
        return frozenset([step.params["axis"]])
    return span | step.params["axes"] if step.primitive is reduction else span


def span_of_result(step: Step, spans: dict[Value, Span]) -> Span:
    span = span_of_work(step, spans)
    return span - step.params["axes"] if step.primitive is reduction else span


class Access(NamedTuple):
    """Where a value lies in an array, which is known by a number. A Table has no places."""

    array: int
    shape: tuple[Any, ...]
    places: Places

    @property
    def span(self) -> Span:
        return frozenset(axes_of(self.places))

    @property
    def offset(self) -> int:
        return sum(p.start * math.prod(self.shape[i + 1 :]) for i, p in enumerate(self.places))

    @property
    def strides(self) -> dict[int, int]:
        running = ((i, p.axis, p.step) for i, p in enumerate(self.places) if p.axis is not None)
        return {axis: step * math.prod(self.shape[i + 1 :]) for i, axis, step in running}


@dataclass(frozen=True, eq=False)
class Region:
    """`reads` and `writes` have an entry for each of the graph's inputs and outputs."""

    sizes: dict[int, Any]
    graph: Graph
    reads: tuple[Access, ...]
    writes: tuple[Access, ...]

    @cached_property
    def spans(self) -> dict[Value, Span]:
        """The axes along which each value varies. Constants are left out."""
        spans = {v: access.span for v, access in zip(self.graph.inputs, self.reads, strict=True)}
        for step in self.graph.steps:
            spans.update(dict.fromkeys(step.outputs, span_of_result(step, spans)))
        return spans

    @cached_property
    def work(self) -> dict[Step, Span]:
        return {step: span_of_work(step, self.spans) for step in self.graph.steps}

    @cached_property
    def axes(self) -> Span:
        accessed = (access.span for access in (*self.reads, *self.writes))
        return NO_AXES.union([OUTER], *self.work.values(), *accessed) - {SPLIT}

    @cached_property
    def reductions(self) -> list[Step]:
        return [step for step in self.graph.steps if step.primitive is reduction]

    @property
    def totals(self) -> list[Step]:
        return list(filter(is_total, self.reductions))

    @cached_property
    def elements(self) -> int:
        """The most times that any step is repeated."""
        return max(map(self.count, {*self.work.values(), *(a.span for a in self.writes)}))

    @property
    def operands(self) -> list[int]:
        return list(dict.fromkeys(access.array for access in self.reads))

    @property
    def results(self) -> dict[int, Any]:
        """The types of the arrays that it writes."""
        pairs = zip(self.writes, self.graph.outputs, strict=True)
        return {access.array: ShapedArray(access.shape, v.aval.dtype) for access, v in pairs}

    def count(self, span: Iterable[int]) -> int:
        return count_of(self.sizes.get(axis, 1) for axis in span)


def region_of(
    sizes: dict[int, Any],
    reads: dict[Value, Access],
    steps: list[Step],
    writes: Iterable[tuple[Value, Access]],
) -> Region:
    """With just the steps and the reads that the writes need."""
    outputs, written = zip(*writes, strict=True)
    graph = pruned(reads, steps, outputs)
    inputs = tuple(graph.leaves())
    graph = Graph(inputs, graph.steps, graph.outputs)
    return Region(dict(sizes), graph, tuple(reads[value] for value in inputs), written)
