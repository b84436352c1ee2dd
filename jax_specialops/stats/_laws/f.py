"""The F law."""

import math
from typing import ClassVar

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.random._draws import gamma_with_log
from jax_specialops.random._noise import Noise
from jax_specialops.random._variates import half_of, ratio_of_means
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._laws import odds
from jax_specialops.stats._logarithms import log_quotient, times_log
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable, power_span


class Fisher(ContinuousLaw):
    """The F law, of a ratio of two mean squares. Either df may be infinite."""

    dfn: Array
    dfd: Array

    takes_powers: ClassVar[bool] = True

    @property
    def is_valid(self) -> Array:
        return (self.dfn > 0) & (self.dfd > 0)

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        return 1.0

    @property
    def _shapes(self) -> tuple[Array, Array]:
        return odds.finite(self.dfn / 2), odds.finite(self.dfd / 2)

    def log_density(self, z: Variable) -> Array:
        return kernels.f_logpdf(self.dfn, self.dfd, z.value)

    def tail(self, z: Point, tail: Tail) -> Array:
        a, b = self._shapes
        ratio = odds.of_quotient(a, b)
        return odds.tail(a, b, Point(z.value * ratio.value, z.log + ratio.log), tail)

    def quantile(self, target: Target) -> Point:
        a, b = self._shapes
        (x, y), ratio = odds.quantile(a, b, target), odds.of_quotient(b, a)
        log, value = x.log - y.log + ratio.log, lax.stop_gradient(x.value * ratio.value / y.value)
        by_product = value * jnp.exp(log - lax.stop_gradient(log))
        return Point(jnp.where(x.is_faint() | y.is_faint(), jnp.exp(log), by_product), log)

    def draw(self, noise: Noise) -> Point:
        a, b = half_of(self.dfn), half_of(self.dfd)
        return ratio_of_means(gamma_with_log(noise, a), a, gamma_with_log(noise.ahead(1), b), b)

    def log_ratio(self, move: Move) -> Array:
        """Written about the end that the beta variable is nearer to."""
        a, b = self._shapes
        start, end, knee = move.start.value, move.end.value, quotient(b, a)
        low = times_log(a - 1, move.log_growth) - (a + b) * log_quotient(
            end + knee, start + knee, move.step
        )
        change = quotient(-move.step, end) * quotient(knee, start)
        of_inverse = log_quotient(1 + quotient(knee, end), 1 + quotient(knee, start), change)
        return jnp.where(
            (start < knee) | (end == 0), low, -(b + 1) * move.log_growth - (a + b) * of_inverse
        )

    def span(self, z: Variable) -> Array:
        a, b = self._shapes
        return power_span(
            z.offset, 2 * jnp.minimum(a + 1, (a + b) * quotient(b, b + a * z.value) + b + 1)
        )

    def mean(self) -> End:
        return jnp.where(self.dfd > 2, 1 + 2 / (self.dfd - 2), jnp.inf)

    def variance(self) -> End:
        spread = 2 / self.dfn + (2 + 4 / self.dfn) / (self.dfd - 4)
        return jnp.where(self.dfd > 4, self.mean() ** 2 * spread, jnp.inf)
