"""Operations that compute nothing: each element of their result is an element of an operand."""

from collections.abc import Callable, Sequence
from typing import Any

from jax_specialops._core.broadcast import is_one
from jax_specialops._fuse.graph import Step
from jax_specialops._fuse.places import FIRST, Axes, Place
from jax_specialops._fuse.refusals import refuse

# An operand's position, and where it lies.
Source = tuple[int, Axes]


def _picked(shape: Sequence[Any], places: Sequence[Place]) -> Axes:
    return tuple(FIRST if is_one(size) else p for size, p in zip(shape, places, strict=True))


def broadcast_axes(step: Step, shape: Sequence[Any], axes: Axes) -> Axes:
    """Where an operand lies that broadcasts to the step's result as in NumPy."""
    result = step.outputs[0].aval.shape
    pairs = list(zip(reversed(shape), reversed(result), strict=False))
    if len(shape) > len(result) or any(a != b and not is_one(a) for a, b in pairs):
        raise refuse(step, f"is not elementwise: it takes the shape {shape} to {result}")
    return _picked(shape, axes[len(axes) - len(shape) :])


def _broadcast(step: Step, axes: Axes, /, *, broadcast_dimensions: Any, **_: Any) -> Source:
    return 0, _picked(step.inputs[0].aval.shape, [axes[i] for i in broadcast_dimensions])


def _transpose(step: Step, axes: Axes, /, *, permutation: Any, **_: Any) -> Source:
    return 0, tuple(axes[permutation.index(i)] for i in range(len(axes)))


def _reshape(step: Step, axes: Axes, /, **parameters: Any) -> Source:
    shape, result = step.inputs[0].aval.shape, step.outputs[0].aval.shape
    targets = [i for i, size in enumerate(result) if not is_one(size)]
    is_permuted = step.name == "reshape" and parameters["dimensions"]
    if is_permuted or [result[i] for i in targets] != [size for size in shape if not is_one(size)]:
        raise refuse(step, f"is not elementwise: it moves the elements of the shape {shape}")
    remaining = iter(targets)
    return 0, tuple(FIRST if is_one(size) else axes[next(remaining)] for size in shape)


def _slice(step: Step, axes: Axes, /, *, start_indices: Any, strides: Any, **_: Any) -> Source:
    return 0, tuple(map(Place.sliced, axes, start_indices, strides or [1] * len(axes)))


def _concatenate(step: Step, axes: Axes, /, *, dimension: int, **_: Any) -> Source:
    place = axes[dimension]
    for position, value in enumerate(step.inputs):
        size = value.aval.shape[dimension]
        if not all(isinstance(n, int) for n in (size, place.last)) or place.start < 0:
            break
        if place.last < size:
            return position, (*axes[:dimension], place, *axes[dimension + 1 :])
        place = place.sliced(-size)
    raise refuse(step, "joins arrays that are then neither sliced apart nor summed")


def _stack(step: Step, axes: Axes, /, *, axis: int, **_: Any) -> Source:
    if axes[axis].axis or not isinstance(axes[axis].start, int):
        raise refuse(step, "joins arrays that are then neither sliced apart nor summed")
    return axes[axis].start, (*axes[:axis], *axes[axis + 1 :])


_MOVES: dict[str, Callable[..., Source]] = {
    "broadcast_in_dim": _broadcast,
    "concatenate": _concatenate,
    "slice": _slice,
    "stack": _stack,
    "transpose": _transpose,
    **dict.fromkeys(["copy", "name", "pvary", "reshape", "reshard", "squeeze"], _reshape),
}


def is_move(step: Step) -> bool:
    if step.name == "reduce_sum":
        return all(is_one(step.inputs[0].aval.shape[i]) for i in step.equation.params["axes"])
    return step.name in _MOVES


def source(step: Step, axes: Axes) -> Source:
    """Where the element comes from that a move puts at these places."""
    return _MOVES.get(step.name, _reshape)(step, axes, **step.equation.params)
