"""Writes calls, short loops and some other operations on arrays in simpler steps."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, TypeGuard

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.jax_internals import opened as jaxpr_and_constants
from jax_specialops._core.signature import widen
from jax_specialops._fuse.graph import Graph, Literal, Step, Value, is_real, operations
from jax_specialops._fuse.graph.operations import Kind, operation
from jax_specialops._fuse.graph.tracing import body, flatten, innermost, is_hypot, trace

# An axis this short can be written out, element by element.
SHORT = 32
LONGEST_LOOP = 128
# The most steps that a loop is written out to.
_LONGEST_CHAIN = 8192

# Enough for a loop's counter to become an index, a coefficient to leave its array, and the
# cotangent of a mean to become a number.
_ON_THE_HOST: dict[str, Callable[..., Any]] = {
    "add": lambda a, b: a + b,
    "neg": lambda x: -x,
    "mul": lambda a, b, **_: a * b,
    "div": lambda a, b: a / b,
    "lt": lambda a, b: a < b,
    "eq": lambda a, b: a == b,
    "convert_element_type": lambda x, **_: x,
    "squeeze": lambda x, dimensions: x.squeeze(tuple(dimensions)),
    "slice": lambda x, start_indices, limit_indices, strides: x[
        tuple(map(slice, start_indices, limit_indices, strides or [1] * x.ndim))
    ],
}


def is_at_most(size: Any, limit: int) -> bool:
    return isinstance(size, int) and size <= limit


def is_on_the_host(value: Value) -> TypeGuard[Literal]:
    return isinstance(value, Literal) and not isinstance(value.given, jax.Array)


def replaced(step: Step, function: Callable[..., Any]) -> Graph:
    """The graph of a function of the step's operands."""
    return trace(function, step.inputs, step.origin)


def folded(step: Step) -> Graph | None:
    inputs = tuple(Value(value.aval) for value in step.inputs)
    if step.name == "select_n" and is_on_the_host(which := step.inputs[0]) and not which.aval.shape:
        return Graph(inputs, (), (inputs[1 + np.clip(int(which.number), 0, len(inputs) - 2)],))
    if step.name not in _ON_THE_HOST or not all(map(is_on_the_host, step.inputs)):
        return None
    aval, first = step.outputs[0].aval, step.inputs[0].aval
    is_move, is_float = step.name in ("slice", "squeeze"), first.dtype in ("float32", "float64")
    is_whole = first.dtype.kind in "bi" and step.name != "div"
    if not (is_move or is_whole or (is_float and aval.dtype in (first.dtype, bool))):
        return None
    numbers = (value.number for value in step.inputs)  # type: ignore[attr-defined]
    with np.errstate(all="ignore"):
        result = np.asarray(_ON_THE_HOST[step.name](*numbers, **step.params)).astype(aval.dtype)
    return Graph(inputs, (), (Literal(aval, result),))


def _split(x: Array, *, sizes: Sequence[int], axis: int) -> list[Array]:
    return [lax.slice_in_dim(x, *ends, axis=axis) for ends in pairwise([0, *accumulate(sizes)])]


def _unstack(x: Array, *, axis: int) -> list[Array]:
    return [lax.index_in_dim(x, i, axis, False) for i in range(x.shape[axis])]


def _fixed_window(step: Step) -> Graph | None:
    if not all(map(is_on_the_host, step.inputs[1:])):
        return None
    shape, sizes = step.inputs[0].aval.shape, step.params["slice_sizes"]
    if not all(isinstance(size, int) for size in shape):
        return None
    given = [int(value.number) for value in step.inputs[1:]]  # type: ignore[attr-defined]
    starts = np.clip(given, 0, np.subtract(shape, sizes))
    return replaced(step, lambda x, *_: lax.slice(x, starts.tolist(), (starts + sizes).tolist()))


def _padded_column(step: Step) -> Graph | None:
    """The gradient of x[..., k], as a row of columns."""
    padding = [(i, own) for i, own in enumerate(step.params["padding_config"]) if any(own)]
    if len(padding) != 1:
        return None
    ((axis, (low, high, _)),) = padding
    is_short = is_at_most(low + high, SHORT - 1) and min(low, high) >= 0
    if not is_short or step.inputs[0].aval.shape[axis] != 1:
        return None

    def join(x: Array, filler: Array) -> Array:
        other = jnp.full_like(x, filler)
        return lax.concatenate([*[other] * low, x, *[other] * high], axis)

    return replaced(step, join)


def _elementwise_body(steps: Sequence[Step]) -> bool:
    return all(
        step.name == "dynamic_slice" or ((own := operation(step)) and own.kind != Kind.REDUCTION)
        for step in innermost(steps)
    )


def unrolled_scan(step: Step) -> Graph | None:
    """If it is short and elementwise, as that of jnp.polyval is."""
    if step.name != "scan" or not is_at_most(length := step.params["length"], LONGEST_LOOP):
        return None
    inner, jaxpr = flatten(step.params["jaxpr"]), jaxpr_and_constants(step.params["jaxpr"])[0]
    if not 0 < length * len(inner.steps) <= _LONGEST_CHAIN or not _elementwise_body(inner.steps):
        return None
    # What the loop runs over, or gives at each step, has one dimension more than in its body.
    pairs = zip(step.inputs, jaxpr.invars, strict=True)
    first_sliced = sum(a.aval.ndim == b.aval.ndim for a, b in pairs)
    pairs = zip(step.outputs, jaxpr.outvars, strict=True)
    carries = sum(a.aval.ndim == b.aval.ndim for a, b in pairs)
    order = slice(None, None, -1 if step.params["reverse"] else 1)

    def run(*operands: Array) -> list[Array]:
        constants, sliced = operands[: first_sliced - carries], operands[first_sliced:]
        carry, rows = operands[len(constants) : first_sliced], []
        for i in range(length)[order]:
            own = (lax.index_in_dim(x, i, 0, False) for x in sliced)
            results = inner.evaluate([*constants, *carry, *own])
            carry = tuple(results[:carries])
            rows.append(results[carries:])
        return [*carry, *map(jnp.stack, zip(*rows[order], strict=True))]

    return replaced(step, run)


def opened(step: Step) -> Graph | None:
    """Once nothing more will be differentiated."""
    if is_hypot(step.primitive, step.params, [value.aval for value in step.inputs]):
        return replaced(step, lambda x, y: operations.hypot.bind(*jnp.broadcast_arrays(x, y)))
    match step.name:
        case "split":
            return replaced(step, partial(_split, **step.params))
        case "unstack" if is_at_most(len(step.outputs), LONGEST_LOOP):
            return replaced(step, partial(_unstack, **step.params))
        case "dynamic_slice":
            return _fixed_window(step)
        case "reduce_sum" if is_real(step.inputs[0]) and step.inputs[0].aval.dtype.itemsize == 2:
            return replaced(step, lambda x: step.bind(widen(x))[0].astype(x.dtype))
        case "pad":
            return _padded_column(step)
    return folded(step) or unrolled_scan(step) or body(step)
