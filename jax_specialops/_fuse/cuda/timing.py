"""The ways to run a region in kernels/fuse/walk.h, each with the cycles that an H100 would take."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from jax_specialops._cuda.source import THREADS, VECTOR_BYTES
from jax_specialops._fuse.plan.region import OUTER, Span
from jax_specialops._fuse.schedule.device import Schedule
from jax_specialops._fuse.schedule.workload import Traffic, Workload

_MULTIPROCESSORS, _WARP, _SCHEDULERS, _REGISTERS, _LINE = 132, 32, 4, 2**16, 128
# In cycles.
_LAUNCH, _MEMORY_LATENCY, _ARITHMETIC_LATENCY = 4000, 600, 5
FINISHING = 2500
_BYTES_PER_CYCLE, _BYTES_PER_CYCLE_OF_ONE_BLOCK = 1600, 40
# One block of these finishes a small job in a single launch.
_MANY_THREADS = 512
_BLOCKS_EACH = 1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 256, 1024, 4096
_STAGED_WORDS = 2**12
# More rows to a thread share nothing but the counting.
_MOST_ROWS = 8
_LANES = 1, 2, 4, 8, 16, 32
_LONGEST_UNROLLED, _PARTIAL_WORDS = 128, 2**19
# Past these a thread spills its registers, and a kernel takes too long to compile.
_MOST_REGISTERS, _MOST_WORDS, _MOST_STEPS, _MOST_INLINED = 224, 600, 6000, 6000
# A loop with more steps is compiled in segments, on one lane.
LONGEST_LOOP = 400


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()


@dataclass
class _Shape:
    """Of a block."""

    work: Workload
    lane: int
    unrolled: Span
    lanes: int
    threads: int

    def __post_init__(self) -> None:
        length = self.work.sizes[self.lane]
        sizes = [own.itemsize for own in self.work.traffic if self.lane in own.span]
        self.vector = math.gcd(length, self.lanes, 4, VECTOR_BYTES // max(sizes, default=4))
        needed = 1 if self.lane == OUTER else _power_of_two(math.ceil(length / self.lanes))
        self.team = min(needed, self.threads)
        self.tiles = 1 if self.lane == OUTER else math.ceil(length / (self.team * self.lanes))
        self.rows = self.threads * self.lanes if self.lane == OUTER else self.threads // self.team

    def repeats(self, span: Span) -> int:
        return self.work.copies(span, self.unrolled) * (self.lanes if self.lane in span else 1)

    @cached_property
    def registers(self) -> int:
        held = sum(words * self.repeats(span) for span, words in self.work.held.items())
        loaded = sum(words * self.repeats(span) for span, words in self.work.loaded.items())
        each = sum(cost for span, cost in self.work.cost.items() if {OUTER, self.lane} <= span)
        passing = self.lanes + min(self.lanes, 8) * min(12, 1 + each // 12)
        return (
            held + min(loaded, 24) + 2 * self.totals + passing + 20 + 40 * self.work.has_costly_loop
        )

    @cached_property
    def staged(self) -> int:
        """If all threads read the same rows, how many they copy to shared memory at once."""
        words = sum(n * self.repeats(s) for s, n in self.work.loaded.items() if self.lane not in s)
        if (
            self.rows > 1
            or not 0 < words <= _STAGED_WORDS // _WARP
            or self.work.sizes[OUTER] < _WARP
        ):
            return 0
        return min(self.threads, _power_of_two(_STAGED_WORDS // words + 1) // 2)

    @cached_property
    def totals(self) -> int:
        return sum(words * self.repeats(span) for span, words in self.work.totals.items())

    @property
    def run(self) -> int:
        """Many totals would take long to flush."""
        return min(16 if self.totals < 8 else 64, self.staged or 64)

    def _moving(self, own: Traffic) -> float:
        """An access takes longer for each cache line that its warp touches."""
        along, down = (own.strides.get(axis, 0) * own.itemsize for axis in (self.lane, OUTER))
        members = _WARP if self.lane == OUTER else min(self.team, _WARP)
        lines = max(
            1,
            members * min(1, along * self.vector / _LINE),
            _WARP // members * min(1, down / _LINE),
        )
        is_contiguous = own.siblings > 2 or any(own.strides.get(a) == 1 for a in self.unrolled)
        width = 4 if is_contiguous else self.vector if along == own.itemsize else 1
        return self.repeats(own.span) / width * (1 + 1.5 * lines)

    def instructions(self, in_loop: bool) -> float:
        work, exchange = self.work, 3 * math.log2(min(self.team, _WARP)) + 30 * (self.team > _WARP)
        found: list[tuple[Span, float]] = [
            (span, cost * self.repeats(span)) for span, cost in work.cost.items()
        ]
        found += [(own.span, self._moving(own)) for own in work.traffic]
        found += [
            (span, count * work.copies(span - axes, self.unrolled) * exchange)
            for (span, axes), count in work.rows.items()
            if self.lane in axes
        ]
        total = sum(cost for span, cost in found if (OUTER in span) == in_loop)
        if in_loop:
            spilled = max(0, self.registers - min(_MOST_REGISTERS, _REGISTERS // self.threads))
            return total + (4 if self.staged else 24) + 5 * self.totals / self.run + 4 * spilled
        return total + 20 + self.totals * (3 * math.log2(self.threads // self.team) + 2)

    def is_possible(self) -> bool:
        work, length = self.work, self.work.sizes[self.lane]
        most_lanes = _MOST_ROWS if self.lane == OUTER else _LANES[-1]
        if self.lanes > min(most_lanes, 2 * length - 1) or (
            self.tiles > 1 and work.is_reduced(self.lane)
        ):
            return False
        steps = sum(count * work.copies(span, self.unrolled) for span, count in work.steps.items())
        if steps > _MOST_STEPS or self.registers > min(_MOST_WORDS, 3 * _REGISTERS // self.threads):
            return False
        is_needed = work.is_reduced(self.lane) and self.team == self.threads
        inlined = sum(cost * self.repeats(span) for span, cost in work.cost.items())
        is_bulky = work.has_costly_loop or inlined > _MOST_INLINED
        return self.lanes == 1 or (work.loop_steps <= LONGEST_LOOP and (is_needed or not is_bulky))

    def schedules(self, can_split: bool) -> Iterator[Schedule]:
        work, loop, fixed = self.work, self.instructions(True), self.instructions(False)
        groups = work.batch(self.lane, self.unrolled) * self.tiles
        most_steps = math.ceil(work.sizes[OUTER] / self.rows)
        fitting = _REGISTERS // (min(self.registers, _MOST_REGISTERS) * self.threads)
        resident, warps = max(1, min(fitting, 2048 // self.threads)), self.threads // _WARP
        latency = max(1.3, _ARITHMETIC_LATENCY / (self.lanes * (1 + bool(self.unrolled))))
        is_streamed = any(OUTER in own.span and self.lane in own.span for own in work.traffic)
        wait = _MEMORY_LATENCY if is_streamed else 30 if self.staged else _MEMORY_LATENCY / 4
        # Past those that keep the card busy, splits may not take much memory.
        most = _PARTIAL_WORDS // work.partial_words if work.totals else most_steps
        wanted = [
            splits
            for blocks in _BLOCKS_EACH * can_split
            if (splits := _MULTIPROCESSORS * blocks // groups) <= most
            or blocks <= min(2 * resident, 8)
        ]
        for steps in {math.ceil(most_steps / max(1, splits)) for splits in wanted or [1]}:
            splits = math.ceil(most_steps / steps)
            if groups * splits >= 2**31:
                continue
            each = math.ceil(groups * splits / _MULTIPROCESSORS)
            waves = math.ceil(each / resident)
            bounds = [
                each * warps / _SCHEDULERS * (fixed + steps * loop),
                waves * (2 * _ARITHMETIC_LATENCY * fixed + steps * (latency * loop + wait)),
                work.bytes / _BYTES_PER_CYCLE,
            ]
            # The last wave leaves part of the card idle.
            cycles = (0.8 * max(bounds) + 0.2 * sum(bounds)) * (1 + 0.1 / waves * (each > 1))
            cycles += _LAUNCH + can_split * _finishing(work, splits)
            yield Schedule(
                cycles, self.lane, self.lanes, self.unrolled, steps * self.rows, steps, self.run,
                self.threads, self.team, self.vector, self.staged,
            )  # fmt: skip


def _finishing(work: Workload, splits: int) -> float:
    moved = 4 * work.partial_words * splits
    alone = moved / _BYTES_PER_CYCLE_OF_ONE_BLOCK + splits / _MANY_THREADS * _MEMORY_LATENCY
    return _LAUNCH + min(alone, 8 * _LAUNCH + 2 * moved / _BYTES_PER_CYCLE) if moved else 0


def schedules(work: Workload, can_split: bool) -> Iterator[Schedule]:
    for lane, unrolled in work.roles(_LONGEST_UNROLLED):
        is_alone = not can_split and work.batch(lane, unrolled) < _MULTIPROCESSORS
        for threads in [THREADS, _MANY_THREADS][: 1 + is_alone]:
            for lanes in _LANES:
                if (shape := _Shape(work, lane, unrolled, lanes, threads)).is_possible():
                    yield from shape.schedules(can_split)
