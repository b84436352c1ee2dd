"""JAX's primitives that a kernel computes from others."""

import math
from typing import Any

import jax.numpy as jnp
from jax import Array, lax


def integer_pow(x: Array, y: int) -> Array:
    if y < 0:
        return 1 / integer_pow(x, -y)
    if y < 2:
        return x if y else jnp.ones_like(x)
    half = integer_pow(x * x, y // 2)
    return half * x if y % 2 else half


def polynomial(x: Array, *coefficients: Array, **_: Any) -> Array:
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total


def tanpi(x: Array) -> Array:
    return lax.sinpi(x) / lax.cospi(x)  # type: ignore[attr-defined, unused-ignore]


def exp2m1(x: Array) -> Array:
    return jnp.where(jnp.abs(x) < 1, jnp.expm1(x * math.log(2)), lax.exp2(x) - 1)


def next_after(x: Array, toward: Array) -> Array:
    bits = lax.bitcast_convert_type(x, f"int{8 * x.dtype.itemsize}")
    neighbour = lax.bitcast_convert_type(
        jnp.where((toward > x) == (x > 0), bits + 1, bits - 1), x.dtype
    )
    beside_zero = jnp.copysign(jnp.finfo(x.dtype).smallest_subnormal, toward)
    moved = jnp.where(x == toward, toward, jnp.where(x == 0, beside_zero, neighbour))
    return jnp.where(jnp.isnan(x) | jnp.isnan(toward), jnp.nan, moved)
