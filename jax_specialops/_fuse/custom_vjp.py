"""Gives a fused function the gradient of the `custom_vjp` functions inside it.

Such a rule need be neither elementwise nor linear, as one that clips a gradient is not. So under
differentiation it runs as ordinary JAX, between kernels, and sees the arrays that it would unfused.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import jax
from jax import Array

from jax_specialops._core.jax_internals import Tracer, body_of
from jax_specialops._core.primitive import moving_operands
from jax_specialops._fuse import stages
from jax_specialops._fuse.derivatives import differentiated_steps
from jax_specialops._fuse.graph import Graph, Step, Steps, splice
from jax_specialops._fuse.scalars import captures
from jax_specialops._fuse.tracing import captured, flatten


def _has_rule(step: Step) -> bool:
    if step.name == "specialops_fused":
        return any(map(_has_rule, step.equation.params["graph"].steps))
    if step.name == "custom_jvp_call":
        return any(map(_has_rule, flatten(body_of(step.equation)).steps))
    return step.name == "custom_vjp_call"


Runner = Callable[[Graph, Sequence[Any]], list[Array]]


def run(graph: Graph, arrays: Sequence[Any], run_whole: Runner = stages.run) -> list[Array]:
    """As `run_whole`, wherever no such rule is differentiated."""
    varying = graph.dependents(graph.inputs)
    differentiated = (s for s in differentiated_steps(graph) if not varying.isdisjoint(s.inputs))
    if not any(map(_has_rule, differentiated)):
        return run_whole(graph, arrays)

    # A custom_jvp may not close over tracers.
    traced = [value for value in captures(graph) if isinstance(value.array(), Tracer)]
    open_graph, count = replace(graph, inputs=(*graph.inputs, *traced)), len(arrays)

    def run_on(operands: Sequence[Any], runner: Runner) -> list[Array]:
        steps = Steps()
        others = map(captured, (value.aval for value in traced), operands[count:])
        outputs = splice(open_graph, [*graph.inputs, *others], steps.add)
        closed = Graph(graph.inputs, tuple(steps), tuple(outputs))
        return runner(closed, operands[:count])

    def jvp(operands: Sequence[Any], tangents: Sequence[Any]) -> Any:
        def of_moving(moved: dict[int, Any]) -> list[Array]:
            between_kernels = partial(stages.run, is_kept_outside=_has_rule)
            return run_on([moved.get(i, x) for i, x in enumerate(operands)], between_kernels)

        moving = moving_operands(tangents)
        at, along = ({i: xs[i] for i in moving} for xs in (operands, tangents))
        return jax.jvp(of_moving, [at], [along])

    function = jax.custom_jvp(lambda *operands: run_on(operands, run_whole))
    function.defjvp(jvp, symbolic_zeros=True)
    return function(*arrays, *(value.array() for value in traced))
