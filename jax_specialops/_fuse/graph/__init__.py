"""A flat form of a jaxpr, which is easy to cut and to splice: on arrays, or on one element."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import jax.numpy as jnp
import numpy as np

from jax_specialops._core.jax_internals import Origin, Primitive, bind, name_of

# Where sizes are compared, a symbolic one counts as this.
_SYMBOLIC_SIZE = 2**20


@dataclass(frozen=True, eq=False)
class Value:
    aval: Any


@dataclass(frozen=True, eq=False)
class Literal(Value):
    """A constant, as JAX gave it."""

    given: Any

    @cached_property
    def number(self) -> np.ndarray:
        with np.errstate(over="ignore"):
            return np.asarray(self.given).astype(self.aval.dtype)


@dataclass(frozen=True, eq=False)
class Table(Value):
    """An input that every element is given whole. Its type is that of an entry."""


def is_real(value: Value) -> bool:
    return jnp.issubdtype(value.aval.dtype, jnp.floating)


def is_complex(value: Value) -> bool:
    return jnp.issubdtype(value.aval.dtype, jnp.complexfloating)


def is_inexact(value: Value) -> bool:
    return is_real(value) or is_complex(value)


def count_of(sizes: Iterable[Any]) -> int:
    return math.prod(size if isinstance(size, int) else _SYMBOLIC_SIZE for size in sizes)


def size_of(value: Value) -> int:
    return count_of(value.aval.shape)


@dataclass(frozen=True, eq=False)
class Step:
    primitive: Primitive
    params: dict[str, Any]
    inputs: tuple[Value, ...]
    outputs: tuple[Value, ...]
    origin: Origin | None = None

    @cached_property
    def name(self) -> str:
        return name_of(self.primitive, self.params)

    @property
    def has_complex(self) -> bool:
        return any(map(is_complex, (*self.inputs, *self.outputs)))

    def bind(self, *operands: Any) -> list[Any]:
        return bind(self.primitive, operands, self.params, self.origin)

    def on(self, inputs: Iterable[Value], outputs: Iterable[Value] | None = None) -> "Step":
        """A copy with other inputs, and by default with new results of the same types."""
        results = (Value(value.aval) for value in self.outputs) if outputs is None else outputs
        return Step(self.primitive, self.params, tuple(inputs), tuple(results), self.origin)


@dataclass(frozen=True, eq=False)
class Graph:
    inputs: tuple[Value, ...]
    steps: tuple[Step, ...]
    outputs: tuple[Value, ...]

    def __repr__(self) -> str:
        return f"<{' '.join(step.name for step in self.steps)}>"

    def leaves(self) -> list[Value]:
        """The values that are read and are neither made nor constant, in their order of use."""
        made = {value for step in self.steps for value in step.outputs}
        return [v for v in self.uses() if v not in made and not isinstance(v, Literal)]

    def uses(self) -> Counter[Value]:
        return Counter([*(value for step in self.steps for value in step.inputs), *self.outputs])

    def dependents(self, sources: Iterable[Value]) -> set[Value]:
        """The sources, and all that is computed from them."""
        found = set(sources)
        for step in self.steps:
            if not found.isdisjoint(step.inputs):
                found.update(step.outputs)
        return found

    def evaluate(
        self, operands: Sequence[Any], apply: Callable[..., Sequence[Any]] = Step.bind
    ) -> list[Any]:
        known = dict(zip(self.inputs, operands, strict=True))
        for step in self.steps:
            results = apply(step, *(read(known, value) for value in step.inputs))
            known.update(zip(step.outputs, results, strict=True))
        return [read(known, value) for value in self.outputs]


def read(known: dict[Value, Any], value: Value) -> Any:
    return value.given if isinstance(value, Literal) else known[value]


def pruned(inputs: Iterable[Value], steps: Sequence[Step], outputs: Iterable[Value]) -> Graph:
    """The graph of just those steps that lead from the inputs to the outputs."""
    inputs, outputs = tuple(inputs), tuple(outputs)
    given = set(inputs)
    needed, kept = set(outputs) - given, []
    for step in reversed(steps):
        if not needed.isdisjoint(step.outputs):
            needed.update(value for value in step.inputs if value not in given)
            kept.append(step)
    return Graph(inputs, tuple(reversed(kept)), outputs)


def cut(known: Iterable[Value], steps: Sequence[Step], outputs: Iterable[Value]) -> Graph:
    """Likewise, but its inputs are just those of the known values that it reads."""
    graph = pruned(known, steps, outputs)
    return Graph(tuple(graph.leaves()), graph.steps, graph.outputs)


def splice(
    graph: Graph, operands: Sequence[Value], add: Callable[[Step], Sequence[Value]]
) -> list[Value]:
    """Copy a graph onto these operands. `add` takes each step, and gives its results."""
    known = dict(zip(graph.inputs, operands, strict=True))
    for step in graph.steps:
        results = add(step.on(known.get(value, value) for value in step.inputs))
        known.update(zip(step.outputs, results, strict=True))
    return [known.get(value, value) for value in graph.outputs]


def expanded(graph: Graph, expand: Callable[[Step], Graph | None]) -> Graph:
    """With each step replaced by expand(step), and so on, where that is a graph."""
    steps: list[Step] = []

    def add(step: Step) -> Sequence[Value]:
        if body := expand(step):
            return splice(body, step.inputs, add)
        steps.append(step)
        return step.outputs

    outputs = splice(graph, graph.inputs, add)
    return Graph(graph.inputs, tuple(steps), tuple(outputs))


def _identity(value: Value) -> Hashable:
    if isinstance(value, Literal) and not value.aval.shape:
        return value.aval.dtype, value.number.tobytes()
    return value


def without_repeats(graph: Graph, can_merge: Callable[[Step], bool]) -> Graph:
    """Equal steps become one, and unused ones are dropped."""
    steps: list[Step] = []
    results: dict[Hashable, Sequence[Value]] = {}

    def add(step: Step) -> Sequence[Value]:
        key: Hashable = step
        if can_merge(step):
            key = step.primitive, *step.params.items(), *map(_identity, step.inputs)
        if key not in results:
            results[key] = step.outputs
            steps.append(step)
        return results[key]

    outputs = splice(graph, graph.inputs, add)
    return pruned(graph.inputs, steps, outputs)
