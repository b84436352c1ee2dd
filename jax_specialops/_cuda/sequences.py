"""The source of a kernel that gives a run of orders: see kernels/runtime/cuda/sequence.h."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np

from jax_specialops._core.layout import Layout
from jax_specialops._core.signature import wide_dtype
from jax_specialops._cuda import source
from jax_specialops._cuda.rows import Kernel, file_of_row
from jax_specialops._cuda.source import THREADS, TYPES

_WARP = 32
# Of a block. More would leave a multiprocessor too few warps.
_SHARED_BYTES = 24 * 1024
_CACHE_LINE = 128
# By the order of derivative, the most harmonics that are written out: more take long to compile.
# Such a kernel needs few warps.
_MOST_WRITTEN_OUT, _MOST_SHARED_BYTES = (289, 121, 0), 44 * 1024


class Use(NamedTuple):
    """The Sequence of kernels/runtime/call.h."""

    length: int
    chosen: int
    contracts: bool
    has_factors: bool
    is_leading: bool


def _element_type(letter: str, dtype: Any) -> np.dtype:
    """The driver knows a complex array by the type of its parts."""
    return np.result_type(dtype, np.complex64) if letter == "z" else jnp.dtype(dtype)


def _partials(row: Any) -> int:
    if row.is_counted:
        return 1
    moving = sum(map(row.operands.count, "xpz")) if row.parameter_order else row.variables
    return sum(math.comb(moving + k - 1, k) for k in range(row.lowest_order, row.order + 1))


def _sharing(row: Any, length: int, itemsize: int) -> tuple[int, int, int]:
    """The threads of a block and of an element, and the window.

    A function with no first order, as the harmonics are, gives its entries in no order.
    """
    row_bytes = (length | 1) * itemsize
    if row.operands[0] != "x":
        fits = THREADS * row_bytes <= _SHARED_BYTES
        return THREADS, 1, length if fits else min(_WARP, _CACHE_LINE // itemsize)
    warps = _MOST_SHARED_BYTES // (_WARP * row_bytes)
    if warps and length <= _MOST_WRITTEN_OUT[row.order]:
        return min(THREADS, warps * _WARP), 1, length
    fitting = (n for n in (1, 2, 4, 8, 16, _WARP) if THREADS // n * row_bytes <= _SHARED_BYTES)
    return next(((THREADS, n, length) for n in fitting), (THREADS, _WARP, 0))


def write_kernel(
    name: str,
    row: Any,
    dtypes: Sequence[Any],
    layout: Layout,
    use: Use,
    options: bytes,
    highest: int,
) -> Kernel:
    """`dtypes` are those of the operands, of the factors or the weights, and of the result.

    `options` are the bytes of its functor, and `highest` is the bound on its order.
    """
    count = len(row.operands)
    stored = _element_type(row.results, dtypes[count if use.contracts else -1])
    real, functor = source.row_functor(name, False, row.is_seldom, [TYPES[stored]])
    threads, strands, window = _sharing(row, use.length, stored.itemsize)
    is_short = strands == 1 and use.length <= _MOST_WRITTEN_OUT[row.order]
    is_whole = not use.contracts or layout.size == 1 or layout.spans[count] == layout.every_group
    operands = (
        f"operand_at<Real, '{letter}', {TYPES[_element_type(letter, dtype)]}>"
        f"(call, {i}, entries.element())"
        for i, (letter, dtype) in enumerate(zip(row.operands, dtypes, strict=False))
    )
    members = f"""\
  using Real = {real};
  using Stored = {TYPES[stored]};
  using Wide = {TYPES[wide_dtype(stored)]};
  using Functor = {functor};
  static constexpr int kThreads = {threads}, kOperands = {count}, kPartials = {_partials(row)};
  static constexpr int kCount = {use.length}, kChosen = {use.chosen}, kStrands = {strands};
  static constexpr int kWindow = {window if is_whole and not use.is_leading else 0};
  static constexpr bool kContracts = {int(use.contracts)}, kHasFactors = {int(use.has_factors)};
  static constexpr bool kIsLeading = {int(use.is_leading)};
  static constexpr bool kIsShort = {int(is_short)};

  template <class Entries>
  static __device__ __forceinline__ void run(const Call& call, Entries& entries) {{
    {source.from_bytes("Functor", options)}(entries, {", ".join(operands)});
  }}
"""
    text = file_of_row(row, highest, "sequence.h", True, members, "SO_SEQUENCE_KERNEL")
    return Kernel(text, threads // strands, threads)
