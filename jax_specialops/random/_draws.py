"""The samplers' mathematics. Each draw is a quantile of one uniform number."""

import math

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.quotient import quotient
from jax_specialops.gamma import log_poch
from jax_specialops.incomplete import betaincinv_exp, gammaincinv_exp, stdtrit
from jax_specialops.random._uniform import Probability


def _is_zero(a: Array) -> Array:
    """As the kernels see it, which take a subnormal number for 0."""
    return abs(a) < jnp.finfo(a.dtype).tiny


def finite(x: Array, dtype: jax.typing.DTypeLike) -> Array:
    largest = float(jnp.finfo(dtype).max)
    return jnp.clip(x, -largest, largest)


def gamma(u: Probability, a: Array) -> Array:
    # At a shape of 0 the quantile is defined only at its ends.
    return gammaincinv_exp(a, jnp.where(_is_zero(a), -jnp.inf, u.log()))


def _gamma_with_log(u: Probability, a: Array) -> tuple[Array, Array, Array]:
    """A draw, its logarithm, and whether it is so small that only the logarithm may be right."""
    positive = jnp.where(_is_zero(a), 1, a)
    x = gamma(u, positive)
    # Near 0 the cdf is x**a / gamma(1 + a) to rounding (DLMF 8.7.1), whose logarithm is linear.
    is_small = x < jnp.finfo(x.dtype).eps
    log_power, lowest = u.log() + log_poch(1.0, positive), jnp.finfo(x.dtype).min
    is_beyond = jnp.isinf(log_power / positive)
    near_zero = jnp.where(is_beyond, lowest, quotient(jnp.where(is_beyond, 0, log_power), positive))
    log_x = jnp.where(is_small, near_zero, jnp.log(jnp.where(is_small, 1, x)))
    return x, jnp.where(_is_zero(a), -jnp.inf, log_x), is_small | _is_zero(a)


def loggamma(u: Probability, a: Array) -> Array:
    return _gamma_with_log(u, a)[1]


def chisquare(u: Probability, df: Array) -> Array:
    return 2 * gamma(u, df / 2)


def beta(u: Probability, a: Array, b: Array) -> Array:
    return betaincinv_exp(a, b, u.log())


def dirichlet(u: Probability, alpha: Array) -> Array:
    return dirichlet_with_log(u, alpha)[0]


def dirichlet_with_log(u: Probability, alpha: Array) -> tuple[Array, Array]:
    x, log_x, is_small = _gamma_with_log(u, alpha)
    # The logarithm of a large draw is rounded by more than the draws differ.
    log_most = lax.stop_gradient(log_x).max(-1, keepdims=True)
    # Any scale near the largest draw will do, if it stays a normal number.
    log_scale = jnp.minimum(log_most, -math.log(jnp.finfo(x.dtype).tiny) - 1)
    scale = jnp.exp(-jnp.maximum(log_scale, math.log(jnp.finfo(x.dtype).eps) - 1))
    weights = jnp.where(is_small, jnp.exp(log_x - log_scale), x * scale)
    total = weights.sum(-1, keepdims=True)
    return weights / total, log_x - (log_scale + jnp.log(total))


def t(u: Probability, df: Array) -> Array:
    x = finite(stdtrit(df, u.tail), df.dtype)
    return jnp.where(u.is_upper, -x, x)
