"""What a fused kernel makes of the elements that it computes: an array of them, or their sums."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax

from jax_specialops._core.broadcast import Shape, broadcast_aval
from jax_specialops._core.jax_internals import ShapedArray


class Output(NamedTuple):
    """`summed` axes stay, with size 1. A sum is taken in the type of its terms.

    One that `is_forward_only` is a slope that only forward mode reads: see modes.py.
    """

    summed: tuple[int, ...] = ()
    is_weak: bool = False
    is_forward_only: bool = False

    def shape(self, whole: Shape) -> Shape:
        return tuple(1 if axis in self.summed else size for axis, size in enumerate(whole))

    def aval(self, whole: Any, dtype: Any) -> Any:
        spec = (None if i in self.summed else name for i, name in enumerate(whole.sharding.spec))
        sharding = whole.sharding.update(spec=jax.P(*spec))
        shape = self.shape(whole.shape)
        return whole.update(shape=shape, sharding=sharding, dtype=dtype, weak_type=self.is_weak)


def whole_aval(operands: Sequence[Any], shape: Shape) -> Any:
    """The type of a result that is not summed, but for its dtype."""
    return broadcast_aval("fuse", operands or [ShapedArray((), bool)], shape)
