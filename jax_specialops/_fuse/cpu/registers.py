"""Collects the machine's instructions, and gives each value a register while it is read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from jax_specialops._fuse.cpu.timing import CHUNK
from jax_specialops._fuse.graph import Literal, Value

# Between registers, so that they do not all meet in the same sets of the cache.
_GAP = 64


@dataclass(eq=False)
class Instruction:
    """One that `is_lane_by_lane` may write to the register of an operand."""

    name: str
    arguments: list[Any]
    results: list[Value]
    is_lane_by_lane: bool = False

    @property
    def values(self) -> list[Value]:
        return [own for own in self.arguments if isinstance(own, Value)]


class Code:
    def __init__(self, block: int, wide: set[Value], carried: set[Value]) -> None:
        self._block, self._wide, self._carried = block, wide, carried
        self._sections: list[list[Instruction]] = [[]]
        self._constants: dict[tuple[int, int], Value] = {}
        self._makers: dict[Value, Instruction] = {}
        self._last_uses: dict[Value, Instruction] = {}
        self._same: dict[Value, Value] = {}
        # The last instruction that each may skip, with a count of words as its second argument.
        self.skips: dict[Instruction, Instruction] = {}
        self._numbers: list[int] = []
        self._positions: dict[tuple[int, ...], int] = {}

    def numbers(self, numbers: Sequence[int]) -> int:
        """Their position."""
        if (key := tuple(numbers)) not in self._positions:
            self._positions[key] = len(self._numbers)
            self._numbers += key
        return self._positions[key]

    def is_defined(self, value: Value) -> bool:
        return value in self._makers

    def _unless_literal(self, argument: Any) -> Any:
        if not isinstance(argument, Literal):
            return argument
        number = (
            argument.number.astype(np.int32) if argument.aval.dtype == bool else argument.number
        )
        bits = int(number.view(f"i{number.itemsize}"))
        return self._constants.setdefault((number.itemsize, bits), Value(argument.aval))

    def add(self, instruction: Instruction) -> None:
        instruction.arguments = list(map(self._unless_literal, instruction.arguments))
        self._sections[-1].append(instruction)
        self._makers.update(dict.fromkeys(instruction.results, instruction))
        self._last_uses.update(dict.fromkeys(instruction.values, instruction))

    def assign(self, carried: Value, value: Value, copy: str) -> None:
        """In place, if the instruction just before makes the value."""
        last = self._sections[-1][-1] if self._sections[-1] else None
        is_alike = (carried in self._wide) == (value in self._wide)
        if last and last.results == [value] and last.is_lane_by_lane and is_alike:
            self._same[value] = carried
        else:
            self.add(Instruction(copy, [carried, value], [carried]))

    @property
    def last(self) -> Instruction:
        return self._sections[-1][-1]

    def spread(self, others: Sequence[Instruction]) -> None:
        """Evenly among this section's instructions, so that their waits overlap its work."""
        own = self._sections[-1]
        ranked = [(i / len(part), each) for part in (own, others) for i, each in enumerate(part)]
        own[:] = (each for _, each in sorted(ranked, key=lambda pair: pair[0]))

    def end_section(self) -> None:
        self._sections.append([])

    def _bytes(self, value: Value) -> int:
        lanes = self._block if value in self._wide else CHUNK
        return lanes * max(4, value.aval.dtype.itemsize) + _GAP

    def _allocated(self, sections: list[list[Instruction]]) -> tuple[dict[Value, int], int]:
        """What is made before the loop keeps its register."""
        lasting = self._carried.union(*(own.results for own in sections[0]), self._same)
        offsets: dict[Value, int] = {}
        free, end = defaultdict[int, list[int]](list), 0
        for instruction in (own for section in sections for own in section):
            done = [v for v in dict.fromkeys(instruction.values) if v not in lasting]
            done = [value for value in done if self._last_uses[value] is instruction]
            for value in done if instruction.is_lane_by_lane else ():
                if value in offsets and value in self._wide:
                    free[self._bytes(value)].append(offsets[value])
            released = {
                v for v in done if v in offsets and v in self._wide and instruction.is_lane_by_lane
            }
            for value in (own for own in instruction.results if own not in offsets):
                if value in self._same:
                    offsets[value] = offsets[self._same[value]]
                elif (pool := free[self._bytes(value)]) and value not in lasting:
                    offsets[value] = pool.pop()
                else:
                    offsets[value], end = end, end + self._bytes(value)
            for value in done:
                if value not in released:
                    free[self._bytes(value)].append(offsets[value])
        return offsets, end

    def assembled(self) -> tuple[dict[str, Any], list[int], int]:
        """The call's attributes, the end of each section, and the bytes of scratch memory."""
        constants = [
            Instruction(f"constant.{'il'[size > 4]}", [value, self.numbers([bits])], [value])
            for (size, bits), value in self._constants.items()
        ]
        sections = [[*constants, *self._sections[0]], *self._sections[1:-1]]
        (offsets, scratch), names = self._allocated(sections), dict[str, int]()
        for first, last in self.skips.items():
            (section,) = (own for own in sections if first in own)
            skipped = section[section.index(first) + 1 : section.index(last) + 1]
            first.arguments[1] = sum(2 + len(own.arguments) for own in skipped)
        words, ends = [], []
        for section in sections:
            for instruction in section:
                words += [
                    names.setdefault(instruction.name, len(names)),
                    2 + len(instruction.arguments),
                ]
                words += (
                    offsets[own] + (own not in self._wide) if isinstance(own, Value) else own
                    for own in instruction.arguments
                )
            ends.append(len(words))
        attributes = {
            "operations": "".join(f"{name} " for name in names),
            "code": np.array(words, np.int32),
            "numbers": np.array(self._numbers, np.int64),
        }
        return attributes, ends, scratch
