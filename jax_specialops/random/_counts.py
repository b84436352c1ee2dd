"""Draws of counts, in the type `dtype`. An invalid one is NaN, or as an integer -1."""

from dataclasses import replace
from typing import Any

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.jax_internals import log1p
from jax_specialops._core.point import Point
from jax_specialops._core.primitive import Function
from jax_specialops.random import _declarations as kernels
from jax_specialops.random._draws import gamma_with_log
from jax_specialops.random._noise import Noise


def _is_integer(dtype: Any) -> bool:
    return jnp.issubdtype(dtype, jnp.integer)


def or_invalid(is_valid: Array, count: Array) -> Array:
    invalid = ~jnp.zeros_like(count) if _is_integer(count.dtype) else jnp.nan
    return jnp.where(is_valid, count, invalid)


def _integers(noise: Noise, kernel: Function, dtype: Any, *parameters: Array) -> Array:
    """A draw that the type cannot hold is its largest number."""
    bits = float(jnp.iinfo(dtype).max.bit_length())
    return noise.draw(kernel, *parameters, bits=bits).astype(dtype)


def poisson(noise: Noise, dtype: Any, lam: Array) -> Array:
    return _integers(noise, kernels.poisson, dtype, lam)


def binomial(noise: Noise, dtype: Any, n: Array, p: Array) -> Array:
    if _is_integer(dtype):
        return _integers(noise, kernels.integer_binomial, dtype, n, p)
    return noise.draw(kernels.binomial, n, p)


def split_trials(noise: Noise, n: Array, weight: Array, other: Array) -> Array:
    """The trials of a whole n that go to the first of two weights. The rarer keeps its digits."""
    least, most = jnp.minimum(weight, other), jnp.maximum(weight, other)
    odds = jnp.where(least == 0, 0, least / most)
    trials = n if n.dtype == jnp.int32 else n.astype(noise.dtype)
    rare = binomial(noise, n.dtype, trials, odds / (1 + odds))
    return jnp.where(weight <= other, rare, n - rare)


def gamma_poisson(noise: Noise, dtype: Any, shape: Array, scale: Point) -> Array:
    """A Poisson draw whose mean is a gamma draw."""
    x = gamma_with_log(noise, shape)
    is_in_range = ~x.is_below_rounding & (scale.value < jnp.inf) & (scale.value > 0)
    mean = jnp.where(is_in_range, x.value * scale.value, jnp.exp(x.log + scale.log))
    return poisson(noise.ahead(1), dtype, mean)


def negative_binomial(noise: Noise, dtype: Any, n: Array, p: Array) -> Array:
    odds = Point((1 - p) / p, log1p(-p) - jnp.log(p))
    return or_invalid((p > 0) & (p <= 1), gamma_poisson(noise, dtype, n, odds))


def _split_among(noise: Noise, n: Array, weights: Array) -> Array:
    """Each component of the second half is joined to one of the first, and then split from it."""
    size = weights.shape[-1]
    if size == 1:
        return n
    half = (size + 1) // 2
    first = weights[..., :half]
    second = jnp.pad(weights[..., half:], [*[(0, 0)] * (weights.ndim - 1), (0, size % 2)])
    joined = _split_among(noise.ahead(1), n, first + second)
    own = split_trials(replace(noise, shape=(*noise.shape[:-1], half)), joined, first, second)
    return jnp.concatenate([own, (joined - own)[..., : size - half]], -1)


def multinomial(noise: Noise, dtype: Any, n: Array, p: Array) -> Array:
    p = jnp.atleast_1d(p)
    total = p.sum(-1, keepdims=True)
    is_valid = (p >= 0).all(-1, keepdims=True) & (total > 0) & (total < jnp.inf)
    is_valid &= (n >= 0) & (n < jnp.inf)
    if not _is_integer(n.dtype):
        n = lax.floor(n)
        if _is_integer(dtype):
            is_valid &= n < float(jnp.iinfo(dtype).max + 1)
            n = n.astype(dtype)
    elif _is_integer(dtype):
        is_valid &= n <= min(jnp.iinfo(dtype).max, jnp.iinfo(n.dtype).max)
    counts = jnp.broadcast_to(_split_among(noise, n, p), noise.shape, out_sharding=noise.sharding)
    return or_invalid(is_valid, counts.astype(dtype if _is_integer(dtype) else noise.dtype))
