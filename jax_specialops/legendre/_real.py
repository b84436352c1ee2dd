"""The real spherical harmonics of a vector, and their series."""

import math
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike

from jax_specialops._core.arguments import flag, real_argument, whole_number
from jax_specialops._core.ladders import find_rows
from jax_specialops._core.signature import Kind, Signature, widen
from jax_specialops._orders.primitives import table, weighted_sums
from jax_specialops._orders.runs import Orders, Run
from jax_specialops.legendre._solid_slopes import higher_partial

_HIGHEST_DEGREE = 20_000
_SIGNATURE = Signature("real_harmonics", dict.fromkeys("xyz", Kind.REAL), (Kind.REAL,))
HARMONICS = Run(_SIGNATURE, find_rows("legendre", "real_harmonics", {}), beyond=higher_partial)


def _orders(name: str, degree: int, solid: bool) -> Orders:
    return Orders(HARMONICS, (degree + 1) ** 2, (("solid", float(flag(name, "solid", solid))),))


def _vectors(name: str, xyz: Any) -> Any:
    xyz = real_argument(name, "xyz", xyz)
    if jnp.shape(xyz)[-1:] != (3,):
        raise ValueError(f"{name}: the last axis of xyz must have length 3; got {jnp.shape(xyz)}")
    return xyz


@partial(jax.jit, static_argnums=0, inline=True)
def _harmonics(orders: Orders, xyz: Array) -> Array:
    dtype = jnp.result_type(xyz, float)
    return table(orders, _SIGNATURE.values[0], dtype, *jnp.unstack(xyz.astype(dtype), axis=-1))


@partial(jax.jit, static_argnums=0, inline=True)
def _series(orders: Orders, coefficients: Array, xyz: Array) -> Array:
    dtype, points = jnp.result_type(coefficients, xyz, float), xyz.ndim - 1
    weights = lax.expand_dims(jnp.moveaxis(widen(coefficients.astype(dtype)), 0, -1), range(points))
    vectors = lax.expand_dims(widen(xyz.astype(dtype)), range(points, weights.ndim - 1))
    (sums,) = weighted_sums(orders, _SIGNATURE.values, *jnp.unstack(vectors, axis=-1), weights)
    return sums.astype(dtype)


def real_harmonics(degree: int, xyz: ArrayLike, *, solid: bool = False) -> Array:
    """The real spherical harmonics of a vector's direction, at every degree up to `degree`.

    They are orthonormal, with no Condon-Shortley sign, so degree 1 is `sqrt(3 / (4 * pi))` times
    `(y, z, x) / r`. Derivatives of every order hold at the poles. The origin gives 0 past degree 0,
    with no slope, so that it can pad a graph.

    Args:
        degree: a Python integer, up to 20,000.
        xyz: with the shape `(..., 3)`.
        solid: whether to multiply by `r**l`. They are then polynomials, with their slopes at the
            origin too.

    Returns:
        The shape `(..., (degree + 1)**2)`, with degree `l` and order `m` at `l**2 + l + m`.

    Example:
        >>> import jax.numpy as jnp
        >>> import jax_specialops as so
        >>> print(f"{so.real_harmonics(2, jnp.array([0.0, 0.0, 5.0]))[2]:.4f}")
        0.4886
    """
    name = "real_harmonics"
    orders = _orders(name, whole_number(name, "degree", degree, _HIGHEST_DEGREE), solid)
    return _harmonics(orders, _vectors(name, xyz))


def harmonic_series(coefficients: ArrayLike, xyz: ArrayLike, *, solid: bool = False) -> Array:
    """`real_harmonics(degree, xyz) @ coefficients`, with no table in memory, nor in its gradient.

    Args:
        coefficients: with the shape `((degree + 1)**2, ...)`. Further axes go last in the result.
        xyz, solid: as for `real_harmonics`.

    Example:
        >>> import jax.numpy as jnp
        >>> import jax_specialops as so
        >>> print(f"{so.harmonic_series(jnp.array([0.0, 0.0, 2.0, 0.0]), jnp.ones(3)):.4f}")
        0.5642
    """
    name = "harmonic_series"
    coefficients = real_argument(name, "coefficients", coefficients)
    count = (*jnp.shape(coefficients), 0)[0]
    degree = math.isqrt(count) - 1
    if not 0 <= degree <= _HIGHEST_DEGREE or (degree + 1) ** 2 != count:
        raise ValueError(
            f"{name}: the first axis of coefficients must have length (degree + 1)**2, for a "
            f"degree up to {_HIGHEST_DEGREE:,}; got {jnp.shape(coefficients)}"
        )
    return _series(_orders(name, degree, solid), coefficients, _vectors(name, xyz))
