"""Writes a graph on one element as C++ statements, for the headers in kernels/fuse/.

Every name in them comes from the package or a counter, and every constant is written as its bits.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

import numpy as np
from jax import lax

from jax_specialops._core import backends
from jax_specialops._core.launch import Description, describe, launch
from jax_specialops._cuda.source import TYPES, arguments, from_bytes, row_functor
from jax_specialops._fuse.graph import (
    Graph,
    Literal,
    Step,
    Table,
    Value,
    expanded,
    is_complex,
    is_real,
    lookups,
    pruned,
)
from jax_specialops._fuse.graph.operations import OPERATIONS
from jax_specialops._fuse.graph.scalars import in_simpler_steps, trace_scalars

LONGEST_FUNCTION, _SEGMENT = 256, 64
_ROUNDING = {
    lax.RoundingMethod.AWAY_FROM_ZERO: "RoundAway",
    lax.RoundingMethod.TO_NEAREST_EVEN: "RoundToEven",
}


def exact_inverse(value: Value) -> np.ndarray | None:
    """For a constant power of two that every float type holds, with its inverse."""
    if (
        isinstance(value, Literal)
        and is_real(value)
        and abs(float(value.number)) in {2.0**k for k in range(-14, 15)}
    ):
        return np.array(1 / float(value.number), value.aval.dtype)
    return None


def _rewritten(step: Step) -> Graph | None:
    if step.name == "div" and (inverse := exact_inverse(step.inputs[1])) is not None:
        return trace_scalars(lambda x, _: x * inverse, step.inputs)
    return in_simpler_steps(step)


def for_cuda(graph: Graph) -> Graph:
    """The graph in just those primitives that the headers have."""
    graph = expanded(graph, _rewritten)
    return pruned(graph.inputs, graph.steps, graph.outputs)


def rows_of(steps: Iterable[Step]) -> list[Description]:
    return [describe(step.params["row"]) for step in steps if step.primitive is launch]


def type_name(value: Value) -> str:
    name = TYPES[value.aval.dtype]
    return f"Table<{name}>" if isinstance(value, Table) else name


def _constant(literal: Literal) -> str:
    return f"shared({from_bytes(type_name(literal), literal.number.tobytes())})"


def _stored(expression: str, real: str, storage: str) -> str:
    return expression if real == storage else f"each<{storage}>(lax::Copy{{}}, {expression})"


def _functor(step: Step) -> str | None:
    first, result = step.inputs[0], step.outputs[0]
    if not is_real(result):
        return None
    if step.name == "div" and isinstance(first, Literal) and first.number == 1:
        return "Inverse"
    own = OPERATIONS[step.name]
    return (own.rough if type_name(result) == "Bfloat16" else None) or own.on_packs


class Writer:
    """The compiler's time grows with the square of a function's length.

    So with `is_long` the steps go into `segments`, which are functions on one lane.
    """

    def __init__(self, uses: Counter[Value], is_long: bool = False) -> None:
        # Each table that it uses, with the highest order that it takes from that.
        self.tables: dict[str, int] = {}
        self.segments: dict[str, str] = {}
        self.lines: list[str] = []
        self.names: dict[Value, str] = {}
        self.is_long, self.inlines, self._uses = is_long, False, uses
        self._defined: dict[str, str] = {}
        self._numbers = count()

    @classmethod
    def of(cls, graph: Graph, suffix: str = "") -> "Writer":
        writer = cls(graph.uses(), len(graph.steps) > LONGEST_FUNCTION)
        writer.names = {value: f"in{i}{suffix}" for i, value in enumerate(graph.inputs)}
        return writer

    def name(self, value: Value) -> str:
        return self.define(_constant(value)) if isinstance(value, Literal) else self.names[value]

    @contextmanager
    def scope(self) -> Iterator[list[str]]:
        """The lines that are written inside, whose names are then forgotten."""
        outer, defined, self.lines = self.lines, dict(self._defined), []
        yield self.lines
        self.lines, self._defined = outer, defined

    def write(self, steps: Sequence[Step]) -> None:
        if self.is_long:
            for start in range(0, len(steps), _SEGMENT):
                self._write_segment(tuple(steps[start : start + _SEGMENT]))
        else:
            for step in steps:
                self._write_step(step)

    def _write_segment(self, steps: tuple[Step, ...]) -> None:
        part = Graph((), steps, ())
        inputs = tuple(part.leaves())
        own_uses = part.uses()
        outputs = [v for step in steps for v in step.outputs if self._uses[v] > own_uses[v]]
        function = self._function(Graph(inputs, steps, tuple(outputs)))
        results = self.define(f"{function}({', '.join(map(self.name, inputs))})")
        self.names.update({value: f"{results}.at{i}" for i, value in enumerate(outputs)})

    def _function(self, graph: Graph) -> str:
        """The name of a function that computes the graph on one lane."""
        inner, inputs, outputs = Writer.of(graph), graph.inputs, graph.outputs
        inner.segments, inner.tables = self.segments, self.tables
        inner.write(graph.steps)
        results = ", ".join(map(inner.name, outputs))
        parameters = (f"Values<{type_name(v)}, 1> in{i}" for i, v in enumerate(inputs))
        members = " ".join(f"Values<{type_name(v)}, 1> at{i};" for i, v in enumerate(outputs))
        lines = [
            f"struct Results {{ {members} }};",
            *inner.lines,
            f"return Results{{{results}}};",
        ]
        text = f"({', '.join(parameters)}) {{\n  " + "\n  ".join(lines) + "\n}"
        return self.segments.setdefault(text, f"segment{len(self.segments)}")

    def functions(self) -> str:
        return "".join(f"SO_OUTLINE auto {name}{text}\n\n" for text, name in self.segments.items())

    def _write_step(self, step: Step) -> None:
        if step.primitive is launch:
            self._write_launch(step)
        elif step.primitive is lookups.patched:
            self._write_patch(step)
        else:
            operands = ", ".join(map(self.name, step.inputs))
            self.names[step.outputs[0]] = self.define(self._operation(step, operands))

    def define(self, expression: str) -> str:
        if expression not in self._defined:
            self._defined[expression] = name = f"v{next(self._numbers)}"
            self.lines.append(f"const auto {name} = {expression};")
        return self._defined[expression]

    @staticmethod
    def _operation(step: Step, operands: str) -> str:
        result = type_name(step.outputs[0])
        if step.name == "select_n":
            return f"lax::select_n({operands})"
        if step.primitive is lookups.entry:
            return f"entry({operands})"
        if step.primitive is lookups.polynomial:
            cells = from_bytes(f"Cells<{result}>", step.params["cells"].tobytes())
            return f"polynomial({cells}, {operands})"
        if step.name == "bitcast_convert_type":
            return f"lax::bitcast<{result}>({operands})"
        if functor := _functor(step):
            real = "double" if result == "double" else "float"
            call = f"call<{real}, 1>({functor}<{real}>{{}}, {operands}).at[0]"
            return _stored(call, real, result)
        if step.name == "round":
            operation = _ROUNDING[step.params["rounding_method"]]
        else:
            operation = OPERATIONS[step.name].native
        return f"each<{result}>(lax::{operation}{{}}, {operands})"

    def _write_patch(self, step: Step) -> None:
        exact = self._function(for_cuda(step.params["graph"]))
        names, outputs = list(map(self.name, step.inputs)), len(step.outputs)
        found, operands = ", ".join(names[:outputs]), ", ".join(names[outputs:])
        results = self.define(f"patched<{exact}>(together({found}), {operands})")
        self.names.update({value: f"{results}.at[{i}]" for i, value in enumerate(step.outputs)})

    def _write_launch(self, step: Step) -> None:
        name, options = step.params["row"], dict(step.params["options"])
        row, storages = describe(name), list(map(type_name, step.outputs))
        highest = backends.cpu.highest_order(name, options)
        self.tables[row.table] = max(highest, self.tables.get(row.table, 0))
        real, functor = row_functor(name, row.is_streaming, row.is_seldom, storages)
        made = from_bytes(functor, backends.cpu.functor_bytes(name, real == "double", options))
        call = "call_outlined" if row.is_costly and not self.inlines else "call"
        width = len(storages) + sum(map(is_complex, step.outputs))
        operands = arguments(row.operands, real, map(self.name, step.inputs))
        results = self.define(f"{call}<{real}, {width}>({made}, {operands})")
        columns = (f"{results}.at[{i}]" for i in range(width))
        for value, storage in zip(step.outputs, storages, strict=True):
            if is_complex(value):
                name = f"each<{storage}>(lax::FromParts{{}}, {next(columns)}, {next(columns)})"
            elif "b" in row.results:
                name = f"same_bits<{storage}>({next(columns)})"
            else:
                name = _stored(next(columns), real, storage)
            self.names[value] = name
