"""The two kinds of table. Each is built for all sets of parameters, and read at one element."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.primitive import Function
from jax_specialops._fuse.graph import Step, lookups
from jax_specialops._fuse.graph.scalars import trace_scalars
from jax_specialops._tabulate import fit
from jax_specialops._tabulate.cells import Cells
from jax_specialops._tabulate.primitive import exactly

# What a GPU's thread loads at once.
_ROW_BYTES = 16
# The half width of a cell that resolves whatever our functions do beside 0, or else declare.
_WIDEST_AT_ZERO = 2.0**-6


def sample_points(cells: Cells) -> tuple[Array, Array, Array]:
    """In float64, with each cell's half width, and its least distance from 0 in those."""
    center, half = (a.astype(np.float64) for a in cells.centers_and_half_widths())
    x = center + fit.offsets(fit.PRECISIONS[cells.dtype].terms)[:, None, None] * half
    return x, half, jnp.maximum(abs(center) / half - 2, 0)[None, None]


def laid_out(rows: Array) -> list[Array]:
    """From terms by tables by sets by cells, to each table as kernels/runtime/cells.h has it."""
    rows = rows.reshape(-1, _ROW_BYTES // rows.dtype.itemsize, *rows.shape[1:])
    return [table.ravel() for table in rows.transpose(2, 3, 0, 4, 1)]


@dataclass(frozen=True)
class _Table:
    step: Step

    @property
    def dtypes(self) -> list[Any]:
        return [value.aval.dtype for value in self.step.outputs]

    @property
    def _options(self) -> dict[str, Any]:
        return self.step.params

    def _operands(self, x: Array, parameters: Sequence[Array]) -> list[Array]:
        position = self._options["variable"]
        return [*parameters[:position], x, *parameters[position:]]


class EveryValue(_Table):
    """A 16-bit variable has so few values that the table holds the function at each."""

    entries = 2**16

    def build(self, sets: int, parameters: Sequence[Array]) -> list[Array]:
        bits = lax.broadcasted_iota(np.uint16, (sets, self.entries), 1)
        x = lax.bitcast_convert_type(bits, self.step.inputs[self._options["variable"]].aval.dtype)
        operands = self._operands(x, [p[:, None] for p in parameters])
        return [f.ravel() for f in exactly(*operands, **self._options)]

    def read(self, tables: Sequence[Array], number: Array, x: Array, *_: Array) -> list[Array]:
        index = number * self.entries + lax.bitcast_convert_type(x, np.uint16).astype(np.int32)
        return [lookups.entry.bind(table, index) for table in tables]


class Polynomials(_Table):
    @property
    def _cells(self) -> Cells:
        return Cells.over(self._options["domain"], self.dtypes[0])

    @property
    def entries(self) -> int:
        return self._cells.count * fit.PRECISIONS[self.dtypes[0]].terms

    def _tolerances(self, partials: Sequence[Any]) -> list[fit.Tolerance]:
        """A value may err by what rounding the variable costs, if the function's own bound does.

        Never in a parameter, or near a pole, where the function has exact zeros amid vast values.
        """
        function, variable = self._options["tabulated"], self._options["variable"]
        count = len(function.arguments)
        is_loose = 0 < variable == count - 1 and not function.singularities.move_with(
            variable, count
        )
        precision = fit.PRECISIONS[self.dtypes[0]]
        of_value = precision.loose if is_loose else precision.strict
        in_parameter = count > 1 and not is_loose
        of_slope = (
            precision.derivative._replace(of_slope=0) if in_parameter else precision.derivative
        )
        return [of_slope if wanted.order else of_value for wanted in partials]

    def build(self, sets: int, parameters: Sequence[Array]) -> list[Array]:
        dtype, wanted = self.dtypes[0], self._options["partials"]
        function: Function = self._options["tabulated"]
        x, half, reach = sample_points(self._cells)
        # Or else XLA may skip a parameter's rounding to its own type.
        given = (p[None, :, None] for p in lax.optimization_barrier(list(parameters)))
        wide = [p.astype(np.float64) if p.dtype == dtype else p for p in given]
        values = [p._replace(counts=(0,) * len(p.counts)) for p in wanted]
        partials = tuple(dict.fromkeys([*wanted, *values]))
        options: dict[str, Any] = self._options | {"partials": partials}
        samples = exactly(*self._operands(x, wide), **options)
        rows, is_resolved = fit.coefficients(
            jnp.stack(samples, 1),
            reach,
            self._tolerances(partials),
            dtype,
            self._options["is_final"],
        )
        # A step between the samples shows in the value, and a derivative can pass without it.
        passes = jnp.stack([is_resolved[partials.index(value)] for value in values])
        ends = (self._operands(x[i], [p[0] for p in wide]) for i in (0, -1))
        passes &= ~function.singularities.lie_between(*ends)
        passes &= (x[0] * x[-1] > 0) | (half <= _WIDEST_AT_ZERO)
        return laid_out(jnp.where(passes, rows[:, : len(wanted)], np.nan))

    def read(
        self, tables: Sequence[Array], number: Array, x: Array, *parameters: Array
    ) -> list[Array]:
        found = (lookups.polynomial.bind(table, number, x, cells=self._cells) for table in tables)
        graph = trace_scalars(partial(exactly, **self._options), self.step.inputs)
        return lookups.patched.bind(*found, *self._operands(x, parameters), graph=graph)


def table_for(step: Step) -> EveryValue | Polynomials | None:
    dtype = step.inputs[step.params["variable"]].aval.dtype
    if dtype.itemsize == 2:
        return EveryValue(step)
    has_16_bits = any(value.aval.dtype.itemsize == 2 for value in step.inputs)
    return None if has_16_bits else Polynomials(step)
