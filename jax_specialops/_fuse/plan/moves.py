"""Where the operands of a step lie, given where its result does."""

from collections.abc import Sequence
from typing import Any

from jax_specialops._core.broadcast import is_one
from jax_specialops._fuse.graph import Step
from jax_specialops._fuse.graph.expansions import LONGEST_LOOP
from jax_specialops._fuse.plan.places import FIRST, Place, Places

JOINS = {"concatenate": "dimension", "stack": "axis"}


def broadcast(shape: Sequence[Any], places: Sequence[Place]) -> Places:
    """For an operand that broadcasts as in NumPy."""
    pairs = zip(shape, places[len(places) - len(shape) :], strict=True)
    return tuple(FIRST if is_one(size) else place for size, place in pairs)


def _long_sizes(shape: Sequence[Any]) -> list[Any]:
    return [size for size in shape if not is_one(size)]


def can_follow(step: Step) -> bool:
    """Whether a move keeps each dimension apart, and joins nothing longer than one element."""
    if step.name == "reshape":
        before, after = (_long_sizes(v.aval.shape) for v in (step.inputs[0], step.outputs[0]))
        return not step.params["dimensions"] and before == after
    if step.name in JOINS:
        length = step.outputs[0].aval.shape[step.params[JOINS[step.name]]]
        return length == len(step.inputs) <= LONGEST_LOOP
    return True


def source(step: Step, places: Places) -> Places:
    """Of a move's operands."""
    shape = step.inputs[0].aval.shape
    match step.name:
        case "broadcast_in_dim":
            return broadcast(shape, [places[i] for i in step.params["broadcast_dimensions"]])
        case "transpose":
            return tuple(
                places[list(step.params["permutation"]).index(i)] for i in range(len(shape))
            )
        case "slice":
            strides = step.params["strides"] or [1] * len(places)
            return tuple(map(Place.sliced, places, step.params["start_indices"], strides))
        case "concatenate":
            return broadcast(shape, places)
        case "stack":
            return (*places[: step.params["axis"]], *places[step.params["axis"] + 1 :])
    pairs = zip(step.outputs[0].aval.shape, places, strict=True)
    remaining = (place for size, place in pairs if not is_one(size))
    return tuple(FIRST if is_one(size) else next(remaining) for size in shape)


def _reduced(step: Step) -> Sequence[Sequence[int]]:
    if step.name == "dot_general":
        return step.params["dimension_numbers"][0]
    return [step.params["axes"]]


def reduced_sizes(step: Step) -> list[Any]:
    return [step.inputs[0].aval.shape[i] for i in _reduced(step)[0]]


def is_among_devices(step: Step) -> bool:
    pairs = zip(step.inputs, _reduced(step), strict=True)
    return any(value.aval.sharding.spec[i] for value, own in pairs for i in own)


def of_terms(step: Step, places: Places, reduced: Sequence[Place]) -> list[Places]:
    """Of each operand of a reduction, given also a place for each of its `reduced_sizes`."""
    batch = step.params["dimension_numbers"][1] if step.name == "dot_general" else [()]
    remaining, found = iter(places[len(batch[0]) :]), []
    for value, own, shared in zip(step.inputs, _reduced(step), batch, strict=True):
        given = dict(zip(own, reduced, strict=True)) | dict(zip(shared, places, strict=False))
        found.append(
            tuple(given[i] if i in given else next(remaining) for i in range(value.aval.ndim))
        )
    return found
