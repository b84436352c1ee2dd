"""Turns a region's loop into code for the machine, and emits the call that runs it."""

from collections.abc import Iterable, Sequence
from functools import reduce

import jax
import numpy as np

from jax_specialops._core import backends
from jax_specialops._core.launch import describe, launch
from jax_specialops._fuse.cpu import timing
from jax_specialops._fuse.cpu.instructions import LETTERS, for_cpu, letter, name_of
from jax_specialops._fuse.cpu.registers import Code, Instruction
from jax_specialops._fuse.graph import Step, Table, Value, is_real, lookups, splice
from jax_specialops._fuse.graph.scalars import constant, scalar
from jax_specialops._fuse.plan.region import OUTER, SPLIT, Access, Region, position
from jax_specialops._fuse.schedule import rewritten
from jax_specialops._fuse.schedule.device import Arrays, Schedule
from jax_specialops._fuse.schedule.loop import across, assign, fold, load, loop_of, merge, store

# The bytes of the neighbours that one instruction loads, each to its own register.
_COLUMNS_BYTES = 16
_NO_AXIS = SPLIT - 1
_CACHE_BYTES, _LINE_BYTES, _LINES_AT_ONCE = 2**21, 64, 8


def _stored_letter(value: Value) -> str:
    return "b" if value.aval.dtype == bool else letter(value)


