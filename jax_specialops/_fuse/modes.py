"""A tangent that is one array in forward mode, and another when it is transposed.

A sum's slopes come from the pass that finds its value, before it is known which mode uses them.
Reverse mode's are the cheaper, but past a mask they can be NaN where forward mode's are not.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from jax import Array

from jax_specialops._core.broadcast import align_batched, broadcast_aval, broadcast_like, summed_to
from jax_specialops._core.jax_internals import (
    Primitive,
    Zero,
    define_rules,
    deflinear2,
    lower_fun,
    register_lowering,
    run_eagerly,
)

# It has no rule for dead code, which JAX also removes from what it is yet to transpose.
_by_mode = Primitive("specialops_by_mode")


def by_mode(forward: Array, reverse: Array) -> Array:
    """They have one type, and are equal wherever neither is NaN."""
    return _by_mode.bind(forward, reverse)


def _abstract_eval(*avals: Any) -> Any:
    return broadcast_aval(_by_mode.name, avals)


def _transpose(cotangent: Any, forward: Any, reverse: Any) -> list[Any]:
    return [None, None if isinstance(cotangent, Zero) else summed_to(cotangent, reverse.aval)]


def _batch(operands: Sequence[Array], axes: Sequence[int | None]) -> tuple[Array, int]:
    aligned, where = align_batched(operands, axes)
    return by_mode(*aligned), where


def _lower(ctx: Any, forward: Any, _: Any) -> Any:
    spread = lower_fun(partial(broadcast_like, aval=ctx.avals_out[0]), multiple_results=False)
    return spread(ctx.replace(avals_in=ctx.avals_in[:1]), forward)


run_eagerly(_by_mode)
_by_mode.def_abstract_eval(_abstract_eval)
define_rules(_by_mode, batch=_batch)
deflinear2(_by_mode, _transpose)
register_lowering(_by_mode, _lower)
