"""The step that stands for one of our functions in a graph of `tabulate`, on one element.

It has that function's operands, results and derivative rule. Its parameters:
    function, partials, options   as for the function's own primitive
    variable                      the position of the operand that the table is over
    domain                        that operand's ends
    is_final                      whether no further step reads the results
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from jax import Array

from jax_specialops._core.jax_internals import Primitive, define_rules
from jax_specialops._core.primitive import Function, Partials, drop_unused
from jax_specialops._core.signature import Options
from jax_specialops._fuse.graph import Graph, Step, Steps, Value, pruned, splice
from jax_specialops._fuse.operations import TABULATED
from jax_specialops._fuse.scalars import expanded, trace_scalars

tabulated = Primitive(TABULATED)
tabulated.multiple_results = True


def has_tables(graph: Graph) -> bool:
    return any(step.name == TABULATED for step in expanded(graph).steps)


def exactly(
    *operands: Array, function: Function, partials: Partials, options: Options, **_: Any
) -> list[Array]:
    """The step's results, from the function itself."""
    return function.primitive.bind(*operands, partials=partials, options=options)


def without_tables(graph: Graph) -> Graph:
    steps = Steps()

    def add(step: Step) -> Sequence[Value]:
        if step.name != TABULATED:
            return steps.add(step)
        own = trace_scalars(partial(exactly, **step.equation.params), step.inputs)
        return splice(own, step.inputs, steps.add)

    return pruned(graph.inputs, steps, splice(graph, graph.inputs, add))


@tabulated.def_abstract_eval
def _abstract_eval(*avals: Any, function: Function, partials: Partials, **_: Any) -> list[Any]:
    return function.result_types(*avals, partials=partials)


def _jvp(operands: Sequence[Array], tangents: Sequence[Any], **parameters: Any) -> Any:
    return parameters["function"].jvp(tabulated, operands, tangents, **parameters)


define_rules(tabulated, jvp=_jvp, drop_unused=drop_unused)
