"""Chooses the steps of a user's function that read tables.

They are calls of our own functions, each in its own variable, where its declaration says what
samples could miss. The user's arithmetic is never sampled, since no number of samples shows that it
has no narrow feature.
"""

from collections.abc import Sequence
from functools import partial

from jax_specialops._core.jax_internals import body_of
from jax_specialops._core.primitive import Function
from jax_specialops._core.singularities import WHOLE_LINE, Domain
from jax_specialops._fuse.graph import (
    Graph,
    Step,
    Steps,
    Value,
    is_inexact,
    is_real,
    pruned,
    splice,
)
from jax_specialops._fuse.scalars import RuleStep, expanded, trace_scalars
from jax_specialops._fuse.tables.primitive import tabulated

# Besides those that give no float, the steps that a change in the last digit can make jump.
_JUMPS = {"bitcast_convert_type", "ceil", "floor", "nextafter", "rem", "round", "sign"}


def _can_jump(step: Step) -> bool:
    """A table has NaN and infinity just where the function does, so a test for those cannot."""
    if isinstance(step, RuleStep):
        return any(map(_can_jump, expanded(step.body).steps))
    is_nan_test = step.name in ("eq", "ne") and step.inputs[0] is step.inputs[1]
    is_discrete = step.name in _JUMPS or not all(map(is_inexact, step.outputs))
    return is_discrete and not is_nan_test and step.name != "is_finite"


def _own_call(step: Step) -> Step | None:
    """The primitive's step, if this is a call of one of our functions that a table can speed up."""
    if isinstance(step, RuleStep) and Function.is_call(body_of(step.equation)):
        (step,) = step.body.steps
    function = Function.by_primitive.get(step.equation.primitive)
    return step if function and not function.is_streaming and not step.has_complex else None


def with_tabulated_steps(graph: Graph, domain: Domain) -> Graph:
    """`domain` is that of the graph's one input."""
    varying, read = graph.dependents(graph.inputs), {v for s in graph.steps for v in s.inputs}
    # A guard must see the function's own digits.
    guards = (step for step in graph.steps if _can_jump(step))
    guarded = set(pruned((), graph.steps, (v for step in guards for v in step.inputs)).steps)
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
        function, (variable,) = Function.by_primitive[call.equation.primitive], moving
        is_given = original.inputs[variable] is graph.inputs[0] and domain != WHOLE_LINE
        declared = function.singularities.domain if variable == len(step.inputs) - 1 else WHOLE_LINE
        bind = partial(
            tabulated.bind,
            **call.equation.params,
            function=function,
            variable=variable,
            domain=domain if is_given else declared,
            is_final=read.isdisjoint(original.outputs),
        )
        return splice(trace_scalars(bind, step.inputs), step.inputs, steps.add)

    return pruned(graph.inputs, steps, splice(graph, graph.inputs, add))
