"""Higher derivatives of a run of orders, from the neighbouring entries."""

from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.signature import Partial, widen
from jax_specialops._orders.primitives import table
from jax_specialops._orders.runs import Orders, by_plain_calls


def from_neighbours(weights: Callable[[Array], tuple[Any, Any]]) -> Callable[..., Array]:
    """A Run's `beyond`. The slope at order n is weights(n) times the entries below and above."""

    def beyond(orders: Orders, wanted: Partial, first: Array, x: Array) -> Array:
        if wanted.counts[0]:
            return by_plain_calls(orders, wanted, first, x)
        first, x, (value,) = widen(first), widen(x), orders.run.signature.values
        entries = table(orders.longer(wanted.order), value, x.dtype, first, x)
        for done in range(1, wanted.order + 1):
            n = orders.longer(wanted.order - done).degrees(first)[..., 1:].astype(x.real.dtype)
            down, up = weights(n)
            below, above = down * entries[..., :-2], up * entries[..., 2:]
            lowest = by_plain_calls(
                orders.longer(1 - orders.count), value.raised(*[1] * done), first, x
            )
            # Where both have overflowed, the higher order is the larger.
            entries = jnp.concatenate(
                [lowest, jnp.where(jnp.isinf(above), above, below + above)], -1
            )
        return entries

    return beyond
