"""The product of a slope and a tangent, in which a zero tangent stays zero whatever the slope.

That is what lets one `where` mask an element whose slope is infinite or NaN. `guards` says which of
the two factors make the product zero by being zero. A tangent or cotangent always does.
"""

from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.broadcast import align_batched, broadcast_aval, summed_to, vary_together
from jax_specialops._core.jax_internals import (
    PublicPrimitive,
    Zero,
    define_rules,
    defjvp,
    is_undefined_primal,
    lower_fun,
    register_lowering,
    run_eagerly,
)
from jax_specialops._core.taylor import Expansion, Series

Guards = tuple[bool, bool]

product = PublicPrimitive("specialops_product")


def in_plain_jax(first: Array, second: Array, guards: Guards) -> Array:
    result = first * second
    for factor, is_guard in zip((first, second), guards, strict=True):
        result = jnp.where(factor == 0, 0, result) if is_guard else result
    return result


def times_tangent(slope: Array, tangent: Array) -> Array:
    return product.bind(*vary_together([slope, tangent.astype(slope.dtype)]), guards=(False, True))


def _replacing(position: int, tangent: Array, *factors: Any, guards: Guards) -> Array:
    """The product, with a tangent or cotangent in place of one factor."""
    other = 1 - position
    return product.bind(*vary_together([factors[other], tangent]), guards=(guards[other], True))


def _transpose(cotangent: Any, *factors: Any, guards: Guards) -> list[Array | None]:
    (position,) = (i for i, factor in enumerate(factors) if is_undefined_primal(factor))
    pulled: list[Array | None] = [None, None]
    if not isinstance(cotangent, Zero):
        whole = _replacing(position, cotangent, *factors, guards=guards)
        pulled[position] = summed_to(whole, factors[position].aval)
    return pulled


def _abstract_eval(*avals: Any, guards: Guards) -> Any:
    return broadcast_aval(product.name, avals).update(weak_type=all(a.weak_type for a in avals))


def _batch(factors: Sequence[Array], axes: Sequence[int | None], guards: Guards) -> Any:
    aligned, where = align_batched(factors, axes)
    return product.bind(*aligned, guards=guards), where


def _taylor(factors: Sequence[Array], series: Sequence[Series], guards: Guards) -> Expansion:
    """Cauchy's product. The general rule would double its work with each order."""
    first, second = ([x, *(own or ())] for x, own in zip(factors, series, strict=True))

    def term(i: int, j: int) -> Array:
        pair = vary_together([first[i], second[j]])
        return product.bind(*pair, guards=(guards[0] or i > 0, guards[1] or j > 0))

    value, *later = (
        reduce(jnp.add, [term(i, k - i) for i in range(len(first)) if 0 <= k - i < len(second)])
        for k in range(max(len(first), len(second)))
    )
    return [value], [later]


product.taylor_rule = _taylor
run_eagerly(product)
product.def_abstract_eval(_abstract_eval)
define_rules(product, batch=_batch, transpose=_transpose)
defjvp(product, partial(_replacing, 0), partial(_replacing, 1))
register_lowering(product, lower_fun(in_plain_jax, multiple_results=False))
