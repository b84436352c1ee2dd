"""The rule of Taylor mode, `jax.experimental.jet`, for any primitive that has a derivative rule.

Along a path x(t), the slope of y = f(x) is the jvp of f at x in the direction x'. So the series of
y is the integral of that jvp's, which is one order shorter. A series holds the coefficients of t to
t^order, and None stands for one of zeros.
"""

from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array

Series = Sequence[Array] | None
Expansion = tuple[list[Array], list[Series]]
Function = Callable[..., Sequence[Array]]


def _is_inexact(x: Array) -> bool:
    return jnp.issubdtype(jnp.result_type(x), jnp.inexact)


def through(function: Function, operands: Sequence[Array], series: Sequence[Series]) -> Expansion:
    """By the rules of the primitives that the function binds."""
    from jax.experimental.jet import jet

    moving = {i: own for i, own in enumerate(series) if own is not None}

    def of_moving(*moved: Array) -> list[Array]:
        return list(
            function(*(dict(enumerate(operands)) | dict(zip(moving, moved, strict=True))).values())
        )

    at = [operands[i] for i in moving]
    return jet(of_moving, at, list(map(list, moving.values())), factorial_scaled=False)


def by_integrating(
    function: Function, operands: Sequence[Array], series: Sequence[Series]
) -> Expansion:
    moving = {
        i: own for i, own in enumerate(series) if own is not None and _is_inexact(operands[i])
    }
    if not moving:
        results = list(function(*operands))
        return results, [None] * len(results)
    velocities = [[term * k for k, term in enumerate(own, 1)] for own in moving.values()]
    count, positions = len(moving), list[int]()

    def of_moving(*moved: Array) -> tuple[list[Array], list[Array]]:
        given = dict(enumerate(operands)) | dict(zip(moving, moved, strict=True))
        results = list(function(*given.values()))
        positions[:] = (i for i, y in enumerate(results) if _is_inexact(y))
        return [results[i] for i in positions], results

    def with_slopes(*both: Array) -> list[Any]:
        _, slopes, results = jax.jvp(of_moving, both[:count], both[count:], has_aux=True)
        return [*results, *slopes]

    start = [*(operands[i] for i in moving), *(own[0] for own in velocities)]
    shorter = [*(own[:-1] for own in moving.values()), *(own[1:] for own in velocities)]
    if shorter[0]:
        found, later = through(with_slopes, start, shorter)
    else:
        found = with_slopes(*start)
        later = [[]] * len(found)
    size = len(found) - len(positions)
    integrals = {
        i: [slope, *(term / k for k, term in enumerate(rest or (), 2))]
        for i, slope, rest in zip(positions, found[size:], later[size:], strict=True)
    }
    return found[:size], [integrals.get(i) for i in range(size)]
