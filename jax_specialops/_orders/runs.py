"""How a function gives a run of orders. A family declares this beside the function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import Array

from jax_specialops._core import plan
from jax_specialops._core.ladders import find_rows
from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import Options, Partial, Signature
from jax_specialops._core.sources import Row


class Start(NamedTuple):
    """What a run's rows are launched with, and the elements for which they do not serve."""

    operands: Sequence[Array]
    options: dict[str, float]
    is_hard: Array | None = None


def as_given(_: int, *operands: Array, **options: float) -> Start:
    return Start(operands, options)


@dataclass(frozen=True)
class Orders:
    """One call's run. The primitives hold it.

    Attributes:
        is_leading: whether a table is best stored with its orders first.
        is_easy: whether it is known that `has_hard_parameters` is false.
    """

    run: "Run"
    count: int
    options: Options = ()
    is_leading: bool = False
    is_easy: bool = False

    def degrees(self, first: Array) -> Array:
        return first[..., None] + jnp.arange(self.count, dtype=first.dtype)

    def longer(self, more: int) -> "Orders":
        return replace(self, count=self.count + more)


def by_plain_calls(orders: Orders, wanted: Partial, first: Array, *rest: Array) -> Array:
    """A partial's table, from the function at each order."""
    degrees = orders.degrees(first)
    others = [x[..., None] if x.ndim else x for x in rest]
    rank = max(x.ndim for x in (degrees, *others))
    degrees = jnp.expand_dims(degrees, range(rank - degrees.ndim))
    assert orders.run.function
    return orders.run.function.partial_of(wanted, degrees, *others, **dict(orders.options))


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The hard elements of a run take the function's own kernels.

    Attributes:
        rows: they give partials at every order, as the function's rows do at one.
        start: from the count, the operands and the options, its Start.
        has_hard_parameters: from all operands but the last, which elements are hard.
        only: which of the rows' partials are right for this function.
        beyond: from the orders, a partial that no row gives and the operands, its table.
    """

    signature: Signature
    rows: Sequence[Row]
    function: Function | None = None
    start: Callable[..., Start] = as_given
    has_hard_parameters: Callable[..., Any] | None = None
    only: Callable[[Partial], bool] = lambda _: True
    beyond: Callable[..., Array] = by_plain_calls

    def __repr__(self) -> str:
        return self.signature.name

    def row_of(self, wanted: Partial) -> Row | None:
        rows = self.rows if self.only(wanted) else ()
        return next((row for row in rows if row.gives(self.signature, wanted)), None)

    def require(self, wanted: Partial) -> None:
        if self.function:
            plan.require_source(self.signature, self.function.sources, wanted)


RUNS: dict[Function, Run] = {}


def declare_run(function: Function, rows_of: str, family: str | None = None, **more: Any) -> None:
    """`rows_of` is the name by which the family's tables know it, and the rest are Run's."""
    rows = find_rows(family or function.family, rows_of, {})
    # A row that gives a parameter's slope too is slower than one that gives a derivative alone.
    rows.sort(key=lambda row: row.name.endswith("_with_partials"))
    RUNS[function] = Run(function.signature, rows, function, **more)
