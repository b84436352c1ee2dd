"""Which steps the CPU's machine has, and what the others are in terms of those."""

from collections.abc import Callable
from functools import cache, reduce
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core import backends
from jax_specialops._core.launch import launch
from jax_specialops._fuse.graph import Graph, Step, Value, expanded, lookups, pruned
from jax_specialops._fuse.graph.expansions import folded
from jax_specialops._fuse.graph.operations import Kind, operation
from jax_specialops._fuse.graph.scalars import (
    in_simpler_steps,
    on_one_element,
    once_per_kind,
    scalar,
    trace_scalars,
)
from jax_specialops.activations import tanh
from jax_specialops.normal import erf, erfc, erfinv

# The types' letters in the names of instructions, for a value in a register.
LETTERS = {
    np.dtype(t): letter for t, letter in zip(("f4", "f8", "i4", "i8", "?"), "fdili", strict=True)
}
_SAME_AS = {"add_any": "add", "fmuladd": "fma"}


def _select(which: Array, *cases: Array) -> Array:
    return reduce(
        lambda old, k: lax.select(which >= k, cases[k], old), range(1, len(cases)), cases[0]
    )


_FORMULAS: dict[str, Callable[..., Array]] = {
    "erf": erf,
    "erf_inv": erfinv,
    "erfc": erfc,
    "tanh": tanh,
    "not": lambda x: lax.bitwise_xor(x, ~np.zeros((), x.dtype)),
    "rsqrt": lambda x: 1 / jnp.sqrt(x),
}


@cache
def _instructions() -> frozenset[str]:
    return frozenset(backends.cpu.machine_instructions())


def letter(value: Value) -> str:
    return LETTERS[value.aval.dtype]


def name_of(step: Step) -> str:
    """Of the instruction for an elementwise step."""
    if step.name == "convert_element_type":
        return f"to.{letter(step.outputs[0])}.{letter(step.inputs[0])}"
    if step.name == "bitcast_convert_type":
        bits = "l" if step.outputs[0].aval.dtype.itemsize == 8 else "i"
        return f"to.{bits}.{bits}"
    if step.name == "round":
        is_away = step.params["rounding_method"] == lax.RoundingMethod.AWAY_FROM_ZERO
        return f"round_{'away' if is_away else 'to_even'}.{letter(step.inputs[0])}"
    return f"{_SAME_AS.get(step.name, step.name)}.{letter(step.inputs[-1])}"


@once_per_kind
def _rewritten(step: Step) -> Graph | None:
    formula: Callable[..., Any] | None = _FORMULAS.get(step.name)
    if step.name == "convert_element_type" and step.outputs[0].aval.dtype == bool:
        formula = lambda x: lax.ne(x, jnp.zeros_like(x))  # noqa: E731
    if step.name == "select_n" and step.inputs[0].aval.dtype != bool:
        formula = _select
    return trace_scalars(formula, step.inputs) if formula else in_simpler_steps(step)


def for_cpu(graph: Graph) -> Graph:
    graph = expanded(graph, lambda step: folded(step) or _rewritten(step))
    return pruned(graph.inputs, graph.steps, graph.outputs)


def _has_types(step: Step) -> bool:
    return all(value.aval.dtype in LETTERS for value in (*step.inputs, *step.outputs))


def _is_native(step: Step) -> bool:
    if not _has_types(step) or (
        len({letter(value) for value in step.inputs}) > 1 + (step.name == "select_n")
        and step.primitive is not launch
    ):
        return False
    return step.primitive is launch or name_of(step) in _instructions()


@once_per_kind
def _has_elementwise(step: Step) -> bool:
    inputs = tuple(scalar(value.aval.dtype) for value in step.inputs)
    alone = on_one_element(step, inputs)
    return all(map(_is_native, for_cpu(Graph(inputs, (alone,), alone.outputs)).steps))


def has(step: Step) -> bool:
    own = operation(step)
    if step.primitive is lookups.patched:
        return all(map(has, step.params["graph"].steps))
    return _has_types(step) and (
        not own or own.kind is not Kind.ELEMENTWISE or _has_elementwise(step)
    )
