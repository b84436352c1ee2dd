"""The two sources of a function's partials: a kernel's row, and a formula in plain JAX."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.launch import POSITIONS, describe, launch
from jax_specialops._core.signature import Options, Partial, Signature

Site = Literal["cpu", "cuda", "fuse"]


class Request(NamedTuple):
    """A call that is being lowered."""

    wanted: Sequence[Partial]
    options: dict[str, float]
    site: Site
    is_16_bit: bool


Condition = Callable[[Request], bool]


@dataclass(frozen=True, eq=False)
class Row:
    """A row of a table in kernels/functions/, as one function uses it.

    Attributes:
        when: the calls that it serves, if not all. In the others, later sources give its partials.

    kernels/runtime/use.h explains the rest.
    """

    name: str
    when: Condition | None = None
    options: tuple[float, ...] = ()
    closed_orders: tuple[float, ...] = ()
    lowest: float = 0
    highest: float = HIGHEST_DERIVATIVE
    is_on_jets: bool = False
    first_result: int = 0

    def serves(self, request: Request) -> bool:
        if self.closed_orders and "closed" not in request.options:
            return False
        return self.when is None or self.when(request)

    def bundle(self, signature: Signature) -> list[Partial]:
        """Its outputs, or none if it gives one derivative of the caller's choice."""
        row = describe(self.name)
        if row.is_counted:
            return []
        moving = signature.differentiable[0 if row.parameter_order else -row.variables :]
        partials = (p for p in signature.up_to(row.order, moving) if p.order >= row.lowest_order)
        return [p for p in partials if 0 <= p.result - self.first_result < len(row.results)]

    def gives(self, signature: Signature, partial: Partial) -> bool:
        row = describe(self.name)
        if not row.is_counted:
            return partial in self.bundle(signature)
        in_variable = sum(partial.counts[i] for i in signature.differentiable[-row.variables :])
        in_range = self.lowest <= in_variable <= self.highest
        in_range &= not self.is_on_jets or partial.order <= row.parameter_order
        return in_range and partial.order - in_variable <= row.parameter_order

    def attributes(
        self, signature: Signature, partial: Partial, options: dict[str, float]
    ) -> Options:
        """Those of a launch that gives this partial."""
        row = describe(self.name)
        given = options | dict(zip(row.options, self.options, strict=False))
        if row.is_counted:
            counts = [partial.counts[i] for i in signature.differentiable]
            given |= zip(row.options[-len(counts) :], counts, strict=True)
        return tuple((name, float(given[name])) for name in row.options)

    def run(
        self,
        signature: Signature,
        outputs: dict[Partial, Any],
        operands: Sequence[Array],
        options: dict[str, float],
    ) -> dict[Partial, Array]:
        """One launch, for outputs of these dtypes."""
        arrays = launch.bind(
            *operands,
            row=self.name,
            options=self.attributes(signature, next(iter(outputs)), options),
            dtypes=tuple(outputs.values()),
            positions=options.get(POSITIONS),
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
        is_preferred: whether it goes before a row that gives the same partial.
    """

    compute: Callable[..., Array]
    lowest: int = 1
    highest: float = math.inf
    needs: Callable[[Partial], Sequence[Partial]] = lambda _: ()
    only: Callable[[Partial], bool] = lambda _: True
    is_preferred: bool = False

    def gives(self, _: Signature, partial: Partial) -> bool:
        return self.lowest <= partial.order <= self.highest and self.only(partial)


Source = Row | Formula


def is_16_bit(request: Request) -> bool:
    """Where a float32 phase leaves too few good bits beside a zero, these calls take float64."""
    return request.is_16_bit


def _slope(function: Callable[..., Array], position: int, *operands: Array) -> Array:
    def along(x: Array) -> Array:
        return function(*operands[:position], x, *operands[position + 1 :])

    return jax.jvp(along, (operands[position],), (jnp.ones_like(operands[position]),))[1]


def differentiated(
    function: Callable[..., Array], wanted: Partial, *operands: Array, **options: float
) -> Array:
    """For a Formula: a partial of a function that JAX can differentiate in forward mode."""
    function = partial(function, **options)
    for position, count in enumerate(wanted.counts):
        for _ in range(count):
            function = partial(_slope, function, position)
    return function(*operands)


def fallback(value: Callable[..., Array]) -> Formula:
    """The function itself in plain JAX, for platforms without kernels."""
    return Formula(lambda _, *operands, **options: value(*operands, **options), 0, 0)
