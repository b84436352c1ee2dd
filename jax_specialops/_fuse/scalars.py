"""Turns a graph on arrays into the graph on one element, or says why there is none."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import Any, TypeVar

import jax
import numpy as np

from jax_specialops._core.jax_internals import ShapedArray, body_of, without_dead_code
from jax_specialops._core.launch import launch
from jax_specialops._core.primitive import Function
from jax_specialops._cuda.source import TYPES
from jax_specialops._fuse import complex_parts, moves, operations
from jax_specialops._fuse.expansions import LONGEST_LOOP, REDUCTIONS, SHORT
from jax_specialops._fuse.graph import (
    Capture,
    Graph,
    Literal,
    Step,
    Steps,
    Value,
    once_per_graph,
    pruned,
    splice,
)
from jax_specialops._fuse.places import Axes, composed, placed
from jax_specialops._fuse.refusals import NotFusableError, refuse, require_no_effect
from jax_specialops._fuse.tracing import flatten, trace

Traced = TypeVar("Traced")

# The calls that are not inlined. The jit is jnp.hypot.
_WITH_RULE = {"custom_jvp_call", "custom_vjp_call", "jit"}
# Why an operation is refused, where others of its name are not.
_LIMITS = {
    "dot_general": f"has long sums, and no factor of at most {SHORT} columns",
    "dynamic_slice": "starts at an index that is not a constant",
    **dict.fromkeys(
        REDUCTIONS, f"has over {SHORT} terms, or is inside a function with its own derivative"
    ),
    "reduce_sum": "is inside a function with its own derivative",
    "scan": f"is a loop of more than {LONGEST_LOOP} steps, or of none",
    "while": "is a loop whose length is not fixed",
}


@dataclass(frozen=True, eq=False)
class RuleStep(Step):
    """A call with a derivative rule of its own, which can be traced only on the original arrays.

    Its inputs are the equation's, and then the arrays that its body closes over.
    """

    body: Graph
    input_axes: tuple[Axes, ...]
    output_axes: Axes


def scalar(aval: Any) -> Any:
    return ShapedArray((), aval.dtype)


def _operand_axes(step: Step, axes: Axes) -> dict[int, Axes]:
    shapes = (value.aval.shape for value in step.inputs)
    return {i: moves.broadcast_axes(step, shape, axes) for i, shape in enumerate(shapes)}


def _rule_step(step: Step, axes: Axes) -> RuleStep:
    """The step with its body on one element. Its own inputs and outputs are still arrays."""
    if len({value.aval.shape for value in step.outputs}) > 1:
        raise refuse(step, "is not elementwise: its results differ in shape")
    array_body = flatten(body_of(step.equation), step.equation.source_info)
    body, sources = to_scalars(array_body, [(value, axes) for value in array_body.outputs])
    read = {i: (where, value) for (i, where), value in zip(sources, body.inputs, strict=True)}
    if len(read) < len(sources):
        raise refuse(step, "is not elementwise: it uses one operand along different axes")
    for i, value in enumerate(step.inputs):
        if i not in read:  # The rule may still use it.
            read[i] = moves.broadcast_axes(step, value.aval.shape, axes), Value(scalar(value.aval))
    ordered = [read[i] for i in range(len(step.inputs))]
    body = replace(body, inputs=(*(value for _, value in ordered), *captures(body)))
    input_axes = tuple(where for where, _ in ordered)
    return RuleStep(step.equation, step.inputs, step.outputs, body, input_axes, axes)


def _nested_graph(step: Step, axes: Axes) -> Graph:
    """The graph of a fused function that this one calls, on this one's axes."""
    graph, mapped = step.equation.params["graph"], step.equation.params["mapped"]
    moved = partial(composed, outer=tuple(p for i, p in enumerate(axes) if i not in mapped))
    steps = (
        replace(s, input_axes=tuple(map(moved, s.input_axes)), output_axes=moved(s.output_axes))
        if isinstance(s, RuleStep)
        else s
        for s in graph.steps
    )
    return replace(graph, steps=tuple(steps))


