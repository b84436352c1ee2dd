"""What a schedule says, and what a platform's emitter offers."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from jax import Array

from jax_specialops._fuse.graph import Step
from jax_specialops._fuse.plan.region import OUTER, Region, Span
from jax_specialops._fuse.schedule.workload import Workload

# By the numbers that a region's accesses give them.
Arrays = Mapping[int, Array]


@dataclass(frozen=True)
class Schedule:
    """How a region's axes are run. Each that is none of these is a batch of separate loops.

    Attributes:
        cost: the expected cycles.
        lane: the axis of which `lanes` elements are computed at once. It may be the outer axis.
        unrolled: the axes that are written out, element by element.
        split_rows: the share of the outer axis that one loop takes, in `steps` steps.
        run: the steps whose terms are added plainly, before their rounding error is kept.
        staged: the rows that a block copies to shared memory at once, or 0.
        threads, team, vector: see kernels/fuse/walk.h.
    """

    cost: float
    lane: int
    lanes: int
    unrolled: Span
    split_rows: int
    steps: int
    run: int = 16
    threads: int = 1
    team: int = 1
    vector: int = 1
    staged: int = 0

    def splits(self, region: Region) -> int:
        return -(-region.sizes[OUTER] // self.split_rows)

    def batch(self, region: Region) -> list[int]:
        return sorted(region.axes - self.unrolled - {OUTER, self.lane})


@dataclass(frozen=True, eq=False)
class Device:
    """
    Attributes:
        has: whether its loops have a step, which may be on arrays or on one element.
        schedules: those that it can run, told whether the outer axis may be split.
        run: runs a region, told whether the program is being exported.
        map: runs a graph on operands that broadcast, faster, if it has a way.
        least_long_product: the smallest matrix, with no short side, whose product is worth fusing.
        fewest_lanes: the shortest axis that keeps its loops busy.
        scatter_elements: how many a scatter needs, so that its atomic sums seldom meet.
        finishing: the cycles of each pass that XLA would make to add up the splits and go on.
    """

    dtypes: Collection[Any]
    has: Callable[[Step], bool]
    schedules: Callable[[Workload, bool], Iterator[Schedule]]
    run: Callable[[Region, Schedule, Arrays, bool], Arrays]
    finishing: float
    map: Callable[..., Any] | None = None
    least_long_product: int = 0
    fewest_lanes: int = 0
    scatter_elements: int = 0
