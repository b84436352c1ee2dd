"""The ways to run a region in blocks, each with the cycles that a few cores would take."""

import math
from collections.abc import Iterator

from jax_specialops._fuse.plan.region import OUTER, Span
from jax_specialops._fuse.schedule.device import Schedule
from jax_specialops._fuse.schedule.workload import Traffic, Workload

# As kMostLanes in kernels/runtime/cpu/loops.h.
CHUNK = 32
_BLOCKS = 1024, 512, 256, 128, 64
# What a block's registers should take at most: a fast cache if they can, and else the next.
_FAST_BYTES, _MOST_BYTES = 2**15, 2**19
_LONGEST_UNROLLED, _MOST_STEPS = 2048, 12000
# In cycles.
_DISPATCH, _PER_ELEMENT, _CALL, FINISHING = 14, 0.05, 5000, 10**4
# A task is worth a thread from this many cycles on.
TASK, _MOST_TASKS, _CORES = 10**5, 256, 4


# XLA reads a matrix that fits a cache faster than this machine does, if its rows are not short.
LEAST_LONG_PRODUCT = 2**23
FEWEST_LANES = 200


def _blocks(work: Workload, lane: int, unrolled: Span) -> Iterator[tuple[int, float]]:
    """Each number of lanes, and how many times slower its registers are than the fastest cache."""
    length, held = work.sizes[lane], work.held + work.totals + work.totals
    words = 6 + sum(n * work.copies(span, unrolled) for span, n in held.items() if lane in span)
    fitting = [block for block in _BLOCKS if 4 * words * block <= _MOST_BYTES] or _BLOCKS[-1:]
    counts = [1] if work.is_reduced(lane) else [math.ceil(length / block) for block in fitting]
    for block in {math.ceil(length / count / CHUNK) * CHUNK for count in counts}:
        yield block, 1 + 0.4 * (4 * words * block > _FAST_BYTES) + 0.4 * (block > 512)


def _moving(own: Traffic, lane: int, unrolled: Span) -> float:
    """For each element."""
    if own.strides.get(lane, 1) == 1:
        return 0.15
    return 0.3 if own.siblings > 2 or any(own.strides.get(a) == 1 for a in unrolled) else 3


def _schedule(
    work: Workload, lane: int, unrolled: Span, can_split: bool, block: int, slowness: float
) -> Schedule:
    def cycles(in_loop: bool) -> float:
        found = [
            (span, work.steps[span], (cost + work.steps[span] * slowness) * _PER_ELEMENT)
            for span, cost in work.cost.items()
        ]
        found += [(own.span, 2, _moving(own, lane, unrolled)) for own in work.traffic]
        found += [(span, 2 * count, 0) for (span, axes), count in work.rows.items() if lane in axes]
        return sum(
            work.copies(span, unrolled)
            * (steps * _DISPATCH + each * (block if lane in span else 16))
            for span, steps, each in found
            if (OUTER in span) == in_loop
        )

    rows, fixed, loop = block if lane == OUTER else 1, cycles(False) + _DISPATCH, cycles(True)
    groups = work.batch(lane, unrolled) * (
        1 if lane == OUTER else math.ceil(work.sizes[lane] / block)
    )
    steps = math.ceil(work.sizes[OUTER] / rows)
    fixed += 60 * sum(count * work.copies(span, unrolled) for span, count in work.totals.items())
    most_splits = min(steps * loop / max(TASK, 8 * fixed), _MOST_TASKS / groups) if can_split else 1
    own_steps = math.ceil(steps / max(1, int(most_splits)))
    tasks = groups * math.ceil(steps / own_steps)
    total = tasks * (fixed + own_steps * loop)
    total /= max(1, min(tasks, _CORES, total / TASK))
    finishing = can_split * bool(work.totals) * (_CALL + work.partial_words * tasks / groups)
    return Schedule(
        total + _CALL + finishing,
        lane,
        block,
        unrolled,
        own_steps * rows,
        own_steps,
        threads=CHUNK if lane == OUTER else 1,
    )


def schedules(work: Workload, can_split: bool) -> Iterator[Schedule]:
    for lane, unrolled in work.roles(_LONGEST_UNROLLED):
        steps = sum(count * work.copies(span, unrolled) for span, count in work.steps.items())
        is_too_long = work.is_reduced(lane) and work.sizes[lane] > _MOST_BYTES // 32
        if steps <= _MOST_STEPS and not is_too_long:
            for block, slowness in _blocks(work, lane, unrolled):
                yield _schedule(work, lane, unrolled, can_split, block, slowness)
