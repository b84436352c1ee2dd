"""Where a function changes faster than samples of it would show. `tabulate` reads this."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import jax.numpy as jnp
from jax import Array

Domain = tuple[float, float]
WHOLE_LINE, UNIT_INTERVAL = (-math.inf, math.inf), (0.0, 1.0)
# From a function's operands, some quantities that each rise or fall with any one of those.
Quantities = Callable[..., Sequence[Any]]


def _none(*_: Array) -> Sequence[Array]:
    return ()


def first(*operands: Array) -> Sequence[Array]:
    return operands[:1]


@dataclass(frozen=True)
class Singularities:
    """A part of a function's declaration.

    Attributes:
        poles: at 0, -1, -2, ... of each of these it has a pole, or a value unlike those beside it.
        breaks: at 0 of each of these it has a pole, a branch point or a peak of any width.
        domain: the ends of its last argument, if it may be singular at an end other than 0.
    """

    poles: Quantities = _none
    breaks: Quantities = _none
    domain: Domain = WHOLE_LINE

    def move_with(self, position: int, count: int) -> bool:
        """Whether the poles depend on this one of so many operands."""
        base = [0.0] * count
        return self.poles(*base) != self.poles(*base[:position], 1.0, *base[position + 1 :])

    def lie_between(self, start: Sequence[Array], end: Sequence[Array]) -> Array:
        """Between two points that differ in one operand."""
        found = jnp.zeros((), bool)
        for a, b in zip(self.poles(*start), self.poles(*end), strict=True):
            found |= jnp.floor(jnp.minimum(a, 0)) + (a > 0) != jnp.floor(jnp.minimum(b, 0)) + (
                b > 0
            )
        for a, b in zip(self.breaks(*start), self.breaks(*end), strict=True):
            found |= jnp.sign(a) != jnp.sign(b)
        return found


NONE_DECLARED = Singularities()
