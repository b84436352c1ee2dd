"""Splits a graph into what is known now and what is not, as reverse mode needs.

The second part computes again whatever is cheap. But the gradient of a loss is best found in the
pass that finds its value. So where the first unknown output is one number, the first part also
finds its gradient, and the second takes that as its last operands, which only transposition reads.
Where that output is an array of long sums, the same goes for its slopes in a few scalars.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from typing import Any

import jax
import jax.numpy as jnp

from jax_specialops._core import jax_internals
from jax_specialops._core.broadcast import placed_like
from jax_specialops._core.signature import wide_dtype, widen
from jax_specialops._fuse.graph import Graph, Literal, Step, Value, cut, is_real, pruned, size_of
from jax_specialops._fuse.graph.operations import operation
from jax_specialops._fuse.graph.tracing import trace
from jax_specialops._fuse.plan.storage import Storage

_MOST_COLUMNS = 4


@dataclass(frozen=True)
class Parts:
    """
    Attributes:
        inputs, outputs: the whole graph's.
        found: what the outputs of `known` stand for.
        gradient: the positions of the inputs of `unknown` whose gradient follows its other inputs.
    """

    inputs: Sequence[Value]
    outputs: Sequence[Value]
    known: Graph
    found: Sequence[Value]
    unknown: Graph
    gradient: tuple[int, ...] = ()


def _in_float32(linear: set[Value], step: Step, *operands: Any) -> list[Any]:
    """A 16-bit cotangent is rounded only where it leaves the elementwise steps and their sums."""
    if step.outputs[0] not in linear:
        return step.bind(*operands)
    own, pairs = operation(step), list(zip(map(jnp.asarray, operands), step.inputs, strict=True))
    if not own or step.name == "dot_general":
        return step.bind(*(_as_type(x, value) for x, value in pairs))
    if step.name == "convert_element_type" and is_real(step.inputs[0]) and is_real(step.outputs[0]):
        return [operands[0].astype(wide_dtype(step.outputs[0].aval.dtype))]
    return step.bind(*(widen(x) if is_real(value) else x for x, value in pairs))


def _as_type(x: Any, like: Value) -> Any:
    return x if x.dtype == like.aval.dtype else x.astype(like.aval.dtype)


def pull_back(graph: Graph, known: int, *arrays: Any) -> Any:
    """From the first inputs and the outputs' cotangents, to those of the inputs it is linear in."""
    linear = graph.dependents(graph.inputs[known:])
    has_16_bits = any(is_real(value) and value.aval.dtype.itemsize == 2 for value in linear)
    apply = partial(_in_float32, linear) if has_16_bits else Step.bind

    def push(*tangents: Any) -> list[Any]:
        results = graph.evaluate([*arrays[:known], *tangents], apply)
        return list(map(_as_type, results, graph.outputs))

    avals = (value.aval for value in graph.inputs[known:])
    return jax.linear_transpose(push, *avals)(list(arrays[known:]))


def _columns(graph: Graph, known: int, *factors: Any) -> list[Any]:
    """Of the Jacobian. Through jvp the other tangents are symbolic zeros, and so cost nothing."""
    zeros = [
        placed_like(jnp.zeros(v.aval.shape, v.aval.dtype), v.aval) for v in graph.inputs[known:]
    ]

    def along(i: int, tangent: Any) -> Any:
        return graph.evaluate([*factors, *zeros[:i], tangent, *zeros[i + 1 :]])[0]

    return [jax.jvp(partial(along, i), [zero], [zero + 1])[1] for i, zero in enumerate(zeros)]


def separated(graph: Graph, is_unknown: Sequence[bool]) -> Graph:
    """With each loop or call cut in two, by JAX, so that no step mixes the two kinds of result."""
    unknown = graph.dependents(compress(graph.inputs, is_unknown))
    if not any(len(step.outputs) > 1 and step.outputs[0] in unknown for step in graph.steps):
        return graph
    return trace(partial(jax_internals.run_split, graph.evaluate, is_unknown), graph.inputs)


def _can_be_found_early(linear: Graph, seeds: Sequence[Value]) -> bool:
    """Whether the gradient for any cotangent follows from slopes that are found without it."""
    (output,) = linear.outputs
    if not is_real(output):
        return False
    # Under shard_map a gradient may add up the devices, whose cotangents differ.
    if any(seed.aval.manual_axis_type != output.aval.manual_axis_type for seed in seeds):
        return False
    # A float16 loss is scaled so that its gradient does not underflow.
    return not any(
        jax_internals.has_backward_rule(step.primitive, step.params)
        or any(value.aval.dtype == jnp.float16 for value in step.outputs)
        for step in linear.steps
    )


def _with_gradient(graph: Graph, plain: Parts, unknown: set[Value]) -> Parts | None:
    linear = cut((), [s for s in graph.steps if s.outputs[0] in unknown], plain.unknown.outputs[:1])
    seeds = [value for value in plain.unknown.inputs if value in unknown and value in linear.inputs]
    is_loss = size_of(linear.outputs[0]) == 1
    # As for a kernel matrix's product, where a second pass would compute every term again.
    has_few = len(seeds) <= _MOST_COLUMNS and all(size_of(v) == 1 and is_real(v) for v in seeds)
    is_vast = has_few and not all(map(Storage(graph).can_store, linear.uses()))
    if not (is_loss or is_vast) or not _can_be_found_early(linear, seeds):
        return None
    factors = [value for value in linear.inputs if value not in unknown]
    linear, aval = replace(linear, inputs=(*factors, *seeds)), linear.outputs[0].aval
    forward = pruned(plain.known.inputs, graph.steps, [*plain.found, *factors])

    def run(*operands: Any) -> list[Any]:
        results, count = forward.evaluate(operands), len(plain.found)
        if not is_loss:
            return [*results[:count], *_columns(linear, len(factors), *results[count:])]
        one = placed_like(jnp.ones(aval.shape, aval.dtype), aval)
        return [*results[:count], *pull_back(linear, len(factors), *results[count:], one)]

    try:
        known = trace(run, forward.inputs)
    except (NotImplementedError, ValueError):  # As for a while_loop. Forward mode still works.
        return None
    slopes = tuple(Value(value.aval) for value in known.outputs[len(plain.found) :])
    return replace(
        plain,
        known=known,
        found=(*plain.found, *slopes),
        unknown=replace(plain.unknown, inputs=(*plain.unknown.inputs, *slopes)),
        gradient=tuple(map(plain.unknown.inputs.index, seeds)),
    )


def split(graph: Graph, is_unknown: Sequence[bool], is_linear: bool) -> Parts:
    graph = separated(graph, is_unknown)
    unknown = graph.dependents(compress(graph.inputs, is_unknown))
    given = tuple(value for value in graph.inputs if value not in unknown)
    made = [v for v in dict.fromkeys(graph.outputs) if not isinstance(v, Literal)]
    made = [value for value in made if value not in graph.inputs]
    now, later = [v for v in made if v not in unknown], [v for v in made if v in unknown]

    def saving(residuals: set[Value]) -> Parts:
        second = cut([*graph.inputs, *residuals], graph.steps, later)
        found = list(dict.fromkeys([*now, *(v for v in second.inputs if v in residuals)]))
        return Parts(graph.inputs, graph.outputs, pruned(given, graph.steps, found), found, second)

    if is_linear and later and (parts := _with_gradient(graph, saving(set()), unknown)):
        return parts
    steps = [step for step in graph.steps if step.outputs[0] not in unknown]
    return saving(Storage(graph).residuals(steps))
