"""Writes the CUDA source of a kernel that sums, for kernels/fuse/sums.h."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from jax_specialops._cuda.source import THREADS, VECTOR_BYTES, indented
from jax_specialops._fuse.graph import Graph, is_real
from jax_specialops._fuse.loops import shortened
from jax_specialops._fuse.outputs import Output
from jax_specialops._fuse.source import MOST_LANES, most_lanes, whole_file
from jax_specialops._fuse.statements import Writer, rows_of, type_name
from jax_specialops._fuse.walks import Walk, plan_walk

# The most statements in a loop whose threads take twice the lanes, to share its counting and loads.
_SHORT_LOOP = 50
# The most operands that are all loaded a step early. Of more, only the largest are.
_MOST_EARLY = 16
# Records repay their copy if each has so many fields, and so many elements read it.
_FEWEST_FIELDS, _FEWEST_READERS = 3, 64
# With more on a multiprocessor, the rare patches of a table make the loop spill its registers.
_BLOCKS_WITH_PATCHES = 4


class Buffer(NamedTuple):
    """One operand, or records of several, such as the coordinates of points, padded to `width`."""

    operands: list[int]
    width: int = 1


def _buffers(graph: Graph, walk: Walk, is_walked: Sequence[bool]) -> Iterator[Buffer]:
    alike = defaultdict(list)
    for i, (value, span) in enumerate(zip(graph.inputs, walk.spans, strict=True)):
        is_shared = not span & walk.varying and walk.groups[walk.lane_group] >= _FEWEST_READERS
        alike[span, value.aval.dtype, is_shared and is_walked[i]].append(i)
    for (_, dtype, is_shared), operands in alike.items():
        if is_shared and len(operands) >= _FEWEST_FIELDS:
            yield Buffer(
                operands, len(operands) + -len(operands) % (VECTOR_BYTES // dtype.itemsize)
            )
        else:
            yield from (Buffer([i]) for i in operands)


def _loads(
    graph: Graph, walk: Walk, buffers: Sequence[Buffer], is_walked: Sequence[bool]
) -> tuple[list[str], list[str]]:
    """Those before the loop, and those in it. A load that is made a step early hides its wait."""
    before: list[str] = []
    inside: list[str] = []
    for b, (operands, width) in enumerate(buffers):
        first, span = operands[0], walk.spans[operands[0]]
        kinds = f"{type_name(graph.inputs[first])}, {span}"
        load = f"load<{kinds}>({b});" if width == 1 else f"load_record<{kinds}, {width}>({b});"
        name = f"in{first}" if width == 1 else f"record{b}"
        is_whole = span == 2 ** len(walk.groups) - 1
        if is_walked[first] and (sum(is_walked) <= _MOST_EARLY or is_whole):
            before.append(f"auto next{b} = walk.template {load}")
            inside += [f"const auto {name} = next{b};", f"next{b} = walk.ahead().template {load}"]
        else:
            (inside if is_walked[first] else before).append(
                f"const auto {name} = walk.template {load}"
            )
        if width > 1:
            inside += [
                f"const auto in{i} = shared({name}.at[{k}]);" for k, i in enumerate(operands)
            ]
    return before, inside


def _uses(graph: Graph, outputs: Sequence[Output], writer: Writer, first_buffer: int) -> list[str]:
    # A segment keeps its factors to itself.
    products = {
        s.outputs[0]: s.inputs for s in graph.steps if s.name == "mul" and not writer.is_long
    }
    uses = []
    for b, (value, output) in enumerate(zip(graph.outputs, outputs, strict=True), first_buffer):
        if output.summed:
            factors = products[value] if value in products and is_real(value) else [value]
            uses.append(f"walk.add(sum{b}, {', '.join(map(writer.name, factors))});")
        else:
            uses.append(f"walk.store({b}, {writer.name(value)});")
    return uses


def write_summing_kernel(
    graph: Graph,
    shape: Sequence[int],
    operand_shapes: Sequence[Sequence[int]],
    outputs: Sequence[Output],
) -> tuple[str, Walk, list[Buffer]]:
    """The graph has been through for_cuda. Its outputs are whole, or summed over the same axes."""
    axes = max(output.summed for output in outputs)
    is_walked = [any(own and own[axis] > 1 for axis in axes) for own in operand_shapes]
    walked_inputs = list(compress(graph.inputs, is_walked))
    graph = shortened(graph, walked_inputs)
    walked = graph.dependents(walked_inputs)
    # What is constant along the sums, such as a normalisation, comes before the loop.
    writer = Writer(graph)
    writer.write([step for step in graph.steps if step.outputs[0] not in walked])
    fixed = len(writer.statements)
    in_loop = [step for step in graph.steps if step.outputs[0] in walked]
    # Inlined, what a costly function does to its parameters alone can leave the loop.
    writer.write(in_loop, inlines=sum(row.is_costly for row in rows_of(in_loop)) == 1)

    lanes = most_lanes(writer, [*walked_inputs, *graph.outputs])
    is_short = len(writer.statements) - fixed <= _SHORT_LOOP and not writer.has_special_function
    if lanes == MOST_LANES and is_short:
        lanes *= 2
    walk = plan_walk(shape, operand_shapes, outputs, lanes)
    buffers = list(_buffers(graph, walk, is_walked))
    loads, reloads = _loads(graph, walk, buffers, is_walked)
    uses, statements = _uses(graph, outputs, writer, len(buffers)), writer.lines()
    results = enumerate(zip(graph.outputs, outputs, strict=True), len(buffers))
    sums = {b: type_name(value) for b, (value, output) in results if output.summed}
    totals = [f"Values<Sum<{kind}>, Walk::kTotals> sum{b};" for b, kind in sums.items()]
    members = f"""\
  static constexpr int kThreads = {THREADS}, kTeam = {walk.team};
  static constexpr int kFewestBlocks = {_BLOCKS_WITH_PATCHES * writer.is_patched};
  static constexpr int kGroups = {len(walk.groups)}, kBuffers = {len(buffers) + len(outputs)};
  static constexpr Uint64 kKept = {walk.kept_groups};
  static constexpr int kLanes = {walk.lanes}, kLaneGroup = {walk.lane_group};
  static constexpr bool kIsVector = {int(walk.is_vector)};

  template <class Walk>
  SO_INLINE void run(Walk walk) {{
{indented([*loads, *statements[:fixed], *totals], 4)}
    while (walk.has_more()) {{
      SO_NO_UNROLL
      for (int step = 0; step < kRun; ++step, walk.advance()) {{
        if (!walk.has_more()) break;
{indented([*reloads, *statements[fixed:], *uses], 8)}
      }}
{indented((f"walk.end_run(sum{b});" for b in sums), 6)}
    }}
{indented((f"walk.finish({b}, sum{b});" for b in sums), 4)}
  }}
"""
    source = whole_file("sums.h", writer, walk.is_small, members, "SO_SUMMING_KERNEL")
    return source, walk, buffers
