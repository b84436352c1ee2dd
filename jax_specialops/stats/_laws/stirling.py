"""What is left of log gamma, and of its differences, once their large terms are taken out."""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.quotient import quotient
from jax_specialops.gamma import log_poch, polygamma
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._elementwise import with_slope

remainder = kernels.stirling_remainder


def digamma_less_log(a: Array) -> Array:
    return with_slope(remainder, a)[1] - quotient(jnp.full_like(a, 0.5), a)


def log_gamma_differences(a: Array, h: Array) -> tuple[Array, Array]:
    """Its first and second differences from a, by steps of h, over h and h**2.

    For a short step they are Taylor's series about the middle, which is smooth through h = 0.
    """
    terms = range(9 if h.dtype == jnp.float64 else 4)

    def series(offset: int, middle: Array, step: Array) -> Array:
        # In this order no factor leaves the range before the term does.
        return sum(
            (
                polygamma(2 * k + offset, middle)
                * step**k
                * step**k
                / math.factorial(2 * k + offset + 1)
                for k in terms
            ),
            jnp.zeros_like(h),
        )

    is_short, first = abs(h) < (a + h) / 8, log_poch(a, h)
    second = quotient(quotient(log_poch(a + h, h) - first, h), h)
    return (
        jnp.where(is_short, series(0, a + h / 2, h / 2), quotient(first, h)),
        jnp.where(is_short, 2 * series(1, a + h, h), second),
    )
