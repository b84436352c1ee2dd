"""Cuts a traced function at its long sums, and runs the parts: in kernels, or as ordinary JAX."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from jax import Array, lax

from jax_specialops._core.broadcast import is_one, placed_like
from jax_specialops._core.jax_internals import body_of, file_of
from jax_specialops._fuse import moves, primitive
from jax_specialops._fuse.expansions import SHORT, computed_wide
from jax_specialops._fuse.graph import Graph, Step, Steps, Value, pruned, splice
from jax_specialops._fuse.outputs import Output
from jax_specialops._fuse.places import Axes, is_in_place, own_axes, placed
from jax_specialops._fuse.refusals import NotFusableError, require_no_effect
from jax_specialops._fuse.scalars import expanded, plan, to_scalars, trace_scalars
from jax_specialops._fuse.short_sums import is_sum, size_of, with_short_sums_unrolled
from jax_specialops._fuse.tracing import flatten
from jax_specialops.stats import _elementwise, _seldom


def _summed_axes(step: Step) -> tuple[int, ...]:
    shape = step.inputs[0].aval.shape
    return tuple(sorted(i for i in step.equation.params["axes"] if not is_one(shape[i])))


def _is_fusable(step: Step) -> bool:
    try:
        plan(step, own_axes(step.outputs[0].aval.shape))
    except NotFusableError:
        return False
    return True


def _is_left_to_xla(step: Step) -> bool:
    """A method of one of our laws that branches or loops, which no kernel can."""
    if step.name != "custom_jvp_call" or file_of(body_of(step.equation)) != _elementwise.__file__:
        return False
    return _has_control_flow(step)


def _has_control_flow(step: Step) -> bool:
    if step.name == "custom_jvp_call":
        return any(map(_has_control_flow, flatten(body_of(step.equation)).steps))
    return step.name in ("while", _seldom.primitive.name)


def _is_tiny(step: Step) -> bool:
    return all(size_of(value) <= SHORT for value in (*step.inputs, *step.outputs))


def _only_finishes(step: Step, finished: Collection[Value], varying: Collection[Value]) -> bool:
    """As the rounding of a sum does, its new shape, or the division of a mean."""
    is_slight = moves.is_move(step) or step.name in ("convert_element_type", "div")
    sums = [value for value in step.inputs if value in varying]
    is_ready = all(value in finished for value in sums)
    return is_slight and is_ready and size_of(step.outputs[0]) <= sum(map(size_of, sums))


def _cuts(graph: Graph, is_kept_outside: Callable[[Step], bool]) -> tuple[set[Step], set[Step]]:
    """The sums that end kernels, and the steps that run as ordinary JAX."""
    varying = graph.dependents(graph.inputs)
    sums: set[Step] = set()
    outside: set[Step] = set()
    finished: set[Value] = set()
    later: set[Value] = set()
    for step in graph.steps:
        if varying.isdisjoint(step.inputs):
            continue
        is_later = not later.isdisjoint(step.inputs)
        if is_kept_outside(step) or _is_left_to_xla(step) or (is_later and _is_tiny(step)):
            outside.add(step)
        elif is_sum(step):
            sums.add(step)
        elif is_later and (_only_finishes(step, finished, varying) or not _is_fusable(step)):
            outside.add(step)
        if step in sums or step in outside:
            finished.update(step.outputs)
        if is_later or step in sums:
            later.update(step.outputs)

    # What such steps take, such as a prior, is not worth a kernel either if it is tiny.
    taken: set[Value] = set()
    for step in reversed(graph.steps):
        if step not in sums and _is_tiny(step) and not taken.isdisjoint(step.outputs):
            outside.add(step)
        if step in outside:
            taken.update(value for value in step.inputs if value in varying)
    return sums, outside


def _is_better_left_to_xla(
    part: Graph, scalars: Graph, sources: Sequence[tuple[int, Axes]]
) -> bool:
    """A kernel needs a copy of a slice or a transpose. XLA does not, if it has every step."""
    is_copied = any(
        not is_in_place(part.inputs[i].aval.shape, axes)
        and math.prod(place.size for place in axes) == size_of(part.outputs[0]) > SHORT
        for i, axes in sources
    )
    return is_copied and not any(s.name.startswith("specialops_") for s in expanded(scalars).steps)


class _Stages:
    def __init__(self, graph: Graph, arrays: Sequence[Any]) -> None:
        self._steps, self._varying = graph.steps, graph.dependents(graph.inputs)
        self._known = dict(zip(graph.inputs, arrays, strict=True))

    def _kernel(self, values: Sequence[Value], summed: tuple[int, ...]) -> list[Array]:
        """The values have one shape."""
        shape, part = values[0].aval.shape, pruned(self._known, self._steps, values)
        graph, sources = to_scalars(part, [(value, own_axes(shape)) for value in values])
        if not summed and _is_better_left_to_xla(part, graph, sources):
            return part.evaluate(list(self._known.values()))
        operands = [placed(self._known[part.inputs[i]], axes, len(shape)) for i, axes in sources]
        if summed:
            steps = Steps(graph.steps)
            widened = trace_scalars(lambda *xs: list(map(computed_wide, xs)), graph.outputs)
            graph = pruned(graph.inputs, steps, splice(widened, graph.outputs, steps.add))
        outputs = (Output(summed, value.aval.weak_type) for value in values)
        return primitive.apply(graph, operands, shape, (), outputs)

    def arrays(self, values: Sequence[Value]) -> list[Array]:
        """Values that have one shape and lie alike on the mesh come from one kernel."""
        found = {value: self._known[value] for value in values if value in self._known}
        missing = (value for value in dict.fromkeys(values) if value not in found)
        for group in _grouped(missing, _kind):
            for value, x in zip(group, self._kernel(group, ()), strict=True):
                found[value] = placed_like(x, value.aval)
        return [found[value] for value in values]

    def run_sums(self, steps: Iterable[Step]) -> None:
        for group in _grouped(steps, lambda step: (_kind(step.inputs[0]), _summed_axes(step))):
            totals = self._kernel([step.inputs[0] for step in group], _summed_axes(group[0]))
            for step, x in zip(group, totals, strict=True):
                aval = step.outputs[0].aval
                x = lax.squeeze(x, step.equation.params["axes"])
                x = x if x.dtype == aval.dtype else x.astype(aval.dtype)
                self._known[step.outputs[0]] = placed_like(x, aval)

    def run_outside(self, step: Step) -> None:
        given = [value for value in step.inputs if value in self._varying]
        arrays = self.arrays(given)
        results = pruned(given, self._steps, step.outputs).evaluate(arrays)
        self._known.update(zip(step.outputs, results, strict=True))


def _kind(value: Value) -> Any:
    return value.aval.shape, value.aval.sharding.spec, value.aval.manual_axis_type


def _grouped(items: Iterable[Any], key: Callable[[Any], Any]) -> Iterable[list[Any]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups.values()


def run(
    graph: Graph, arrays: Sequence[Any], is_kept_outside: Callable[[Step], bool] = lambda _: False
) -> list[Array]:
    """The outputs of a graph on whole arrays."""
    for step in graph.steps:
        require_no_effect(step)
    graph = with_short_sums_unrolled(graph)
    sums, outside = _cuts(graph, is_kept_outside)
    # Sums at one depth wait for none of each other, and so can share a kernel.
    depths: dict[Value, int] = defaultdict(int)
    by_depth = defaultdict(list)
    for step in graph.steps:
        depth = max((depths[value] for value in step.inputs), default=0) + (step in sums)
        depths.update(dict.fromkeys(step.outputs, depth))
        by_depth[depth].append(step)
    stages = _Stages(graph, arrays)
    for _, steps in sorted(by_depth.items()):
        stages.run_sums(step for step in steps if step in sums)
        for step in steps:
            if step in outside:
                stages.run_outside(step)
    return stages.arrays(graph.outputs)
