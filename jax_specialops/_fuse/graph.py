"""A flat form of a jaxpr, which is easy to cut and to splice."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from itertools import compress
from typing import Any, TypeVar

import jax.numpy as jnp
import numpy as np

from jax_specialops._core.jax_internals import JaxprEqn, name_of

Derived = TypeVar("Derived")


@dataclass(frozen=True, eq=False)
class Value:
    aval: Any


def is_real(value: Value) -> bool:
    return jnp.issubdtype(value.aval.dtype, jnp.floating)


def is_complex(value: Value) -> bool:
    return jnp.issubdtype(value.aval.dtype, jnp.complexfloating)


def is_inexact(value: Value) -> bool:
    return is_real(value) or is_complex(value)


@dataclass(frozen=True, eq=False)
class Literal(Value):
    number: np.ndarray


@dataclass(frozen=True, eq=False)
class Capture(Value):
    """An array that does not come from the graph's inputs. A constant one is on the host."""

    array: Callable[[], Any]
    is_constant: bool = False


@dataclass(frozen=True, eq=False)
class Table(Value):
    """An input that every element is given whole. Its type is that of an entry."""


@dataclass(frozen=True, eq=False)
class Step:
    """A primitive's application. `equation` gives its parameters and the types it was traced at."""

    equation: JaxprEqn
    inputs: tuple[Value, ...]
    outputs: tuple[Value, ...]

    @cached_property
    def name(self) -> str:
        return name_of(self.equation)

    @property
    def has_complex(self) -> bool:
        return any(map(is_complex, (*self.inputs, *self.outputs)))

    def bind(self, *operands: Any) -> list[Any]:
        primitive = self.equation.primitive
        result = primitive.bind(*operands, **primitive.get_bind_params(self.equation.params))
        return list(result) if primitive.multiple_results else [result]


@dataclass(frozen=True, eq=False)
class Graph:
    inputs: tuple[Value, ...]
    steps: tuple[Step, ...]
    outputs: tuple[Value, ...]
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def __repr__(self) -> str:
        return f"<{' '.join(step.name for step in self.steps)}>"

    def leaves(self) -> list[Value]:
        """The values that are read and that no step makes, in the order of their first use."""
        made = {value for step in self.steps for value in step.outputs}
        return [value for value in self.uses() if value not in made]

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

        def read(value: Value) -> Any:
            if isinstance(value, Literal):
                return value.number
            return (
                known[value] if value in known or not isinstance(value, Capture) else value.array()
            )

        for step in self.steps:
            known.update(zip(step.outputs, apply(step, *map(read, step.inputs)), strict=True))
        return list(map(read, self.outputs))


def once_per_graph(derive: Callable[..., Derived]) -> Callable[..., Derived]:
    """JAX tells graphs apart by identity, so its caches serve only if each is derived once."""

    @wraps(derive)
    def cached(graph: Graph, *arguments: Hashable) -> Derived:
        key = (derive, *arguments)
        if key not in graph._derived:
            graph._derived[key] = derive(graph, *arguments)
        return graph._derived[key]

    return cached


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


@once_per_graph
def part_of(graph: Graph, given: tuple[bool, ...], chosen: tuple[int, ...]) -> Graph:
    """With some of its inputs, and the outputs at these positions."""
    return pruned(compress(graph.inputs, given), graph.steps, (graph.outputs[i] for i in chosen))


class Steps(list[Step]):
    def add(self, step: Step) -> Sequence[Value]:
        self.append(step)
        return step.outputs


def splice(
    graph: Graph, operands: Sequence[Value], add: Callable[[Step], Sequence[Value]]
) -> list[Value]:
    """Copy a graph onto these operands. `add` takes each step, and gives its results."""
    known = dict(zip(graph.inputs, operands, strict=True))
    for step in graph.steps:
        inputs = tuple(known.get(value, value) for value in step.inputs)
        outputs = tuple(Value(value.aval) for value in step.outputs)
        results = add(replace(step, inputs=inputs, outputs=outputs))
        known.update(zip(step.outputs, results, strict=True))
    return [known.get(value, value) for value in graph.outputs]
