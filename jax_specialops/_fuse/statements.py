"""Writes a graph on one element as C++ statements, for the headers in kernels/fuse/.

Every name in them comes from the package or a counter, and every constant is written as its bits.
"""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from jax_specialops._core import backends
from jax_specialops._core.launch import Description, describe, launch
from jax_specialops._cuda.source import TYPES, arguments, row_functor
from jax_specialops._fuse import complex_parts, operations
from jax_specialops._fuse.graph import (
    Graph,
    Literal,
    Step,
    Table,
    Value,
    is_complex,
    is_real,
    once_per_graph,
)
from jax_specialops._fuse.scalars import (
    expanded,
    function_graph,
    once_per_kind,
    trace_scalars,
    without_dead_outputs,
)

_LONGEST_FUNCTION, _SEGMENT = 256, 64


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
    rewrite = complex_parts.REWRITES.get(step.name) if step.has_complex else None
    if rewrite := rewrite or operations.REWRITES.get(step.name):
        return trace_scalars(partial(rewrite, **step.equation.params), step.inputs)
    return trace_scalars(operations.hypot.bind, step.inputs) if step.name == "jit" else None


def _rewritten(step: Step) -> Graph | None:
    if step.name == "div" and (inverse := _exact_inverse(step.inputs[1])) is not None:
        return trace_scalars(lambda x, _: x * inverse, step.inputs)
    return _formula(step)


@once_per_graph
def for_cuda(graph: Graph) -> Graph:
    """The graph in just those primitives that the headers have."""
    # Which kernel a function needs depends on which of its partials are used.
    graph = without_dead_outputs(expanded(graph, _rewritten))
    return expanded(graph, lambda step: function_graph(step) or _rewritten(step))


def rows_of(steps: Iterable[Step]) -> list[Description]:
    return [describe(s.equation.params["row"]) for s in steps if s.equation.primitive is launch]


def type_name(value: Value) -> str:
    name = TYPES[value.aval.dtype]
    return f"Table<{name}>" if isinstance(value, Table) else name


def _from_bytes(kind: str, octets: bytes) -> str:
    return f"from_bytes<{kind}>({', '.join(map(str, octets))})"


def _constant(literal: Literal) -> str:
    return f"shared({_from_bytes(type_name(literal), literal.number.tobytes())})"


def _stored(expression: str, real: str, storage: str) -> str:
    return expression if real == storage else f"each<{storage}>(lax::Copy{{}}, {expression})"


def _functor(step: Step) -> str | None:
    first, result = step.inputs[0], step.outputs[0]
    if not is_real(result):
        return None
    if step.name == "div" and isinstance(first, Literal) and first.number == 1:
        return "Inverse"
    rough = operations.ROUGH.get(step.name) if type_name(result) == "Bfloat16" else None
    return rough or operations.ON_PACKS.get(step.name)


