"""Which element of an array a region reads, given the position of the element that it computes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import Array, lax


class Place(NamedTuple):
    """A dimension's index is `start + step * i`, as i runs over `size` values along `axis`.

    The axis is the region's. With None the index is just `start`.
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
        stride = 1 if self.axis is None else self.step * step
        return self._replace(start=start + step * self.start, step=stride)


FIRST = Place()
# A place for each dimension of an array.
Places = tuple[Place, ...]


def axes_of(places: Places) -> list[int]:
    return [place.axis for place in places if place.axis is not None]


def is_whole(shape: Sequence[Any], places: Places) -> bool:
    return tuple(place.size for place in places) == tuple(shape)


def placed(array: Any, places: Places, order: Sequence[int]) -> Array:
    """The elements that are read, with a dimension for each axis in `order`, or else one number."""
    array = jnp.asarray(array)
    if not is_whole(array.shape, places):
        starts, steps = [place.start for place in places], [place.step for place in places]
        array = lax.slice(array, starts, [place.last + 1 for place in places], steps)
    sizes = {place.axis: place.size for place in places if place.axis is not None}
    array, own = array.reshape(list(sizes.values())), list(sizes)
    array = array.transpose([own.index(axis) for axis in order if axis in sizes])
    return array.reshape([sizes.get(axis, 1) for axis in order]) if sizes else array


def unplaced(array: Array, places: Places, order: Sequence[int]) -> Array:
    """The whole array that these elements fill."""
    sizes, own = {place.axis: place.size for place in places}, axes_of(places)
    array = jnp.broadcast_to(array, [sizes.get(axis, 1) for axis in order])
    kept = [axis for axis in order if axis in sizes]
    array = array.reshape([sizes[axis] for axis in kept]).transpose(list(map(kept.index, own)))
    return array.reshape([place.size for place in places])
