"""Draws of angles and of unit vectors."""

from dataclasses import replace

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.broadcast import at_rank_of
from jax_specialops.random import _declarations as kernels
from jax_specialops.random._noise import Noise


def _angle(noise: Noise, kappa: Array, dimension: int) -> Array:
    kernel = kernels.circle_angle if dimension == 2 else kernels.sphere_angle
    return kernel(
        noise.signed_uniform(), at_rank_of(noise.shape, kappa), dimension=float(dimension)
    )


def vonmises(noise: Noise, kappa: Array) -> Array:
    return _angle(noise, kappa, 2)


def _dot(x: Array, y: Array) -> Array:
    return (x * y).sum(-1, keepdims=True)


def _unit(x: Array) -> Array:
    return x * lax.rsqrt(_dot(x, x))


def vonmises_fisher(noise: Noise, mean_direction: Array, kappa: Array) -> Array:
    dimension = noise.shape[-1]
    # Scaled first, so that no square leaves the range.
    mean = _unit(mean_direction / lax.stop_gradient(abs(mean_direction).max(-1, keepdims=True)))
    angle = _angle(replace(noise, shape=(*noise.shape[:-1], 1)), kappa, dimension)
    if dimension == 2:
        across = jnp.concatenate([-mean[..., 1:], mean[..., :1]], -1)
    else:
        # No frame is smooth over a whole sphere, but the projection of a normal vector is. The
        # second pass mends what the first loses where that vector is nearly along the mean.
        across = noise.ahead(2).normal()
        for _ in range(2):
            across -= _dot(across, mean) * mean
        across = _unit(across)
    return jnp.cos(angle) * mean + jnp.sin(angle) * across
