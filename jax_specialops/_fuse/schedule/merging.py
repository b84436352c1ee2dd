"""Joins the axes of a region that only ever run together, so that fewer remain to schedule."""

from dataclasses import replace
from itertools import pairwise, permutations

from jax_specialops._core.broadcast import is_one
from jax_specialops._fuse.graph import Graph, Step
from jax_specialops._fuse.plan.places import Place, axes_of
from jax_specialops._fuse.plan.region import Access, Region, position, reduction


def _joined(access: Access, first: int, second: int) -> Access | None:
    """None unless it has neither axis, or both whole and side by side."""
    if access.span.isdisjoint((first, second)):
        return access
    long = [(n, p) for n, p in zip(access.shape, access.places, strict=True) if not is_one(n)]
    for i, pair in enumerate(pairwise(long)):
        if axes_of(tuple(p for _, p in pair)) == [first, second] and all(
            n == p.size for n, p in pair
        ):
            size = pair[0][0] * pair[1][0]
            shape, places = zip(
                *long[:i], (size, Place(min(first, second), size)), *long[i + 2 :], strict=True
            )
            return Access(access.array, shape, places)
    return None


def _with_one_axis(region: Region, first: int, second: int) -> Region | None:
    pair, dropped = {first, second}, max(first, second)
    for step in region.graph.steps:
        if step.primitive is position and step.params["axis"] in pair:
            return None
        if step.primitive is reduction and len(step.params["axes"] & pair) == 1:
            return None
    accesses = [_joined(access, first, second) for access in (*region.reads, *region.writes)]
    joined = tuple(filter(None, accesses))
    if len(joined) < len(accesses):
        return None

    def renamed(step: Step) -> Step:
        if step.primitive is not reduction:
            return step
        return replace(step, params=step.params | {"axes": step.params["axes"] - {dropped}})

    graph, count = region.graph, len(region.reads)
    sizes = region.sizes | {min(pair): region.sizes[first] * region.sizes[second]}
    graph = Graph(graph.inputs, tuple(map(renamed, graph.steps)), graph.outputs)
    return Region(sizes, graph, joined[:count], joined[count:])


def merged(region: Region) -> Region:
    for first, second in permutations(sorted(region.axes), 2):
        if fewer := _with_one_axis(region, first, second):
            return merged(fewer)
    return region
