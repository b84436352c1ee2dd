"""What a function takes and gives, and the names of its partial derivatives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array

# Python floats that select or tune a function, by name.
Options = tuple[tuple[str, float], ...]


class Kind(Enum):
    REAL = "real"
    INTEGER = "integer"
    COMPLEX = "complex"
    # An int32 or a real number, which a kernel takes unrounded.
    COUNT = "count"
    # An integer as wide as the call's real numbers, of which a kernel takes or gives every bit.
    BITS = "bits"


class Partial(NamedTuple):
    """One of a function's results, differentiated `counts[i]` times in operand i."""

    result: int
    counts: tuple[int, ...]

    @property
    def order(self) -> int:
        return sum(self.counts)

    def raised(self, *operands: int) -> "Partial":
        """Its derivative in each of these operands in turn."""
        counts = (count + operands.count(i) for i, count in enumerate(self.counts))
        return Partial(self.result, tuple(counts))


def wide_dtype(dtype: Any) -> np.dtype:
    """The precision that a type is computed in: float32 for the 16-bit types."""
    return np.dtype(np.float32 if np.dtype(dtype).itemsize == 2 else dtype)


def widen(x: Array) -> Array:
    return x.astype(jnp.float32) if x.dtype.itemsize == 2 else x


def dtype_of(kind: Kind, real: Any) -> np.dtype:
    """The type of an array of this kind, in a call whose real arrays have the type `real`."""
    if kind is Kind.COMPLEX:
        return np.result_type(wide_dtype(real), np.complex64)
    if kind is Kind.BITS:
        return np.dtype(f"i{wide_dtype(real).itemsize}")
    return np.dtype(np.int32 if kind is Kind.INTEGER else real)


@dataclass(frozen=True, eq=False)
class Signature:
    """Of the arguments that are not integers, the last is the variable and the rest parameters."""

    name: str
    arguments: Mapping[str, Kind]
    results: tuple[Kind, ...]

    @property
    def differentiable(self) -> list[int]:
        kinds = enumerate(self.arguments.values())
        return [i for i, kind in kinds if kind in (Kind.REAL, Kind.COMPLEX)]

    @property
    def values(self) -> tuple[Partial, ...]:
        return tuple(Partial(i, (0,) * len(self.arguments)) for i in range(len(self.results)))

    def up_to(self, order: int, operands: Sequence[int]) -> Iterator[Partial]:
        """Every partial in these operands, in the order of kernels/methods/partials.h."""
        for count in range(order + 1):
            for chosen in combinations_with_replacement(operands, count):
                yield from (value.raised(*chosen) for value in self.values)

    def real_dtype(self, operands: Sequence[Any]) -> np.dtype:
        """The type of a call's real results. Beside 16 bits, an operand may have float32."""
        dtypes = [np.dtype(x.dtype) for x in operands]
        reals = [jnp.finfo(dtype).dtype for dtype in dtypes if jnp.issubdtype(dtype, jnp.inexact)]
        # Without a real operand, the first is of the kind BITS.
        real = min(reals or [np.dtype(f"f{dtypes[0].itemsize}")], key=lambda dtype: dtype.itemsize)
        expected = [
            dtype if kind is Kind.COUNT and dtype == np.int32 else dtype_of(kind, wide_dtype(real))
            for kind, dtype in zip(self.arguments.values(), dtypes, strict=True)
        ]
        if list(map(wide_dtype, dtypes)) != expected or {"float16", "bfloat16"} <= {
            *map(str, dtypes)
        }:
            raise TypeError(f"{self.name}: operands of the types {dtypes} do not go together")
        return real

    def dtype(self, partial: Partial, real: Any) -> np.dtype:
        """A derivative stays wide, since it can be out of a 16-bit range before its tangent."""
        return dtype_of(self.results[partial.result], wide_dtype(real) if partial.order else real)
