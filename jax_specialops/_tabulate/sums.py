"""The step that stands for a sum over constants in a graph of `tabulate`, and its table.

Its operands are the variable and the constants. It gives the derivative of this `order` in the
variable of a `quadrature`, and its `domain` and `is_final` are as in primitive.py.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.jax_internals import (
    Primitive,
    PublicPrimitive,
    ShapedArray,
    define_rules,
    lower_fun,
    register_lowering,
)
from jax_specialops._core.primitive import moving_operands
from jax_specialops._core.product import times_tangent
from jax_specialops._fuse.graph import Graph, Step, lookups, size_of
from jax_specialops._fuse.graph.expansions import replaced
from jax_specialops._fuse.plan import preparing
from jax_specialops._fuse.plan.targets import Target, is_sharded
from jax_specialops._tabulate import fit, lowering
from jax_specialops._tabulate.cells import Cells
from jax_specialops._tabulate.kinds import laid_out, sample_points
from jax_specialops._tabulate.quadratures import Quadrature
from jax_specialops.stats._seldom import where_needed

primitive = PublicPrimitive("specialops_tabulated_sum")
# From the constants to the table; and the results, with the sum itself wherever they are NaN.
_build, _patch = Primitive("specialops_table_of_sum"), Primitive("specialops_patched_sum")
# Past this size the results, which a patch must have in memory, may be a kernel matrix.
_MOST_ELEMENTS = 2**28


def exactly(*operands: Array, quadrature: Quadrature, order: int, **_: Any) -> Array:
    return quadrature.derivative(order, *operands)


def _jvp(operands: Sequence[Array], tangents: Sequence[Any], **params: Any) -> tuple[Array, Array]:
    moving, terms = moving_operands(tangents), []
    if 0 in moving:
        slope = primitive.bind(*operands, **params | {"order": params["order"] + 1})
        terms.append(times_tangent(slope, tangents[0]))
    if others := [i for i in moving if i]:

        def of_constants(moved: dict[int, Array]) -> Array:
            return exactly(*(moved.get(i, x) for i, x in enumerate(operands)), **params)

        at, along = ({i: xs[i] for i in others} for xs in (operands, tangents))
        terms.append(jax.jvp(of_constants, [at], [along])[1])
    return primitive.bind(*operands, **params), sum(terms[1:], terms[0])


def _batch(operands: Sequence[Array], axes: Sequence[int | None], **params: Any) -> Any:
    if all(axis is None for axis in axes[1:]):
        return primitive.bind(*operands, **params), axes[0]
    return jax.vmap(partial(exactly, **params), tuple(axes))(*operands), 0


def _table(
    *constants: Array, quadrature: Quadrature, order: int, cells: Cells, is_final: bool
) -> list[Array]:
    x, _, reach = sample_points(cells)
    constants = lax.optimization_barrier(constants)
    samples = lax.map(lambda own: quadrature.derivative(order, own, *constants), x)
    precision = fit.PRECISIONS[cells.dtype]
    tolerances = [precision.derivative if order else precision.loose]
    rows, is_resolved = fit.coefficients(samples[:, None], reach, tolerances, cells.dtype, is_final)
    ends = x[:, 0].min(0), x[:, 0].max(0)
    is_smooth = jax.vmap(lambda low, high: quadrature.is_smooth(low, high, *constants))(*ends)
    return laid_out(jnp.where(is_resolved & is_smooth, rows, np.nan))


def _lower_patch(ctx: Any, *operands: Any, **params: Any) -> Any:
    def run(found: Array, x: Array, *constants: Array) -> list[Array]:
        function = lambda _, own: [exactly(own, *constants, **params)]  # noqa: E731
        (exact,) = where_needed(ctx, function, 1, found != found, x)
        return [jnp.where(found == found, found, exact)]

    return lower_fun(run)(ctx, *operands)


def _read(x: Array, *constants: Array, domain: Any, is_final: bool, **params: Any) -> Array:
    cells = Cells.over(domain, x.dtype)
    table = _build.bind(*constants, cells=cells, is_final=is_final, **params)
    found = lookups.polynomial.bind(table, jnp.int32(0), x, cells=cells)
    return _patch.bind(found, x, *constants, **params)


def _expanded(step: Step, target: Target) -> Graph:
    result = step.outputs[0]
    is_whole = not is_sharded(result.aval) and not result.aval.manual_axis_type.varying
    is_worth = lowering.FEWEST_ELEMENTS <= size_of(result) <= _MOST_ELEMENTS
    has_table = target.device and target.knows_sizes and is_whole and is_worth
    return replaced(step, partial(_read if has_table else exactly, **step.params))


def _table_type(*_: Any, cells: Cells, **__: Any) -> Any:
    return ShapedArray((cells.count * fit.PRECISIONS[cells.dtype].terms,), cells.dtype)


primitive.def_abstract_eval(lambda x, *_, **__: x.update(weak_type=False))
_patch.def_abstract_eval(lambda found, *_, **__: found)
_build.def_abstract_eval(_table_type)
define_rules(primitive, batch=_batch, jvp=_jvp)
register_lowering(_build, partial(lowering.in_float64, _table))
register_lowering(_patch, _lower_patch)
preparing.EXPANSIONS[primitive.name] = _expanded
