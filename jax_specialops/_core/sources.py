"""The two sources of a function's partials: a kernel's row, and a formula in plain JAX."""

import math
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from jax import Array

from jax_specialops._core.launch import describe, launch
from jax_specialops._core.signature import Partial, Signature

Site = Literal["cpu", "cuda", "fuse"]


class Use(NamedTuple):
    """A call that is being lowered."""

    wanted: Sequence[Partial]
    options: dict[str, float]
    site: Site
    is_16_bit: bool


class Row:
    """A row of a table in kernels/functions/, which knows itself which partials it gives.

    Args:
        results: which of the function's results it has, if not all.
        lowest, highest: for a row that gives one derivative, its orders in the variable.
        when: the calls that it serves. In the others, later sources give its partials.
        attributes: options that are fixed, such as which of several functions this is.
    """

    def __init__(
        self,
        name: str,
        *,
        results: Sequence[int] | None = None,
        lowest: int = 0,
        highest: float = math.inf,
        when: Callable[[Use], bool] = lambda _: True,
        **attributes: float,
    ) -> None:
        self.name, self.serves = name, when
        self._results, self._lowest, self._highest = results, lowest, highest
        self._attributes = attributes

    def bundle(self, signature: Signature) -> list[Partial]:
        """Its outputs, or none if it gives one derivative of the caller's choice."""
        row = describe(self.name)
        if row.is_counted:
            return []
        moving = signature.differentiable[0 if row.parameter_order else -row.variables :]
        partials = (p for p in signature.up_to(row.order, moving) if p.order >= row.lowest_order)
        return [p for p in partials if self._results is None or p.result in self._results]

    def gives(self, signature: Signature, partial: Partial) -> bool:
        row = describe(self.name)
        if not row.is_counted:
            return partial in self.bundle(signature)
        in_variable = sum(partial.counts[i] for i in signature.differentiable[-row.variables :])
        in_range = self._lowest <= in_variable <= self._highest
        return in_range and partial.order - in_variable <= row.parameter_order

    def run(
        self,
        signature: Signature,
        outputs: dict[Partial, Any],
        operands: Sequence[Array],
        options: dict[str, float],
    ) -> dict[Partial, Array]:
        """One launch, for outputs of these dtypes."""
        row = describe(self.name)
        given = options | self._attributes
        if row.is_counted:
            counts = [next(iter(outputs)).counts[i] for i in signature.differentiable]
            given |= zip(row.options[-len(counts) :], counts, strict=True)
        attributes = tuple((name, float(given[name])) for name in row.options)
        arrays = launch.bind(
            *operands, row=self.name, options=attributes, dtypes=tuple(outputs.values())
        )
        return dict(zip(outputs, arrays, strict=True))


@dataclass(frozen=True)
class Formula:
    """Partials in plain JAX, where XLA can fuse them. It is never itself differentiated.

    Attributes:
        compute: a function of (partial, *operands, *needed, **options). Its arrays are widened.
        lowest, highest: the orders that it gives.
        needs: for a partial, those from other sources that it is computed from.
        only: which partials of those orders it gives, if not all.
    """

    compute: Callable[..., Array]
    lowest: int = 1
    highest: float = math.inf
    needs: Callable[[Partial], Sequence[Partial]] = lambda _: ()
    only: Callable[[Partial], bool] = lambda _: True

    def gives(self, _: Signature, partial: Partial) -> bool:
        return self.lowest <= partial.order <= self.highest and self.only(partial)


Source = Row | Formula


def closed_rows(name: str) -> list[Row]:
    """They serve a call that has the options of `closed_at`."""
    return [
        Row(f"{name}_closed{part}", when=lambda use: "closed" in use.options)
        for part in ("", "_with_slope")
    ]


def in_float64_for_16_bits(name: str) -> Row:
    """For a function whose float32 phase leaves too few good bits beside a zero."""
    return Row(f"{name}_in_float64", when=lambda use: use.is_16_bit)


def closed_at(order: object, orders: Container[float]) -> dict[str, float]:
    """The options of a call whose order may be known, while tracing, to have a closed form."""
    is_known = isinstance(order, int | float | np.generic | np.ndarray) and np.ndim(order) == 0
    return {"closed": 1.0} if is_known and np.asarray(order).item() in orders else {}


def fallback(value: Callable[..., Array]) -> Formula:
    """The function itself in plain JAX, for platforms without kernels."""
    return Formula(lambda _, *operands, **options: value(*operands, **options), 0, 0)
