"""Puts a scheduled region in the form that the emitters share: four straight runs of steps."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from jax import lax

from jax_specialops._core.jax_internals import Primitive
from jax_specialops._fuse.graph import Literal, Step, Table, Value, is_real, operations, pruned
from jax_specialops._fuse.graph.scalars import Steps, constant, scalar
from jax_specialops._fuse.plan.region import OUTER, Access, Region, is_total, position, reduction
from jax_specialops._fuse.schedule import combining
from jax_specialops._fuse.schedule.device import Schedule
from jax_specialops._fuse.schedule.unrolling import unrolled

# load() and store(value), at their `access`.
load, store = Primitive("load"), Primitive("store")
# assign(carried, value)
assign = Primitive("assign")
# across(identity, *factors) combines a row's lanes. fold(identity, start, *factors) combines the
# rows that a thread holds, and merge(value) the threads that share a loop.
across, fold, merge = Primitive("across"), Primitive("fold"), Primitive("merge")


@dataclass
class Loop:
    """
    Attributes:
        flush: follows each run of steps of the body, and the last.
        carried: what the loop changes, and its start.
        wide: the values that differ from lane to lane.
    """

    before: Steps = field(default_factory=Steps)
    body: Steps = field(default_factory=Steps)
    flush: Steps = field(default_factory=Steps)
    after: Steps = field(default_factory=Steps)
    carried: dict[Value, Literal] = field(default_factory=dict)
    wide: set[Value] = field(default_factory=set)

    @property
    def sections(self) -> list[Steps]:
        return [self.before, self.body, self.flush, self.after]


def _identity(combine: str, like: Value) -> Value:
    return constant(combining.identity(combine, like.aval.dtype), like.aval.dtype)


def _across(steps: Steps, combine: str, *factors: Value) -> Value:
    inputs = _identity(combine, factors[0]), *factors
    return steps.add(Step(across, {"combine": combine}, inputs, (scalar(factors[0].aval.dtype),)))[
        0
    ]


def _fold(steps: Steps, combine: str, *factors: Value, start: Value | None = None) -> Value:
    identity = _identity(combine, factors[0])
    inputs = identity, start or identity, *factors
    return steps.add(Step(fold, {"combine": combine}, inputs, (scalar(identity.aval.dtype),)))[0]


def _merge(steps: Steps, combine: str, value: Value) -> Value:
    return steps.add(Step(merge, {"combine": combine}, (value,), (scalar(value.aval.dtype),)))[0]


def _reduced(
    way: Callable[..., Value], steps: Steps, combine: str, terms: Sequence[Value]
) -> list[Value]:
    if combine != "argmin":
        return [way(steps, combine, *terms)]
    least = way(steps, "min", terms[0])
    return [least, way(steps, "min", steps.apply(combining.label_if_least, *terms, least))]


def _assign(steps: Steps, carried: Sequence[Value], values: Sequence[Value]) -> None:
    steps += (Step(assign, {}, pair, ()) for pair in zip(carried, values, strict=True))


class _Writer:
    def __init__(self, region: Region, schedule: Schedule) -> None:
        self._region, self._schedule, self.loop = region, schedule, Loop()
        self._unread = dict(zip(region.graph.inputs, region.reads, strict=True))
        self._copies: dict[Value, Value] = {}

    def _section(self, span: frozenset[int]) -> Steps:
        """What the body needs of `after` moves before it in the end."""
        return self.loop.body if OUTER in span else self.loop.after

    def _read(self, value: Value) -> Value:
        if access := self._unread.pop(value, None):
            self._section(access.span).append(Step(load, {"access": access}, (), (value,)))
        return self._copies.get(value, value)

    def _carry(self, start: object, like: Value) -> Value:
        carried = scalar(like.aval.dtype)
        self.loop.carried[carried] = constant(start, like.aval.dtype)
        if self._schedule.lane in self._region.spans[like]:
            self.loop.wide.add(carried)
        return carried

    def _total(self, step: Step, terms: Sequence[Value]) -> list[Value]:
        loop, combine = self.loop, step.params["combine"]
        starts = combining.starts(combine, [value.aval.dtype for value in step.outputs])
        carried = list(map(self._carry, starts, step.outputs))
        holds_rows = self._schedule.lane == OUTER and self._schedule.lanes > 1
        if holds_rows and combine != "argmin":
            updated = [_fold(loop.body, combine, *terms, start=carried[0])]
        elif len(terms) > len(carried):
            updated = [loop.body.apply(operations.fma.bind, *terms, *carried)]
        else:
            terms = _reduced(_fold, loop.body, combine, terms) if holds_rows else terms
            updated = loop.body.apply_all(combining.COMBINE[combine], *carried, *terms)
        _assign(loop.body, carried, updated)
        if combine == "add" and is_real(carried[0]) and self._schedule.steps > self._schedule.run:
            both = [self._carry(0, step.outputs[0]), *carried]
            _assign(loop.flush, both, loop.flush.apply_all(combining.compensated, *both))
            carried = [loop.after.apply(lax.add, *both)]
        is_shared = self._schedule.threads > self._schedule.team
        return _reduced(_merge, loop.after, combine, carried) if is_shared else carried

    def write(self, step: Step) -> None:
        inputs, steps = list(map(self._read, step.inputs)), self._section(self._region.work[step])
        if is_total(step):
            results: Sequence[Value] = self._total(step, inputs)
        elif step.primitive is reduction:
            results = _reduced(_across, steps, step.params["combine"], inputs)
        else:
            results = steps.add(step.on(inputs))
        self._copies.update(zip(step.outputs, results, strict=True))

    def store(self, value: Value, access: Access) -> None:
        step = Step(store, {"access": access}, (self._read(value),), ())
        self._section(access.span).append(step)


def _is_wide(step: Step, lane: int, wide: set[Value]) -> bool:
    if step.primitive is load:
        return lane in step.params["access"].span and not isinstance(step.outputs[0], Table)
    if step.primitive is position:
        return step.params["axis"] == lane
    return step.primitive not in (across, fold) and not wide.isdisjoint(step.inputs)


def loop_of(region: Region, schedule: Schedule) -> Loop:
    region = unrolled(region, schedule.unrolled)
    writer, writes = _Writer(region, schedule), defaultdict(list)
    for value, access in zip(region.graph.outputs, region.writes, strict=True):
        writes[value].append(access)
    for step in region.graph.steps:
        writer.write(step)
        for value in step.outputs:
            for access in writes.pop(value, ()):
                writer.store(value, access)
    for value, accesses in writes.items():
        for access in accesses:
            writer.store(value, access)
    loop = writer.loop
    loop.before = Steps(pruned((), loop.after, (v for s in loop.body for v in s.inputs)).steps)
    hoisted = set(loop.before)
    loop.after = Steps(step for step in loop.after if step not in hoisted)
    for steps in loop.sections:
        for step in steps:
            loop.wide.update(step.outputs * _is_wide(step, schedule.lane, loop.wide))
    return loop
