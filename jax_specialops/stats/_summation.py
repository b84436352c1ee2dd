"""The panels of a law of counts: a few terms each, or where the mass is smooth, very many.

Those come from the Euler-Maclaurin formula (DLMF 2.10.1), on the polynomial through the panel's
nodes. It sums the log steps into log masses, and then the masses.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from numpy.polynomial import legendre

from jax_specialops.stats._counts import Count
from jax_specialops.stats._quadrature import gauss_legendre

# By the order of a derivative, its share in a sum: of values at half-integers, and at integers.
_MIDPOINT = {0: 1, 2: -1 / 24, 4: 7 / 5760}
_TRAPEZOID = {0: 1, 1: 1 / 2, 2: 1 / 12, 4: -1 / 720, 6: 1 / 30240}


def terms_in_short_panel(dtype: Any) -> int:
    return len(gauss_legendre(dtype)[0])


@cache
def _integral_of_derivative(dtype: Any, order: int) -> np.ndarray:
    """From values at the nodes, its integral from 0 to each of them, and then to 1."""
    nodes = 2 * gauss_legendre(dtype)[0] - 1
    basis = np.linalg.inv(legendre.legvander(nodes, len(nodes) - 1))
    series = legendre.legint(legendre.legder(basis, order, scl=2), lbnd=-1, scl=0.5)
    return legendre.legval(np.append(nodes, 1), series).T.astype(dtype)


def _along_nodes(values: np.ndarray, like: Array) -> Array:
    return jnp.asarray(values, like.dtype).reshape(-1, *[1] * like.ndim)


def levels(
    log_step: Callable[[Count], Array],
    start: Count,
    direction: Array,
    length: Array,
    is_long: Array,
) -> tuple[Array, Array, Array]:
    """The nodes' distances, their log masses less that at the start, and that at the end."""
    dtype = length.dtype
    nodes = gauss_legendre(dtype)[0]
    steps = jnp.where(
        is_long,
        length * _along_nodes(nodes, length),
        _along_nodes(np.arange(len(nodes)) + 1, length),
    )
    arrivals = steps + jnp.where(is_long, 0.5, 0).astype(dtype)
    rises = direction * jax.vmap(lambda j: log_step(start + jnp.where(direction > 0, j - 1, -j)))(
        arrivals
    )
    rises = jnp.where(steps <= length, rises, 0)
    long = sum(
        jnp.tensordot(
            _integral_of_derivative(dtype, order), rises, 1, precision=lax.Precision.HIGHEST
        )
        * (share * length ** (1.0 - order))
        for order, share in _MIDPOINT.items()
    )
    short = jnp.cumsum(rises, 0)
    return steps, jnp.where(is_long, long[:-1], short), jnp.where(is_long, long[-1], short[-1])  # type: ignore[index]


def weights(steps: Array, length: Array, is_long: Array) -> Array:
    """Of the counts after the start, up to the end, as shares of the length."""
    long = sum(
        _along_nodes(_integral_of_derivative(length.dtype, order)[-1], length)
        * (share / length**order)
        for order, share in _TRAPEZOID.items()
    )
    return jnp.where(is_long, long, jnp.where(steps <= length, 1 / length, 0))
