"""Writes the CUDA source of a graph on one element, for the headers in kernels/fuse/.

Every name in it comes from the package or a counter, and every constant is written as its bits.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import compress

import numpy as np

from jax_specialops._core import backends
from jax_specialops._core.launch import describe, launch
from jax_specialops._core.layout import Layout
from jax_specialops._fuse import operations
from jax_specialops._fuse.graph import Graph, Literal, Step, Value, is_real
from jax_specialops._fuse.outputs import Output
from jax_specialops._fuse.scalars import (
    expanded,
    function_graph,
    once_per_kind,
    trace_scalars,
    without_dead_outputs,
)
from jax_specialops._fuse.walks import Walk, plan_walk

THREADS = 128
_VECTOR_BYTES = 16
_MOST_LANES = 4
# The most statements for which a thread takes four vectors, and two. More vectors share the work
# on scalars, until the code outgrows the instruction cache and takes long to compile.
_SHORT, _LONG = 8, 60


def _exact_inverse(value: Value) -> np.ndarray | None:
    """For a constant power of two that every float type holds, with its inverse."""
    if (
        isinstance(value, Literal)
        and is_real(value)
        and abs(float(value.number)) in {2.0**k for k in range(-14, 15)}
    ):
        return np.array(1 / float(value.number), value.aval.dtype)
    return None


@once_per_kind
def _formula(step: Step) -> Graph | None:
    if rewrite := operations.REWRITES.get(step.name):
        return trace_scalars(partial(rewrite, **step.equation.params), step.inputs)
    return trace_scalars(operations.hypot.bind, step.inputs) if step.name == "jit" else None


def _rewritten(step: Step) -> Graph | None:
    if step.name == "div" and (inverse := _exact_inverse(step.inputs[1])) is not None:
        return trace_scalars(lambda x, _: x * inverse, step.inputs)
    return _formula(step)


def for_cuda(graph: Graph) -> Graph:
    """The graph in just those primitives that the headers have."""
    # Which kernel a function needs depends on which of its partials are used.
    graph = without_dead_outputs(expanded(graph, _rewritten))
    return expanded(graph, lambda step: function_graph(step) or _rewritten(step))


def _type(value: Value) -> str:
    return operations.TYPES[value.aval.dtype]


def _from_bytes(type_name: str, octets: bytes) -> str:
    return f"from_bytes<{type_name}>({', '.join(map(str, octets))})"


def _constant(literal: Literal) -> str:
    return f"splat<{_type(literal)}, N>({_from_bytes(_type(literal), literal.number.tobytes())})"


def _stored(expression: str, real: str, storage: str) -> str:
    return expression if real == storage else f"each<{storage}>(lax::Copy{{}}, {expression})"


class _Writer:
    def __init__(self, inputs: Sequence[Value], suffix: str = "") -> None:
        self.tables: dict[str, None] = {}
        self.statements: dict[str, str] = {}
        self.is_costly = self.has_special_function = False
        self._names = {value: f"in{i}{suffix}" for i, value in enumerate(inputs)}

    def name(self, value: Value) -> str:
        return self._define(_constant(value)) if isinstance(value, Literal) else self._names[value]

    def write(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self._write_step(step)

    def lines(self) -> list[str]:
        return [f"const auto {name} = {text};" for text, name in self.statements.items()]

    def _write_step(self, step: Step) -> None:
        operands = ", ".join(map(self.name, step.inputs))
        if step.equation.primitive is launch:
            self._write_launch(step, operands)
        else:
            self._names[step.outputs[0]] = self._define(self._operation(step, operands))

    def _define(self, expression: str) -> str:
        return self.statements.setdefault(expression, f"v{len(self.statements)}")

    @staticmethod
    def _operation(step: Step, operands: str) -> str:
        result = _type(step.outputs[0])
        if step.name == "select_n":
            return f"lax::select_n({operands})"
        if step.name == "bitcast_convert_type":
            return f"lax::bitcast<{result}>({operands})"
        if step.name in operations.ON_PACKS and is_real(step.outputs[0]):
            real = "double" if result == "double" else "float"
            functor = f"{operations.ON_PACKS[step.name]}<{real}>"
            return _stored(f"call<{real}, 1>({functor}{{}}, {operands}).at[0]", real, result)
        if step.name == "round":
            operation = operations.ROUNDING[step.equation.params["rounding_method"]]
        else:
            operation = operations.NATIVE[step.name]
        return f"each<{result}>(lax::{operation}{{}}, {operands})"

    def _write_launch(self, step: Step, operands: str) -> None:
        name, options = step.equation.params["row"], dict(step.equation.params["options"])
        row, storages = describe(name), list(map(_type, step.outputs))
        self.tables[row.table] = None
        self.is_costly |= row.is_costly
        self.has_special_function |= not row.is_streaming
        real = "double" if "double" in storages or row.is_seldom else "float"
        is_rough = row.is_streaming and set(storages) == {"Bfloat16"}
        functor = f"RoughOnCuda<rows::{name}>" if is_rough else f"FunctorOf<rows::{name}, {real}>"
        made = _from_bytes(functor, backends.cpu.functor_bytes(name, real == "double", options))
        call = "call_outlined" if row.is_costly else "call"
        results = self._define(f"{call}<{real}, {len(storages)}>({made}, {operands})")
        for i, (value, storage) in enumerate(zip(step.outputs, storages, strict=True)):
            self._names[value] = _stored(f"{results}.at[{i}]", real, storage)


def include_table(path: str) -> str:
    """Defines its rows, and clears its macros for the next table."""
    cleared = "#undef SPECIALOPS_ROWS\n#undef SPECIALOPS_FLOAT32_BLOCKS\n"
    return f'#include "{path}"\nSO_DEFINE_ROWS\n{cleared}'


def _vectors(writer: _Writer) -> int:
    if writer.is_costly or len(writer.statements) > _LONG:
        return 1
    return 2 if writer.has_special_function or len(writer.statements) > _SHORT else 4


def _most_lanes(writer: _Writer, arrays: Iterable[Value]) -> int:
    widest = max(np.dtype(value.aval.dtype).itemsize for value in arrays)
    return 1 if writer.is_costly else min(_MOST_LANES, _VECTOR_BYTES // widest)


def _lines(texts: Iterable[str], indent: int) -> str:
    return "\n".join(" " * indent + text for text in texts)


def _file(header: str, writer: _Writer, is_small: bool, members: str, kernel: str) -> str:
    return f"""\
