"""The generalised Pareto law."""

from typing import ClassVar

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.stats._law import ChangeOfVariable, ContinuousLaw, End
from jax_specialops.stats._laws.expon import Exponential
from jax_specialops.stats._logarithms import expm1_over, log1p_over, times_log
from jax_specialops.stats._variable import Move, Variable


class Pareto(ChangeOfVariable):
    """The law whose upper tail is `(1 + c x)**(-1 / c)`, and the exponential at c = 0."""

    c: Array

    takes_powers: ClassVar[bool] = True

    @property
    def is_valid(self) -> Array:
        return jnp.isfinite(self.c)

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, jnp.where(self.c < 0, quotient(-jnp.ones_like(self.c), self.c), jnp.inf)

    @property
    def centre(self) -> End:
        return 0.5 / (1 + abs(self.c))

    @property
    def base(self) -> ContinuousLaw:
        return Exponential()

    def to_base(self, z: Point) -> Point:
        y = log1p_over(self.c, z.value)
        y = jnp.where(jnp.isinf(z.value) & (self.c > 0), (jnp.log(self.c) + z.log) / self.c, y)
        # The exponential law reads the logarithm only beside 0.
        return Point(y, z.log - self.c * z.value / 2)

    def from_base(self, y: Point) -> Point:
        log = jnp.where(y.is_faint(), y.log, self.c * y.value - jnp.log(self.c))
        return Point(expm1_over(self.c, y.value), log)

    def log_density(self, z: Variable) -> Array:
        return -times_log(1 + self.c, self.to_base(z.point).value)

    def log_ratio(self, move: Move) -> Array:
        return -times_log(
            1 + self.c, log1p_over(self.c, quotient(move.step, 1 + self.c * move.start.value))
        )

    def span(self, z: Variable) -> Array:
        return z.scale.times(
            (1 + self.c * z.value) / (2 * abs(self.c) + jnp.sqrt(abs(self.c) + 1e-3) / 4)
        )

    def mean(self) -> End:
        return jnp.where(self.c < 1, 1 / (1 - self.c), jnp.inf)

    def variance(self) -> End:
        return jnp.where(self.c < 0.5, self.mean() ** 2 / (1 - 2 * self.c), jnp.nan)

    def entropy(self) -> End:
        return 1 + self.c
