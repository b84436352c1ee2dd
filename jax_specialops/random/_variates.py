"""Draws with their logarithms, and what is made of them. Differentiate these in forward mode."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops._core.jax_internals import log1p
from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.gamma import log_poch
from jax_specialops.incomplete import gammaincinv_exp


class Probability(NamedTuple):
    """A probability, held as its distance from the nearer of 0 and 1."""

    tail: Array
    is_upper: Array

    @classmethod
    def of_draw(cls, signed: Array) -> "Probability":
        return cls(abs(signed), signed > 0)

    def log(self) -> Array:
        return jnp.where(self.is_upper, log1p(-self.tail), jnp.log(self.tail))

    def complement(self) -> "Probability":
        return Probability(self.tail, ~self.is_upper)


def from_gamma_draw(draw: Array) -> Point:
    """From the draw or, if it is negative, its logarithm. Reverse mode suits this too."""
    is_log = draw < 0
    power = jnp.exp(jnp.where(is_log, jnp.where(draw < -1000, -1000, draw), 0))
    log = jnp.log(jnp.where(is_log, 1, draw))
    return Point(jnp.where(is_log, power, draw), jnp.where(is_log, draw, log))


def finite(x: Array, dtype: jax.typing.DTypeLike) -> Array:
    largest = float(jnp.finfo(dtype).max)
    return jnp.clip(x, -largest, largest)


def gamma_quantile(u: Probability, a: Array) -> Point:
    """The function of `a` that a gamma draw is, with all its derivatives."""
    is_zero = abs(a) < jnp.finfo(a.dtype).tiny
    a = jnp.where(is_zero, 1, a)
    x = gammaincinv_exp(a, u.log())
    # Near 0 the cdf is x**a / gamma(1 + a) to rounding (DLMF 8.7.1).
    near_zero = quotient(u.log() + log_poch(1.0, a), a)
    log = jnp.where(Point(x, x).is_below_rounding, near_zero, jnp.log(x))
    return Point(jnp.where(is_zero, 0, x), jnp.where(is_zero, -jnp.inf, log))


def shares(x: Point, y: Point) -> tuple[Point, Point]:
    """`x / (x + y)` and `y / (x + y)`. The smaller gives the other."""
    is_vast = abs(x.log - y.log) > 80
    by_logs = x.is_below_rounding | y.is_below_rounding | is_vast
    is_low = jnp.where(by_logs, x.log < y.log, x.value < y.value)
    logit = jnp.where(is_low, x.log - y.log, y.log - x.log)
    ratio = quotient(jnp.where(is_low, x.value, y.value), jnp.where(is_low, y.value, x.value))
    odds = jnp.where(by_logs, jnp.where(logit < -1000, 0, jnp.exp(logit)), ratio)
    log_rest, least = -log1p(odds), odds / (1 + odds)
    ordered = Point(least, logit + log_rest), Point(1 - least, log_rest)
    return jax.tree.map(lambda low, high: jnp.where(is_low, low, high), ordered, ordered[::-1])


def half_of(df: Array) -> Array:
    """A chi-square variable's shape, in the range that kernels/functions/random/ gives it."""
    info = jnp.finfo(df.dtype)
    largest = 2.0**100 if info.bits == 32 else 2.0**1000
    return jnp.where(df > 2 * largest, largest, jnp.where(df < 2 * info.tiny, info.tiny, df / 2))


def over_root_mean(z: Array, x: Point, a: Array) -> Point:
    """`z / sqrt(x / a)`."""
    log = jnp.log(abs(z)) + (jnp.log(a) - x.log) / 2
    return Point(
        jnp.where(
            x.is_below_rounding, jnp.sign(z) * jnp.exp(log), z * jax.lax.rsqrt(quotient(x.value, a))
        ),
        log,
    )


def ratio_of_means(x: Point, a: Array, y: Point, b: Array) -> Point:
    """`(x / a) / (y / b)`."""
    log = (x.log - jnp.log(a)) - (y.log - jnp.log(b))
    ratio = quotient(quotient(x.value, a), quotient(y.value, b))
    return Point(jnp.where(x.is_below_rounding | y.is_below_rounding, jnp.exp(log), ratio), log)
