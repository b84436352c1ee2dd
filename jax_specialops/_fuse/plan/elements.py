"""Builds a region: from each array that is wanted back to those in memory, on one element."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.broadcast import is_one
from jax_specialops._core.jax_internals import ShapedArray
from jax_specialops._core.signature import wide_dtype
from jax_specialops._fuse.graph import (
    Literal,
    Step,
    Table,
    Value,
    is_complex,
    is_inexact,
    operations,
)
from jax_specialops._fuse.graph.expansions import is_on_the_host
from jax_specialops._fuse.graph.operations import Kind, operation
from jax_specialops._fuse.graph.scalars import Steps, constant, on_one_element, scalar
from jax_specialops._fuse.plan import moves
from jax_specialops._fuse.plan.places import FIRST, Place, Places, axes_of
from jax_specialops._fuse.plan.region import (
    NO_AXES,
    OUTER,
    Access,
    Region,
    Span,
    is_total,
    position,
    reduction_step,
    region_of,
    span_of_result,
    span_of_work,
)

# An array, and where it lies. A Table lies nowhere.
Demand = tuple[Value, Places | None]
# What a step needs, and what makes its results from those.
Recipe = tuple[Sequence[Demand], Callable[..., Sequence[Value]]]


class BlockedError(Exception):
    """The array must be in memory first."""

    def __init__(self, value: Value) -> None:
        self.value = value


@dataclass(frozen=True)
class Rules:
    """
    Attributes:
        producers: the step that makes each array.
        known: the arrays that are in memory.
        can_repeat: whether a step may be computed in the region, other than as a total. It is told
            whether its result varies along the outer axis.
        products: those that may join the one sum that reads them, and so not be rounded.
        ordered: see region.py.
    """

    producers: Mapping[Value, Step]
    known: Container[Value]
    can_repeat: Callable[[Step, bool], bool]
    products: Container[Value] = ()
    ordered: Container[Step] = ()


def _multiply_subtract(a: Array, b: Array, term: Array, is_first: bool) -> Array:
    return operations.fma.bind(a, b, -term) if is_first else operations.fma.bind(-a, b, term)


def _reversed_order(key: Array) -> Array:
    return -key if jnp.issubdtype(key.dtype, jnp.floating) else ~key


class Elements:
    def __init__(self, rules: Rules, rows: Any) -> None:
        self._rules, self._steps = rules, Steps()
        self.sizes: dict[int, Any] = {OUTER: rows}
        self.found: dict[Demand, Value] = {}
        # For each reduction that is a total, which of its reduced dimensions is the outer axis.
        self.totals: dict[Step, int] = {}
        self._reads: dict[Value, Demand] = {}
        self._spans: dict[Value, Span] = {}
        self._factors: dict[Value, Sequence[Value]] = {}
        # For a value that is computed from a total, that total's array.
        self._late: dict[Value, Value] = {}

    def places(self, sizes: Sequence[Any], outer: int | None, taken: Iterable[int] = ()) -> Places:
        """An axis for each size. The region's serve again, so that steps are shared."""
        used, places = {OUTER, *taken}, []
        for i, size in enumerate(sizes):
            free = (axis for axis, own in self.sizes.items() if own == size and axis not in used)
            axis = OUTER if i == outer else next(free, len(self.sizes))
            if not is_one(size):
                self.sizes[axis] = size
                used.add(axis)
            places.append(FIRST if is_one(size) else Place(axis, size))
        return tuple(places)

    def find(self, value: Value, places: Places) -> Value:
        stack: list[Demand] = [(value, places)]
        recipes: dict[Demand, Recipe] = {}
        while stack:
            demand = array, where = stack[-1]
            if demand in self.found:
                stack.pop()
            elif isinstance(array, Literal) or array in self._rules.known:
                self.found[demand] = self._read(array, where)
            elif where is None:
                raise BlockedError(array)
            elif demand not in recipes:
                recipes[demand] = self._recipe(self._rules.producers[array], where, array)
                stack += reversed(recipes[demand][0])
            else:
                self._make(self._rules.producers[array], where, *recipes[demand])
        result = self.found[value, places]
        if result in self._late and OUTER in axes_of(places):
            raise BlockedError(self._late[result])
        return result

    def region(self, wanted: Collection[tuple[Value, Places]]) -> tuple[Region, list[Value]]:
        """The region that writes these, which have been found, and the arrays that it reads."""
        writes = [
            (self.found[value, places], Access(i, value.aval.shape, places))
            for i, (value, places) in enumerate(wanted)
        ]
        unnumbered = {
            own: Access(0, array.aval.shape, places or ())
            for own, (array, places) in self._reads.items()
        }
        region = region_of(self.sizes, unnumbered, self._steps, writes)
        read = [self._reads[value][0] for value in region.graph.inputs]
        numbers = {array: i for i, array in enumerate(dict.fromkeys(read))}
        pairs = zip(region.reads, read, strict=True)
        reads = tuple(access._replace(array=numbers[array]) for access, array in pairs)
        return Region(region.sizes, region.graph, reads, region.writes), list(numbers)

    def _read(self, array: Value, places: Places | None) -> Value:
        dtype = array.aval.dtype
        if places is not None and is_on_the_host(array) and not axes_of(places):
            return constant(array.number[tuple(p.start for p in places)], dtype)
        value = Table(ShapedArray((), dtype)) if places is None else scalar(dtype)
        self._reads[value], self._spans[value] = (array, places), frozenset(axes_of(places or ()))
        return value

    def _make(
        self, step: Step, places: Places, demands: Sequence[Demand], make: Callable[..., Any]
    ) -> None:
        first = len(self._steps)
        results = make(*(self.found[demand] for demand in demands))
        for new in self._steps[first:]:
            late = next((self._late[v] for v in new.inputs if v in self._late), None)
            if late and OUTER in span_of_work(new, self._spans):
                raise BlockedError(late)
            self._spans.update(dict.fromkeys(new.outputs, span_of_result(new, self._spans)))
            if late := step.outputs[0] if is_total(new) else late:
                self._late.update(dict.fromkeys(new.outputs, late))
        self.found.update({(v, places): own for v, own in zip(step.outputs, results, strict=True)})

    def _recipe(self, step: Step, places: Places, array: Value) -> Recipe:
        own, is_outer = operation(step), OUTER in axes_of(places)
        outer = None if is_outer else self.totals.get(step)
        if not own or (outer is None and not self._rules.can_repeat(step, is_outer)):
            raise BlockedError(array)
        if own.kind is Kind.MOVE:
            return self._move(step, places)
        if own.kind is Kind.REDUCTION:
            reduced = self.places(moves.reduced_sizes(step), outer, axes_of(places))
            terms = zip(step.inputs, moves.of_terms(step, places, reduced), strict=True)
            return list(terms), partial(self._reduce, step, own.native, reduced)
        demands: list[Demand] = [
            (
                v,
                None
                if i == 0 and own.kind is Kind.LOOKUP
                else moves.broadcast(v.aval.shape, places),
            )
            for i, v in enumerate(step.inputs)
        ]
        return demands, partial(self._elementwise, step)

    def _position(self, place: Place) -> Value:
        if place.axis is None:
            return constant(place.start, np.int32)
        (own,) = self._steps.add(Step(position, {"axis": place.axis}, (), (scalar(np.int32),)))
        if place.step != 1:
            own = self._steps.apply(lax.mul, own, constant(place.step, np.int32))
        return (
            self._steps.apply(lax.add, own, constant(place.start, np.int32)) if place.start else own
        )

    def _move(self, step: Step, places: Places) -> Recipe:
        if step.name == "iota":
            along, dtype = places[step.params["dimension"]], step.outputs[0].aval.dtype
            return [], lambda: [self._steps.convert(self._position(along), dtype)]
        demands = [(value, moves.source(step, places)) for value in step.inputs]
        place = places[step.params[moves.JOINS[step.name]]] if step.name in moves.JOINS else FIRST
        if place.axis is None:
            return [demands[place.start]], lambda own: [own]
        return demands, lambda *cases: [
            self._steps.apply(lax.select_n, self._position(place), *cases)
        ]

    def _span(self, value: Value) -> Span:
        return self._spans.get(value, NO_AXES)

    def _factors_of(self, array: Value, value: Value) -> Sequence[Value] | None:
        return self._factors.get(value) if array in self._rules.products else None

    def _elementwise(self, step: Step, *operands: Value) -> Sequence[Value]:
        if step.name in ("add", "add_any", "sub") and (
            joined := self._multiply_add(step, operands)
        ):
            return [joined]
        results = self._steps.add(on_one_element(step, operands))
        if step.outputs[0] in self._rules.products:
            self._factors[results[0]] = (operands * 2)[:2]
        return results

    def _multiply_add(self, step: Step, operands: Sequence[Value]) -> Value | None:
        """The choice depends on the arrays alone, so that every region rounds alike."""
        span = self._span(operands[0]) | self._span(operands[1])
        factors = list(map(self._factors_of, step.inputs, operands))
        found = [i for i in (0, 1) if factors[i] and self._span(operands[i]) == span]
        if not found:
            return None
        terms = *(factors[found[-1]] or ()), operands[1 - found[-1]]
        if step.name != "sub":
            return self._steps.apply(operations.fma.bind, *terms)
        # Equal products must cancel, and so must a term and the maximum that it is.
        if all(factors) or (self._span(terms[-1]) != span and not isinstance(terms[-1], Literal)):
            return None
        return self._steps.apply(_multiply_subtract, *terms, is_first=found == [0])

    def _reduce(self, step: Step, combine: str, reduced: Places, *terms: Value) -> list[Value]:
        steps, axes, result = self._steps, axes_of(reduced), step.outputs[0].aval.dtype

        def reduce(*own: Value) -> Sequence[Value]:
            return steps.add(reduction_step(combine, own, axes, step in self._rules.ordered))

        if step.name == "reduce_sum":
            terms = tuple(self._factors_of(step.inputs[0], terms[0]) or terms)
        typed = terms if combine == "argmin" else (*terms, step.outputs[0])
        dtypes = (wide_dtype(v.aval.dtype) if is_inexact(v) else v.aval.dtype for v in typed)
        dtype = jnp.result_type(*dtypes)
        wide = [steps.convert(value, np.int32 if dtype == np.bool_ else dtype) for value in terms]
        if wide[1:] and (not axes or not jnp.issubdtype(dtype, jnp.floating)):
            wide = [steps.apply(lax.mul, *wide)]
        if combine == "argmin":
            key = steps.apply(_reversed_order, wide[0]) if step.name == "argmax" else wide[0]
            label = self._position(reduced[0])
            total = reduce(key, label)[1] if axes else label
        elif not axes:
            total = wide[0]
        elif is_complex(wide[0]):
            parts = (reduce(steps.apply(part, wide[0]))[0] for part in (lax.real, lax.imag))
            total = steps.apply(lax.complex, *parts)
        else:
            total = reduce(*wide)[0]
        return [steps.convert(total, result)]
