"""The primitive that runs one row of a kernel table. It lives only while a program is lowered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from jax_specialops._core import backends, lowering
from jax_specialops._core.broadcast import broadcast_aval
from jax_specialops._core.jax_internals import Primitive, register_lowering
from jax_specialops._core.layout import find_layout
from jax_specialops._core.signature import Options


@dataclass(frozen=True)
class Description:
    """What the compiled module says about a row. kernels/runtime/row.h explains the fields."""

    table: str
    operands: str
    results: str
    options: tuple[str, ...]
    is_streaming: bool
    is_costly: bool
    is_seldom: bool
    is_counted: bool
    order: int
    lowest_order: int
    parameter_order: int
    variables: int


@cache
def describe(row: str) -> Description:
    backends.require_kernel(row, "CPU", backends.cpu)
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
    may_be_partitioned = lowering.is_export(ctx) and lowering.is_static(shape)
    return lowering.is_partitioned(ctx) or may_be_partitioned or groups > backends.cpu.most_groups


def _lower(is_cuda: bool, ctx: Any, *operands: Any, row: str, options: Options, dtypes: Any) -> Any:
    # An exported program may run under another build.
    if is_cuda and not lowering.is_export(ctx):
        backends.require_kernel(row, "CUDA", backends.cuda)
    ctx, prepared = lowering.prepared(ctx, operands, _must_expand(ctx))
    return lowering.custom_call(backends.target_name(row), ctx, *prepared, **dict(options))


register_lowering(launch, partial(_lower, False), "cpu")
register_lowering(launch, partial(_lower, True), "cuda")
