"""Makes an elementwise FFI custom call, in a form that XLA can shard."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import jax
from jax import Array

from jax_specialops._core.broadcast import broadcast_like, is_single
from jax_specialops._core.jax_internals import ShapedArray, lower_fun, reshape, sharding_attributes


def _factor_names(count: int) -> list[str]:
    """Shardy's names for dimensions: i to z, then z_1, z_2, ..."""
    return [chr(ord("i") + i) if i < 18 else f"z_{i - 17}" for i in range(count)]


def shardable(ctx: Any) -> dict[str, Any]:
    """The attributes of a call that works on each element alone, with all but the last axis.

    An array has the elements' axes and one more, or else that one alone, or rank 0.
    """
    *elements, _ = ctx.avals_out[0].shape
    lengths = list(dict.fromkeys(x.shape[-1] for x in (*ctx.avals_in, *ctx.avals_out) if x.shape))
    names = _factor_names(len(elements) + len(lengths))

    def factors(avals: Sequence[Any]) -> str:
        def of_one(shape: Sequence[int]) -> list[str]:
            return [*names[: len(shape) - 1], names[len(elements) + lengths.index(shape[-1])]]

        return ", ".join(f"[{', '.join(of_one(x.shape) if x.shape else ())}]" for x in avals)

    sizes = ", ".join(f"{name}={n}" for name, n in zip(names, elements + lengths, strict=True))
    rule = f"({factors(ctx.avals_in)})->({factors(ctx.avals_out)}) {{{sizes}}}, custom"
    return sharding_attributes(ctx, len(elements), rule)


def is_static(shape: Sequence[Any]) -> bool:
    return all(isinstance(size, int) for size in shape)


def prepared(ctx: Any, operands: Sequence[Any], expand: bool) -> tuple[Any, Sequence[Any]]:
    """Single numbers at rank 0 and, with `expand`, other operands at the results' shape."""
    result = ctx.avals_out[0]
    shapes = [
        () if is_single(x.shape) else result.shape if expand else x.shape for x in ctx.avals_in
    ]
    # Unless the first operand is whole, XLA shards no call in which a scalar follows a whole one.
    if expand and any(shapes) and not shapes[0]:
        shapes = list(accumulate(shapes, lambda before, own: before or own))

    def prepare(*arrays: Array) -> list[Array]:
        return [
            x.reshape(()) if not shape else broadcast_like(x, result) if expand else x
            for x, shape in zip(arrays, shapes, strict=True)
        ]

    avals = [ShapedArray(shape, x.dtype) for shape, x in zip(shapes, ctx.avals_in, strict=True)]
    if [aval.shape for aval in avals] != [aval.shape for aval in ctx.avals_in]:
        operands = lower_fun(prepare)(ctx.replace(avals_out=avals), *operands)
    return ctx.replace(avals_in=avals), operands


def custom_call(target: str, ctx: Any, *operands: Any, **options: Any) -> Sequence[Any]:
    """XLA can shard it only if every operand has the results' shape or rank 0."""
    shape = ctx.avals_out[0].shape
    is_whole = all(aval.shape in ((), shape) for aval in ctx.avals_in)
    if not (is_whole and is_static(shape) and shape and all(shape)) or is_single(shape):
        return jax.ffi.ffi_lowering(target)(ctx, *operands, **options)

    # XLA shards only a custom call's leading dimensions, so add a last one. It costs nothing.
    padded = (*shape, 1)
    is_scalar = [not aval.shape for aval in ctx.avals_in]

    def pad(aval: Any) -> Any:
        return ShapedArray(padded, aval.dtype) if aval.shape else aval

    ctx = ctx.replace(
        avals_in=list(map(pad, ctx.avals_in)), avals_out=list(map(pad, ctx.avals_out))
    )
    results = jax.ffi.ffi_lowering(target, extra_attributes=shardable(ctx))(
        ctx,
        *(
            x if scalar else reshape(x, padded)
            for x, scalar in zip(operands, is_scalar, strict=True)
        ),
        **options,
    )
    return [reshape(result, shape) for result in results]
