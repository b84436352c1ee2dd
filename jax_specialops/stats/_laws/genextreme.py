"""The generalised extreme value law."""

from typing import ClassVar

import jax.numpy as jnp
import numpy as np
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.stats._law import ChangeOfVariable, ContinuousLaw, End
from jax_specialops.stats._laws import stirling
from jax_specialops.stats._laws.expon import Exponential, exponential_span
from jax_specialops.stats._logarithms import (
    exp_rise,
    expm1_excess,
    expm1_over,
    log1p_over,
    times_log,
)
from jax_specialops.stats._variable import Move, Variable


class ExtremeValue(ChangeOfVariable):
    """The law whose cdf is `exp(-(1 - c x)**(1 / c))`, and Gumbel's at c = 0.

    As in SciPy, c is minus the usual tail index, so a negative c gives a heavy upper tail.
    """

    c: Array

    takes_powers: ClassVar[bool] = True

    @property
    def is_valid(self) -> Array:
        return jnp.isfinite(self.c)

    @property
    def ends(self) -> tuple[End, End]:
        end = quotient(jnp.ones_like(self.c), self.c)
        return jnp.where(self.c < 0, end, -jnp.inf), jnp.where(self.c > 0, end, jnp.inf)

    @property
    def base(self) -> ContinuousLaw:
        return Exponential()

    @property
    def is_increasing(self) -> bool:
        return False

    def to_base(self, z: Point) -> Point:
        return Point.from_log(log1p_over(self.c, -z.value))

    def from_base(self, y: Point) -> Array:
        return 0 - expm1_over(self.c, y.log)

    def log_density(self, z: Variable) -> Array:
        log_y = self.to_base(z.point).log
        inside = jnp.where(
            abs(log_y) < 1,
            -1 - self.c * log_y - expm1_excess(log_y),
            times_log(1 - self.c, log_y) - jnp.exp(log_y),
        )
        return jnp.where(
            log_y == jnp.inf,
            -jnp.inf,
            jnp.where(log_y == -jnp.inf, times_log(1 - self.c, log_y), inside),
        )

    def log_ratio(self, move: Move) -> Array:
        start, end = (self.to_base(z.point).value for z in (move.start, move.end))
        growth = log1p_over(self.c, quotient(-move.step, 1 - self.c * move.start.value))
        return times_log(1 - self.c, growth) - exp_rise(start, end, growth)

    def span(self, z: Variable) -> Array:
        length = (1 - self.c * z.value) / (1 + 2 * abs(self.c))
        return z.scale.times(exponential_span(length, self.to_base(z.point).value))

    def mean(self) -> End:
        first, _ = stirling.log_gamma_differences(jnp.ones_like(self.c), self.c)
        return jnp.where(self.c > -1, -expm1_over(self.c, first), jnp.nan)

    def variance(self) -> End:
        first, second = stirling.log_gamma_differences(jnp.ones_like(self.c), self.c)
        variance = jnp.exp(2 * self.c * first) * expm1_over(self.c * self.c, second)
        return jnp.where(self.c > -0.5, variance, jnp.nan)

    def entropy(self) -> End:
        return np.euler_gamma * (1 - self.c) + 1
