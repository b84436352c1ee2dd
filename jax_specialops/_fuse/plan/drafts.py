"""A region while the planner tries what else it can take."""

import math
from dataclasses import dataclass
from typing import Any

from jax_specialops._fuse import schedule
from jax_specialops._fuse.graph import Value
from jax_specialops._fuse.plan.elements import BlockedError, Elements, Rules
from jax_specialops._fuse.plan.places import Places
from jax_specialops._fuse.plan.targets import Target

# A kernel's arguments must fit in 4 KiB.
MOST_BUFFERS = 200


@dataclass(frozen=True)
class Seat:
    """Which dimension of an array is a region's outer axis: its own, or one that it reduces."""

    dimension: int | None = None
    is_total: bool = False


class Draft:
    def __init__(self, rules: Rules, target: Target, rows: Any) -> None:
        self._rules, self._target, self.elements = rules, target, Elements(rules, rows)
        self.wanted: dict[Value, Places] = {}
        self.cost = 0.0

    def seat(self, value: Value, seat: Seat) -> Places:
        step, elements = self._rules.producers[value], self.elements
        places = elements.places(value.aval.shape, None if seat.is_total else seat.dimension)
        elements.totals.pop(step, None)
        if seat.is_total and seat.dimension is not None:
            elements.found.pop((value, places), None)
            elements.totals[step] = seat.dimension
        try:
            elements.find(value, places)
        except BlockedError:
            elements.totals.pop(step, None)
            raise
        return places

    def unseat(self, value: Value, places: Places) -> None:
        if self.elements.totals.pop(self._rules.producers[value], None) is not None:
            self.elements.found.pop((value, places))

    def cost_of(self, wanted: dict[Value, Places]) -> float:
        region, operands = self.elements.region(wanted.items())
        if len(operands) + len(wanted) > MOST_BUFFERS:
            return math.inf
        return schedule.cost_of(region, self._target.device if self._target.knows_sizes else None)
