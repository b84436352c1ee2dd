"""The primitive that runs one row of a kernel table. It lives only while a program is lowered."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from jax_specialops._core import backends, lowering
from jax_specialops._core.broadcast import broadcast_aval
from jax_specialops._core.jax_internals import (
    Primitive,
    is_export,
    is_partitioned,
    register_lowering,
)
from jax_specialops._core.layout import Layout, find_layout
from jax_specialops._core.signature import Options
from jax_specialops._cuda import compiling, rows
from jax_specialops._cuda.source import THREADS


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
    is_counted: bool
    order: int
    lowest_order: int
    parameter_order: int
    variables: int


@cache
def describe(row: str) -> Description:
    backends.require_kernel(row)
    return Description(**backends.cpu.describe(row))


launch = Primitive("specialops_launch")
launch.multiple_results = True


@launch.def_abstract_eval
def _abstract_eval(*avals: Any, row: str, options: Options, dtypes: Sequence[Any]) -> list[Any]:
    result = broadcast_aval(row, avals)
    return [result.update(dtype=dtype, weak_type=False) for dtype in dtypes]


def _must_expand(ctx: Any) -> bool:
    shape = ctx.avals_out[0].shape
    groups = len(find_layout(shape, [aval.shape for aval in ctx.avals_in]).group_starts)
    # A program that is exported for one device may be partitioned when it is called.
    may_be_partitioned = is_export(ctx) and lowering.is_static(shape)
    return is_partitioned(ctx) or may_be_partitioned or groups > backends.cpu.most_groups


def _start_compiling(ctx: Any, row: str) -> None:
    """So that a program's kernels compile side by side, and while XLA compiles the rest."""
    shape = ctx.avals_out[0].shape
    if (architectures := compiling.architectures()) and all(shape):
        layout = find_layout(shape, [aval.shape for aval in ctx.avals_in])
        dtypes = [aval.dtype for aval in (*ctx.avals_in, *ctx.avals_out)]
        kernel = rows.write_kernel(row, describe(row), dtypes, layout)
        for architecture in architectures:
            compiling.start(kernel.source, architecture)


def _compile(
    row: str, dtypes: Sequence[str], spans: Sequence[int], extents: Sequence[int], capability: int
) -> tuple[bytes, int, int]:
    """For kernels/runtime/cuda/row_targets.cc, before a program first runs."""
    layout = Layout(tuple(range(len(extents))), tuple(spans), extents[-1], math.prod(extents))
    kernel = rows.write_kernel(row, describe(row), dtypes, layout)
    return compiling.image(kernel.source, f"sm_{capability}"), THREADS, kernel.tile


def _lower(is_cuda: bool, ctx: Any, *operands: Any, row: str, options: Options, dtypes: Any) -> Any:
    ctx, prepared = lowering.prepared(ctx, operands, _must_expand(ctx))
    if is_cuda and not is_export(ctx):
        _start_compiling(ctx, row)
    return lowering.custom_call(backends.target_name(row), ctx, *prepared, **dict(options))


backends.cuda.set_compiler(_compile)
register_lowering(launch, partial(_lower, False), "cpu")
register_lowering(launch, partial(_lower, True), "cuda")
