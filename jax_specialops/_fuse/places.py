"""Which element of an array a kernel reads, given the index of the element that it computes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import lax

from jax_specialops._core.broadcast import is_one


class Place(NamedTuple):
    """A dimension's index is `start + step * i`, as i runs over `size` values along `axis`.

    The axis is the kernel's, counted from the end. With None the index is just `start`.
    """

    axis: int | None = None
    size: Any = 1
    start: Any = 0
    step: int = 1

    @property
    def last(self) -> Any:
        return self.start + self.step * (self.size - 1)

    def sliced(self, start: Any, step: int = 1) -> "Place":
        """Its place in the dimension that this one was sliced from."""
        stride = self.step * step if self.axis else 1
        return self._replace(start=start + step * self.start, step=stride)


FIRST = Place()
# A place for each dimension of an array.
Axes = tuple[Place, ...]


def own_axes(shape: Sequence[Any]) -> Axes:
    return tuple(
        FIRST if is_one(size) else Place(i - len(shape), size) for i, size in enumerate(shape)
    )


def composed(inner: Axes, outer: Axes) -> Axes:
    """The places, after the axes that they run along have themselves been placed."""
    return tuple(
        outer[place.axis].sliced(place.start, place.step) if place.axis else place
        for place in inner
    )


def is_in_place(shape: Sequence[Any], axes: Axes) -> bool:
    """Whether `placed` can give the elements without a copy."""
    running = [place.axis for place in axes if place.axis]
    return tuple(place.size for place in axes) == tuple(shape) and running == sorted(running)


def placed(array: Any, axes: Axes, rank: int | None = None) -> Any:
    """The elements that are read, with each dimension on its axis. A scalar stays one.

    By default the rank is the least that holds those axes.
    """
    array = jnp.asarray(array)
    if not array.ndim:
        return array
    if tuple(place.size for place in axes) != array.shape:
        starts, steps = [place.start for place in axes], [place.step for place in axes]
        limits = [place.start if place.size == 0 else place.last + 1 for place in axes]
        array = lax.slice(array, starts, limits, steps)
    running = {place.axis: i for i, place in enumerate(axes) if place.axis}
    if list(running) != sorted(running):
        fixed = [i for i, place in enumerate(axes) if not place.axis]
        array = array.transpose([*fixed, *(running[axis] for axis in sorted(running))])
    first = min(running, default=0) if rank is None else -rank
    return array.reshape([axes[running[a]].size if a in running else 1 for a in range(first, 0)])
