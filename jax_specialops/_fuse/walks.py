"""How a summing kernel shares its elements among threads. kernels/fuse/sums.h has the terms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from jax_specialops._core.layout import find_layout
from jax_specialops._fuse.outputs import Output

_WARP = 32
# About as many threads as a large card holds at once. More even out the load, which is worth it
# where a whole warp writes just one total.
_ENOUGH_THREADS, _ROUNDS_OF_WARPS = 2**18, 8
# A thread's steps, over which it spreads the work on scalars and the writing of its totals.
_FEWEST_STEPS = 8
# A thread's totals, which take three registers each, past which it takes fewer lanes.
_MOST_TOTALS = 16
# The same for the elements that it holds of its operands.
_MOST_HELD = 64
_SHORT_ROW = 16


@dataclass(frozen=True)
class Walk:
    """`spans` has an entry for each operand, as a Layout's has."""

    groups: tuple[int, ...]
    spans: tuple[int, ...]
    kept_groups: int
    lane_group: int
    lanes: int
    team: int
    kept: int
    summed: int
    owners: int
    splits: int
    is_small: bool

    @property
    def is_vector(self) -> bool:
        return self.groups[self.lane_group] % self.lanes == 0

    @property
    def varying(self) -> int:
        """A bit for each group in which a thread's lanes may differ."""
        if self.is_vector:
            return 1 << self.lane_group
        return self.kept_groups if self.kept_groups >> self.lane_group & 1 else ~self.kept_groups

    @property
    def extents(self) -> tuple[int, ...]:
        return *self.groups, self.kept, self.summed, self.owners, self.splits

    def blocks(self, threads: int) -> int:
        return math.ceil(self.owners * self.splits * self.team / threads)


def _power_of_two(most: int) -> int:
    return 1 << max(0, most.bit_length() - 1)


def plan_walk(
    shape: Sequence[int],
    operand_shapes: Sequence[Sequence[int]],
    outputs: Sequence[Output],
    most_lanes: int,
) -> Walk:
    """The outputs are each whole, or summed over the same axes. No size is 0."""
    sums = [output for output in outputs if output.summed]
    layout = find_layout(shape, [*operand_shapes, sums[0].shape(tuple(shape))])
    *spans, kept_groups = layout.spans
    groups = [math.prod(shape[a:b]) for a, b in pairwise([*layout.group_starts, len(shape)])]

    def elements(span: int) -> int:
        return math.prod(extent for g, extent in enumerate(groups) if span >> g & 1)

    kept, last = elements(kept_groups), len(groups) - 1
    summed = layout.size // kept
    buffers = [*spans, *[layout.every_group] * (len(sums) < len(outputs))]

    def lanes_along(group: int, most: int) -> int:
        holders = max(1, sum(span >> group & 1 for span in spans))
        return _power_of_two(min(most, most_lanes, _MOST_HELD // holders))

    # Lanes follow memory. Where no array has both kinds of group, as in a kernel matrix's product,
    # they lie along kept elements, which then stay in registers and share each load.
    has_rows = any(span >> last & 1 and span & kept_groups for span in buffers)
    if not kept_groups >> last & 1 and (has_rows or kept < _WARP * most_lanes):
        lane_group, lanes = (
            last,
            lanes_along(last, summed if summed >= _SHORT_ROW else summed & -summed),
        )
        team, owners = _power_of_two(min(_WARP, summed // (2 * lanes))), kept
        steps = math.ceil(summed / (team * lanes))
    else:
        lane_group = kept_groups.bit_length() - 1
        lanes = lanes_along(lane_group, min(2 * kept - 1, _MOST_TOTALS // len(sums)))
        team, owners, steps = 1, math.ceil(kept / lanes), summed
    threads = _ENOUGH_THREADS * (_ROUNDS_OF_WARPS // min(2, lanes) if team == _WARP else 1)
    splits = max(1, min(steps // _FEWEST_STEPS, threads // (owners * team)))
    # A thread looks one step past the end.
    counts = [*map(elements, buffers), kept * splits * team, summed + 2 * splits * team * lanes]
    return Walk(
        tuple(groups),
        tuple(spans),
        kept_groups,
        lane_group,
        lanes,
        team,
        kept,
        summed,
        owners,
        splits,
        max(counts) < 2**31,
    )
