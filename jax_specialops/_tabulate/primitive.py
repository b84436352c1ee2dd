"""The step that stands for one of our functions in a graph of `tabulate`.

It has that function's operands, results and rules. Its parameters:
    tabulated           the function
    partials, options   as for the function's own primitive
    variable            the position of the operand that the table is over
    domain              that operand's ends
    is_final            whether no further step reads the results
"""

from collections.abc import Sequence
from typing import Any

from jax import Array

from jax_specialops._core.broadcast import align_batched
from jax_specialops._core.jax_internals import PublicPrimitive, define_rules
from jax_specialops._core.primitive import Function, Partials
from jax_specialops._core.signature import Options
from jax_specialops._fuse.graph.operations import OPERATIONS, Operation

primitive = PublicPrimitive("specialops_tabulated")
primitive.multiple_results = True


def exactly(
    *operands: Array, tabulated: Function, partials: Partials, options: Options, **_: Any
) -> list[Array]:
    """The step's results, from the function itself."""
    return tabulated.primitive.bind(*operands, partials=partials, options=options)


@primitive.def_abstract_eval
def _abstract_eval(*avals: Any, tabulated: Function, partials: Partials, **_: Any) -> list[Any]:
    return tabulated.result_types(*avals, partials=partials)


def _jvp(operands: Sequence[Array], tangents: Sequence[Any], **parameters: Any) -> Any:
    return parameters["tabulated"].jvp(primitive, operands, tangents, **parameters)


def _batch(operands: Sequence[Array], axes: Sequence[int | None], **parameters: Any) -> Any:
    aligned, where = align_batched(operands, axes)
    results = primitive.bind(*aligned, **parameters)
    return results, [where] * len(results)


OPERATIONS[primitive.name] = Operation(cost=40, is_special=True)
define_rules(primitive, batch=_batch, jvp=_jvp)
