"""The Airy functions' kernels, and their derivatives by Airy's equation, y'' = x y."""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula

_family = Family("airy")

_AI = 0
# Past this, Ai has vanished and Bi has overflowed. Stopping there avoids 0 * inf.
_SATURATED = 1000.0


def _ai_curvature(ai: Array, x: Array) -> Array:
    """x Ai. Where Ai has underflowed this may not have, and comes from DLMF 9.7.5."""
    start = 25 if x.dtype == jnp.float32 else 103
    root = jnp.sqrt(x)
    zeta = x * root * (2 / 3)
    series = 1 - (5 / 72 - (385 / 10368 - 85085 / 2239488 / zeta) / zeta) / zeta
    # The shift keeps the exponential in range.
    size = jnp.exp(5 - zeta) * (root * jnp.sqrt(root) * math.exp(-5) / math.sqrt(4 * math.pi))
    return jnp.where(x > start, size * series, x * ai)


def _solution_and_order(wanted: Partial) -> tuple[int, int]:
    """Whether it is a derivative of Ai or of Bi, and which."""
    return wanted.result // 2 * 2, wanted.result % 2 + wanted.order


def _needs(wanted: Partial) -> list[Partial]:
    solution, order = _solution_and_order(wanted)
    orders = {1: [1], 2: [0]}.get(order, [0, 1])
    return [Partial(solution + i, (0,)) for i in orders]


def _derivative(wanted: Partial, x: Array, *needed: Array) -> Array:
    solution, order = _solution_and_order(wanted)
    if order == 1:
        return needed[0]
    x = jnp.minimum(x, _SATURATED)
    curvature = _ai_curvature(needed[0], x) if solution == _AI else x * needed[0]
    derivatives = [needed[0], needed[-1], curvature]
    for k in range(1, order - 1):
        derivatives.append(x * derivatives[k] + k * derivatives[k - 1])
    return derivatives[order]


airy = _family.declare("airy", "x", Formula(_derivative, needs=_needs))
