"""A standard law's variable, with its location and scale, and a move of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.jax_internals import log1p
from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.stats._logarithms import log_quotient


def is_out_of_range(x: Array) -> Array:
    return (abs(x) < jnp.finfo(x.dtype).tiny) | jnp.isinf(x)


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class Scale:
    """A scale, or a rate, which is not rounded to one."""

    size: Array
    is_rate: bool = field(default=False, metadata={"static": True})

    @property
    def log(self) -> Array:
        return -jnp.log(self.size) if self.is_rate else jnp.log(self.size)

    def times(self, z: Array | float) -> Array:
        return quotient(z + jnp.zeros_like(self.size), self.size) if self.is_rate else z * self.size

    def divide(self, x: Array) -> Array:
        return x * self.size if self.is_rate else quotient(x, self.size)


class Variable(NamedTuple):
    """`(x - loc) / scale`. A law's lengths are in the units of x, where they are in range."""

    x: Array
    loc: Array
    scale: Scale

    @property
    def offset(self) -> Array:
        return self.x - self.loc

    @property
    def value(self) -> Array:
        return self.scale.divide(self.offset)

    @property
    def log(self) -> Array:
        of_each, size = jnp.log(abs(self.offset)) - self.scale.log, abs(self.value)
        # The difference has the right slopes, and the quotient the more digits.
        return of_each + lax.stop_gradient(
            jnp.where(is_out_of_range(size), 0, jnp.log(size) - of_each)
        )

    @property
    def point(self) -> Point:
        return Point(self.value, self.log)

    def beyond(self, end: Array | float) -> Array:
        """It has the sign of `value - end`, even where the value has left the range."""
        of_infinite = jnp.where(self.offset == end, 0, -end)
        return jnp.where(
            end == 0, self.offset, jnp.where(jnp.isinf(end), of_infinite, self.value - end)
        )


class Move(NamedTuple):
    """From `start` by `length * share`, which may underflow, to `end`, which may be rounded."""

    start: Variable
    end: Variable
    length: Array
    share: Array | float

    @property
    def step(self) -> Array:
        """In the standard variable."""
        return self.start.scale.divide(self.length) * self.share

    @property
    def log_growth(self) -> Array:
        """`log(end / start)`."""
        start, end = self.start.offset, self.end.offset
        t = quotient(self.length, start) * self.share
        return jnp.where(abs(t) <= 0.5, log1p(t), log_quotient(end, start, end - start))


def power_span(distance: Array, power: Array) -> Array:
    """The span of a factor `distance**power`."""
    return distance * (4 / jnp.sqrt(jnp.maximum(abs(power), 64)))
