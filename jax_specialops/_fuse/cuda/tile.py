"""Writes the CUDA source of an elementwise kernel, for kernels/runtime/cuda/tile.h."""

from itertools import compress

import numpy as np

from jax_specialops._core.layout import Layout
from jax_specialops._cuda import source
from jax_specialops._cuda.source import THREADS, VECTOR_BYTES, indented
from jax_specialops._fuse.cuda.statements import Writer, rows_of, type_name
from jax_specialops._fuse.graph import Graph, lookups

_MOST_LANES = 4
# The most statements for which a thread takes four vectors, and two. More vectors share the work
# on scalars, until the code outgrows the instruction cache and takes long to compile.
_SHORT, _LONG = 8, 60
# A table's rare patches would claim registers that leave room for too few threads. With one float32
# table and no sum, this many blocks fit on a multiprocessor and the usual path spills nothing.
_BLOCKS_WITH_ONE_TABLE = 8


def include_table(path: str) -> str:
    """Defines its rows, and clears its macros for the next table."""
    return f'#include "{path}"\nSO_DEFINE_ROWS\n#undef SPECIALOPS_ROWS\n#undef SPECIALOPS_BLOCKS\n'


def _shape(graph: Graph, layout: Layout, writer: Writer) -> tuple[int, int, int]:
    """A thread's lanes and vectors, and the blocks that must fit on a multiprocessor."""
    rows, length = rows_of(graph.steps), len(writer.lines)
    tables = [s.outputs[0].aval.dtype for s in graph.steps if s.primitive is lookups.polynomial]
    if writer.is_long or any(row.is_costly for row in rows):
        return 1, 1, 0
    arrays = [*compress(graph.inputs, layout.spans), *graph.outputs]
    widest = max(np.dtype(value.aval.dtype).itemsize for value in arrays)
    is_cheap = not tables and all(row.is_streaming for row in rows)
    vectors = 1 if length > _LONG else 4 if is_cheap and length <= _SHORT else 2
    blocks = _BLOCKS_WITH_ONE_TABLE * (tables == ["float32"])
    return min(_MOST_LANES, VECTOR_BYTES // widest), vectors, blocks


def whole_file(header: str, writer: Writer, is_small: bool, members: str, kernel: str) -> str:
    highest = max(writer.tables.values(), default=2)
    includes = f'#include "fuse/{header}"\n' + "".join(map(include_table, writer.tables))
    return source.whole_file(highest, includes, writer.functions(), is_small, members, kernel)


def write_kernel(graph: Graph, layout: Layout) -> tuple[str, int]:
    """The source, and the elements in a tile. The graph has been through for_cuda."""
    writer = Writer.of(graph, ".at[k]")
    writer.write(graph.steps)
    stores = [
        f"tile.store({len(graph.inputs) + i}, k, {writer.name(value)});"
        for i, value in enumerate(graph.outputs)
    ]
    loads = source.loads(list(map(type_name, graph.inputs)), layout.spans)
    lanes, vectors, blocks = _shape(graph, layout, writer)
    buffers = len(loads) + len(stores)
    members = f"""\
{source.tile_constants(layout, lanes, vectors, buffers, blocks)}
  template <class Tile>
  SO_INLINE void run(const Tile tile) {{
{indented(loads, 4)}
    SO_UNROLL
    for (int k = 0; k < Tile::kVectors; ++k) {{
{indented([*writer.lines, *stores], 6)}
    }}
  }}
"""
    text = whole_file("elementwise.h", writer, layout.is_small, members, "SO_FUSED_KERNEL")
    return text, THREADS * lanes * vectors
