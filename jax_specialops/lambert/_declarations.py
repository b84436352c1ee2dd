"""The declarations of Lambert's W and Wright's omega, and their derivatives of any order."""

import math
from collections.abc import Callable

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula

_family = Family("lambert")


def _lambertw_coefficients(order: int) -> list[float]:
    """Of q, highest first, in W^(n) = (n - 1)! W'^n q(1 / (1 + W)), after DLMF 4.13.4_1-2."""
    q = [1]
    for n in range(1, order):
        # In this variable they share a sign, so the principal branch has no cancellation.
        pairs = enumerate(zip([*q, 0], [0, *q], strict=True))
        q = [(j + 1 - 2 * n) * same - n * before for j, (same, before) in pairs]
    return [c / math.factorial(order - 1) for c in q]


def _lambertw_derivative(wanted: Partial, x: Array, w: Array, k: float) -> Array:
    # The signs make the limits at the branch point and at 0 those from inside the domain.
    inverse = (-1 if k else 1) / jnp.abs(1 + w)
    slope = jnp.where(jnp.isinf(w), 1, w * inverse) / (-jnp.abs(x) if k else x)
    if not k:
        slope = jnp.where(jnp.abs(x) < 1e-20, 1, slope)
    return _from_slope(wanted.order, slope, inverse)


def _complex_derivative(wanted: Partial, z: Array, w: Array, k: float) -> Array:
    inverse = 1 / (1 + w)
    slope = jnp.where(jnp.isinf(z), 0, w * inverse / z)
    return _from_slope(wanted.order, slope if k else jnp.where(abs(z) < 1e-20, 1, slope), inverse)


def _from_slope(order: int, slope: Array, inverse: Array) -> Array:
    highest, *lower = _lambertw_coefficients(order)
    factor: Array | float = highest
    for coefficient in lower:
        factor = factor * inverse + coefficient
    derivative = factor * slope
    for n in range(1, order):
        derivative = derivative * (n * slope)
    return derivative


def _wrightomega_derivative(wanted: Partial, _: Array, w: Array) -> Array:
    """a b^n times a form in a = w / (1 + w) and b = 1 - a (Corless and Jeffrey, 2002)."""
    b = 1 / (1 + w)
    a = jnp.where(w > 1, 1 - b, w * b)
    # Eulerian numbers of the second order, with alternating signs.
    q = [1]
    for n in range(2, wanted.order):
        pairs = enumerate(zip([*q, 0], [0, *q], strict=True))
        q = [(j + 1) * same + (j + 1 - 2 * n) * before for j, (same, before) in pairs]
    form = sum(float(c) * a**j * b ** (len(q) - 1 - j) for j, c in enumerate(q))
    return a if wanted.order == 1 else a * form * b**wanted.order


def _from_value(derivative: Callable[..., Array]) -> Formula:
    return Formula(derivative, needs=lambda _: [Partial(0, (0,))])


lambertw = _family.declare("lambertw", "x", _from_value(_lambertw_derivative))
_family.extend(lambertw, _from_value(_complex_derivative))
wrightomega = _family.declare("wrightomega", "x", _from_value(_wrightomega_derivative))
