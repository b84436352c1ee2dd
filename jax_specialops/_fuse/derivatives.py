"""Differentiates and transposes a graph on one element, step by step, with JAX's own rules."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from jax_specialops._core.jax_internals import zero_tangent
from jax_specialops._core.launch import describe, launch
from jax_specialops._core.product import product
from jax_specialops._core.signature import wide_dtype, widen
from jax_specialops._fuse.graph import (
    Graph,
    Literal,
    Step,
    Steps,
    Value,
    is_complex,
    is_inexact,
    is_real,
    once_per_graph,
    pruned,
    splice,
)
from jax_specialops._fuse.refusals import refuse
from jax_specialops._fuse.scalars import (
    RuleStep,
    expanded,
    function_graph,
    on_scalars,
    once_per_kind,
    trace_scalars,
)
from jax_specialops._fuse.tracing import trace


def _is_costly(step: Step) -> bool:
    if step.equation.primitive is launch:
        return describe(step.equation.params["row"]).is_costly
    body = step.body if isinstance(step, RuleStep) else function_graph(step)
    return body is not None and any(map(_is_costly, body.steps))


@once_per_kind
def _step_jvp(step: Step, moving: tuple[int, ...]) -> Graph:
    """From the equation's operands and the moving ones' tangents, to results and their tangents."""
    count = len(step.equation.invars)
    inexact = [i for i, value in enumerate(step.outputs) if is_inexact(value)]

    def push(*operands: Any) -> list[Any]:
        def of_moving(*moved: Any) -> list[Any]:
            new = dict(zip(moving, moved, strict=True))
            return step.bind(*(new.get(i, x) for i, x in enumerate(operands[:count])))

        results, tangents = jax.jvp(of_moving, tuple(operands[i] for i in moving), operands[count:])
        return [*results, *(tangents[i] for i in inexact)]

    positions = [*range(count), *moving]
    if not isinstance(step, RuleStep):
        return trace_scalars(push, [step.inputs[i] for i in positions])
    if step.name == "custom_vjp_call":
        raise refuse(step, "has no derivative inside another function's rule")
    avals = [step.equation.invars[i].aval for i in positions]
    graph = trace(push, avals, step.equation.source_info)
    return on_scalars(graph, [step.input_axes[i] for i in positions], step.output_axes)


@dataclass(frozen=True)
class Linearization:
    """Two kernels. The second computes again all that it needs but the results that are saved.

    Attributes:
        forward: from the inputs, to the outputs and then those results.
        tangent: from the inputs, those results and the moving inputs' tangents, to the tangents of
            the `moved` outputs. The others' are zero.
    """

    forward: Graph
    tangent: Graph
    moved: list[int]


def differentiated_steps(graph: Graph) -> Sequence[Step]:
    """A tangent that only stop_gradient would see is not worth a refusal."""
    unstopped = [step for step in graph.steps if step.name != "stop_gradient"]
    return pruned((), unstopped, graph.outputs).steps


@once_per_graph
def linearize(graph: Graph, moving: tuple[int, ...], saves_costly: bool) -> Linearization:
    steps = Steps()
    seeds = [Value(graph.inputs[i].aval) for i in moving]
    tangents = {graph.inputs[i]: seed for i, seed in zip(moving, seeds, strict=True)}
    primals: dict[Value, Value] = {}
    linear = set(seeds)

    def add(step: Step) -> Sequence[Value]:
        if not linear.isdisjoint(step.inputs):
            linear.update(step.outputs)
        return steps.add(step)

    differentiated = set(differentiated_steps(graph))
    for step in graph.steps:
        operands = tuple(primals.get(value, value) for value in step.inputs)
        positions = tuple(i for i, value in enumerate(step.inputs) if value in tangents)
        inexact = list(filter(is_inexact, step.outputs))
        if not positions or not inexact or step not in differentiated:
            add(replace(step, inputs=operands))
            continue
        pushed = [
            *operands[: len(step.equation.invars)],
            *(tangents[step.inputs[i]] for i in positions),
        ]
        values = splice(_step_jvp(step, positions), pushed, add)
        primals.update(zip(step.outputs, values, strict=False))
        pairs = zip(inexact, values[len(step.outputs) :], strict=True)
        tangents.update({value: tangent for value, tangent in pairs if tangent in linear})

    outputs = [primals.get(value, value) for value in graph.outputs]
    moved = [i for i, value in enumerate(graph.outputs) if value in tangents]
    wanted = [tangents[graph.outputs[i]] for i in moved]
    costly = {
        value
        for step in pruned((), steps, wanted).steps
        if saves_costly and linear.isdisjoint(step.inputs) and _is_costly(step)
        for value in step.outputs
    }
    saved = [value for value in pruned(costly, steps, wanted).leaves() if value in costly]
    forward = pruned(graph.inputs, steps, [*outputs, *saved])
    return Linearization(forward, pruned([*graph.inputs, *saved, *seeds], steps, wanted), moved)


def _wide_type(value: Value) -> Any:
    return wide_dtype(value.aval.dtype)


@once_per_graph
def transpose(
    graph: Graph, linear_inputs: Sequence[int], live: Sequence[int], summed: Container[int]
) -> tuple[Graph, list[int]]:
    """From the other inputs and the `live` outputs' cotangents, to the linear inputs' cotangents.

    It leaves out those that are zero, and also returns which inputs remain. Cotangents are carried
    in float32 at least, and stay so for the inputs that will be `summed`: one element's share can
    be out of float16's range though the sum is not.
    """
    linear = graph.dependents(graph.inputs[i] for i in linear_inputs)
    steps = Steps(step for step in graph.steps if step.outputs[0] not in linear)
    cotangents = {i: Value(graph.outputs[i].aval) for i in live}
    live = [i for i in live if graph.outputs[i] in linear]
    linear_steps = [step for step in graph.steps if step.outputs[0] in linear]
    part = pruned((), linear_steps, (graph.outputs[i] for i in live))
    leaves = dict.fromkeys(part.leaves())
    reached = [i for i in linear_inputs if graph.inputs[i] in leaves]
    variables = [graph.inputs[i] for i in reached]
    factors = [value for value in leaves if value not in linear]
    part = expanded(replace(part, inputs=(*factors, *variables)))

    carried = part.dependents(variables)

    def apply_widened(step: Step, *operands: Any) -> list[Any]:
        if step.outputs[0] not in carried:
            return step.bind(*operands)
        if step.name == "convert_element_type":
            x = operands[0] if is_complex(step.outputs[0]) else jnp.real(operands[0])
            return [x.astype(_wide_type(step.outputs[0]))]
        pairs = zip(operands, step.inputs, strict=True)
        return step.bind(*(widen(jnp.asarray(x)) if is_real(value) else x for x, value in pairs))

    def pull(*operands: Any) -> Any:
        def push(*tangents: Any) -> list[Any]:
            return part.evaluate([*operands[: len(factors)], *tangents], apply_widened)

        avals = (jax.ShapeDtypeStruct((), _wide_type(value)) for value in variables)
        pulled = jax.linear_transpose(push, *avals)(list(map(widen, operands[len(factors) :])))
        pairs = zip(reached, pulled, strict=True)
        return [x if i in summed else x.astype(graph.inputs[i].aval.dtype) for i, x in pairs]

    operands = [*factors, *(cotangents[i] for i in live)]
    outputs = splice(trace_scalars(pull, operands), operands, steps.add)
    inputs = [*(value for value in graph.inputs if value not in linear), *cotangents.values()]
    return pruned(inputs, steps, outputs), reached


@once_per_graph
def with_slopes(graph: Graph, moving: tuple[int, ...]) -> tuple[Graph, list[tuple[int, int]]]:
    """The graph with further outputs, and for each the output and input that it is the slope of.

    They are found in reverse mode, in float32 at least. Those that are zero are left out.
    """
    parts = linearize(graph, moving, False)
    count = len(graph.inputs)
    seeds = tuple(range(count, count + len(moving)))
    steps, outputs, slopes = dict.fromkeys(parts.forward.steps), list(parts.forward.outputs), []
    for live, output in enumerate(parts.moved):
        backward, reached = transpose(parts.tangent, seeds, (live,), seeds)
        cotangent = backward.inputs[-1]
        one = Literal(cotangent.aval, np.ones((), cotangent.aval.dtype))
        # Steps are not copied, so that those of the value stay shared with it.
        for step in backward.steps:
            inputs = tuple(one if value is cotangent else value for value in step.inputs)
            steps[replace(step, inputs=inputs) if cotangent in step.inputs else step] = None
        outputs += [one if value is cotangent else value for value in backward.outputs]
        slopes += [(output, moving[i - count]) for i in reached]
    return pruned(graph.inputs, list(steps), outputs), slopes


def _unless_nan(first: Array, second: Array) -> Array:
    return jnp.where(first == first, first, second.astype(first.dtype))


@once_per_graph
def with_forward_slopes(graph: Graph, moving: tuple[int, ...]) -> tuple[Graph, list[int]]:
    """`with_slopes`' graph with yet more outputs, and for each the number of the slope that it is.

    They come from forward mode where reverse mode has NaN. That takes a step that masks a tangent.
    """
    (raised, slopes), parts = with_slopes(graph, moving), linearize(graph, moving, False)
    seeds = parts.tangent.inputs[len(graph.inputs) :]
    linear = parts.tangent.dependents(seeds)
    own = [step for step in parts.tangent.steps if step.outputs[0] in linear]
    steps, outputs, numbers = Steps(dict.fromkeys([*raised.steps, *parts.tangent.steps])), [], []
    for seed, operand in zip(seeds, moving, strict=True):
        reached = parts.tangent.dependents([seed])
        path = expanded(
            Graph((), tuple(s for s in own if s.outputs[0] in reached), parts.tangent.outputs)
        )
        if is_complex(seed) or all(
            step.name not in ("select_n", product.name) for step in path.steps
        ):
            continue
        units = [Literal(s.aval, np.array(s is seed, s.aval.dtype)) for s in seeds]
        tangents = splice(Graph(seeds, tuple(own), parts.tangent.outputs), units, steps.add)
        for output, tangent in zip(parts.moved, tangents, strict=True):
            if (output, operand) in slopes:
                numbers.append(slopes.index((output, operand)))
                both = [raised.outputs[len(graph.outputs) + numbers[-1]], tangent]
                outputs += splice(trace_scalars(_unless_nan, both), both, steps.add)
    return pruned(graph.inputs, steps, [*raised.outputs, *outputs]), numbers


def _as_type(x: Array, dtype: Any) -> Array:
    """A cast would make a weak type strong."""
    return x if x.dtype == dtype else x.astype(dtype)


def added(terms: Sequence[Array], result: Array) -> Any:
    """A result's tangent, which is rounded only after its terms are added."""
    if not terms:
        return zero_tangent(result)
    first, *rest = (_as_type(x, wide_dtype(result.dtype)) for x in terms) if terms[1:] else terms
    return _as_type(sum(rest, first), result.dtype)