def _check_operation(step: Step) -> None:
    if step.name in operations.ALTERNATIVES:
        cure = f"use jax_specialops.{operations.ALTERNATIVES[step.name]}"
        raise refuse(step, "cannot be fused", f"In its place, {cure}")
    primitive = step.equation.primitive
    is_ours = primitive is launch or primitive in Function.by_primitive
    if step.name not in operations.FUSABLE and not is_ours:
        raise refuse(step, _LIMITS.get(step.name, "is neither elementwise nor a sum"))
    if step.has_complex and step.name not in complex_parts.FUSABLE and not is_ours:
        raise refuse(step, "cannot be fused for complex numbers")


def plan(step: Step, axes: Axes) -> tuple[Step | Graph | None, Mapping[int, Axes]]:
    """What a step does to one element, if anything, and where the inputs that it reads lie."""
    is_move = moves.is_move(step)
    if is_move or step.name in _WITH_RULE or step.name in operations.FUSABLE:
        for value in (*step.inputs, *step.outputs):
            if value.aval.dtype not in TYPES:
                raise refuse(step, f"has the type {value.aval.dtype}, which cannot be fused")
    if step.name == "specialops_fused":
        return _nested_graph(step, axes), _operand_axes(step, axes)
    if is_move:
        return None, dict([moves.source(step, axes)])
    if step.name in _WITH_RULE:
        rule_step = _rule_step(step, axes)
        return rule_step, dict(enumerate(rule_step.input_axes))
    _check_operation(step)
    if step.name == "bitcast_convert_type" and step.inputs[0].aval.ndim != len(axes):
        raise refuse(step, "is not elementwise between types of different sizes")
    if step.name == "convert_element_type":
        parameters = step.equation.params | {"sharding": None}
        step = replace(step, equation=step.equation.replace(params=parameters))
    return step, _operand_axes(step, axes)


def captures(graph: Graph) -> list[Capture]:
    """The arrays that a graph reads besides its inputs."""
    inputs = set(graph.inputs)
    return [value for value in graph.leaves() if isinstance(value, Capture) and value not in inputs]


@once_per_graph
def closed(graph: Graph) -> tuple[Graph, list[Any]]:
    """With inputs for its captures, which may hold tracers that a parameter must not keep alive."""
    captured = captures(graph)
    open_graph = Graph((*graph.inputs, *captured), graph.steps, graph.outputs)
    inputs, steps = tuple(Value(value.aval) for value in open_graph.inputs), Steps()
    outputs = splice(open_graph, inputs, steps.add)
    return Graph(inputs, tuple(steps), tuple(outputs)), captured


def _computed_outside(graph: Graph, value: Value, axes: Axes) -> Any:
    (array,) = pruned((), graph.steps, [value]).evaluate([])
    return placed(array, axes)


def _from_outside(graph: Graph, value: Value, axes: Axes) -> Value:
    is_one_element = axes and all(not p.axis and isinstance(p.start, int) for p in axes)
    # As one of a polynomial's coefficients.
    if isinstance(value, Capture) and value.is_constant and is_one_element:
        element = np.asarray(value.array())[tuple(place.start for place in axes)]
        return Literal(scalar(value.aval), np.asarray(element, value.aval.dtype))
    return Capture(scalar(value.aval), partial(_computed_outside, graph, value, axes))


def to_scalars(
    graph: Graph, wanted: Sequence[tuple[Value, Axes]]
) -> tuple[Graph, list[tuple[int, Axes]]]:
    """The graph that gives one element of each wanted value, and the source of each of its inputs.

    A source is an input's position and where that input lies. What depends on no input and is not
    elementwise, such as a closed-over array or its sum, becomes a Capture that broadcasts to the
    result.
    """
    for step in graph.steps:
        require_no_effect(step)
    varying = graph.dependents(graph.inputs)
    demands: dict[Value, dict[Axes, None]] = defaultdict(dict)
    for value, axes in wanted:
        if value.aval.dtype not in TYPES:
            raise NotFusableError(
                f"fuse: a result has the type {value.aval.dtype}, which cannot be fused"
            )
        demands[value][axes] = None
    plans = []
    for step in reversed(graph.steps):
        for axes in dict.fromkeys(axes for value in step.outputs for axes in demands[value]):
            if step.name == "custom_vjp_call" and varying.isdisjoint(step.inputs):
                continue  # Outside the kernel it keeps its gradient.
            try:
                action, input_axes = plan(step, axes)
            except NotFusableError:
                if varying.isdisjoint(step.inputs):
                    continue
                raise
            plans.append((step, axes, action, input_axes))
            for i, where in input_axes.items():
                demands[step.inputs[i]][where] = None

    sources = [(i, axes) for i, value in enumerate(graph.inputs) for axes in demands[value]]
    known = {(graph.inputs[i], axes): Value(scalar(graph.inputs[i].aval)) for i, axes in sources}
    inputs, steps = tuple(known.values()), Steps()

    def read(value: Value, axes: Axes) -> Value:
        if isinstance(value, Literal):
            return replace(value, aval=scalar(value.aval))
        if (value, axes) not in known:
            known[value, axes] = _from_outside(graph, value, axes)
        return known[value, axes]

    for step, axes, action, input_axes in reversed(plans):
        results = operands = tuple(read(step.inputs[i], where) for i, where in input_axes.items())
        if isinstance(action, RuleStep):
            operands += action.body.inputs[len(operands) :]
        if isinstance(action, Graph):
            results = tuple(splice(action, operands, steps.add))
        elif action is not None:
            results = tuple(Value(scalar(value.aval)) for value in step.outputs)
            steps.append(replace(action, inputs=operands, outputs=results))
        known.update({(old, axes): new for old, new in zip(step.outputs, results, strict=True)})
    return Graph(inputs, tuple(steps), tuple(read(*pair) for pair in wanted)), sources


