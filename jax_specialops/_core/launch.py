"""The primitive that runs one row of a kernel table. It lives only while a program is lowered."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import jax.numpy as jnp

from jax_specialops._core import backends, lowering
from jax_specialops._core.broadcast import broadcast_aval
from jax_specialops._core.jax_internals import (
    Primitive,
    ShapedArray,
    is_export,
    is_partitioned,
    lower_fun,
    register_lowering,
)
from jax_specialops._core.layout import Layout, find_layout
from jax_specialops._core.signature import Options
from jax_specialops._cuda import compiling, rows, sequences


@dataclass(frozen=True)
class Description:
    """What the compiled module says about a row. kernels/runtime/row.h explains the fields."""

    table: str
    operands: str
    results: str
    options: tuple[str, ...]
    is_streaming: bool
    is_middling: bool
    is_costly: bool
    is_seldom: bool
    is_sequence: bool
    is_uneven: bool
    is_counted: bool
    order: int
    lowest_order: int
    parameter_order: int
    variables: int


@cache
def describe(row: str) -> Description:
    backends.require_kernel(row)
    return Description(**backends.cpu.describe(row))


# An option that says that the last operand of the kind BITS is 0, 1, 2, ... in this many elements.
# A kernel then counts for itself, and the array is never made.
POSITIONS = "positions"

launch = Primitive("specialops_launch")
launch.multiple_results = True


@launch.def_abstract_eval
def _abstract_eval(*avals: Any, row: str, dtypes: Sequence[Any], **_: Any) -> list[Any]:
    result = broadcast_aval(row, avals)
    return [result.update(dtype=dtype, weak_type=False) for dtype in dtypes]


def must_expand(ctx: Any, shape: Sequence[Any], operand_shapes: Sequence[Any]) -> bool:
    """Whether a kernel cannot be left to broadcast its operands."""
    groups = len(find_layout(shape, operand_shapes).group_starts)
    # A program that is exported for one device may be partitioned when it is called.
    may_be_partitioned = is_export(ctx) and lowering.is_static(shape)
    return is_partitioned(ctx) or may_be_partitioned or groups > backends.cpu.most_groups


def _start_compiling(ctx: Any, row: str, options: Options, avals: Sequence[Any]) -> None:
    """So that a program's kernels compile side by side, and while XLA compiles the rest."""
    shape = ctx.avals_out[0].shape
    if (architectures := compiling.architectures()) and all(shape):
        layout = find_layout(shape, [aval.shape for aval in ctx.avals_in])
        dtypes = [aval.dtype for aval in (*avals, *ctx.avals_out)]
        highest = backends.cpu.highest_order(row, dict(options))
        kernel = rows.write_kernel(row, describe(row), dtypes, layout, highest)
        for architecture in architectures:
            compiling.start(kernel.source, architecture)


def _compile(
    row: str,
    dtypes: Sequence[str],
    spans: Sequence[int],
    extents: Sequence[int],
    capability: int,
    use: tuple[int, int, bool, bool, bool],
    functor: bytes,
    highest: int,
) -> tuple[bytes, int, int]:
    """For kernels/runtime/cuda/row_targets.cc, before a program first runs."""
    layout = Layout(tuple(range(len(extents))), tuple(spans), extents[-1], math.prod(extents))
    if describe(row).is_sequence:
        kernel = sequences.write_kernel(
            row, describe(row), dtypes, layout, sequences.Use(*use), functor, highest
        )
    else:
        kernel = rows.write_kernel(row, describe(row), dtypes, layout, highest)
    return compiling.image(kernel.source, f"sm_{capability}"), kernel.threads, kernel.tile


def _without_positions(ctx: Any, row: str, operands: Sequence[Any], size: Any) -> tuple[Any, Any]:
    """An empty array takes their place, as kernels/runtime/ffi_call.cc reads it."""
    i, avals, operands = describe(row).operands.rfind("b"), list(ctx.avals_in), list(operands)
    if avals[i].size == size > 1:
        avals[i] = empty = ShapedArray((*avals[i].shape, 0), rows.POSITIONS)
        make = lower_fun(lambda: [jnp.zeros(empty.shape, empty.dtype)])
        (operands[i],) = make(ctx.replace(avals_in=[], avals_out=[empty]))
    return avals, operands


def _lower(
    is_cuda: bool, ctx: Any, *given: Any, row: str, options: Options, dtypes: Any, positions: Any
) -> Any:
    expands = must_expand(ctx, ctx.avals_out[0].shape, [aval.shape for aval in ctx.avals_in])
    ctx, operands = lowering.prepared(ctx, given, expands)
    avals = ctx.avals_in
    if positions and not expands and not is_export(ctx):
        avals, operands = _without_positions(ctx, row, operands, positions)
    if is_cuda and not is_export(ctx):
        _start_compiling(ctx, row, options, avals)
    target = backends.target_name(row)
    return lowering.custom_call(target, ctx.replace(avals_in=avals), *operands, **dict(options))


backends.cuda.set_compiler(_compile)
register_lowering(launch, partial(_lower, False), "cpu")
register_lowering(launch, partial(_lower, True), "cuda")