#include "fuse/{header}"
{"".join(map(include_table, writer.tables))}

namespace specialops::fuse {{

struct Program {{
  using Index = {"Uint32" if is_small else "Uint64"};
{members}}};

{kernel}(Program)

}}  // namespace specialops::fuse
"""


def write_kernel(graph: Graph, layout: Layout) -> tuple[str, int]:
    """The source, and the elements in a tile. The graph has been through for_cuda."""
    writer = _Writer(graph.inputs, ".at[k]")
    writer.write(graph.steps)
    stores = [
        f"tile.store({len(graph.inputs) + i}, k, {writer.name(value)});"
        for i, value in enumerate(graph.outputs)
    ]
    loads = [
        f"const auto in{i} = tile.template load<{_type(value)}, {span}>({i});"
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
    [[maybe_unused]] constexpr int N = Tile::kLanes;
{_lines(loads, 4)}
    SO_UNROLL
    for (int k = 0; k < Tile::kVectors; ++k) {{
{_lines([*writer.lines(), *stores], 6)}
    }}
  }}
"""
    source = _file("tile.h", writer, layout.is_small, members, "SO_FUSED_KERNEL")
    return source, THREADS * lanes * vectors


def write_summing_kernel(
    graph: Graph,
    shape: Sequence[int],
    operand_shapes: Sequence[Sequence[int]],
    outputs: Sequence[Output],
) -> tuple[str, Walk]:
    """As write_kernel. The outputs are each whole, or summed over the same axes."""
    axes = max(output.summed for output in outputs)
    is_walked = [any(own and own[axis] > 1 for axis in axes) for own in operand_shapes]
    walked = graph.dependents(compress(graph.inputs, is_walked))
    # What is constant along the sums, such as a normalisation, comes before the loop.
    writer = _Writer(graph.inputs)
    writer.write(step for step in graph.steps if step.outputs[0] not in walked)
    fixed = len(writer.statements)
    writer.write(step for step in graph.steps if step.outputs[0] in walked)
    names = dict(enumerate(map(writer.name, graph.outputs), len(graph.inputs)))
    statements = writer.lines()
    lanes = _most_lanes(writer, [*compress(graph.inputs, is_walked), *graph.outputs])
    walk = plan_walk(shape, operand_shapes, outputs, lanes)

    loads, reloads = [], []
    for i, (value, span) in enumerate(zip(graph.inputs, walk.spans, strict=True)):
        load = f"template load<{_type(value)}, {span}>({i});"
        loads.append(f"auto {'next' if is_walked[i] else 'in'}{i} = walk.{load}")
        # A step's loads are made during the step before.
        reloads += [f"const auto in{i} = next{i};", f"next{i} = walk.ahead().{load}"] * is_walked[i]
    sums = {i: _type(v) for i, v, o in zip(names, graph.outputs, outputs, strict=True) if o.summed}
    totals = [f"Values<Sum<{kind}>, Walk::kTotals> sum{i};" for i, kind in sums.items()]
    uses = [
        f"walk.add(sum{i}, {name});" if i in sums else f"walk.store({i}, {name});"
        for i, name in names.items()
    ]
    members = f"""\
  static constexpr int kThreads = {THREADS}, kTeam = {walk.team};
  static constexpr int kGroups = {len(walk.groups)}, kBuffers = {len(loads) + len(names)};
  static constexpr Uint64 kKept = {walk.kept_groups};
  static constexpr int kLanes = {walk.lanes}, kLaneGroup = {walk.lane_group};
  static constexpr bool kIsVector = {int(walk.is_vector)};

  template <class Walk>
  SO_INLINE void run(Walk walk) {{
    [[maybe_unused]] constexpr int N = kLanes;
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
