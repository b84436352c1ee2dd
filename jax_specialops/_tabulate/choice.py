"""Chooses the steps of a user's function that read tables.

They are calls of our own functions, each in its own variable, where its declaration says what
samples could miss, and sums over constants, where intervals.py does. No other arithmetic of the
user's is sampled.
"""

from collections.abc import Sequence
from functools import partial

from jax_specialops._core.jax_internals import body_of
from jax_specialops._core.primitive import Function
from jax_specialops._core.singularities import WHOLE_LINE, Domain
from jax_specialops._fuse.graph import Graph, Step, Value, is_inexact, is_real, pruned, splice
from jax_specialops._fuse.graph.expansions import replaced
from jax_specialops._fuse.graph.operations import operation
from jax_specialops._fuse.graph.scalars import Steps
from jax_specialops._fuse.graph.tracing import innermost
from jax_specialops._tabulate import sums
from jax_specialops._tabulate.primitive import primitive
from jax_specialops._tabulate.quadratures import find_quadrature


def _can_jump(step: Step) -> bool:
    """A table has NaN and infinity just where the function does, so a test for those cannot."""
    is_nan_test = step.name in ("eq", "ne") and step.inputs[0] is step.inputs[1]
    own = operation(step)
    is_discrete = bool(own and own.can_jump) or not all(map(is_inexact, step.outputs))
    return is_discrete and not is_nan_test and step.name != "is_finite"


def _own_call(step: Step) -> Step | None:
    """The primitive's step, if this is a call of one of our functions that a table can speed up."""
    jaxpr = body_of(step.primitive, step.params, [value.aval for value in step.inputs])
    if jaxpr is not None and Function.is_call(jaxpr):
        (step,) = innermost([step])
    function = Function.by_primitive.get(step.primitive)
    return step if function and not function.is_streaming and not step.has_complex else None


def _guarded(graph: Graph) -> set[Step]:
    """A guard must see the function's own digits."""
    guards = (step for step in graph.steps if any(map(_can_jump, innermost([step]))))
    return set(pruned((), graph.steps, (v for step in guards for v in step.inputs)).steps)


def _with_tabulated_sums(graph: Graph, domain: Domain) -> Graph:
    varying, guarded = graph.dependents(graph.inputs[:1]), _guarded(graph)
    read = {value for step in graph.steps for value in step.inputs}

    def tabulated(step: Step) -> Step:
        if step in guarded or not (found := find_quadrature(graph, varying, step)):
            return step
        quadrature, operands = found
        own = domain if operands[0] is graph.inputs[0] else WHOLE_LINE
        params = {"quadrature": quadrature, "order": 0, "domain": own}
        params["is_final"] = read.isdisjoint(step.outputs)
        return Step(sums.primitive, params, tuple(operands), step.outputs, step.origin)

    return pruned(graph.inputs, list(map(tabulated, graph.steps)), graph.outputs)


def with_tabulated_steps(graph: Graph, domain: Domain) -> Graph:
    """`domain` is that of the graph's first input, which the tables are over."""
    graph = _with_tabulated_sums(graph, domain)
    varying, read = graph.dependents(graph.inputs[:1]), {v for s in graph.steps for v in s.inputs}
    guarded = _guarded(graph)
    originals, steps = iter(graph.steps), Steps()

    def add(step: Step) -> Sequence[Value]:
        original = next(originals)
        call, moving = _own_call(step), [i for i, v in enumerate(original.inputs) if v in varying]
        if (
            not call
            or original in guarded
            or len(moving) != 1
            or not is_real(step.inputs[moving[0]])
        ):
            return steps.add(step)
        function, (variable,) = Function.by_primitive[call.primitive], moving
        is_given = original.inputs[variable] is graph.inputs[0] and domain != WHOLE_LINE
        declared = function.singularities.domain if variable == len(step.inputs) - 1 else WHOLE_LINE
        bind = partial(
            primitive.bind,
            **call.params,
            tabulated=function,
            variable=variable,
            domain=domain if is_given else declared,
            is_final=read.isdisjoint(original.outputs),
        )
        return splice(replaced(step, bind), step.inputs, steps.add)

    return pruned(graph.inputs, steps, splice(graph, graph.inputs, add))
