"""Writes out some axes of a region, element by element."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from jax import lax

from jax_specialops._fuse.graph import Literal, Step, Value, operations, splice
from jax_specialops._fuse.graph.expansions import folded
from jax_specialops._fuse.graph.scalars import Steps, constant
from jax_specialops._fuse.plan.places import Place
from jax_specialops._fuse.plan.region import (
    Access,
    Region,
    Span,
    position,
    reduction,
    reduction_step,
    region_of,
)
from jax_specialops._fuse.schedule.combining import COMBINE

Point = dict[int, int]
# Products are added one after another up to this many, and such sums in pairs.
_LONGEST_CHAIN = 8


def _at(access: Access, point: Point) -> Access:
    places = (
        Place(start=p.start + p.step * point[p.axis]) if p.axis in point else p
        for p in access.places
    )
    return access._replace(places=tuple(places))


def _combined(steps: Steps, combine: str, terms: Sequence[Sequence[Value]]) -> Sequence[Value]:
    if combine == "add" and len(terms[0]) == 2 and len(terms) <= _LONGEST_CHAIN:
        total = steps.apply(lax.mul, *terms[0])
        for factors in terms[1:]:
            total = steps.apply(operations.fma.bind, *factors, total)
        return [total]
    if not (half := len(terms) // 2):
        return terms[0]
    first, second = (_combined(steps, combine, part) for part in (terms[:half], terms[half:]))
    return steps.apply_all(COMBINE[combine], *first, *second)


class _Unroller:
    def __init__(self, region: Region, axes: Span) -> None:
        self._region, self._axes, self.steps = region, axes, Steps()
        self._copies: dict[tuple[Value, tuple[int, ...]], Value] = {}
        self._own = {value: sorted(span & axes) for value, span in region.spans.items()}
        # Sorted by these, each element's steps stay together, and few values are alive at once.
        self.ranks: dict[Value, tuple[int, ...]] = {}

    def points(self, span: Span) -> Iterator[Point]:
        own = sorted(span & self._axes)
        for index in product(*(range(self._region.sizes[axis]) for axis in own)):
            yield dict(zip(own, index, strict=True))

    def _key(self, value: Value, point: Point) -> tuple[Value, tuple[int, ...]]:
        return value, tuple(point[axis] for axis in self._own[value])

    def copy(self, value: Value, point: Point) -> Value:
        return value if isinstance(value, Literal) else self._copies[self._key(value, point)]

    def define(self, value: Value, point: Point, copy: Value) -> Value:
        self._copies[self._key(value, point)] = copy
        return copy

    def _rank(self, first: int, point: Point) -> None:
        index = [point.get(axis, -1) for axis in sorted(self._axes)]
        for step in self.steps[first:]:
            before = max((self.ranks.get(value, (0,)) for value in step.inputs), default=(0,))
            self.ranks.update(dict.fromkeys(step.outputs, max(before, (before[0], *index))))

    def _reduce(self, step: Step, point: Point) -> Sequence[Value]:
        combine, axes, first = step.params["combine"], step.params["axes"], len(self.steps)
        terms = [[self.copy(v, point | own) for v in step.inputs] for own in self.points(axes)]
        results = _combined(self.steps, combine, terms) if axes & self._axes else terms[0]
        if rest := axes - self._axes:
            results = self.steps.add(reduction_step(combine, results, rest))
        self._rank(first, point)
        for value in results if axes & self._axes else ():
            self.ranks[value] = (self.ranks.get(value, (0,))[0] + 1,)
        return results

    def _repeat(self, step: Step, point: Point) -> Sequence[Value]:
        if step.primitive is reduction:
            return self._reduce(step, point)
        if step.primitive is position and step.params["axis"] in point:
            return [constant(point[step.params["axis"]], np.int32)]
        inputs = [self.copy(value, point) for value in step.inputs]
        if simpler := folded(copy := step.on(inputs)):
            return splice(simpler, inputs, self.steps.add)
        results = self.steps.add(copy)
        self._rank(len(self.steps) - 1, point)
        return results

    def write(self, step: Step) -> None:
        for point in self.points(self._region.spans[step.outputs[0]]):
            for value, copy in zip(step.outputs, self._repeat(step, point), strict=True):
                self.define(value, point, copy)


def unrolled(region: Region, axes: Span) -> Region:
    if not axes:
        return region
    unroller, graph = _Unroller(region, axes), region.graph
    reads = {
        unroller.define(value, point, type(value)(value.aval)): _at(access, point)
        for value, access in zip(graph.inputs, region.reads, strict=True)
        for point in unroller.points(access.span)
    }
    for step in graph.steps:
        unroller.write(step)
    writes = [
        (unroller.copy(value, point), _at(access, point))
        for value, access in zip(graph.outputs, region.writes, strict=True)
        for point in unroller.points(access.span)
    ]
    steps = sorted(unroller.steps, key=lambda step: unroller.ranks[step.outputs[0]])
    return region_of(region.sizes, reads, steps, writes)
