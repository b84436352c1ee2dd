"""The source of a built-in kernel, which runs one row of a table.

Its options arrive at the launch, so that one kernel serves them all.
"""

from collections.abc import Sequence
from itertools import chain, cycle
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np

from jax_specialops._core.layout import Layout
from jax_specialops._cuda import source
from jax_specialops._cuda.source import THREADS, TYPES

# On an H200, one vector a thread was slower. Four gained up to a tenth on the heavier functions,
# for twice the code.
_VECTORS = 2
# Under this many elements a launch takes longer than any kernel, so the one for any call serves.
_FEWEST_FOR_TILES = 4096
# The type of an operand that has no data, and stands for its own positions (runtime/call.h).
POSITIONS = np.dtype(np.uint32)


class Kernel(NamedTuple):
    """`tile` is a block's elements, or 0 in the kernel that takes any call an element a thread."""

    source: str
    tile: int
    threads: int = THREADS


def _run(
    row: Any, real: str, operands: Sequence[str], spans: Sequence[int], results: Sequence[str]
) -> str:
    """A thread's vectors go through the mathematics together, sharing its branches."""
    given = (
        f"joined<Tile::kLanes>(in{i})" if span else f"in{i}.at[0]" for i, span in enumerate(spans)
    )
    count = len(results) + sum(name.startswith("Complex") for name in results)
    columns = (f"vector_of<Tile::kLanes>(results.at[{i}], k)" for i in range(count))
    stores = [
        f"tile.store({len(operands) + i}, k, "
        + (
            f"from_parts({next(columns)}, {next(columns)}));"
            if name.startswith("Complex")
            else f"narrowed<{name}>({next(columns)}));"
        )
        for i, name in enumerate(results)
    ]
    arguments, loads = source.arguments(row.operands, real, given), source.loads(operands, spans)
    for i in (i for i, name in enumerate(operands) if name == TYPES[POSITIONS]):
        loads[i] = f"const auto in{i} = tile.template positions<{real}, {spans[i]}>();"
    return f"""
  template <class Tile>
  SO_INLINE void run(const Tile tile, const Functor& functor) {{
{source.indented(loads, 4)}
    const auto results = call<{real}, {count}>(functor, {arguments});
    SO_UNROLL
    for (int k = 0; k < Tile::kVectors; ++k) {{
{source.indented(stores, 6)}
    }}
  }}
"""


def file_of_row(
    row: Any, highest: int, driver: str, is_small: bool, members: str, kernel: str
) -> str:
    includes = [row.table, *(f"runtime/cuda/{name}" for name in ("calls.h", "registers.h", driver))]
    text = "".join(f'#include "{path}"\n' for path in includes) + "SO_DEFINE_ROWS"
    return source.whole_file(highest, text, "", is_small, members, kernel)


def _for_any_call(
    name: str, row: Any, highest: int, real: str, functor: str, outputs: int
) -> Kernel:
    parts = "Complex128" if real == "double" else "Complex64"
    letters = row.operands + row.results * (outputs // len(row.results))
    types = [{"n": "int", "z": parts, "c": parts}.get(letter, real) for letter in letters]
    operands, results = types[: len(row.operands)], types[len(row.operands) :]

    def bits(wanted: str) -> int:
        return sum((letter == wanted) << i for i, letter in enumerate(letters))

    members = f"""\
  using Real = {real};
  using Functor = {functor};
  static constexpr int kThreads = {THREADS}, kOperands = {len(operands)};
  static constexpr int kBuffers = {len(operands) + outputs};
  static constexpr Uint32 kIntegerBuffers = {bits("n")}, kComplexBuffers = {bits("z")};
  static constexpr Uint32 kCountBuffers = {bits("c")}, kBitsBuffers = {bits("b")};
  static constexpr int kFewestBlocks = kFewestBlocksOf<rows::{name}, Real>;
{_run(row, real, operands, [0] * len(operands), results)}"""
    driver = "gathering" if row.is_uneven else "any_element"
    text = file_of_row(row, highest, f"{driver}.h", True, members, f"SO_{driver.upper()}_KERNEL")
    return Kernel(text, 0)


def write_kernel(
    name: str, row: Any, dtypes: Sequence[Any], layout: Layout, highest: int
) -> Kernel:
    """`row` is its Description, and `dtypes` are those of the operands and then of the results.

    `highest` is the bound on its order.
    """
    count = len(row.operands)
    dtypes = [
        np.dtype(f"f{dtype.itemsize}") if letter == "b" and dtype != POSITIONS else dtype
        for letter, dtype in zip(
            chain(row.operands, cycle(row.results)), map(jnp.dtype, dtypes), strict=False
        )
    ]
    types = [TYPES[dtype] for dtype in dtypes]
    real, functor = source.row_functor(name, row.is_streaming, row.is_seldom, types[count:])
    is_costly = row.is_costly or (row.is_middling and real == "double")
    is_few = layout.size < _FEWEST_FOR_TILES
    if is_costly or is_few or "z" in row.operands + row.results:
        return _for_any_call(name, row, highest, real, functor, len(dtypes) - count)
    spans = [*layout.spans, *[1] * (len(dtypes) - count)]
    widest = max(
        np.dtype(dtype).itemsize for dtype, span in zip(dtypes, spans, strict=True) if span
    )
    # Only a streaming row gains from longer code.
    lanes = source.VECTOR_BYTES // (widest if row.is_streaming else max(widest, 4))
    members = f"  using Functor = {functor};\n"
    blocks = f"kFewestBlocksOf<rows::{name}, {real}>"
    # A sampler has few loads to overlap, and a second vector's registers cost it up to a third.
    vectors = 1 if "b" in row.operands else _VECTORS
    members += source.tile_constants(layout, lanes, vectors, len(dtypes), blocks)
    members += _run(row, real, types[:count], layout.spans, types[count:])
    text = file_of_row(row, highest, "tile.h", layout.is_small, members, "SO_ROW_KERNEL")
    return Kernel(text, THREADS * lanes * vectors)
