"""What a cost model needs to know of a region, summed over the steps that span the same axes."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from jax_specialops._fuse.graph import Literal, Value, is_complex
from jax_specialops._fuse.graph.operations import COSTLY, operation
from jax_specialops._fuse.plan.region import (
    NO_AXES,
    OUTER,
    SPLIT,
    Region,
    Span,
    is_total,
    reduction,
)

# Of the axes that need not be written out, so many of the shortest are tried both ways.
_MOST_CHOICES = 2


class Traffic(NamedTuple):
    span: Span
    strides: dict[int, int]
    itemsize: int
    # The reads or writes of the same array with the same strides, which may be neighbours.
    siblings: int


def _words(value: Value) -> int:
    return max(1, value.aval.dtype.itemsize // 4)


class Workload:
    """
    Attributes:
        steps, cost: how many there are, and their instructions.
        held: the 32-bit words that the loop keeps at once, and `loaded` those that it reads.
        totals: how many there are, by the axes that they keep.
        rows: the other reductions, by the axes of their terms and those that they reduce.
    """

    def __init__(self, region: Region) -> None:
        self.region, self.sizes = region, region.sizes
        self.steps: Counter[Span] = Counter()
        self.cost: Counter[Span] = Counter()
        self.totals: Counter[Span] = Counter()
        self.rows: Counter[tuple[Span, Span]] = Counter()
        self.has_costly_loop = False
        for step, span in region.work.items():
            own = operation(step)
            weight = max(_words(value) * (1 + is_complex(value)) for value in step.outputs)
            self.steps[span] += 1
            self.cost[span] += (own.cost if own else len(step.outputs) ** 2) * weight
            self.has_costly_loop |= bool(own and OUTER in span and own.cost * weight > 2 * COSTLY)
            if is_total(step):
                self.totals[span - {OUTER}] += sum(map(_words, step.outputs))
            elif step.primitive is reduction:
                self.rows[span, step.params["axes"]] += len(step.outputs)
        self.held, self.loaded = self._held(), Counter[Span]()
        for value, access in zip(region.graph.inputs, region.reads, strict=True):
            self.loaded[access.span] += _words(value) * (OUTER in access.span)
        graph = region.graph
        both = zip((*region.reads, *region.writes), (*graph.inputs, *graph.outputs), strict=True)
        alike = Counter((access.array, access.span) for access in region.reads)
        self.traffic = [
            Traffic(a.span - {SPLIT}, a.strides, v.aval.dtype.itemsize, alike[a.array, a.span] or 1)
            for a, v in both
        ]
        self.bytes = sum(region.count(own.span) * own.itemsize for own in self.traffic)

    def _held(self) -> Counter[Span]:
        region, spans = self.region, self.region.spans
        # How many reductions over rows lie behind each value.
        phases: dict[Value, int] = {}
        held = set()
        for step, span in region.work.items():
            phase = max((phases.get(value, 0) for value in step.inputs), default=0)
            phases.update(dict.fromkeys(step.outputs, phase + (step.primitive is reduction)))
            for value in step.inputs if OUTER in span else ():
                is_earlier = phases.get(value, 0) < phase or OUTER not in spans.get(value, ())
                if is_earlier and not isinstance(value, Literal):
                    held.add(value)
        words: Counter[Span] = Counter()
        for value in held:
            words[spans[value]] += _words(value)
        return words

    def copies(self, span: Span, unrolled: Span) -> int:
        return math.prod(self.sizes[axis] for axis in span & unrolled)

    def roles(self, longest_unrolled: int) -> Iterator[tuple[int, Span]]:
        """Each axis that may hold the lanes, with each set of others that may be written out."""
        rows = [step for step in self.region.reductions if not is_total(step)]
        reduced = NO_AXES.union(*(step.params["axes"] for step in rows))
        ordered = NO_AXES.union(*(s.params["axes"] for s in rows if s.params["is_ordered"]))
        for lane in sorted(self.region.axes - ordered):
            others = sorted(self.region.axes - {OUTER, lane}, key=self.sizes.__getitem__)
            short = [axis for axis in others if self.sizes[axis] <= longest_unrolled]
            if (reduced - {lane}).issubset(short):
                optional = [axis for axis in short if axis not in reduced][:_MOST_CHOICES]
                for count in range(len(optional) + 1):
                    for chosen in combinations(optional, count):
                        yield lane, reduced.union(chosen) - {lane}

    def is_reduced(self, axis: int) -> bool:
        return any(axis in axes for _, axes in self.rows)

    def batch(self, lane: int, unrolled: Span) -> int:
        return self.region.count(self.region.axes - unrolled - {OUTER, lane})

    @property
    def partial_words(self) -> int:
        """What each split writes of its totals."""
        return sum(words * self.region.count(span) for span, words in self.totals.items())

    @property
    def instructions(self) -> int:
        return sum(cost * self.region.count(span) for span, cost in self.cost.items())

    @property
    def loop_steps(self) -> int:
        return sum(count for span, count in self.steps.items() if OUTER in span)
