"""The protocol of a law in its standard form. Each is a pytree of its shapes.

A law's methods see only valid shapes, and points inside its support. They are differentiated in
forward mode (_elementwise.py).
"""

import math
import operator
from dataclasses import dataclass
from functools import reduce
from typing import Any, ClassVar, dataclass_transform

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops.random._noise import Noise
from jax_specialops.stats._counts import Count
from jax_specialops.stats._elementwise import pick
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable

End = Array | float


@dataclass_transform(frozen_default=True)
class Pytree:
    def __init_subclass__(cls) -> None:
        jax.tree_util.register_dataclass(dataclass(frozen=True)(cls))


class Law(Pytree):
    @property
    def is_valid(self) -> Array | bool:
        """By default every shape must be positive and finite."""
        return reduce(
            operator.and_, ((x > 0) & (x < math.inf) for x in jax.tree.leaves(self)), True
        )

    @property
    def ends(self) -> tuple[End, End]:
        return -math.inf, math.inf

    def mean(self) -> End | Point | None:
        """None leaves it to quadrature, here and below. A Point may be out of range."""
        return None

    def variance(self) -> End | Point | None:
        return None

    def entropy(self) -> End | None:
        return None


class ContinuousLaw(Law):
    # Its density is periodic, and its cdf goes on rising past `ends`.
    is_circular: ClassVar[bool] = False
    # It takes a power or the logarithm of its variable.
    takes_powers: ClassVar[bool] = False

    @property
    def centre(self) -> End:
        """A point inside the support, from which the density nowhere rises steeply."""
        return 0.0

    def log_density(self, z: Variable) -> Array:
        """Of the standard variable, at the ends of its support too."""
        raise NotImplementedError

    def log_density_by_kernel(self, z: Variable) -> Array | None:
        """Of x itself, for any x and any parameters. A law has this or `log_density`."""
        return None

    def tail(self, z: Point, tail: Tail) -> Array:
        raise NotImplementedError

    def quantile(self, target: Target) -> Point | Array:
        raise NotImplementedError

    def draw(self, noise: Noise) -> Point | Array:
        return self.quantile(Target.of_draw(noise.uniform()))

    def log_interval(self, low: Point, high: Point) -> Array | None:
        """If it has a kernel for that. NaN leaves an element to quadrature."""
        return None

    def log_relative_mass(self, low: Variable, high: Variable) -> Array | None:
        """If it has a kernel for that: an interval's, over the density nearest to `centre`."""
        return None

    def log_ratio(self, move: Move) -> Array:
        """The log density at the end less that at the start, with no large term."""
        raise NotImplementedError

    def span(self, z: Variable) -> Array:
        """A distance from z over which the log density is smooth, and curves by 8 at most."""
        raise NotImplementedError


class ChangeOfVariable(ContinuousLaw):
    """A law whose variable is a monotonic function of another's."""

    @property
    def base(self) -> ContinuousLaw:
        raise NotImplementedError

    @property
    def is_increasing(self) -> Array | bool:
        return True

    def to_base(self, z: Point) -> Point:
        raise NotImplementedError

    def from_base(self, y: Any) -> Point | Array:
        raise NotImplementedError

    def _oriented(self, method: Any, wanted: Tail | Target) -> Any:
        if isinstance(self.is_increasing, bool):
            return method(wanted if self.is_increasing else wanted.mirrored)
        return pick(self.is_increasing, method(wanted), method(wanted.mirrored))

    def tail(self, z: Point, tail: Tail) -> Array:
        y = self.to_base(z)
        return self._oriented(lambda own: self.base.tail(y, own), tail)

    def quantile(self, target: Target) -> Point | Array:
        return self.from_base(self._oriented(self.base.quantile, target))

    def draw(self, noise: Noise) -> Point | Array:
        return self.from_base(self.base.draw(noise))


class DiscreteLaw(Law):
    # The shapes that are counts.
    counts: ClassVar[tuple[str, ...]] = ()
    first: ClassVar[float] = 0

    @property
    def dtype(self) -> Any:
        return jnp.result_type(*(x for x in jax.tree.leaves(self) if x.dtype.kind == "f"))

    def count(self, k: Array | float) -> Count:
        return Count.of(k if isinstance(k, Array) else jnp.asarray(k, self.dtype), self.dtype)

    @property
    def last(self) -> Count:
        return self.count(math.inf)

    def mean(self) -> End:
        """Both are needed, to start a search."""
        raise NotImplementedError

    def variance(self) -> End:
        raise NotImplementedError

    def log_mass(self, k: Array) -> Array:
        """For any int32 or float, and any parameters."""
        raise NotImplementedError

    def tail(self, k: Count, tail: Tail) -> Array:
        """For `first <= k < last`."""
        raise NotImplementedError

    def draw(self, noise: Noise, dtype: Any) -> Array:
        """As integers, which stop at the type's largest."""
        raise NotImplementedError

    def near_quantile(self, target: Target) -> Array | None:
        """If a formula gives it to within one count, which spares a search."""
        return None

    def smooth_length(self, k: Count) -> End:
        """Half the way to a singularity of the log step, if it has one besides the ends."""
        return math.inf

    def log_step(self, k: Count) -> Array:
        """The log mass at k + 1 less that at k, which need not be whole."""
        raise NotImplementedError
