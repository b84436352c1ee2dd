"""Elementwise functions of pytrees, differentiated in forward mode whatever mode the caller uses.

A `where` then hides the NaN slopes of the branch that it does not take, a zero cotangent stays
zero, and a backward pass keeps only the partials. So the laws need no second `where`, and may loop.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.broadcast import at_rank_of, standard_promotion
from jax_specialops._core.primitive import moving_operands
from jax_specialops._core.product import times_tangent

# From leaves to results.
Flat = Callable[..., list[Array]]


@jax.custom_batching.custom_vmap
def anywhere(mask: Array) -> Array:
    """Under vmap it looks at the whole batch, so that a loop on it needs no masks of its own."""
    return mask.any()


anywhere.def_vmap(lambda size, batched, mask: (anywhere(mask), False))


def zeros_like_all(*trees: Any) -> Array:
    """With the shape, the sharding and the float type that their leaves combine to."""
    return jnp.zeros_like(reduce(jnp.add, jax.tree.leaves(trees)))


def pick(condition: Array, first: Any, second: Any) -> Any:
    return jax.tree.map(partial(jnp.where, condition), first, second)


def with_slope(function: Callable[[Array], Array], x: Array) -> tuple[Array, Array]:
    return jax.jvp(function, (x,), (jnp.ones_like(x),))


def flattened(function: Callable[..., Any], arguments: Any) -> tuple[Flat, list[Array]]:
    leaves, structure = jax.tree.flatten(arguments)
    return lambda *xs: jax.tree.leaves(function(*jax.tree.unflatten(structure, xs))), leaves


class Care(NamedTuple):
    """Ways to keep a tangent from leaving the range before its function's slope does.

    Attributes:
        is_relative: a large argument moves by its own size, for the sake of its negative powers.
        limits: where it has reached one of these, a slope of 0 times infinity is 0.
    """

    is_relative: bool = False
    limits: tuple[float, ...] = ()


_NO_CARE = Care()


def _own_size(x: Array) -> Array:
    return lax.stop_gradient(jnp.where((abs(x) > 1) & (abs(x) < jnp.inf), abs(x), 1))


def _with_partials(
    function: Flat, moving: Sequence[int], care: Care, *leaves: Array
) -> list[Array]:
    """Its results, and then their partials in each moving leaf in turn."""

    def of_moving(moved: dict[int, Array]) -> list[Array]:
        return function(*(moved.get(i, x) for i, x in enumerate(leaves)))

    # One linearisation, so that each kernel gives all its partials in one launch.
    results, linear = jax.linearize(of_moving, {i: leaves[i] for i in moving})
    zeros = {i: jnp.zeros_like(leaves[i]) for i in moving}
    for i in moving:
        seed = _own_size(leaves[i]) if care.is_relative else jnp.ones_like(leaves[i])
        # Through jvp the other tangents are symbolic zeros, which cost nothing and meet no inf.
        slopes = jax.jvp(lambda own: linear(zeros | own), [{i: zeros[i]}], [{i: seed}])[1]
        for slope in slopes:
            for limit in care.limits:
                slope = jnp.where((results[0] == limit) & jnp.isnan(slope), 0, slope)
            results.append(slope / seed if care.is_relative else slope)
    return results


def pushed_forward(
    everything: Sequence[Array], tangents: Sequence[Array]
) -> tuple[list[Array], list[Array]]:
    """From the results, their partials in each moving leaf, and those leaves' tangents."""
    count = len(everything) // (1 + len(tangents))

    def tangent_of(result: Array, *slopes: Array) -> Array:
        terms = list(map(times_tangent, slopes, (at_rank_of(result.shape, t) for t in tangents)))
        return reduce(jnp.add, terms) if terms else jnp.zeros_like(result)

    return list(everything[:count]), [tangent_of(*everything[k::count]) for k in range(count)]


def _differentiable(function: Flat, care: Care) -> Flat:
    @jax.custom_jvp
    def differentiable(*leaves: Array) -> list[Array]:
        with standard_promotion():
            return function(*leaves)

    @partial(differentiable.defjvp, symbolic_zeros=True)
    def jvp(leaves: Sequence[Array], tangents: Sequence[Any]) -> tuple[list[Array], list[Array]]:
        moving = moving_operands(tangents)
        everything = _differentiable(partial(_with_partials, function, moving, care), care)
        return pushed_forward(everything(*leaves), [tangents[i] for i in moving])

    return differentiable


def elementwise(function: Callable[..., Any], *arguments: Any, care: Care = _NO_CARE) -> Any:
    """`function(*arguments)`, which is an array or several. It may close over no array."""
    flat, leaves = flattened(function, arguments)
    results = _differentiable(flat, care)(*leaves)
    return tuple(results) if results[1:] else results[0]
