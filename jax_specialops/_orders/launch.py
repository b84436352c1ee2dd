"""The custom call of a row that gives a run of orders: see Sequence in kernels/runtime/call.h."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops._core import backends, lowering
from jax_specialops._core.broadcast import broadcast_like, is_single
from jax_specialops._core.jax_internals import Primitive, is_export, lower_fun, register_lowering
from jax_specialops._core.launch import describe, must_expand
from jax_specialops._core.layout import find_layout
from jax_specialops._core.signature import Options
from jax_specialops._cuda import compiling, sequences
from jax_specialops._cuda.sequences import Use

# Its operands are the row's own, and then the factors or the weights. `like` types the result.
launch = Primitive("specialops_launch_orders")
launch.def_abstract_eval(lambda *_, like, **__: like)
_custom_call = Primitive("specialops_call_orders")
_custom_call.def_abstract_eval(lambda *_, like, **__: like)


def without_last_axis(aval: Any) -> Any:
    return aval.update(
        shape=aval.shape[:-1], sharding=aval.sharding.update(spec=jax.P(*aval.sharding.spec[:-1]))
    )


def with_last_axis(aval: Any, length: int, dtype: Any) -> Any:
    sharding = aval.sharding.update(spec=jax.P(*aval.sharding.spec, None))
    return aval.update(shape=(*aval.shape, length), sharding=sharding, dtype=dtype, weak_type=False)


def _prepared(expands: bool, *arrays: Array, row: str, use: Use, like: Any, **more: Any) -> Array:
    """Gives each array but a single number a last axis, and with `expands` all the elements."""
    whole, own = without_last_axis(like), len(describe(row).operands)
    # XLA shards no call whose first operand is not whole.
    given = [
        broadcast_like(x, whole)[..., None]
        if expands and (i == 0 or not is_single(x.shape))
        else x.reshape(())
        if is_single(x.shape)
        else x[..., None]
        for i, x in enumerate(arrays[:own])
    ]
    for x in arrays[own:]:
        if is_single(x.shape[:-1]) and use.contracts:
            x = x.reshape(-1)
        elif expands:
            x = broadcast_like(x, with_last_axis(whole, x.shape[-1], x.dtype))
        given.append(x)
    is_whole = not use.contracts or given[-1].shape[:-1] == whole.shape
    use = use._replace(is_leading=use.is_leading and is_whole)
    if 0 in like.shape:
        return broadcast_like(jnp.zeros((), like.dtype), like)
    if not (expands and whole.ndim == 1):
        return _custom_call.bind(*given, row=row, use=use, like=like, **more)
    # XLA would take the one axis of shared weights for that of the elements, and split it.
    given = [x[:, None] if x.ndim == 2 else x for x in given]
    padded = with_last_axis(with_last_axis(whole, 1, like.dtype), like.shape[-1], like.dtype)
    return _custom_call.bind(*given, row=row, use=use, like=padded, **more)[:, 0]


def _lower_launch(ctx: Any, *arrays: Any, row: str, like: Any, **more: Any) -> Any:
    own = len(describe(row).operands)
    shapes = [x.shape[: None if i < own else -1] for i, x in enumerate(ctx.avals_in)]
    prepare = partial(
        _prepared, must_expand(ctx, like.shape[:-1], shapes), row=row, like=like, **more
    )
    return lower_fun(prepare, multiple_results=False)(ctx, *arrays)


def _layout(aval: Any, is_leading: bool) -> Sequence[int]:
    """The axes, from the one that is stored last."""
    axes = list(reversed(range(aval.ndim)))
    return [*axes[1:], *axes[:1]] if is_leading else axes


def _lower_call(
    is_cuda: bool, ctx: Any, *arrays: Any, row: str, use: Use, options: Options, like: Any
) -> Any:
    about, shape = describe(row), like.shape[:-1]
    shapes = [x.shape[:-1] for x in ctx.avals_in]
    if is_cuda and not is_export(ctx):
        dtypes = [x.dtype for x in (*ctx.avals_in, like)]
        functor = backends.cpu.functor_bytes(row, jnp.finfo(like.dtype).bits == 64, dict(options))
        highest = backends.cpu.highest_order(row, dict(options))
        kernel = sequences.write_kernel(
            row, about, dtypes, find_layout(shape, shapes), use, functor, highest
        )
        for architecture in compiling.architectures():
            compiling.start(kernel.source, architecture)
    leading = [False] * len(about.operands) + [use.has_factors or use.is_leading]
    can_shard = lowering.is_static(shape) and not is_single(shape) and {*shapes} <= {(), shape}
    return jax.ffi.ffi_lowering(
        backends.target_name(row),
        operand_layouts=list(map(_layout, ctx.avals_in, leading)),
        result_layouts=[_layout(like, use.contracts or use.is_leading)],
        extra_attributes=lowering.shardable(ctx) if can_shard else {},
    )(
        ctx,
        *arrays,
        count=float(use.length),
        chosen=float(use.chosen),
        contracts=float(use.contracts),
        leading=float(use.is_leading),
        **dict(options),
    )


register_lowering(launch, _lower_launch)
register_lowering(_custom_call, partial(_lower_call, False), "cpu")
register_lowering(_custom_call, partial(_lower_call, True), "cuda")
