"""Draws of the gamma family, on their kernels."""

import math

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops.random import _declarations as kernels
from jax_specialops.random._declarations import GammaForm
from jax_specialops.random._noise import Noise
from jax_specialops.random._variates import from_gamma_draw, shares


def gamma(noise: Noise, a: Array) -> Array:
    return noise.draw(kernels.gamma, a, form=GammaForm.DRAW)


def loggamma(noise: Noise, a: Array) -> Array:
    return noise.draw(kernels.gamma, a, form=GammaForm.LOG)


def gamma_with_log(noise: Noise, a: Array) -> Point:
    return from_gamma_draw(noise.draw(kernels.gamma, a, form=GammaForm.DRAW_OR_FAINT_LOG))


def chisquare(noise: Noise, df: Array) -> Array:
    return 2 * gamma(noise, df / 2)


def beta(noise: Noise, a: Array, b: Array) -> Array:
    return noise.draw(kernels.beta, a, b)


def beta_with_logs(noise: Noise, a: Array, b: Array) -> tuple[Point, Point]:
    """The same draw, and 1 less it. It takes two streams."""
    return shares(gamma_with_log(noise, a), gamma_with_log(noise.ahead(1), b))


def dirichlet(noise: Noise, alpha: Array) -> Array:
    return dirichlet_with_log(noise, alpha).value


def dirichlet_with_log(noise: Noise, alpha: Array) -> Point:
    x, info = gamma_with_log(noise, alpha), jnp.finfo(alpha.dtype)
    # The logarithm of a large draw is rounded by more than the draws differ.
    log_most = lax.stop_gradient(x.log).max(-1, keepdims=True)
    # Any scale near the largest draw will do, if it stays a normal number.
    log_scale = jnp.minimum(log_most, -math.log(info.tiny) - 1)
    scale = jnp.exp(-jnp.maximum(log_scale, math.log(info.eps) - 1))
    weights = jnp.where(x.is_below_rounding, jnp.exp(x.log - log_scale), x.value * scale)
    total = weights.sum(-1, keepdims=True)
    return Point(weights / total, x.log - (log_scale + jnp.log(total)))


def t(noise: Noise, df: Array) -> Array:
    return noise.draw(kernels.t, df)
