"""Flattens a jaxpr into a graph: calls are inlined, and loops and products are written out."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from jax_specialops._core import jax_internals
from jax_specialops._core.jax_internals import body_of, file_of, name_of, opened
from jax_specialops._fuse.expansions import expansion
from jax_specialops._fuse.graph import (
    Capture,
    Graph,
    Literal,
    Step,
    Value,
    pruned,
)

# Operations that only call their body.
_CALLS = {"jit", "remat2", "closed_call", "eval_jaxpr"}
_JAX_FOLDER = f"{Path(jax.__file__).parent}/"


def flatten(jaxpr: Any, line: Any = None) -> Graph:
    """A call with a derivative rule stays one step. `line` is source_info for every step."""
    inputs = tuple(Value(variable.aval) for variable in opened(jaxpr)[0].invars)
    flattener = _Flattener(inputs)
    outputs = flattener.inline(jaxpr, inputs, line)
    return Graph(inputs, tuple(flattener.steps), tuple(outputs))


def trace(function: Callable[..., Any], avals: Iterable[Any], line: Any = None) -> Graph:
    return flatten(jax.make_jaxpr(function)(*avals), line)


def captured(aval: Any, array: Any) -> Capture:
    is_constant = not isinstance(array, jax.Array)
    return Capture(aval, lambda: array, is_constant)


def _is_hypot(equation: Any) -> bool:
    """jnp.hypot stays one step, since a kernel can skip its scaling, which is most of it."""
    if equation.primitive.name != "jit" or equation.params["name"] != "hypot":
        return False
    avals = [variable.aval for variable in equation.invars]
    if len(avals) != 2 or {aval.dtype for aval in avals} != {equation.outvars[0].aval.dtype}:
        return False
    # The name alone may be a user's.
    with suppress(TypeError, ValueError):
        (genuine,) = jax.make_jaxpr(lambda x, y: jnp.hypot(x, y))(*avals).eqns
        return str(genuine.params["jaxpr"]) == str(equation.params["jaxpr"])
    return False


def _first_true(dtype: Any, *conditions: Any) -> Any:
    index = jnp.zeros_like(conditions[0], dtype)
    for i, condition in reversed(list(enumerate(conditions))):
        index = jnp.where(condition, i, index)
    return index


def _is_jaxs_own(body: Any) -> bool:
    """Its equations would name the line that first called it, which may be anywhere."""
    return file_of(body).startswith(_JAX_FOLDER)


class _Flattener:
    def __init__(self, inputs: Sequence[Value]) -> None:
        self.steps: list[Step] = []
        self._varying = set(inputs)

    def inline(self, closed: Any, inputs: Sequence[Value], line: Any) -> list[Value]:
        jaxpr, constants = opened(closed)
        known: dict[Any, Value] = dict(zip(jaxpr.invars, inputs, strict=True))
        for variable, array in zip(jaxpr.constvars, constants, strict=True):
            known[variable] = captured(variable.aval, array)

        def read(atom: Any) -> Value:
            if not isinstance(atom, jax_internals.Literal):
                return known[atom]
            aval: Any = atom.aval
            if aval.shape:
                return captured(aval, atom.val)
            with np.errstate(over="ignore"):
                return Literal(aval, np.asarray(atom.val).astype(aval.dtype))

        for equation in jaxpr.eqns:
            operands = tuple(map(read, equation.invars))
            results = self._add(equation, operands, line)
            known.update(zip(equation.outvars, results, strict=True))
        return list(map(read, jaxpr.outvars))

    def _add(self, equation: Any, operands: tuple[Value, ...], line: Any) -> Sequence[Value]:
        if line:
            equation = equation.replace(source_info=line)
        if name_of(equation) in _CALLS and not _is_hypot(equation):
            body = body_of(equation)
            return self.inline(body, operands, equation.source_info if _is_jaxs_own(body) else line)
        is_varying = not self._varying.isdisjoint(operands)
        if is_varying and (simpler := self._simplified(equation, operands)):
            function, arguments = simpler
            traced = jax.make_jaxpr(function)(*(value.aval for value in arguments))
            return self.inline(traced, arguments, equation.source_info)
        results = tuple(Value(variable.aval) for variable in equation.outvars)
        self.steps.append(Step(equation, operands, results))
        self._varying.update(results * is_varying)
        return results

    def _simplified(
        self, equation: Any, operands: Sequence[Value]
    ) -> tuple[Callable[..., Any], Sequence[Value]] | None:
        """A function that does the same in simpler steps, and its arguments."""
        if conditions := self._stacked_conditions(equation, operands):
            return partial(_first_true, equation.params["index_dtype"]), conditions
        if window := self._fixed_window(equation, operands):
            return window, operands[:1]
        function = expansion(equation)
        return (function, operands) if function else None

    def _stacked_conditions(self, equation: Any, operands: Sequence[Value]) -> Sequence[Value]:
        """jnp.select is elementwise, but finds its case by an argmax over a stack of conditions."""
        if equation.primitive.name == "argmax" and operands[0].aval.dtype == bool:
            for step in reversed(self.steps):
                is_stack = step.name == "stack" and step.outputs[0] is operands[0]
                if is_stack and (step.equation.params["axis"],) == tuple(equation.params["axes"]):
                    return step.inputs
        return ()

    def _fixed_window(self, equation: Any, operands: Sequence[Value]) -> Callable[..., Any] | None:
        """A dynamic slice is static if it starts at constants, such as a loop's counter."""
        if equation.primitive.name != "dynamic_slice":
            return None
        shape, sizes = operands[0].aval.shape, equation.params["slice_sizes"]
        indices = pruned((), self.steps, operands[1:])
        is_fixed = all(isinstance(value, Literal) for value in indices.leaves())
        # Such as axis_index, which has no operand and is no constant.
        is_fixed &= all(step.inputs and not step.equation.effects for step in indices.steps)
        if not is_fixed or not all(isinstance(size, int) for size in shape):
            return None
        with jax.ensure_compile_time_eval():
            starts = np.clip(list(map(int, indices.evaluate([]))), 0, np.subtract(shape, sizes))
        return lambda x: lax.slice(x, starts.tolist(), (starts + sizes).tolist())
