"""The third and higher derivatives of the real harmonics, from the solid ones of lower degree."""

import math
from dataclasses import replace
from functools import cache, reduce

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.signature import Partial, widen
from jax_specialops._core.sources import differentiated
from jax_specialops._orders.primitives import table
from jax_specialops._orders.runs import Orders


@cache
def _ladder(count: int, axis: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """A solid harmonic's slope is the sum of these weights times the entries at these places.

    For the complex ones, d/dz keeps the order, and d/dx ± i d/dy moves it by one (Hobson, 1931).
    """
    index = np.arange(count)
    n = np.sqrt(index).astype(int)
    order = index - n * (n + 1)
    m, side = abs(order), np.where(order < 0, -1, 1)
    scale = np.sqrt((2 * n + 1) / abs(2 * n - 1))

    def term(weight: np.ndarray, side: np.ndarray, m: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        exists = (m >= (side < 0)) & (m < n)
        return np.where(exists, scale * weight, 0), np.where(exists, n * (n - 1) + side * m, 0)

    if axis == 2:
        return [term(np.sqrt((n - m) * (n + m)), side, m)]
    up = np.sqrt((n - m) * (n - m - 1) * (1 + (m == 0))) / 2
    down = np.sqrt((n + m) * (n + m - 1) * (1 + (m == 1))) / 2
    if axis == 0:
        return [term(-up, side, m + 1), term(down, side, m - 1)]
    return [term(-side * up, -side, m + 1), term(-side * down, -side, m - 1)]


def higher_partial(orders: Orders, wanted: Partial, *xyz: Array) -> Array:
    xyz = tuple(map(widen, xyz))
    solid, dtype = replace(orders, options=(("solid", 1.0),)), xyz[0].dtype
    if orders == solid:
        axis = next(i for i, count in enumerate(wanted.counts) if count)
        counts = tuple(count - (i == axis) for i, count in enumerate(wanted.counts))
        lower = table(orders, Partial(0, counts), dtype, *xyz)
        terms = (w.astype(dtype) * lower[..., at] for w, at in _ladder(orders.count, axis))
        return reduce(jnp.add, terms)
    size = jnp.maximum(jnp.maximum(abs(xyz[0]), abs(xyz[1])), abs(xyz[2]))
    inverse = jnp.where(size == 0, 0, 1 / size)

    def of_direction(x: Array, y: Array, z: Array) -> Array:
        scale = lax.rsqrt(jnp.where(size == 0, 1, x * x + y * y + z * z))
        return table(solid, Partial(0, (0, 0, 0)), dtype, x * scale, y * scale, z * scale)

    slopes = differentiated(of_direction, wanted, *(x * inverse for x in xyz))
    return math.prod([inverse[..., None]] * wanted.order, start=slopes)