class Writer:
    """The compiler's time grows with the square of a function's length.

    So a graph that `is_long` goes into `segments`, which are functions on one lane.
    """

    def __init__(self, graph: Graph, suffix: str = "") -> None:
        self.tables: dict[str, None] = {}
        self.statements: dict[str, str] = {}
        self.segments: dict[str, str] = {}
        self.is_long = len(graph.steps) > _LONGEST_FUNCTION
        self._inlines = self.is_costly = self.is_patched = self.has_special_function = False
        self._names = {value: f"in{i}{suffix}" for i, value in enumerate(graph.inputs)}
        self._uses = graph.uses()

    def name(self, value: Value) -> str:
        return self._define(_constant(value)) if isinstance(value, Literal) else self._names[value]

    def write(self, steps: Sequence[Step], inlines: bool = False) -> None:
        """`is_costly`, `is_patched` and `has_special_function` then describe these steps."""
        rows = rows_of(steps)
        self._inlines = inlines
        self.is_costly = any(row.is_costly for row in rows)
        self.is_patched = any(step.name == operations.PATCHED for step in steps)
        self.has_special_function = self.is_patched or not all(row.is_streaming for row in rows)
        self.tables.update(dict.fromkeys(row.table for row in rows))
        if self.is_long:
            for start in range(0, len(steps), _SEGMENT):
                self._write_segment(tuple(steps[start : start + _SEGMENT]))
        else:
            for step in steps:
                self._write_step(step)

    def _write_segment(self, steps: tuple[Step, ...]) -> None:
        part = Graph((), steps, ())
        inputs = tuple(value for value in part.leaves() if not isinstance(value, Literal))
        own_uses = part.uses()
        outputs = [v for step in steps for v in step.outputs if self._uses[v] > own_uses[v]]
        function = self._function(Graph(inputs, steps, tuple(outputs)))
        results = self._define(f"{function}({', '.join(map(self.name, inputs))})")
        self._names.update({value: f"{results}.at{i}" for i, value in enumerate(outputs)})

    def _function(self, graph: Graph) -> str:
        """The name of a function that computes the graph on one lane."""
        inner, inputs, outputs = Writer(graph), graph.inputs, graph.outputs
        inner.segments, inner.tables = self.segments, self.tables
        inner.write(graph.steps)
        results = ", ".join(map(inner.name, outputs))
        parameters = (f"Values<{type_name(v)}, 1> in{i}" for i, v in enumerate(inputs))
        members = " ".join(f"Values<{type_name(v)}, 1> at{i};" for i, v in enumerate(outputs))
        lines = [
            f"struct Results {{ {members} }};",
            *inner.lines(),
            f"return Results{{{results}}};",
        ]
        text = f"({', '.join(parameters)}) {{\n  " + "\n  ".join(lines) + "\n}"
        return self.segments.setdefault(text, f"segment{len(self.segments)}")

    def functions(self) -> str:
        return "".join(f"SO_OUTLINE auto {name}{text}\n\n" for text, name in self.segments.items())

    def lines(self) -> list[str]:
        return [f"const auto {name} = {text};" for text, name in self.statements.items()]

    def _write_step(self, step: Step) -> None:
        operands = ", ".join(map(self.name, step.inputs))
        if step.equation.primitive is launch:
            self._write_launch(step)
        elif step.name == operations.PATCHED:
            self._write_patch(step)
        else:
            self._names[step.outputs[0]] = self._define(self._operation(step, operands))

    def _define(self, expression: str) -> str:
        return self.statements.setdefault(expression, f"v{len(self.statements)}")

    @staticmethod
    def _operation(step: Step, operands: str) -> str:
        result = type_name(step.outputs[0])
        if step.name == "select_n":
            return f"lax::select_n({operands})"
        if step.name == operations.ENTRY:
            return f"entry({operands})"
        if step.name == operations.POLYNOMIAL:
            cells = _from_bytes(f"Cells<{result}>", step.equation.params["cells"].tobytes())
            return f"polynomial({cells}, {operands})"
        if step.name == "bitcast_convert_type":
            return f"lax::bitcast<{result}>({operands})"
        if functor := _functor(step):
            real = "double" if result == "double" else "float"
            call = f"call<{real}, 1>({functor}<{real}>{{}}, {operands}).at[0]"
            return _stored(call, real, result)
        if step.name == "round":
            operation = operations.ROUNDING[step.equation.params["rounding_method"]]
        else:
            operation = operations.NATIVE[step.name]
        return f"each<{result}>(lax::{operation}{{}}, {operands})"

    def _write_patch(self, step: Step) -> None:
        exact = self._function(for_cuda(step.equation.params["graph"]))
        names, count = list(map(self.name, step.inputs)), len(step.outputs)
        found, operands = ", ".join(names[:count]), ", ".join(names[count:])
        results = self._define(f"patched<{exact}>(together({found}), {operands})")
        self._names.update({value: f"{results}.at[{i}]" for i, value in enumerate(step.outputs)})

    def _write_launch(self, step: Step) -> None:
        name, options = step.equation.params["row"], dict(step.equation.params["options"])
        row, storages = describe(name), list(map(type_name, step.outputs))
        real, functor = row_functor(name, row.is_streaming, row.is_seldom, storages)
        made = _from_bytes(functor, backends.cpu.functor_bytes(name, real == "double", options))
        call = "call_outlined" if row.is_costly and not self._inlines else "call"
        count = len(storages) + sum(map(is_complex, step.outputs))
        operands = arguments(row.operands, real, map(self.name, step.inputs))
        results = self._define(f"{call}<{real}, {count}>({made}, {operands})")
        columns = (f"{results}.at[{i}]" for i in range(count))
        for value, storage in zip(step.outputs, storages, strict=True):
            if is_complex(value):
                name = f"each<{storage}>(lax::FromParts{{}}, {next(columns)}, {next(columns)})"
            else:
                name = _stored(next(columns), real, storage)
            self._names[value] = name
