"""Writes the CUDA source of an elementwise kernel, for kernels/fuse/tile.h."""

from collections.abc import Iterable
from itertools import compress

import numpy as np

from jax_specialops._core.layout import Layout
from jax_specialops._fuse.graph import Graph, Value
from jax_specialops._fuse.operations import POLYNOMIAL
from jax_specialops._fuse.statements import Writer, type_name

THREADS = 128
VECTOR_BYTES = 16
MOST_LANES = 4
# The most statements for which a thread takes four vectors, and two. More vectors share the work
# on scalars, until the code outgrows the instruction cache and takes long to compile.
_SHORT, _LONG = 8, 60
# A table's rare patches would claim registers that leave room for too few threads. With one float32
# table and no sum, this many blocks fit on a multiprocessor and the usual path spills nothing.
_BLOCKS_WITH_ONE_TABLE = 8


def include_table(path: str) -> str:
    """Defines its rows, and clears its macros for the next table."""
    return f'#include "{path}"\nSO_DEFINE_ROWS\n#undef SPECIALOPS_ROWS\n#undef SPECIALOPS_BLOCKS\n'


def _vectors(writer: Writer) -> int:
    if writer.is_costly or writer.is_long or len(writer.statements) > _LONG:
        return 1
    return 2 if writer.has_special_function or len(writer.statements) > _SHORT else 4


def most_lanes(writer: Writer, arrays: Iterable[Value]) -> int:
    widest = max(np.dtype(value.aval.dtype).itemsize for value in arrays)
    return 1 if writer.is_costly or writer.is_long else min(MOST_LANES, VECTOR_BYTES // widest)


def indented(texts: Iterable[str], indent: int) -> str:
    return "\n".join(" " * indent + text for text in texts)


def _fewest_blocks(graph: Graph, writer: Writer) -> int:
    tables = [step.outputs[0].aval.dtype for step in graph.steps if step.name == POLYNOMIAL]
    return _BLOCKS_WITH_ONE_TABLE if tables == ["float32"] and not writer.is_costly else 0


def whole_file(header: str, writer: Writer, is_small: bool, members: str, kernel: str) -> str:
    return f"""\
#include "fuse/{header}"
{"".join(map(include_table, writer.tables))}

namespace specialops::fuse {{

{writer.functions()}struct Program {{
  using Index = {"Uint32" if is_small else "Uint64"};
{members}}};

{kernel}(Program)

}}  // namespace specialops::fuse
"""


def write_kernel(graph: Graph, layout: Layout) -> tuple[str, int]:
    """The source, and the elements in a tile. The graph has been through for_cuda."""
    writer = Writer(graph, ".at[k]")
    writer.write(graph.steps)
    stores = [
        f"tile.store({len(graph.inputs) + i}, k, {writer.name(value)});"
        for i, value in enumerate(graph.outputs)
    ]
    loads = [
        f"const auto in{i} = tile.template load<{type_name(value)}, {span}>({i});"
        for i, (value, span) in enumerate(zip(graph.inputs, layout.spans, strict=True))
    ]
    lanes = most_lanes(writer, [*compress(graph.inputs, layout.spans), *graph.outputs])
    vectors = _vectors(writer)
    members = f"""\
  static constexpr int kThreads = {THREADS}, kLanes = {lanes}, kVectors = {vectors};
  static constexpr int kGroups = {len(layout.group_starts)}, kBuffers = {len(loads) + len(stores)};
  static constexpr int kFewestBlocks = {_fewest_blocks(graph, writer)};
  static constexpr bool kWholeRows = {int(layout.has_rows_of(lanes))};

  template <class Tile>
  SO_INLINE void run(const Tile tile) {{
{indented(loads, 4)}
    SO_UNROLL
    for (int k = 0; k < Tile::kVectors; ++k) {{
{indented([*writer.lines(), *stores], 6)}
    }}
  }}
"""
    source = whole_file("tile.h", writer, layout.is_small, members, "SO_FUSED_KERNEL")
    return source, THREADS * lanes * vectors
