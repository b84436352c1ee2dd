"""Two primitives on a run of orders, each the other's transpose. Neither stores a Jacobian.

    expand(*operands, *factors)[..., k]    the sum over `partials` of factor * partial at order k
    contract(*operands, weights)[p]        the sum over k of weights[..., k] * partial p at order k

With no factors, `expand` gives its one partial. It is summed over the elements' axes in `summed`,
which it keeps. Operands and factors are as broadcast.py says, and the weights have one more axis.
A zero factor or weight gives a zero term.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.broadcast import (
    placed_like,
    spread_axes,
    standard_promotion,
    summed_to,
    vary_together,
)
from jax_specialops._core.gathering import stays_on_one_device
from jax_specialops._core.jax_internals import (
    Primitive,
    PublicPrimitive,
    Zero,
    define_rules,
    is_undefined_primal,
    lower_fun,
    platforms_of,
    register_lowering,
    run_eagerly,
    zero_tangent,
)
from jax_specialops._core.primitive import Partials, drop_unused, moving_operands
from jax_specialops._core.product import product, times_tangent
from jax_specialops._core.signature import Partial, wide_dtype
from jax_specialops._orders import lowering
from jax_specialops._orders.launch import with_last_axis, without_last_axis
from jax_specialops._orders.lowering import Site, elements_of
from jax_specialops._orders.runs import Orders

_expand = PublicPrimitive("specialops_expand")
_contract = PublicPrimitive("specialops_contract")
_contract.multiple_results = True


def table(orders: Orders, wanted: Partial, dtype: Any, *operands: Array) -> Array:
    orders.run.require(wanted)
    alike = vary_together(operands)
    return _expand.bind(*alike, orders=orders, partials=(wanted,), summed=(), dtype=dtype)


def weighted_sums(orders: Orders, partials: Partials, *arrays: Array) -> list[Array]:
    return _contract.bind(*vary_together(arrays), orders=orders, partials=partials)


def _combination(operands: Sequence[Array], factors: dict[Partial, Array], **params: Any) -> Array:
    alike = vary_together([*operands, *factors.values()])
    return _expand.bind(*alike, **params | {"partials": tuple(factors)})


def _expanded_type(
    *avals: Any, orders: Orders, partials: Partials, summed: tuple[int, ...], dtype: Any
) -> Any:
    whole = elements_of(orders, avals)
    shape = tuple(1 if axis in summed else size for axis, size in enumerate(whole.shape))
    spec = (None if axis in summed else name for axis, name in enumerate(whole.sharding.spec))
    kept = whole.update(shape=shape, sharding=whole.sharding.update(spec=jax.P(*spec)))
    return with_last_axis(kept, orders.count, dtype)


def _contracted_types(*avals: Any, orders: Orders, partials: Partials) -> list[Any]:
    whole = elements_of(orders, avals[:-1], avals[-1])
    return [whole.update(dtype=wide_dtype(avals[-1].dtype), weak_type=False)] * len(partials)


def _changes(
    orders: Orders, wanted: Partial, operands: Sequence[Array], tangents: Sequence[Any]
) -> Iterator[tuple[Partial, Array]]:
    """A partial's tangent is the sum of these partials, each times its array."""
    moving, function = moving_operands(tangents[: len(operands)]), orders.run.function
    for i in moving:
        orders.run.require(wanted.raised(i))
        yield wanted.raised(i), tangents[i]
    if function and function.scaling and len(operands) - 1 in moving:
        yield wanted, function.scaling(operands[-1], tangents[len(operands) - 1])


def _expand_jvp(arrays: Sequence[Array], tangents: Sequence[Any], **params: Any) -> Any:
    orders, wide = params["orders"], wide_dtype(params["dtype"])
    count = len(orders.run.signature.arguments)
    factors: dict[Partial, Array] = {}

    def add(wanted: Partial, term: Array) -> None:
        factors[wanted] = factors[wanted] + term if wanted in factors else term

    for i, wanted in enumerate(params["partials"], count):
        for raised, tangent in _changes(orders, wanted, arrays[:count], tangents):
            term = tangent.astype(wide)
            if arrays[count:]:
                term = product.bind(*vary_together([arrays[i], term]), guards=(True, True))
            add(raised, term)
        if i in moving_operands(tangents):
            add(wanted, tangents[i])
    value = _expand.bind(*arrays, **params)
    return value, _combination(arrays[:count], factors, **params) if factors else zero_tangent(
        value
    )


