"""Turns a function or a jaxpr into a graph. Its jitted calls are inlined."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import jax
import jax.numpy as jnp

from jax_specialops._core import jax_internals
from jax_specialops._core.jax_internals import Origin, body_of, is_library, is_plain_call, opened
from jax_specialops._fuse.graph import Graph, Literal, Step, Value

FUSED = "specialops_fused"
# The largest host array that stays in a graph, where its elements can be compiled in.
_LARGEST_LITERAL = 64


def flatten(jaxpr: Any, line: Origin | None = None) -> Graph:
    """Every step comes from `line`, if that is given."""
    inputs = tuple(Value(variable.aval) for variable in opened(jaxpr)[0].invars)
    steps: list[Step] = []
    outputs = _inline(jaxpr, inputs, line, steps)
    return Graph(inputs, tuple(steps), tuple(outputs))


def trace(
    function: Callable[..., Any], operands: Iterable[Value], line: Origin | None = None
) -> Graph:
    return flatten(jax.make_jaxpr(function)(*(value.aval for value in operands)), line)


def with_constants(jaxpr: Any) -> tuple[Graph, list[Any]]:
    """The graph, whose last inputs are the arrays that it closes over, and those arrays."""
    inner, constants = opened(jaxpr)
    lifted = {
        variable: (Value(variable.aval), x)
        for variable, x in zip(inner.constvars, constants, strict=True)
        if isinstance(x, jax.Array | jax.Ref) or x.size > _LARGEST_LITERAL
    }
    inputs = tuple(Value(variable.aval) for variable in inner.invars)
    steps: list[Step] = []
    given = {variable: value for variable, (value, _) in lifted.items()}
    outputs = _inline(jaxpr, inputs, None, steps, given)
    graph = Graph((*inputs, *given.values()), tuple(steps), tuple(outputs))
    return graph, [x for _, x in lifted.values()]


def body(step: Step) -> Graph | None:
    """What a call computes, apart from any derivative rule."""
    if step.name == FUSED:
        return step.params["graph"]
    jaxpr = body_of(step.primitive, step.params, [value.aval for value in step.inputs])
    return None if jaxpr is None else flatten(jaxpr, step.origin if is_library(jaxpr) else None)


def innermost(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        inner = body(step)
        yield from innermost(inner.steps) if inner else [step]


def is_hypot(primitive: Any, params: Any, avals: Sequence[Any]) -> bool:
    """jnp.hypot stays one step, since a kernel can skip its scaling, which is most of it."""
    if primitive.name != "jit" or params["name"] != "hypot":
        return False
    if len(avals) != 2 or avals[0].dtype != avals[1].dtype or avals[0].dtype.kind in "biu":
        return False
    # The name alone may be a user's.
    with suppress(TypeError, ValueError):
        (genuine,) = jax.make_jaxpr(lambda x, y: jnp.hypot(x, y))(*avals).eqns
        return str(genuine.params["jaxpr"]) == str(params["jaxpr"])
    return False


def _inline(
    closed: Any,
    inputs: Sequence[Value],
    line: Origin | None,
    steps: list[Step],
    given: dict[Any, Value] | None = None,
) -> list[Value]:
    jaxpr, constants = opened(closed)
    known: dict[Any, Value] = {
        variable: Literal(variable.aval, x)
        for variable, x in zip(jaxpr.constvars, constants, strict=True)
    }
    known |= dict(zip(jaxpr.invars, inputs, strict=True)) | (given or {})

    def read(atom: Any) -> Value:
        is_literal = isinstance(atom, jax_internals.Literal)
        return Literal(atom.aval, atom.val) if is_literal else known[atom]

    for equation in jaxpr.eqns:
        primitive, params = equation.primitive, equation.params
        operands, origin = tuple(map(read, equation.invars)), Origin.of(equation, line)
        avals = [value.aval for value in operands]
        if is_plain_call(primitive, params) and not is_hypot(primitive, params, avals):
            inner = body_of(primitive, params, avals)
            # A library's equations would name the line that first called it, which may be anywhere.
            results = _inline(inner, operands, origin if is_library(inner) else line, steps)
        else:
            results = [Value(variable.aval) for variable in equation.outvars]
            steps.append(Step(primitive, params, operands, tuple(results), origin))
        known.update(zip(equation.outvars, results, strict=True))
    return list(map(read, jaxpr.outvars))
