"""A beta variable given by its odds, so that it keeps its digits beside 1 too."""

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.jax_internals import log1p
from jax_specialops._core.point import Point
from jax_specialops.stats._elementwise import pick
from jax_specialops.stats._laws.beta import beta_quantile, beta_tail
from jax_specialops.stats._logarithms import at_most
from jax_specialops.stats._tails import Tail, Target


def finite(shape: Array) -> Array:
    """So large a shape gives the limiting law to rounding, and leaves the odds in range."""
    return at_most(shape, 2.0**200 if shape.dtype == jnp.float64 else 2.0**60)


def tail(a: Array, b: Array, ratio: Point, wanted: Tail) -> Array:
    """At `x / (1 - x) = ratio`, from the nearer end."""
    is_low, fixed = ratio.value < 1, lax.stop_gradient(ratio)
    # Its slopes come from the logarithm, where they do not leave the range.
    log = jnp.where(is_low, ratio.log, -ratio.log)
    least = jnp.where(is_low, fixed.value, 1 / fixed.value) * jnp.exp(log - lax.stop_gradient(log))
    x = Point(jnp.where(jnp.isinf(log), 0, least / (1 + least)), log)
    first, second = pick(is_low, (a, b), (b, a))
    return jnp.where(
        is_low, beta_tail(first, second, x, wanted), beta_tail(first, second, x, wanted.mirrored)
    )


def quantile(a: Array, b: Array, target: Target) -> tuple[Point, Point]:
    """x and 1 - x. The smaller gives the other."""
    x, y = beta_quantile(a, b, target), beta_quantile(b, a, target.mirrored)
    is_low = x.value < 0.5
    least = pick(is_low, x, y)
    rest = Point(1 - least.value, log1p(-least.value))
    return pick(is_low, (least, rest), (rest, least))


def of_quotient(top: Array, bottom: Array) -> Point:
    return Point(top / bottom, jnp.log(top) - jnp.log(bottom))
