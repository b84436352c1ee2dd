"""Elementwise functions of pytrees, differentiated in forward mode whatever mode the caller uses.

A `where` then hides the NaN slopes of the branch that it does not take, a zero cotangent stays
zero, and a backward pass keeps only the partials. So the laws need no second `where`, and may loop.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.broadcast import at_rank_of
from jax_specialops._core.primitive import moving_operands
from jax_specialops._core.product import times_tangent

Flat = Callable[..., list[Array]]


@jax.custom_batching.custom_vmap
def anywhere(mask: Array) -> Array:
    """Under vmap it looks at the whole batch, so that a branch on it stays a branch."""
    return mask.any()


anywhere.def_vmap(lambda size, batched, mask: (anywhere(mask), False))


def zeros_like_all(*trees: Any) -> Array:
    """With the shape, the sharding and the float type that their leaves combine to."""
    return jnp.zeros_like(reduce(jnp.add, jax.tree.leaves(trees)))


def pick(condition: Array, first: Any, second: Any) -> Any:
    return jax.tree.map(partial(jnp.where, condition), first, second)


def with_slope(function: Callable[[Array], Array], x: Array) -> tuple[Array, Array]:
    return jax.jvp(function, (x,), (jnp.ones_like(x),))


def _own_size(x: Array) -> Array:
    return lax.stop_gradient(jnp.where((abs(x) > 1) & (abs(x) < jnp.inf), abs(x), 1))


def _with_partials(
    function: Flat, moving: Sequence[int], is_relative: bool, *leaves: Array
) -> list[Array]:
    """Its results, and then their partials in each moving leaf in turn."""

    def of_moving(moved: dict[int, Array]) -> list[Array]:
        return function(*(moved.get(i, x) for i, x in enumerate(leaves)))

    # One linearisation, so that each kernel gives all its partials in one launch.
    results, linear = jax.linearize(of_moving, {i: leaves[i] for i in moving})
    zeros = {i: jnp.zeros_like(leaves[i]) for i in moving}
    for i in moving:
        seed = _own_size(leaves[i]) if is_relative else jnp.ones_like(leaves[i])
        # Through jvp the other tangents are symbolic zeros, which cost nothing and meet no inf.
        slopes = jax.jvp(lambda own: linear(zeros | own), [{i: zeros[i]}], [{i: seed}])[1]
        results += (
            [slope / at_rank_of(slope.shape, seed) for slope in slopes] if is_relative else slopes
        )
    return results


def _run(function: Flat, is_seldom: bool, *leaves: Array) -> list[Array]:
    with jax.numpy_dtype_promotion("standard"), jax.numpy_rank_promotion("allow"):
        if not is_seldom:
            return function(*leaves)
        whole = jax.jit(lambda *leaves: [x + zeros_like_all(leaves) for x in function(*leaves)])
        count = len(jax.eval_shape(whole, *leaves))

        def nothing(*leaves: Array) -> list[Array]:
            return [zeros_like_all(leaves)] * count

        return lax.cond(anywhere(leaves[0]), whole, nothing, *leaves)


def _differentiable(function: Flat, is_seldom: bool, is_relative: bool) -> Flat:
    def jvp(leaves: Sequence[Array], tangents: Sequence[Any]) -> tuple[list[Array], list[Array]]:
        moving = moving_operands(tangents)
        with_partials = (
            partial(_with_partials, function, moving, is_relative) if moving else function
        )
        everything = _differentiable(with_partials, is_seldom, is_relative)(*leaves)
        count = len(everything) // (1 + len(moving))

        def tangent_of(result: Array, *slopes: Array) -> Array:
            moved = (at_rank_of(result.shape, tangents[i]) for i in moving)
            return (
                reduce(jnp.add, map(times_tangent, slopes, moved))
                if moving
                else jnp.zeros_like(result)
            )

        return everything[:count], [tangent_of(*everything[k::count]) for k in range(count)]

    differentiable = jax.custom_jvp(lambda *leaves: _run(function, is_seldom, *leaves))
    differentiable.defjvp(jvp, symbolic_zeros=True)
    return differentiable


def _apply(
    function: Callable[..., Any], is_seldom: bool, is_relative: bool, *arguments: Any
) -> Any:
    leaves, structure = jax.tree.flatten(arguments)

    def flat(*leaves: Array) -> list[Array]:
        return jax.tree.leaves(function(*jax.tree.unflatten(structure, leaves)))

    results = _differentiable(flat, is_seldom, is_relative)(*leaves)
    return tuple(results) if results[1:] else results[0]


def elementwise(function: Callable[..., Any], *arguments: Any, is_relative: bool = False) -> Any:
    """`function(*arguments)`, which is an array or several. It may close over no array.

    With `is_relative` a large argument moves by its own size, so that the tangent of a negative
    power of it underflows no sooner than that power does.
    """
    return _apply(function, False, is_relative, *arguments)


def seldom(
    is_needed: Array, function: Callable[..., Array], usual: Array, *arguments: Any
) -> Array:
    """`where(is_needed, function(is_needed, *arguments), usual)`, at no cost if none needs it."""
    return jnp.where(is_needed, _apply(function, True, False, is_needed, *arguments), usual)