def _contract_jvp(
    arrays: Sequence[Array], tangents: Sequence[Any], orders: Orders, partials: Partials
) -> Any:
    changes = [list(_changes(orders, each, arrays[:-1], tangents)) for each in partials]
    wanted = tuple(sorted({*partials, *(raised for own in changes for raised, _ in own)}))
    known = dict(zip(wanted, weighted_sums(orders, wanted, *arrays), strict=True))
    terms = [[times_tangent(known[raised], tangent) for raised, tangent in own] for own in changes]
    if len(arrays) - 1 in moving_operands(tangents):
        moved = weighted_sums(orders, partials, *arrays[:-1], tangents[-1])
        terms = [[*own, term] for own, term in zip(terms, moved, strict=True)]
    return [known[each] for each in partials], [
        sum(own[1:], own[0]) if own else zero_tangent(known[each])
        for each, own in zip(partials, terms, strict=True)
    ]


def _expand_transpose(
    cotangent: Any, *arrays: Any, orders: Orders, partials: Partials, **_: Any
) -> list[Array | None]:
    count = len(orders.run.signature.arguments)
    if isinstance(cotangent, Zero):
        return [None] * len(arrays)
    sums = weighted_sums(orders, partials, *arrays[:count], cotangent)
    pulled = [
        summed_to(
            jnp.broadcast_to(x, jnp.broadcast_shapes(x.shape, factor.aval.shape)), factor.aval
        )
        if is_undefined_primal(factor)
        else None
        for x, factor in zip(sums, arrays[count:], strict=True)
    ]
    return [*[None] * count, *pulled]


def _contract_transpose(
    cotangents: Sequence[Any], *arrays: Any, orders: Orders, partials: Partials
) -> list[Array | None]:
    *operands, weights = arrays
    factors = {p: x for p, x in zip(partials, cotangents, strict=True) if not isinstance(x, Zero)}
    if not factors:
        return [None] * len(arrays)
    shape = next(iter(factors.values())).shape
    summed = tuple(spread_axes(without_last_axis(weights.aval), shape))
    pulled = _combination(operands, factors, orders=orders, summed=summed, dtype=weights.aval.dtype)
    return [*[None] * len(operands), placed_like(pulled, weights.aval)]


def _mapped_first(arrays: Sequence[Array], axes: Sequence[int | None], rank: int) -> list[Array]:
    """With vmap's axis before the elements', whose rank is given."""

    def aligned(x: Array, axis: int | None) -> Array:
        if axis is None:
            return lax.expand_dims(x, [0]) if jnp.ndim(x) else x
        return lax.expand_dims(jnp.moveaxis(x, axis, 0), range(x.ndim, rank + 1))

    return list(map(aligned, arrays, axes))


def _expand_batch(arrays: Sequence[Array], axes: Sequence[int | None], **params: Any) -> Any:
    rank = max(jnp.ndim(x) - (axis is not None) for x, axis in zip(arrays, axes, strict=True))
    summed = tuple(axis + 1 for axis in params["summed"])
    return _expand.bind(*_mapped_first(arrays, axes, rank), **params | {"summed": summed}), 0


def _contract_batch(arrays: Sequence[Array], axes: Sequence[int | None], **params: Any) -> Any:
    rank = arrays[-1].ndim - 1 - (axes[-1] is not None)
    results = _contract.bind(*_mapped_first(arrays, axes, rank), **params)
    return results, [0] * len(results)


def _lower(
    primitive: Primitive, evaluate: Any, is_cuda: bool, ctx: Any, *arrays: Any, **params: Any
) -> Any:
    site = Site(is_cuda, stays_on_one_device(ctx))
    with standard_promotion():
        return lower_fun(partial(evaluate, site, **params), primitive.multiple_results)(
            ctx, *arrays
        )


def _refuse(ctx: Any, *_: Any, orders: Orders, **__: Any) -> Any:
    platforms = ", ".join(platforms_of(ctx))
    raise NotImplementedError(
        f"{orders.run}: jax_specialops has no kernel for {platforms}, only for cpu and cuda"
    )


_expand.def_abstract_eval(_expanded_type)
_contract.def_abstract_eval(_contracted_types)
define_rules(_expand, batch=_expand_batch, jvp=_expand_jvp, transpose=_expand_transpose)
define_rules(
    _contract,
    batch=_contract_batch,
    jvp=_contract_jvp,
    transpose=_contract_transpose,
    drop_unused=drop_unused,
)
for _primitive, _evaluate in (_expand, lowering.expansion), (_contract, lowering.contraction):
    run_eagerly(_primitive)
    register_lowering(_primitive, _refuse)
    for _platform in "cpu", "cuda":
        _rule = partial(_lower, _primitive, _evaluate, _platform == "cuda")
        register_lowering(_primitive, _rule, _platform)
