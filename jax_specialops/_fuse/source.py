"""Writes the CUDA source of a fused kernel: its statements, loads, stores and sizes."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from jax_specialops._core.layout import Layout
from jax_specialops._fuse.graph import Graph, Value
from jax_specialops._fuse.loops import shortened
from jax_specialops._fuse.outputs import Output
from jax_specialops._fuse.statements import Writer, rows_of, type_name
from jax_specialops._fuse.walks import Walk, plan_walk

THREADS = 128
_VECTOR_BYTES = 16
_MOST_LANES = 4
# The most statements for which a thread takes four vectors, and two. More vectors share the work
# on scalars, until the code outgrows the instruction cache and takes long to compile.
_SHORT, _LONG = 8, 60
# The most statements in a loop whose threads take twice the lanes, to share its counting and loads.
_SHORT_LOOP = 50
# The most operands that are all loaded a step early. Of more, only the largest are.
_MOST_EARLY = 8


def include_table(path: str) -> str:
    """Defines its rows, and clears its macros for the next table."""
    cleared = "#undef SPECIALOPS_ROWS\n#undef SPECIALOPS_FLOAT32_BLOCKS\n"
    return f'#include "{path}"\nSO_DEFINE_ROWS\n{cleared}'


def _vectors(writer: Writer) -> int:
    if writer.is_costly or writer.is_long or len(writer.statements) > _LONG:
        return 1
    return 2 if writer.has_special_function or len(writer.statements) > _SHORT else 4


def _most_lanes(writer: Writer, arrays: Iterable[Value]) -> int:
    widest = max(np.dtype(value.aval.dtype).itemsize for value in arrays)
    return 1 if writer.is_costly or writer.is_long else min(_MOST_LANES, _VECTOR_BYTES // widest)


def _lines(texts: Iterable[str], indent: int) -> str:
    return "\n".join(" " * indent + text for text in texts)


def _file(header: str, writer: Writer, is_small: bool, members: str, kernel: str) -> str:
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
    lanes = _most_lanes(writer, [*compress(graph.inputs, layout.spans), *graph.outputs])
    vectors = _vectors(writer)
    members = f"""\
  static constexpr int kThreads = {THREADS}, kLanes = {lanes}, kVectors = {vectors};
  static constexpr int kGroups = {len(layout.group_starts)}, kBuffers = {len(loads) + len(stores)};
  static constexpr bool kWholeRows = {int(layout.has_rows_of(lanes))};

  template <class Tile>
  SO_INLINE void run(const Tile tile) {{
{_lines(loads, 4)}
    SO_UNROLL
    for (int k = 0; k < Tile::kVectors; ++k) {{
{_lines([*writer.lines(), *stores], 6)}
    }}
  }}
"""
    source = _file("tile.h", writer, layout.is_small, members, "SO_FUSED_KERNEL")
    return source, THREADS * lanes * vectors


def _loads(graph: Graph, walk: Walk, is_walked: Sequence[bool]) -> tuple[list[str], list[str]]:
    """Those before the loop, and those in it. A load that is made a step early hides its wait."""
    before, inside, every_group = [], [], 2 ** len(walk.groups) - 1
    for i, (value, span) in enumerate(zip(graph.inputs, walk.spans, strict=True)):
        load = f"template load<{type_name(value)}, {span}>({i});"
        if is_walked[i] and (sum(is_walked) <= _MOST_EARLY or span == every_group):
            before.append(f"auto next{i} = walk.{load}")
            inside += [f"const auto in{i} = next{i};", f"next{i} = walk.ahead().{load}"]
        else:
            (inside if is_walked[i] else before).append(f"const auto in{i} = walk.{load}")
    return before, inside


def write_summing_kernel(
    graph: Graph,
    shape: Sequence[int],
    operand_shapes: Sequence[Sequence[int]],
    outputs: Sequence[Output],
) -> tuple[str, Walk]:
    """As write_kernel. The outputs are each whole, or summed over the same axes."""
    axes = max(output.summed for output in outputs)
    is_walked = [any(own and own[axis] > 1 for axis in axes) for own in operand_shapes]
    graph = shortened(graph, list(compress(graph.inputs, is_walked)))
    walked = graph.dependents(compress(graph.inputs, is_walked))
    # What is constant along the sums, such as a normalisation, comes before the loop.
    writer = Writer(graph)
    writer.write([step for step in graph.steps if step.outputs[0] not in walked])
    fixed = len(writer.statements)
    in_loop = [step for step in graph.steps if step.outputs[0] in walked]
    # Inlined, what a costly function does to its parameters alone can leave the loop.
    writer.write(in_loop, inlines=sum(row.is_costly for row in rows_of(in_loop)) == 1)
    names = dict(enumerate(map(writer.name, graph.outputs), len(graph.inputs)))
    statements = writer.lines()
    lanes = _most_lanes(writer, [*compress(graph.inputs, is_walked), *graph.outputs])
    is_short = len(statements) - fixed <= _SHORT_LOOP and not writer.has_special_function
    if lanes == _MOST_LANES and is_short:
        lanes *= 2
    walk = plan_walk(shape, operand_shapes, outputs, lanes)

    loads, reloads = _loads(graph, walk, is_walked)
    sums = {
        i: type_name(v) for i, v, o in zip(names, graph.outputs, outputs, strict=True) if o.summed
    }
    totals = [f"Values<Sum<{kind}>, Walk::kTotals> sum{i};" for i, kind in sums.items()]
    uses = [
        f"walk.add(sum{i}, {name});" if i in sums else f"walk.store({i}, {name});"
        for i, name in names.items()
    ]
    members = f"""\
  static constexpr int kThreads = {THREADS}, kTeam = {walk.team};
  static constexpr int kGroups = {len(walk.groups)}, kBuffers = {len(graph.inputs) + len(names)};
  static constexpr Uint64 kKept = {walk.kept_groups};
  static constexpr int kLanes = {walk.lanes}, kLaneGroup = {walk.lane_group};
  static constexpr bool kIsVector = {int(walk.is_vector)};

  template <class Walk>
  SO_INLINE void run(Walk walk) {{
{_lines([*loads, *statements[:fixed], *totals], 4)}
    while (walk.has_more()) {{
      SO_NO_UNROLL
      for (int step = 0; step < kRun; ++step, walk.advance()) {{
        if (!walk.has_more()) break;
{_lines([*reloads, *statements[fixed:], *uses], 8)}
      }}
{_lines((f"walk.end_run(sum{i});" for i in sums), 6)}
    }}
{_lines((f"walk.finish({i}, sum{i});" for i in sums), 4)}
  }}
"""
    return _file("sums.h", writer, walk.is_small, members, "SO_SUMMING_KERNEL"), walk
