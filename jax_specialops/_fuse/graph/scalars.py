"""Builds graphs on one element, and writes their steps in terms of those that kernels have."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial, wraps
from typing import Any, TypeVar

import jax
import numpy as np

from jax_specialops._core.jax_internals import ShapedArray
from jax_specialops._core.primitive import Function
from jax_specialops._fuse.graph import (
    Graph,
    Literal,
    Step,
    Value,
    complex_parts,
    expanded,
    pruned,
    splice,
)
from jax_specialops._fuse.graph.expansions import opened
from jax_specialops._fuse.graph.operations import Kind, operation
from jax_specialops._fuse.graph.tracing import trace

Traced = TypeVar("Traced")


def scalar(dtype: Any) -> Value:
    return Value(ShapedArray((), dtype))


def constant(number: Any, dtype: Any) -> Literal:
    return Literal(ShapedArray((), dtype), np.asarray(number, dtype))


def on_one_element(step: Step, inputs: Sequence[Value]) -> Step:
    params = step.params | {"sharding": None} if "sharding" in step.params else step.params
    outputs = tuple(scalar(value.aval.dtype) for value in step.outputs)
    return Step(step.primitive, params, tuple(inputs), outputs)


def _unless_a_move(step: Step) -> Graph | None:
    own = operation(step)
    is_move = own and own.kind is Kind.MOVE and len(step.inputs) == 1
    if is_move and not any(value.aval.shape for value in (*step.inputs, *step.outputs)):
        return Graph(inputs := (Value(step.inputs[0].aval),), (), inputs)
    return opened(step)


def trace_scalars(function: Callable[..., Any], operands: Sequence[Value]) -> Graph:
    """The graph of an elementwise function of these values' types, with an input for each."""
    graph = expanded(trace(function, (scalar(v.aval.dtype) for v in operands)), _unless_a_move)
    steps = Steps()
    outputs = splice(graph, graph.inputs, lambda step: steps.add(on_one_element(step, step.inputs)))
    return pruned(graph.inputs, steps, outputs)


def _context() -> Hashable:
    return jax.dtypes.canonicalize_dtype(float)


_traced: dict[Hashable, Graph] = {}


class Steps(list[Step]):
    def add(self, step: Step) -> Sequence[Value]:
        self.append(step)
        return step.outputs

    def apply_all(
        self, function: Callable[..., Any], *operands: Value, **static: Hashable
    ) -> list[Value]:
        """The function is traced once for each kind of call, so it must not be a new closure."""
        key = function, _context(), *static.items(), *(value.aval.dtype for value in operands)
        if key not in _traced:
            _traced[key] = trace_scalars(partial(function, **static), operands)
        return splice(_traced[key], operands, self.add)

    def apply(self, function: Callable[..., Any], *operands: Value, **static: Hashable) -> Value:
        return self.apply_all(function, *operands, **static)[0]

    def convert(self, value: Value, dtype: Any) -> Value:
        if value.aval.dtype == dtype:
            return value
        return self.apply(jax.lax.convert_element_type, value, new_dtype=np.dtype(dtype))


def once_per_kind(trace_step: Callable[[Step], Traced]) -> Callable[[Step], Traced]:
    """For what depends on a step's operation and types alone. Long chains repeat few kinds."""
    traced: dict[Hashable, Traced] = {}

    @wraps(trace_step)
    def cached(step: Step) -> Traced:
        params = (item for item in step.params.items() if item[0] != "graph")
        key = step.primitive, *params, _context(), *(value.aval.dtype for value in step.inputs)
        if key not in traced:
            traced[key] = trace_step(step)
        return traced[key]

    return cached


@once_per_kind
def in_simpler_steps(step: Step) -> Graph | None:
    """A step's formula, or the launches and formulas that one of our functions stands for."""
    if function := Function.by_primitive.get(step.primitive):
        return trace_scalars(partial(function.evaluate, **step.params, site="fuse"), step.inputs)
    own = operation(step)
    formula = complex_parts.REWRITES.get(step.name) if step.has_complex else None
    if formula := formula or (own.formula if own else None):
        return trace_scalars(partial(formula, **step.params), step.inputs)
    return None
