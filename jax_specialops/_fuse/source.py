"""Writes the CUDA source of an elementwise kernel, for kernels/runtime/cuda/tile.h."""

from collections.abc import Iterable
from itertools import compress

import numpy as np

from jax_specialops._core.layout import Layout
from jax_specialops._cuda import source
from jax_specialops._cuda.source import THREADS, VECTOR_BYTES, indented
from jax_specialops._fuse.graph import Graph, Value
from jax_specialops._fuse.operations import POLYNOMIAL
from jax_specialops._fuse.statements import Writer, type_name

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


def _fewest_blocks(graph: Graph, writer: Writer) -> int:
    tables = [step.outputs[0].aval.dtype for step in graph.steps if step.name == POLYNOMIAL]
    return _BLOCKS_WITH_ONE_TABLE if tables == ["float32"] and not writer.is_costly else 0


def whole_file(header: str, writer: Writer, is_small: bool, members: str, kernel: str) -> str:
    includes = f'#include "fuse/{header}"\n' + "".join(map(include_table, writer.tables))
    return source.whole_file(includes, writer.functions(), is_small, members, kernel)


def write_kernel(graph: Graph, layout: Layout) -> tuple[str, int]:
    """The source, and the elements in a tile. The graph has been through for_cuda."""
    writer = Writer(graph, ".at[k]")
    writer.write(graph.steps)
    stores = [
        f"tile.store({len(graph.inputs) + i}, k, {writer.name(value)});"
        for i, value in enumerate(graph.outputs)
    ]
    loads = source.loads(list(map(type_name, graph.inputs)), layout.spans)
    lanes = most_lanes(writer, [*compress(graph.inputs, layout.spans), *graph.outputs])
    vectors = _vectors(writer)
    buffers, blocks = len(loads) + len(stores), _fewest_blocks(graph, writer)
    members = f"""\
{source.tile_constants(layout, lanes, vectors, buffers, blocks)}
  template <class Tile>
  SO_INLINE void run(const Tile tile) {{
{indented(loads, 4)}
    SO_UNROLL
    for (int k = 0; k < Tile::kVectors; ++k) {{
{indented([*writer.lines(), *stores], 6)}
    }}
  }}
"""
    text = whole_file("elementwise.h", writer, layout.is_small, members, "SO_FUSED_KERNEL")
    return text, THREADS * lanes * vectors
