"""Splits a graph into what is known now and what is not, as reverse mode needs.

The second part computes again whatever is cheap. But the gradient of a loss is best found in the
pass that finds its value. So where the first unknown output is one number, the first part also
finds its gradient, and the second takes that as its last operands, which only transposition reads.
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
from jax_specialops._fuse.graph import Graph, Literal, Value, cut, is_real, pruned, size_of
from jax_specialops._fuse.graph.tracing import trace
from jax_specialops._fuse.plan.storage import Storage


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


def pull_back(graph: Graph, known: int, *arrays: Any) -> Any:
    """From the first inputs and the outputs' cotangents, to those of the inputs it is linear in."""
    push = partial(lambda *tangents: graph.evaluate([*arrays[:known], *tangents]))
    avals = (value.aval for value in graph.inputs[known:])
    return jax.linear_transpose(push, *avals)(list(arrays[known:]))


def separated(graph: Graph, is_unknown: Sequence[bool]) -> Graph:
    """With each loop or call cut in two, by JAX, so that no step mixes the two kinds of result."""
    unknown = graph.dependents(compress(graph.inputs, is_unknown))
    if not any(len(step.outputs) > 1 and step.outputs[0] in unknown for step in graph.steps):
        return graph
    return trace(partial(jax_internals.run_split, graph.evaluate, is_unknown), graph.inputs)


def _scales_with_its_cotangent(linear: Graph, seeds: Sequence[Value]) -> bool:
    """Whether the gradient for any cotangent is that for 1, times the cotangent."""
    (output,) = linear.outputs
    if size_of(output) != 1 or not is_real(output):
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
    if not _scales_with_its_cotangent(linear, seeds):
        return None
    factors = [value for value in linear.inputs if value not in unknown]
    linear, aval = replace(linear, inputs=(*factors, *seeds)), linear.outputs[0].aval
    forward = pruned(plain.known.inputs, graph.steps, [*plain.found, *factors])

    def run(*operands: Any) -> list[Any]:
        results, count = forward.evaluate(operands), len(plain.found)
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
