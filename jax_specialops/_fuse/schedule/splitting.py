"""Cuts a region at its totals: into a loop that many share, and one that adds up their results."""

from dataclasses import replace

from jax_specialops._fuse.graph import Graph, Step, Value
from jax_specialops._fuse.graph.scalars import Steps, scalar
from jax_specialops._fuse.plan.places import Place
from jax_specialops._fuse.plan.region import (
    OUTER,
    SPLIT,
    Access,
    Region,
    is_total,
    reduction_step,
    region_of,
)


def _again(step: Step, terms: tuple[Value, ...], axes: frozenset[int]) -> Step:
    """The reduction that gives a step's results from partial ones."""
    return replace(reduction_step(step.params["combine"], terms, axes), outputs=step.outputs)


def outer_first(region: Region) -> Region:
    """With each total along the outer axis alone, and then a reduction along any other."""
    steps = Steps()
    for step in region.graph.steps:
        if is_total(step) and (others := step.params["axes"] - {OUTER}):
            partial = steps.add(reduction_step(step.params["combine"], step.inputs, [OUTER]))
            step = _again(step, tuple(partial), others)
        steps.append(step)
    return replace(region, graph=Graph(region.graph.inputs, tuple(steps), region.graph.outputs))


def split(region: Region, splits: int) -> tuple[Region, Region]:
    """The region has been through outer_first. Arrays of partial totals have negative numbers."""
    reads = dict(zip(region.graph.inputs, region.reads, strict=True))
    writes = list(zip(region.graph.outputs, region.writes, strict=True))
    first = [(value, access) for value, access in writes if OUTER in access.span]
    second = [(value, access) for value, access in writes if OUTER not in access.span]
    later_steps, partials = [], dict[Value, Access]()
    for step in region.graph.steps:
        if is_total(step):
            kept = [
                Place(axis, region.sizes[axis]) for axis in sorted(region.spans[step.outputs[0]])
            ]
            shape = (splits, *(place.size for place in kept))
            terms = tuple(scalar(value.aval.dtype) for value in step.outputs)
            for value, term in zip(step.outputs, terms, strict=True):
                number = -1 - len(partials)
                first.append((value, Access(number, shape, (Place(SPLIT, splits), *kept))))
                partials[term] = Access(number, shape, (Place(OUTER, splits), *kept))
            step = _again(step, terms, frozenset([OUTER]))
        later_steps.append(step)
    return (
        region_of(region.sizes, reads, list(region.graph.steps), first),
        region_of(region.sizes | {OUTER: splits}, reads | partials, later_steps, second),
    )