def trace_scalars(function: Callable[..., Any], operands: Sequence[Value]) -> Graph:
    """The graph of an elementwise function of these values' types, with an input for each."""
    graph = trace(function, (scalar(value.aval) for value in operands))
    return on_scalars(graph, [()] * len(operands), ())


def on_scalars(graph: Graph, input_axes: Sequence[Axes], output_axes: Axes) -> Graph:
    """The graph on one element, with the same inputs, which must lie where they are said to."""
    inner, sources = to_scalars(graph, [(value, output_axes) for value in graph.outputs])
    if any(axes != input_axes[i] for i, axes in sources):
        raise NotFusableError(
            "fuse: a derivative rule is not elementwise: it moves an operand to other axes"
        )
    read = {i: value for (i, _), value in zip(sources, inner.inputs, strict=True)}
    inputs = (read.get(i) or Value(scalar(value.aval)) for i, value in enumerate(graph.inputs))
    return replace(inner, inputs=tuple(inputs))


def once_per_kind(trace_step: Callable[..., Traced]) -> Callable[..., Traced]:
    """For what depends on a step's operation and types alone. Long chains repeat few kinds."""
    traced: dict[Hashable, Traced] = {}

    @wraps(trace_step)
    def cached(step: Step, *arguments: Hashable) -> Traced:
        if isinstance(step, RuleStep):
            return trace_step(step, *arguments)
        operation = step.equation.primitive, *step.equation.params.items()
        context = jax.dtypes.canonicalize_dtype(float), jax.sharding.get_abstract_mesh()
        key = operation, context, arguments, *(value.aval.dtype for value in step.inputs)
        if key not in traced:
            traced[key] = trace_step(step, *arguments)
        return traced[key]

    return cached


@once_per_kind
def function_graph(step: Step) -> Graph | None:
    """For one of this package's functions, the launches and formulas that it stands for."""
    if function := Function.by_primitive.get(step.equation.primitive):
        evaluate = partial(function.evaluate, **step.equation.params, site="fuse")
        return trace_scalars(evaluate, step.inputs)
    return None


def without_dead_outputs(graph: Graph) -> Graph:
    """The graph after JAX's dead-code rules, which can trade a primitive for a cheaper one."""
    if all(len(step.outputs) == 1 for step in graph.steps):
        return graph
    traced = jax.make_jaxpr(lambda *xs: graph.evaluate(xs))(*(x.aval for x in graph.inputs))
    jaxpr = without_dead_code(traced)
    steps, live = Steps(), on_scalars(flatten(jaxpr), [()] * len(graph.inputs), ())
    return pruned(graph.inputs, steps, splice(live, graph.inputs, steps.add))


def expanded(graph: Graph, expand: Callable[[Step], Graph | None] = lambda _: None) -> Graph:
    """The graph with each step replaced by expand(step) or else, if it has one, by its body."""
    steps = Steps()

    def add(step: Step) -> Sequence[Value]:
        if body := expand(step) or (step.body if isinstance(step, RuleStep) else None):
            return splice(body, step.inputs, add)
        return steps.add(step)

    outputs = splice(graph, graph.inputs, add)
    return pruned(graph.inputs, steps, outputs)
