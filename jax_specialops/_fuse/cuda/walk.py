"""Writes the CUDA source of a kernel that loops, for kernels/fuse/walk.h."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from jax_specialops._cuda.source import VECTOR_BYTES, indented
from jax_specialops._fuse.cuda import timing
from jax_specialops._fuse.cuda.inverses import with_shared_inverses
from jax_specialops._fuse.cuda.statements import Writer, for_cuda, rows_of, type_name
from jax_specialops._fuse.cuda.tile import whole_file
from jax_specialops._fuse.graph import Step, Table, Value, lookups
from jax_specialops._fuse.graph.operations import OPERATIONS
from jax_specialops._fuse.plan.region import OUTER, SPLIT, Access, Region, position
from jax_specialops._fuse.schedule import rewritten
from jax_specialops._fuse.schedule.device import Schedule
from jax_specialops._fuse.schedule.loop import across, assign, fold, load, loop_of, merge, store

# A larger number is an argument, so that one source serves many sizes.
_LARGEST_CONSTANT = 2048
# The most words of a thread's that are loaded a step early, which hides their wait.
_MOST_EARLY = 24
_SHORT_BODY = 80
# With more on a multiprocessor, the rare patches of a table make the loop spill its registers.
_BLOCKS_WITH_PATCHES = 4
_OWN = load, store, assign, across, fold, merge, position


class Kernel(NamedTuple):
    source: str
    threads: int
    blocks: int
    extents: list[int]


class _Source:
    def __init__(self, region: Region, schedule: Schedule) -> None:
        self._region, self._schedule, self.extents = region, schedule, list[int]()
        is_long = sum(OUTER in span for span in region.work.values()) > timing.LONGEST_LOOP
        self.loop = loop_of(rewritten(with_shared_inverses(region), for_cuda), schedule)
        uses = Counter(v for steps in self.loop.sections for step in steps for v in step.inputs)
        self.writer = Writer(uses, is_long and schedule.lanes == 1)
        self._operands = {number: i for i, number in enumerate(region.operands)}
        self._results = {n: i for i, n in enumerate(region.results, len(self._operands))}
        self._batch = {axis: f"at{i}" for i, axis in enumerate(schedule.batch(region))}
        loads = (
            s.params["access"] for steps in self.loop.sections for s in steps if s.primitive is load
        )
        self._siblings = Counter((access.array, access.span) for access in loads)
        self._constants: dict[int, str] = {}

    def extent(self, size: int) -> str:
        self.extents.append(size)
        return f"arguments.extents[{len(self.extents) - 1}]"

    def argument(self, size: int) -> str:
        return f"Index({self.extent(size)}.size)"

    def number(self, size: int) -> str:
        if size > _LARGEST_CONSTANT and size not in self._constants:
            self._constants[size] = self.argument(size)
        return self._constants.get(size, str(size))

    def start(self, tiles: int) -> list[str]:
        """Blocks that read the same rows are neighbours, and so share them in the cache."""
        sizes, schedule = self._region.sizes, self._schedule
        axes = [(name, sizes[axis]) for axis, name in self._batch.items()]
        lines = [
            f"const Index {name} = take_coordinate(split, {self.extent(size)});"
            for name, size in [*axes, *[("tile", tiles)] * (tiles > 1)]
        ]
        share, rows = self.argument(schedule.split_rows), self.argument(sizes[OUTER])
        columns = "0" if schedule.lane == OUTER else self.number(sizes[schedule.lane])
        return [
            "Index split = block;",
            *lines,
            f"const Index first = split * {share}, end = first + {share};",
            f"Walk<Program> walk{{thread, first, end < {rows} ? end : {rows}, "
            f"{'tile' if tiles > 1 else 0}, {columns}}};",
        ]

    def _pointer(self, value: Value, buffer: int, access: Access, offset: int, walk: str) -> str:
        """To the element of lane 0."""
        at = self._batch | {OUTER: f"{walk}.row()", SPLIT: "split"}
        pairs = access.strides.items()
        terms = [
            f"{at[a]} * {self.number(stride)}" for a, stride in pairs if a != self._schedule.lane
        ]
        first = f"static_cast<{type_name(value)}*>(arguments.buffers[{buffer}])"
        return " + ".join([first, *terms, *[self.number(offset)] * (offset > 0)])

    def _width(self, value: Value, access: Access) -> int:
        """Of the vectors that every element of the access lies alike in."""
        strides, schedule = access.strides, self._schedule
        along = strides.pop(schedule.lane, 0)
        is_worth = along == 1 or self._siblings[access.array, access.span] > 1
        most = min(4, VECTOR_BYTES // value.aval.dtype.itemsize)
        width = math.gcd(most, math.prod(access.shape), along * schedule.vector, *strides.values())
        return width if is_worth and along <= _LARGEST_CONSTANT else 1

    def load(self, step: Step, walk: str = "walk") -> str:
        (value,), access = step.outputs, step.params["access"]
        buffer = self._operands[access.array]
        if isinstance(value, Table):
            kind = type_name(value)
            return f"shared(element_at(static_cast<{kind}*>(arguments.buffers[{buffer}])))"
        width = self._width(value, access)
        within = access.offset % width
        pointer = self._pointer(value, buffer, access, access.offset - within, walk)
        if stride := access.strides.get(self._schedule.lane):
            return f"{walk}.load<{width}>({pointer}, {within}, {self.number(stride)})"
        return f"walk.load_shared<{width}>({pointer}, {within})"

    def _store(self, step: Step) -> str:
        (value,), access, lane = step.inputs, step.params["access"], self._schedule.lane
        pointer = self._pointer(value, self._results[access.array], access, access.offset, "walk")
        guards = [f"{name} == 0" for axis, name in self._batch.items() if axis not in access.span]
        guards.append("walk.has_row()" if OUTER in access.span else "walk.is_first_team()")
        guards += ["split == 0"] * access.span.isdisjoint((OUTER, SPLIT))
        strides, name = access.strides, self.writer.name(value)
        if stride := strides.pop(lane, 0):
            width = math.gcd(self._schedule.vector, access.offset, *strides.values())
            width = width if stride == 1 and width == self._schedule.vector else 1
            action = f"walk.store<{width}>({pointer}, {self.number(stride)}, {name});"
        else:
            guards.append("walk.is_first_member()")
            action = f"*({pointer}) = {name}.at[0];"
        return f"if ({' && '.join(guards)}) {action}"

    def _expression(self, step: Step) -> str:
        if step.primitive is load:
            return self.load(step)
        if step.primitive is position:
            axis = step.params["axis"]
            own = (self._batch | {OUTER: "walk.row()"}).get(axis)
            return "walk.positions()" if axis == self._schedule.lane else f"shared(int({own}))"
        names = list(map(self.writer.name, step.inputs))
        combine = f"lax::{OPERATIONS[step.params['combine']].native}{{}}"
        if step.primitive is merge:
            return f"walk.merged({combine}, {names[0]})"
        kind, factors = type_name(step.outputs[0]), names[1 + (step.primitive is fold) :]
        terms = f"each<{kind}>(lax::Mul{{}}, {', '.join(factors)})" if factors[1:] else factors[0]
        total = f"walk.across({combine}, {names[0]}, {terms})"
        return f"each<{kind}>({combine}, {names[1]}, {total})" if step.primitive is fold else total

    def write(self, steps: Sequence[Step], is_body: bool = False) -> None:
        writer = self.writer
        # Inlined, what a costly function does to its parameters alone can leave the loop.
        writer.inlines = is_body and sum(row.is_costly for row in rows_of(steps)) == 1
        writer.inlines &= self._schedule.lanes == 1
        for is_own, group in groupby(steps, lambda step: step.primitive in _OWN):
            run = list(group)
            if not is_own:
                writer.write(run)
            for step in run * is_own:
                self._write_own(step, is_body)

    def _write_own(self, step: Step, is_body: bool) -> None:
        writer = self.writer
        if step.primitive is store:
            writer.lines.append(self._store(step))
        elif step.primitive is assign:
            carried, value = map(writer.name, step.inputs)
            plain = f"{carried} = {value};"
            writer.lines.append(f"walk.update({carried}, {value});" if is_body else plain)
        else:
            writer.names[step.outputs[0]] = writer.define(self._expression(step))

    def lanes(self, value: Value) -> int:
        return self._schedule.lanes if value in self.loop.wide else 1


def _loads_first(steps: Sequence[Step]) -> tuple[list[Step], list[Step]]:
    return [s for s in steps if s.primitive is load], [s for s in steps if s.primitive is not load]


def _block(head: str, lines: Sequence[str]) -> list[str]:
    return [f"{head} {{", *(f"  {line}" for line in lines), "}"]


def _staging(source: _Source, loads: Sequence[Step], rows: int) -> tuple[list[str], list[str]]:
    """The declaration of the rows that all threads read, and the lines that fill them."""
    kinds = (type_name(step.outputs[0]) for step in loads)
    fields = " ".join(f"Values<{kind}, 1> at{i};" for i, kind in enumerate(kinds))
    loaded = ", ".join(source.load(step, "walk.ahead(thread)") for step in loads)
    return [f"struct alignas(16) Row {{ {fields} }};", f"__shared__ Row rows[{rows}];"], [
        "__syncthreads();",
        f"if (thread < {rows}) rows[thread] = Row{{{loaded}}};",
        "__syncthreads();",
    ]


def _write_loop(source: _Source, schedule: Schedule) -> list[str]:
    writer, loop = source.writer, source.loop
    source.write([step for part in _loads_first(loop.before) for step in part])
    for i, (carried, start) in enumerate(loop.carried.items()):
        first = f"spread<{source.lanes(carried)}>({writer.name(start)})"
        writer.lines.append(f"auto carried{i} = {first};")
        writer.names[carried] = f"carried{i}"
    loads, rest = _loads_first(loop.body)
    staged = [step for step in loads if schedule.staged and step.outputs[0] not in loop.wide]
    loads = [step for step in loads if step not in staged]
    words = sum(source.lanes(v) * -(-v.aval.dtype.itemsize // 4) for s in loads for v in s.outputs)
    early = loads if words <= _MOST_EARLY and schedule.steps > 1 else []
    writer.lines += [f"auto next{i} = {source.load(step)};" for i, step in enumerate(early)]
    with writer.scope() as body:
        body += ["const Row row = rows[slot++];"] * bool(staged)
        writer.names |= {step.outputs[0]: f"row.at{i}" for i, step in enumerate(staged)}
        for i, step in enumerate(early):
            writer.names[step.outputs[0]] = writer.define(f"next{i}")
            body.append(f"next{i} = {source.load(step, 'walk.ahead(1)')};")
        source.write(rest if early else [*loads, *rest], is_body=True)
    with writer.scope() as flush:
        source.write(loop.flush)
    with writer.scope() as after:
        source.write([step for part in _loads_first(loop.after) for step in part])
    # Two short steps at once overlap their waits for shared memory.
    is_short = bool(staged) and len(body) <= _SHORT_BODY and not rows_of(loop.body)
    head = f"for (int left = walk.steps_up_to({schedule.run}); left; --left, walk.advance())"
    run = ["SO_UNROLL_TWICE" if is_short else "SO_NO_UNROLL", *_block(head, body), *flush]
    if staged:
        declarations, filling = _staging(source, staged, schedule.staged)
        writer.lines += declarations
        run = [
            *filling,
            *_block(f"for (int slot = 0; slot < {schedule.staged} && walk.has_more();)", run),
        ]
    return [*writer.lines, *_block("while (walk.has_more())", run), *after]


def write_kernel(region: Region, schedule: Schedule) -> Kernel:
    source, columns = _Source(region, schedule), region.sizes[schedule.lane]
    covered = schedule.team * schedule.lanes
    tiles = 1 if schedule.lane == OUTER else math.ceil(columns / covered)
    lines = [*source.start(tiles), *_write_loop(source, schedule)]
    is_patched = any(step.primitive is lookups.patched for step in source.loop.body)
    blocks = _BLOCKS_WITH_PATCHES * 128 // schedule.threads * is_patched
    members = f"""\
  static constexpr int kThreads = {schedule.threads}, kTeam = {schedule.team};
  static constexpr int kLanes = {schedule.lanes}, kVector = {schedule.vector};
  static constexpr bool kLanesAreRows = {int(schedule.lane == OUTER)};
  static constexpr bool kIsFull = {int(schedule.lane != OUTER and columns % covered == 0)};
  static constexpr int kExtents = {len(source.extents)}, kFewestBlocks = {blocks};
  static constexpr int kBuffers = {len(region.operands) + len(region.results)};

  SO_INLINE void run(const WalkArguments<Program>& arguments, Uint32 block, Uint32 thread) {{
{indented(lines, 4)}
  }}
"""
    text = whole_file(
        "walk.h", source.writer, is_small(region, schedule), members, "SO_WALKING_KERNEL"
    )
    count = tiles * schedule.splits(region) * region.count(schedule.batch(region))
    return Kernel(text, schedule.threads, count, source.extents)


def is_small(region: Region, schedule: Schedule) -> bool:
    """A thread looks up to two steps past the end."""
    sizes = (math.prod(access.shape) for access in (*region.reads, *region.writes))
    return max(*sizes, *region.sizes.values(), schedule.split_rows) < 2**31 - 2**16
