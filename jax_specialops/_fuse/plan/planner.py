"""The one pass that decides what is fused.

It starts from the largest piece of work that is left, and first finds whatever that needs in
memory. That piece seeds a region, which takes in every other that costs less there than apart.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any

from jax_specialops._fuse import schedule
from jax_specialops._fuse.graph import Graph, Literal, Step, Value, count_of, size_of
from jax_specialops._fuse.graph.expansions import SHORT, is_at_most
from jax_specialops._fuse.graph.operations import COSTLY, Kind, operation
from jax_specialops._fuse.plan import costs, moves, storage
from jax_specialops._fuse.plan.drafts import MOST_BUFFERS, Draft, Seat
from jax_specialops._fuse.plan.elements import BlockedError, Rules
from jax_specialops._fuse.plan.places import Places, axes_of, is_whole
from jax_specialops._fuse.plan.region import OUTER, Region
from jax_specialops._fuse.plan.targets import Target

# A region does not repeat a step this often for each of its results, unless those are few.
_MOST_REPEATS = 1024
# The longest dimension is the outer axis, unless another is this much cheaper.
_MARGIN = 2


@dataclass(frozen=True)
class Part:
    """`graph` is on arrays. A region reads `operands`, and gives the same outputs."""

    graph: Graph
    reason: str | None = None
    region: Region | None = None
    operands: Sequence[Value] = ()


class _Planner:
    def __init__(self, graph: Graph, target: Target) -> None:
        self._graph, self._target, self._storage = graph, target, storage.Storage(graph)
        self._producers = {value: step for step in graph.steps for value in step.outputs}
        self._order = {step: i for i, step in enumerate(graph.steps)}
        self._obstacles = {step: why for step in graph.steps if (why := self._obstacle(step))}
        self._known = set(graph.inputs)
        self._products = self._joinable_products()
        self._stack: list[Value] = []
        self.parts: list[Part] = []

    def _kind(self, step: Step) -> Kind | None:
        own = operation(step)
        return own.kind if own and step not in self._obstacles else None

    def _obstacle(self, step: Step) -> str | None:
        if reason := self._storage.obstacle(step):
            return reason
        own, device = operation(step), self._target.device
        if not self._target.knows_sizes:
            is_long = own and own.kind is Kind.REDUCTION
            is_long = is_long and not is_at_most(math.prod(moves.reduced_sizes(step)), SHORT)
            if is_long or step.name == "iota":
                return "needs sizes that only XLA knows"
        if device and step.name == "dot_general" and not costs.FUSES_EVERYTHING:
            matrix = max(*step.inputs, *step.outputs, key=size_of)
            is_long = sum(count_of([size]) > SHORT for size in matrix.aval.shape) > 1
            is_small = size_of(matrix) < device.least_long_product
            if is_long and is_small and self._storage.can_store(matrix):
                return "is a product that this platform's libraries do faster"
        is_missing = device and not device.has(step)
        if is_missing and all(map(self._storage.can_store, (*step.inputs, *step.outputs))):
            return "is not among this platform's loops"
        return None

    def _joinable_products(self) -> set[Value]:
        steps, uses = self._graph.steps, self._graph.uses()
        if all(self._kind(step) is not Kind.REDUCTION for step in steps):
            return set()
        return {
            step.outputs[0]
            for step in steps
            if step.name in ("mul", "square")
            or (step.name, step.params.get("y")) == ("integer_pow", 2)
            if uses[step.outputs[0]] == 1 and step.outputs[0].aval.dtype in ("float32", "float64")
            if step.inputs[0].aval.dtype == step.outputs[0].aval.dtype
        }

    def _is_known(self, value: Value) -> bool:
        return value in self._known or isinstance(value, Literal)

    def _behind(self, values: Sequence[Value], stops: Any = ()) -> Graph:
        """The steps that lead to these from what is in memory, or from `stops`."""
        steps: set[Step] = set()
        pending = list(values)
        while pending:
            value = pending.pop()
            if not (self._is_known(value) or (step := self._producers[value]) in steps):
                steps.add(step)
                pending += (v for v in step.inputs if not (stops and stops(v)))
        graph = Graph((), tuple(sorted(steps, key=self._order.__getitem__)), tuple(values))
        return Graph(tuple(graph.leaves()), graph.steps, graph.outputs)

    def _terms(self, value: Value) -> int:
        step = self._producers[value]
        return count_of(moves.reduced_sizes(step)) if self._kind(step) is Kind.REDUCTION else 1

    def _work(self, value: Value) -> int:
        return self._terms(value) * size_of(value)

    def _needs_a_loop(self, value: Value) -> bool:
        terms = self._terms(value)
        if terms > 1 and moves.is_among_devices(self._producers[value]):
            return True
        return terms > storage.LONGEST_ROW and not self._storage.is_vast(value)

    def _is_only_moved(self, step: Step) -> bool:
        """XLA does it for nothing, or at least writes no more than it must."""
        is_move = self._kind(step) is Kind.MOVE and len(step.inputs) == 1
        return is_move and size_of(step.outputs[0]) >= size_of(step.inputs[0])

    def _unmoved(self, value: Value) -> Value:
        while not self._is_known(value) and self._is_only_moved(self._producers[value]):
            value = self._producers[value].inputs[0]
        return value

    def _goals(self) -> list[Value]:
        """What must reach memory and what may be a total, with the largest and latest first."""
        needed, totals = [*self._graph.outputs, *self._stack], []
        for step in self._behind(needed).steps:
            kind, result = self._kind(step), step.outputs[0]
            needed += step.inputs if kind is None else step.inputs[: kind is Kind.LOOKUP]
            if self._terms(result) > size_of(result) or self._needs_a_loop(result):
                totals.append(result)
        goals = {self._unmoved(value) for value in needed}.union(totals)
        goals = {value for value in goals if not self._is_known(value)}

        def rank(value: Value) -> tuple[int, ...]:
            step = self._producers[value]
            return self._work(value), self._order[step], -step.outputs.index(value)

        return sorted(goals, key=rank, reverse=True)

    def run(self) -> None:
        while goals := self._goals():
            self._stack.append(goals[0])
            while self._stack:
                value = self._stack[-1]
                if self._is_known(value) or not (first := self._advance(value)):
                    self._stack.pop()
                else:
                    self._stack += first
        self._leave([value for value in self._graph.outputs if not self._is_known(value)], None)

    def _leave(self, values: Sequence[Value], reason: str | None) -> None:
        if values:
            self.parts.append(Part(self._behind(values), reason))
            self._known.update(values)

    def _is_left(self, value: Value) -> bool:
        return not self._is_known(value) and self._producers[value] in self._obstacles

    def _is_slight(self, graph: Graph) -> bool:
        """XLA joins such steps to whatever reads them."""
        owns = (operation(step) for step in graph.steps)
        return all(own and own.kind is not Kind.REDUCTION and not own.is_special for own in owns)

    def _advance(self, value: Value) -> list[Value]:
        """Plans the value, or else gives what must be in memory first."""
        step = self._producers[value]
        if step in self._obstacles or self._is_only_moved(step):
            if missing := [v for v in step.inputs if not self._is_known(v)]:
                return sorted(missing, key=size_of)
            self._leave(step.outputs, self._obstacles.get(step))
            return []
        behind = self._behind([value], self._is_left)
        if missing := list(filter(self._is_left, behind.inputs)):
            return missing
        is_map = self._is_slight(behind) and all(map(self._storage.can_store, behind.uses()))
        if is_map and self._obstacles and not costs.FUSES_EVERYTHING:
            self._leave([value], costs.SLIGHT)
            return []
        try:
            draft = self._seeded(value)
        except BlockedError as blocked:
            return [blocked.value]
        if draft.cost >= schedule.IN_BLOCKS and (row := self._last_row(behind)):
            return [row]
        self._fill(draft, value)
        self._finish(draft)
        return []

    def _last_row(self, behind: Graph) -> Value | None:
        """Where to cut a region that has too many axes for a kernel."""
        rows = (s.outputs[0] for s in behind.steps[:-1] if self._kind(s) is Kind.REDUCTION)
        return next(filter(self._storage.can_store, reversed(list(rows))), None)

    def _can_repeat(self, seed: Value, step: Step, is_outer: bool) -> bool:
        kind, result = self._kind(step), step.outputs[0]
        if kind is None or self._needs_a_loop(result):
            return False
        if kind is Kind.MOVE or seed in step.outputs or self._work(result) <= storage.LONGEST_ROW:
            return True
        if kind is Kind.REDUCTION and not is_outer and self._storage.can_store(result):
            return self._work(result) <= storage.LONGEST_ROW * SHORT
        own = operation(step)
        if own and own.cost < COSTLY and not is_outer and kind is not Kind.REDUCTION:
            return True
        return size_of(result) * _MOST_REPEATS > self._work(seed) or self._terms(result) > SHORT

    def _seats(self, value: Value) -> Iterator[tuple[Any, Seat]]:
        """With the size of the outer axis."""
        step = self._producers[value]
        if self._kind(step) is Kind.REDUCTION and self._target.knows_sizes:
            sizes = moves.reduced_sizes(step)
            yield from ((size, Seat(i, True)) for i, size in enumerate(sizes) if size != 1)
        if not self._needs_a_loop(value):
            yield from ((size, Seat(i)) for i, size in enumerate(value.aval.shape) if size != 1)

    def _seeded(self, value: Value) -> Draft:
        can_repeat = partial(self._can_repeat, value)
        rules = Rules(
            self._producers, self._known, can_repeat, self._products, self._storage.ordered
        )
        best: Draft | None = None
        errors = []
        seats = sorted(self._seats(value), key=lambda pair: -count_of(pair[:1]))
        for rows, seat in seats or [(1, Seat())]:
            draft = Draft(rules, self._target, rows)
            try:
                draft.wanted[value] = draft.seat(value, seat)
            except BlockedError as error:
                errors.append(error)
                continue
            draft.cost = draft.cost_of(draft.wanted)
            if best is None or draft.cost * _MARGIN < best.cost:
                best = draft
            if errors or not self._target.device:
                break
        # Only a kernel can make up for an outer axis that is short.
        if best is None or (errors and best.cost >= schedule.IN_BLOCKS):
            raise errors[0]
        return best

    def _fill(self, draft: Draft, seed: Value) -> None:
        left = (value for step in self._obstacles for value in step.outputs)
        pending = self._behind([*self._graph.outputs, *self._stack])
        waiting = pending.dependents(value for value in left if value not in self._known)
        outputs = set(map(self._unmoved, self._graph.outputs))
        goals = [value for value in self._goals() if value is not seed and value not in waiting]
        later = []
        for value in goals:
            # Far larger work should choose its own outer axis.
            is_apart = self._work(value) > _MOST_REPEATS * self._work(seed)
            if is_apart or (value not in outputs and self._is_slight(self._behind([value]))):
                continue
            if not self._target.knows_sizes:
                if value.aval.shape == seed.aval.shape:
                    self._join(draft, value, draft.wanted[seed])
            elif not self._join_loop(draft, value):
                later.append(value)
        # What is computed once, from the totals, costs nothing in the loop.
        finished = pending.dependents(step.outputs[0] for step in draft.elements.totals)
        for value in (value for value in reversed(later) if value in finished):
            has_room = len(draft.wanted) < MOST_BUFFERS // 2
            if has_room and self._work(value) <= storage.LONGEST_ROW:
                self._join(draft, value, draft.elements.places(value.aval.shape, None))

    @staticmethod
    def _join(draft: Draft, value: Value, places: Places) -> None:
        try:
            draft.elements.find(value, places)
        except BlockedError:
            return
        draft.wanted[value] = places

    def _join_loop(self, draft: Draft, value: Value) -> bool:
        def cost_at(seat: Seat) -> float:
            try:
                places = draft.seat(value, seat)
            except BlockedError:
                return math.inf
            cost = draft.cost_of(draft.wanted | {value: places})
            draft.unseat(value, places)
            return cost

        seats = (seat for rows, seat in self._seats(value) if rows == draft.elements.sizes[OUTER])
        cost, seat = min(
            ((cost_at(s), s) for s in seats), key=itemgetter(0), default=(math.inf, None)
        )
        is_free = cost <= draft.cost * 1.01
        keeps_kernel = cost < schedule.IN_BLOCKS * (1 + (draft.cost >= schedule.IN_BLOCKS))
        if seat and keeps_kernel and (is_free or cost < draft.cost + self._cost_apart(value)):
            draft.wanted[value], draft.cost = draft.seat(value, seat), cost
            return True
        return False

    def _cost_apart(self, value: Value) -> float:
        try:
            return self._seeded(value).cost
        except BlockedError:
            return math.inf

    def _finish(self, draft: Draft) -> None:
        """The region writes just what later steps will read."""
        computed = {
            value: places
            for value, places in draft.elements.found
            if places is not None and not self._is_known(value)
            if is_whole(value.aval.shape, places)
            and len({*axes_of(places)}) == len(axes_of(places))
        }
        kept = self._storage.worth_keeping(self._behind(list(draft.wanted)).steps)
        offered = {value: computed[value] for value in kept if value in computed} | draft.wanted
        if not self._target.knows_sizes:
            shape = next(iter(draft.wanted)).aval.shape
            offered = {v: places for v, places in offered.items() if v.aval.shape == shape}
        needed = [*self._graph.outputs, *self._stack[:-1]]
        rest = self._behind([v for v in needed if v not in offered], offered.__contains__)
        read = dict.fromkeys([self._stack[-1], *needed, *rest.inputs])
        if len(self._stack) == 1 and self._stack[0] not in (*needed, *rest.inputs):
            del read[self._stack[0]]
        wanted = {value: offered[value] for value in read if value in offered}
        region, operands = draft.elements.region(wanted.items())
        graph = self._behind(list(wanted))
        is_large = not all(map(self._storage.can_store, graph.uses()))
        reason = costs.reason_against(region, self._target, is_large)
        self.parts.append(Part(graph, reason, None if reason else region, operands))
        self._known.update(wanted)


def plan(graph: Graph, target: Target) -> list[Part]:
    """The graph has been through `prepared`. The parts are in an order in which they can run."""
    planner = _Planner(graph, target)
    planner.run()
    return planner.parts