class _Assembler:
    def __init__(self, region: Region, schedule: Schedule) -> None:
        self._lane, loop = schedule.lane, loop_of(rewritten(region, for_cpu), schedule)
        self._operands = {number: i for i, number in enumerate(region.operands)}
        self._results = {n: i for i, n in enumerate(region.results, len(self._operands))}
        # As Coordinate in kernels/runtime/cpu/machine.h.
        self._axes = [
            OUTER,
            _NO_AXIS if self._lane == OUTER else self._lane,
            SPLIT,
            *schedule.batch(region),
        ]
        self._buffers: dict[Value, int] = {}
        self.code, self._wide = Code(schedule.lanes, loop.wide, set(loop.carried)), loop.wide
        for carried, start in loop.carried.items():
            self._copy(carried, start)
        for steps in loop.sections:
            loads = (step for step in steps if step.primitive is load)
            self._unloaded = {self._place(step): step.outputs[0] for step in loads}
            for step in steps:
                self._write(step)
            if steps is loop.body:
                self.code.spread(self._prefetches(region, schedule))
            self.code.end_section()

    def _new(self, dtype: object, like: Iterable[Value]) -> Value:
        value = scalar(dtype)
        if not self._wide.isdisjoint(like):
            self._wide.add(value)
        return value

    def _emit(self, name: str, result: Value, *arguments: Value | int, **flags: bool) -> Value:
        self.code.add(Instruction(name, [result, *arguments], [result], **flags))
        return result

    def _copy(self, result: Value, value: Value) -> Value:
        return self._emit(f"to.{letter(result)}.{letter(value)}", result, value)

    def _converted(self, value: Value, dtype: object) -> Value:
        return value if value.aval.dtype == dtype else self._copy(self._new(dtype, [value]), value)

    def _binary(self, name: str, a: Value, b: Value) -> Value:
        return self._emit(f"{name}.{letter(a)}", self._new(a.aval.dtype, [a, b]), a, b)

    def _strides(self, access: Access) -> list[int]:
        strides = access.strides
        return [strides.get(axis, 0) for axis in (self._lane, *self._axes)]

    def _address(self, access: Access) -> list[int]:
        return [self.code.numbers([access.offset]), self.code.numbers(self._strides(access))]

    @staticmethod
    def _place(step: Step, ahead: int = 0) -> tuple[object, ...]:
        access = step.params["access"]
        return access.array, *access.strides.items(), access.offset + ahead, type(step.outputs[0])

    def _load(self, step: Step) -> None:
        (value,), access = step.outputs, step.params["access"]
        buffer = self._operands[access.array]
        if isinstance(value, Table):
            self._buffers[value] = buffer
            return
        if self.code.is_defined(value):
            return
        places = [
            self._place(step, k) for k in range(1, _COLUMNS_BYTES // value.aval.dtype.itemsize)
        ]
        is_strided = is_real(value) and access.strides.get(self._lane, 0) > 1
        address = [value, buffer, *self._address(access)]
        self._unloaded.pop(self._place(step), None)
        if is_strided and all(place in self._unloaded for place in places):
            others = [self._unloaded.pop(place) for place in places]
            self.code.add(
                Instruction(f"load_columns.{letter(value)}", [*address, *others], [value, *others])
            )
        else:
            self.code.add(Instruction(f"load.{_stored_letter(value)}", address, [value]))

    def _store(self, value: Value, access: Access) -> None:
        spanned = access.span | ({SPLIT} if OUTER in access.span else {OUTER})
        guards = sum(1 << k for k, axis in enumerate(self._axes) if axis not in spanned)
        arguments = [value, self._results[access.array], *self._address(access), guards]
        self.code.add(Instruction(f"store.{_stored_letter(value)}", arguments, []))

    def _launch(self, step: Step) -> None:
        row, options = describe(step.params["row"]), dict(step.params["options"])
        is_double = row.is_seldom or any(value.aval.dtype.itemsize == 8 for value in step.outputs)
        real, columns = np.dtype(np.float64 if is_double else np.float32), []
        for kind, value in zip(row.operands, step.inputs, strict=True):
            columns.append(value if kind == "b" else self._converted(value, real))
            if kind == "c" and (is_real(value) or is_double):
                columns.append(constant(0, real))
            elif kind == "c":
                exact, rounded = (self._converted(x, np.float64) for x in (value, columns[-1]))
                columns.append(self._converted(self._binary("sub", exact, rounded), real))
        results = [
            v if v.aval.dtype.itemsize == real.itemsize else self._new(real, [v])
            for v in step.outputs
        ]
        given = np.resize(
            np.float64([*(options[name] for name in row.options), 0]), backends.cpu.most_options
        )
        arguments = [len(results), len(columns), self.code.numbers(given.view(np.int64).tolist())]
        name = f"row.{LETTERS[real]}:{step.params['row']}"
        self.code.add(Instruction(name, [*arguments, *results, *columns], results))
        for value, own in zip(step.outputs, results, strict=True):
            if own is not value:
                self._copy(value, own)

    def _fold(self, step: Step, result: Value, *inputs: Value) -> Value:
        name = "dot" if inputs[3:] else step.params["combine"]
        return self._emit(f"fold.{name}.{letter(result)}", result, *inputs, is_lane_by_lane=True)

    def _merge(self, step: Step, totals: Value) -> None:
        self._emit(f"merge.{step.params['combine']}.{letter(totals)}", step.outputs[0], totals)

    def _prefetches(self, region: Region, schedule: Schedule) -> list[Instruction]:
        """For the next block of each large array that the loop runs through without gaps."""
        found, pairs = {}, zip(region.reads, region.graph.inputs, strict=True)
        for access, value in pairs if self._lane == OUTER else ():
            size, stride = value.aval.dtype.itemsize, access.strides.get(OUTER, 0)
            if stride != region.count(access.span & schedule.unrolled):
                continue
            if size * region.count(access.span) > _CACHE_BYTES:
                length, strides = size * stride * schedule.lanes, self._strides(access)
                strides_at = self.code.numbers([size * own for own in strides])
                for first in range(length, 2 * length, _LINE_BYTES * _LINES_AT_ONCE):
                    offset = self.code.numbers([size * access.offset + first])
                    arguments = [_LINES_AT_ONCE, self._operands[access.array], offset, strides_at]
                    found[*arguments] = Instruction("prefetch", arguments, [])
        return list(found.values())

    def _inline(self, step: Step) -> Sequence[Value]:
        self._wide.update(step.outputs * (not self._wide.isdisjoint(step.inputs)))
        self._write(step)
        return step.outputs

    def _patch(self, step: Step) -> None:
        graph, count = for_cpu(step.params["graph"]), len(step.outputs)
        found, operands = step.inputs[:count], step.inputs[count:]
        results = list(map(self._copy, step.outputs, found))
        # A sum is NaN if any term is.
        probe = reduce(lambda a, b: self._binary("add", a, b), results)
        places = self._new(np.int32, results)
        start = Instruction(f"find_missing.{letter(probe)}", [places, 0, probe], [places])
        self.code.add(start)
        packed = [
            self._emit(
                f"pack_missing.{'il'[v.aval.dtype.itemsize > 4]}",
                self._new(v.aval.dtype, [v]),
                places,
                v,
            )
            if v in self._wide
            else v
            for v in operands
        ]
        for i, (result, exact) in enumerate(
            zip(results, splice(graph, packed, self._inline), strict=True)
        ):
            arguments = [result, places, exact, int(i == count - 1)]
            self.code.add(Instruction(f"fill_missing.{letter(result)}", arguments, []))
        self.code.skips[start] = self.code.last

    def _write(self, step: Step) -> None:
        primitive, inputs = step.primitive, step.inputs
        if primitive is load:
            self._load(step)
        elif primitive is store:
            self._store(inputs[0], step.params["access"])
        elif primitive is assign:
            self.code.assign(inputs[0], inputs[1], f"to.{letter(inputs[0])}.{letter(inputs[0])}")
        elif primitive is launch:
            self._launch(step)
        elif primitive is lookups.patched:
            self._patch(step)
        elif primitive is position:
            self._emit("position.i", step.outputs[0], self._axes.index(step.params["axis"]))
        elif primitive is fold:
            self._fold(step, step.outputs[0], *inputs)
        elif primitive is merge:
            self._merge(step, inputs[0])
        elif primitive is across:
            self._merge(step, self._fold(step, scalar(inputs[0].aval.dtype), inputs[0], *inputs))
        elif primitive is lookups.entry:
            result = step.outputs[0]
            self._emit(
                f"entry.{_stored_letter(result)}", result, self._buffers[inputs[0]], inputs[1]
            )
        elif primitive is lookups.polynomial:
            cells = self.code.numbers(
                np.frombuffer(step.params["cells"].tobytes(), np.int64).tolist()
            )
            table, result = self._buffers[inputs[0]], step.outputs[0]
            self._emit(f"polynomial.{letter(result)}", result, table, *inputs[1:], cells)
        else:
            self._emit(name_of(step), step.outputs[0], *inputs, is_lane_by_lane=True)


def run(region: Region, schedule: Schedule, arrays: Arrays, _: bool) -> Arrays:
    attributes, ends, scratch = _Assembler(region, schedule).code.assembled()
    columns = 0 if schedule.lane == OUTER else region.sizes[schedule.lane]
    batch = [region.sizes[axis] for axis in schedule.batch(region)]
    rows = region.sizes[OUTER], schedule.split_rows
    layout = (
        *ends,
        scratch,
        schedule.lanes,
        schedule.run,
        *rows,
        columns,
        schedule.cost > timing.TASK,
        *batch,
    )
    call = jax.ffi.ffi_call(backends.FUSED_BLOCKS_TARGET, list(region.results.values()))
    operands = (arrays[number] for number in region.operands)
    found = call(*operands, **attributes, layout=np.array(layout, np.int64))
    return dict(zip(region.results, found, strict=True))
