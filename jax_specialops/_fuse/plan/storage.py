"""What can be fused, and which arrays are better kept in memory than computed again."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from jax_specialops._cuda.source import TYPES
from jax_specialops._fuse.graph import Graph, Step, Value, complex_parts, count_of, pruned, size_of
from jax_specialops._fuse.graph.expansions import SHORT
from jax_specialops._fuse.graph.operations import COSTLY, Kind, operation
from jax_specialops._fuse.graph.tracing import innermost
from jax_specialops._fuse.plan import moves

# The longest row that stays on chip while it is reduced and then used again.
LONGEST_ROW = 2048
# A product with more rows, columns and terms than this is faster in XLA's libraries.
THINNEST = 16
# An array may always be stored if it has so few elements, and never if it has so many in rows
# longer than the longest, and far more than the function's operands and results.
FEW, VAST = 2**16, 2**26
# A value that would be computed again from more large arrays than this is kept.
_MOST_SOURCES = 2


def _thinness(step: Step) -> int:
    terms = count_of(moves.reduced_sizes(step))
    batch = count_of(step.inputs[0].aval.shape[i] for i in step.params["dimension_numbers"][1][0])
    return min(terms, *(size_of(value) // (terms * batch) for value in step.inputs))


class Storage:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._given = max(map(size_of, (*graph.inputs, *graph.outputs)), default=0)

    def is_vast(self, value: Value) -> bool:
        long_sizes = sum(count_of([size]) > LONGEST_ROW for size in value.aval.shape)
        return long_sizes > 1 and size_of(value) > max(VAST, 4 * self._given)

    def obstacle(self, step: Step) -> str | None:
        """Why no region can hold a step, if none can."""
        own, values = operation(step), (*step.inputs, *step.outputs)
        if not own or (own.kind is Kind.MOVE and not moves.can_follow(step)):
            return "is neither elementwise nor a reduction"
        is_widening = step.params.get("out_dtype") is not None
        if is_widening or any(value.aval.dtype not in TYPES for value in values):
            return "has a type that kernels lack"
        if not all(map(size_of, values)):
            return "is empty"
        if step.has_complex and not (own.takes_complex or step.name in complex_parts.REWRITES):
            return "has no complex form in a kernel"
        if step.name == "bitcast_convert_type" and values[0].aval.ndim != values[1].aval.ndim:
            return "changes the size of a type"
        if step.name in ("reduce_and", "reduce_or") and values[0].aval.dtype != bool:
            return "combines the bits of integers"
        longest = max(map(count_of, zip(values[0].aval.shape)), default=1)
        if step.name in ("iota", "argmin", "argmax") and longest >= 2**31:
            return "counts past 2^31"
        if step.name == "dot_general" and values[-1].aval.dtype == bool:
            return "is a product of booleans"
        is_wide = step.name == "dot_general" and _thinness(step) > THINNEST
        if is_wide and not any(map(self.is_vast, values)):
            return "is a product of wide matrices"
        return None

    @cached_property
    def _largest(self) -> int:
        """Of the arrays that are in memory in any case."""
        left = (s for s in self._graph.steps if any(map(self.obstacle, innermost([s]))))
        sizes = (size_of(value) for step in left for value in (*step.inputs, *step.outputs))
        return max(FEW, self._given, *sizes)

    def can_store(self, value: Value) -> bool:
        return size_of(value) <= self._largest

    @cached_property
    def _compared(self) -> set[Value]:
        """The terms of a maximum that are tested for equality with it, as its gradient does."""
        steps = self._graph.steps
        terms = {step.inputs[0] for step in steps if step.name in ("reduce_max", "reduce_min")}
        return {v for step in steps if step.name == "eq" for v in step.inputs if v in terms}

    def _sums_behind(self, value: Value) -> list[Step]:
        steps = pruned((), self._graph.steps, [value]).steps
        sums = (step for step in steps if step.name in ("reduce_sum", "dot_general"))
        return [step for step in sums if not self.can_store(step.outputs[0])]

    @cached_property
    def exact(self) -> set[Value]:
        """The compared terms that are always stored, since a second pass might round apart."""
        return {
            value
            for value in self._compared
            if self.can_store(value)
            or any(count_of(moves.reduced_sizes(s)) > SHORT for s in self._sums_behind(value))
        }

    @cached_property
    def ordered(self) -> set[Step]:
        """The short sums behind the other compared terms, which every pass adds in one order."""
        return {step for value in self._compared - self.exact for step in self._sums_behind(value)}

    def worth_keeping(self, steps: Iterable[Step]) -> set[Value]:
        kept: set[Value] = set()
        sources: dict[Value, set[Value]] = {}
        for step in steps:
            inner = list(innermost([step]))
            is_left = any(map(self.obstacle, inner))
            is_dear = any(
                own and (own.cost >= COSTLY or own.kind is Kind.REDUCTION)
                for own in map(operation, inner)
            )
            read = set().union(*(sources.get(value, {value}) for value in step.inputs))
            for value in step.outputs:
                own = {other for other in read if size_of(other) >= max(2, size_of(value))}
                is_worth = (is_dear or len(own) > _MOST_SOURCES) and self.can_store(value)
                if is_left or is_worth or value in self.exact:
                    kept.add(value)
                else:
                    sources[value] = own
        return kept

    def residuals(self, steps: Sequence[Step]) -> set[Value]:
        """What a backward pass is handed. Its terms may round apart, so it finds their maximum."""
        kept = self.worth_keeping(steps)
        stored = kept | {*self._graph.inputs}
        extremes = (step for step in steps if step.name in ("reduce_max", "reduce_min"))
        return kept - {step.outputs[0] for step in extremes if step.inputs[0] not in stored}
