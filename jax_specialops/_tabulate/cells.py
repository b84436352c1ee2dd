"""A table's cells, as kernels/runtime/cells.h finds them.

They shrink toward the domain's ends, or toward 0 if it has none.
"""

import math
from dataclasses import dataclass
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

_BINADES, _CELL_BITS = 64, 5
_PER_SIDE = _BINADES << _CELL_BITS
# The exponent at which a side stops, at the most, and at the least so that its cells are normal.
_HIGHEST_TOP, _LOWEST_TOP = 32, -48
# A polynomial is checked, and used, this far from its center, in half widths of its cell. Past 1
# it covers the rounding of the distance from the end.
REACH = 1 + 2.0**-10


@dataclass(frozen=True)
class Cells:
    start: float
    end: float
    dtype: np.dtype

    @classmethod
    def over(cls, domain: tuple[float, float], dtype: np.dtype) -> "Cells":
        with np.errstate(over="ignore"):
            start, end = np.array(domain, dtype).tolist()
        is_whole = math.isinf(start) and math.isinf(end)
        return cls(0.0, 0.0, dtype) if is_whole else cls(start, end, dtype)

    @property
    def _sides(self) -> int:
        return math.isfinite(self.start) + math.isfinite(self.end)

    @property
    def _unsigned(self) -> Any:
        return np.dtype(f"u{self.dtype.itemsize}").type

    @property
    def _shift(self) -> int:
        return np.finfo(self.dtype).nmant - _CELL_BITS

    @property
    def _first(self) -> int:
        half = min((self.end - self.start) / 2 or math.inf, 2.0**_HIGHEST_TOP)
        least = 2.0 ** (max(math.ceil(math.log2(half)), _LOWEST_TOP) - _BINADES)
        return int(np.array(least, self.dtype).view(self._unsigned)) >> self._shift

    @property
    def count(self) -> int:
        return self._sides * _PER_SIDE

    def tobytes(self) -> bytes:
        ends = np.array([self.start, self.end], self.dtype)
        return ends.tobytes() + np.array([self._first, self._sides], self._unsigned).tobytes()

    def centers_and_half_widths(self) -> tuple[Array, Array]:
        """A center is rounded, as the kernels round it."""
        bits = self._unsigned
        cell = jnp.arange(self.count, dtype=bits)
        edge = (cell % bits(_PER_SIDE) + bits(self._first)) << bits(self._shift)
        distance = lax.bitcast_convert_type(edge | bits(1 << self._shift - 1), self.dtype)
        start, end = map(self.dtype.type, (self.start, self.end))
        is_from_end = (cell >= _PER_SIDE) | math.isinf(self.start)
        center = lax.select(is_from_end, end - distance, start + distance)
        return center, distance - lax.bitcast_convert_type(edge, self.dtype)
