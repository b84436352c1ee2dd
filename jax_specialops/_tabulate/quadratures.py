"""Finds a sum over constants in a user's function, and makes it a function of one number."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops._core.jax_internals import body_of
from jax_specialops._core.primitive import Function
from jax_specialops._fuse import plain
from jax_specialops._fuse.graph import Graph, Step, Value, count_of, cut, expanded, size_of
from jax_specialops._fuse.graph.lookups import apply_to_arrays
from jax_specialops._fuse.graph.operations import Kind, operation
from jax_specialops._fuse.graph.tracing import body
from jax_specialops._fuse.plan import moves
from jax_specialops._fuse.plan.elements import Elements, Rules
from jax_specialops._fuse.plan.places import FIRST, axes_of
from jax_specialops._fuse.plan.region import Region, reduction
from jax_specialops._tabulate import intervals
from jax_specialops._tabulate.intervals import Interval

# With fewer, the sum is as fast as a lookup.
_FEWEST_TERMS = 16


@dataclass(frozen=True, eq=False)
class Quadrature:
    """`region` gives one element. Its first array is the variable, and the others are constants."""

    region: Region

    def _evaluate(self, x: Any, constants: Sequence[Array], dtype: Any) -> Any:
        region, order = self.region, sorted(self.region.axes)
        arrays = [jnp.zeros(region.reads[0].shape), *(c.astype(dtype) for c in constants)]
        _, *given = plain.operands(region, dict(enumerate(arrays)), order)

        def bind(step: Step, *operands: Any) -> Array:
            typed = [jnp.asarray(own, dtype) for own in operands]
            if step.primitive is not reduction:
                return apply_to_arrays(step, *typed)[0]
            shape = [region.sizes[a] if a in region.work[step] else 1 for a in order]
            terms = jnp.broadcast_to(typed[0] * typed[1] if typed[1:] else typed[0], shape)
            return terms.sum(list(map(order.index, step.params["axes"])), keepdims=True)

        def apply(step: Step, *operands: Any) -> list[Any]:
            if not any(isinstance(own, Interval) for own in operands):
                return [bind(step, *operands)]
            if step.primitive is not reduction:
                return [intervals.apply(step, partial(bind, step), *operands)]
            pairs = [own if isinstance(own, Interval) else Interval(own, own) for own in operands]
            terms = intervals.product(None, *pairs) if pairs[1:] else pairs[0]
            return [Interval(*(bind(step, end) for end in terms))]

        return jax.tree.map(jnp.squeeze, region.graph.evaluate([x, *given], apply)[0])

    def derivative(self, order: int, x: Array, *constants: Array) -> Array:
        """At each element, in x's own type."""
        if x.ndim:
            return jax.vmap(lambda own: self.derivative(order, own, *constants))(x)
        if not order:
            return self._evaluate(x, constants, x.dtype)
        lower = lambda own: self.derivative(order - 1, own, *constants)  # noqa: E731
        return jax.jvp(lower, [x], [jnp.ones_like(x)])[1]

    def is_smooth(self, low: Array, high: Array, *constants: Array) -> Array:
        bounds = self._evaluate(Interval(low, high), constants, low.dtype)
        return jnp.isfinite(bounds.low) & jnp.isfinite(bounds.high)


def _unless_a_users_rule(step: Step) -> Graph | None:
    jaxpr = body_of(step.primitive, step.params, [value.aval for value in step.inputs])
    return body(step) if jaxpr is not None and Function.is_call(jaxpr) else None


def _is_move(step: Step) -> bool:
    own = operation(step)
    is_move = bool(own and own.kind is Kind.MOVE and step.name != "stop_gradient")
    return is_move and len(step.inputs) == 1 and moves.can_follow(step)


def find_quadrature(
    graph: Graph, varying: set[Value], total: Step
) -> tuple[Quadrature, list[Value]] | None:
    """For a sum whose terms come from one array like its result, also that and the constants."""
    result = total.outputs[0]
    if total.name not in ("reduce_sum", "dot_general") or result not in varying:
        return None
    if count_of(moves.reduced_sizes(total)) < _FEWEST_TERMS or size_of(result) < 2:
        return None
    steps = [step for step in graph.steps if step.outputs[0] in varying]
    # The terms, and the moves that lead to them, are what is not shaped like the result.
    inner = [s for s in steps if s is total or s.outputs[0].aval.shape != result.aval.shape]
    terms = expanded(cut((), inner, [result]), _unless_a_users_rule)
    variables = [value for value in terms.inputs if value in varying]
    dtypes = {value.aval.dtype for value in terms.uses()}
    if (
        len(variables) != 1
        or dtypes != {result.aval.dtype}
        or result.aval.dtype not in ("f4", "f8")
    ):
        return None
    if not all(s.name in intervals.RULES or _is_move(s) for s in terms.steps[:-1]):
        return None
    producers = {value: step for step in terms.steps for value in step.outputs}
    elements = Elements(Rules(producers, set(terms.inputs), lambda *_: True), 1)
    places, first = elements.places(result.aval.shape, None), (FIRST,) * result.aval.ndim
    elements.find(terms.outputs[0], places)
    whole, read = elements.region([(terms.outputs[0], places)])
    if not all(
        (own.shape, own.places) == (result.aval.shape, places)
        if read[own.array] is variables[0]
        else own.span.isdisjoint(axes_of(places))
        for own in whole.reads
    ):
        return None
    elements.find(terms.outputs[0], first)
    region, operands = elements.region([(terms.outputs[0], first)])
    return _with_variable_first(region, operands, variables[0])


def _with_variable_first(
    region: Region, operands: list[Value], variable: Value
) -> tuple[Quadrature, list[Value]]:
    pairs = list(zip(region.graph.inputs, region.reads, strict=True))
    own = [pair for pair in pairs if operands[pair[1].array] is variable]
    arrays = [variable, *(value for value in operands if value is not variable)]
    pairs = [*own, *(pair for pair in pairs if pair is not own[0])]
    reads = tuple(a._replace(array=arrays.index(operands[a.array])) for _, a in pairs)
    graph = Graph(tuple(value for value, _ in pairs), region.graph.steps, region.graph.outputs)
    return Quadrature(Region(region.sizes, graph, reads, region.writes)), arrays
