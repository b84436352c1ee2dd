"""Checks that each element of a function's results depends on just that element of its array."""

from jax_specialops._fuse.graph import Graph, Step, expanded
from jax_specialops._fuse.graph.expansions import opened
from jax_specialops._fuse.graph.operations import Kind, operation
from jax_specialops._fuse.plan import moves
from jax_specialops._fuse.plan.elements import BlockedError, Elements, Rules
from jax_specialops._fuse.plan.places import axes_of

_NOT_ELEMENTWISE = "tabulate: fn must be elementwise in the array, but"


def _is_followed(step: Step, _: bool) -> bool:
    own = operation(step)
    return bool(own and (own.kind is not Kind.MOVE or moves.can_follow(step)))


def require_elementwise(graph: Graph) -> None:
    """The array is its first input."""
    x, graph = graph.inputs[0], expanded(graph, opened)
    if others := {value.aval.shape for value in graph.outputs} - {x.aval.shape}:
        raise TypeError(f"{_NOT_ELEMENTWISE} gives the shape {others.pop()} for {x.aval.shape}")
    producers = {value: step for step in graph.steps for value in step.outputs}
    varying = graph.dependents([x])
    # What is made from constants alone is followed too, since it may be a broadcast scalar.
    known = {
        *graph.inputs,
        *(v for v, s in producers.items() if v not in varying and not _is_followed(s, True)),
    }
    elements = Elements(Rules(producers, known, _is_followed), 1)
    places = elements.places(x.aval.shape, None)
    try:
        for value in graph.outputs:
            elements.find(value, places)
    except BlockedError as error:
        step = producers[error.value]
        line = f" It is at {step.origin.line}." if step.origin and step.origin.line else ""
        raise TypeError(f"{_NOT_ELEMENTWISE} has the operation `{step.name}`.{line}") from None
    region, operands = elements.region([(value, places) for value in graph.outputs])
    along = {axis for own in region.reads if operands[own.array] is x for axis in own.span}
    for step in region.reductions:
        if not along.isdisjoint(step.params["axes"]):
            raise TypeError(f"{_NOT_ELEMENTWISE} sums it. Put the sum outside, in fuse")
    for access in region.reads:
        if operands[access.array] is x and access.places != places:
            raise TypeError(f"{_NOT_ELEMENTWISE} moves or mixes its elements")
        if operands[access.array] is not x and not access.span.isdisjoint(axes_of(places)):
            raise ValueError(
                f"tabulate: fn uses an array of shape {access.shape} beside the one that it is "
                "tabulated in. Only scalars can go into a table: map over them with jax.vmap, or "
                "use fuse"
            )
