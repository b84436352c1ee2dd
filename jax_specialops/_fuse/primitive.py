"""The primitive that holds a graph on arrays until it is lowered, and only then planned.

Each rule applies JAX's own transformation to the graph, so every derivative is the unfused one,
step for step. Its parameters:
    graph      which has no effect
    seeds      the positions of the operands that are tangents, just after differentiation
    gradient   see linearizing.py
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any

import jax
import jax.numpy as jnp

from jax_specialops._core import taylor
from jax_specialops._core.jax_internals import (
    Primitive,
    PublicPrimitive,
    ShapedArray,
    Zero,
    define_rules,
    is_undefined_primal,
    known_value,
    register_lowering,
    run_eagerly,
    zero_tangent,
)
from jax_specialops._core.primitive import moving_operands
from jax_specialops._core.product import times_tangent
from jax_specialops._fuse import linearizing, lowering
from jax_specialops._fuse.graph import (
    Graph,
    Literal,
    Step,
    Value,
    cut,
    is_inexact,
    pruned,
    read,
    size_of,
)
from jax_specialops._fuse.graph.tracing import FUSED, with_constants
from jax_specialops._fuse.plan.targets import PLATFORMS
from jax_specialops._fuse.turns import mapped_at_once

fused = PublicPrimitive(FUSED)
fused.multiple_results = True


def stays_outside(step: Step) -> bool:
    """It has an effect, or needs to know of an enclosing vmap's names."""
    is_of_arrays = all(type(value.aval) is ShapedArray for value in (*step.inputs, *step.outputs))
    has_effect = bool(step.origin and step.origin.has_effect)
    return has_effect or not is_of_arrays or step.name in ("shard_map", "sharding_constraint")


def apply(graph: Graph, operands: Sequence[Any], seeds: Sequence[Value] = ()) -> list[Any]:
    """Binds the primitive for what each step that stays outside needs, and then for the outputs."""
    known = dict(zip(graph.inputs, operands, strict=True))

    def find(values: Sequence[Value]) -> list[Any]:
        missing = (
            v for v in dict.fromkeys(values) if v not in known and not isinstance(v, Literal)
        )
        part = cut(known, graph.steps, missing)
        if part.steps:
            own = tuple(i for i, value in enumerate(part.inputs) if value in seeds)
            results = fused.bind(*map(known.get, part.inputs), graph=part, seeds=own, gradient=())
            known.update(zip(part.outputs, results, strict=True))
        return [read(known, value) for value in values]

    for step in filter(stays_outside, graph.steps):
        known.update(zip(step.outputs, step.bind(*find(step.inputs)), strict=True))
    return find(graph.outputs)


def _traced(function: Callable[..., Any], operands: Sequence[Any]) -> tuple[Graph, list[Any]]:
    """The graph, and all its operands."""
    graph, constants = with_constants(jax.make_jaxpr(function)(*map(jax.typeof, operands)))
    return graph, [*operands, *constants]


def _jvp(operands: Sequence[Any], tangents: Sequence[Any], *, graph: Graph, **_: Any) -> Any:
    moving, count = moving_operands(tangents), len(operands)
    inexact = [i for i, value in enumerate(graph.outputs) if is_inexact(value)]

    def push(*arrays: Any) -> list[Any]:
        def of_moving(*moved: Any) -> tuple[list[Any], list[Any]]:
            given = dict(zip(moving, moved, strict=True))
            results = graph.evaluate([given.get(i, x) for i, x in enumerate(arrays[:count])])
            return [results[i] for i in inexact], results

        at = tuple(arrays[i] for i in moving)
        _, moved, results = jax.jvp(of_moving, at, arrays[count:], has_aux=True)
        return [*results, *moved]

    joint, arrays = _traced(push, [*operands, *(tangents[i] for i in moving)])
    seeds = joint.inputs[count : count + len(moving)]
    linear, values = joint.dependents(seeds), joint.outputs[: len(graph.outputs)]
    pairs = zip(inexact, joint.outputs[len(values) :], strict=True)
    moved = {i: value for i, value in pairs if value in linear}
    results = apply(replace(joint, outputs=(*values, *moved.values())), arrays, seeds)
    found = dict(zip(moved, results[len(values) :], strict=True))
    results = results[: len(values)]
    return results, [found[i] if i in found else zero_tangent(x) for i, x in enumerate(results)]


def _taylor(
    operands: Sequence[Any], series: Sequence[taylor.Series], *, graph: Graph, **_: Any
) -> Any:
    given, tree = jax.tree.flatten((list(operands), list(series)))
    found: list[Any] = []

    def expand(*arrays: Any) -> list[Any]:
        both = taylor.through(lambda *xs: graph.evaluate(xs), *jax.tree.unflatten(tree, arrays))
        results, found[:] = jax.tree.leaves(both), [jax.tree.structure(both)]
        return results

    results = apply(*_traced(expand, given))
    return jax.tree.unflatten(found[0], results)


def _partial_eval(trace: Any, *tracers: Any, graph: Graph, seeds: Any, **_: Any) -> list[Any]:
    given = [known_value(trace, x) for x in tracers]
    is_unknown = [x is None for x in given]
    is_linear = all(i in seeds for i, flag in enumerate(is_unknown) if flag)
    parts = linearizing.split(graph, is_unknown, is_linear)
    known = dict(zip(parts.inputs, tracers, strict=True))
    results = apply(parts.known, [x for x in given if x is not None])
    known.update(zip(parts.found, results, strict=True))
    if parts.unknown.outputs:
        params = {"graph": parts.unknown, "seeds": (), "gradient": parts.gradient}
        operands = [known[value] for value in parts.unknown.inputs]
        results = trace.default_process_primitive(fused, operands, params)
        known.update(zip(parts.unknown.outputs, results, strict=True))
    return [read(known, value) for value in parts.outputs]


def _checkpoint(
    _: Any, is_unknown: Sequence[bool], is_staged: Sequence[bool], equation: Any
) -> Any:
    """The backward pass computes it all again."""
    graph = linearizing.separated(equation.params["graph"], is_unknown)
    unknown = graph.dependents(compress(graph.inputs, is_unknown))
    given, found = [not flag for flag in is_unknown], [v not in unknown for v in graph.outputs]
    known = pruned(compress(graph.inputs, given), graph.steps, compress(graph.outputs, found))
    first = equation.replace(
        invars=list(compress(equation.invars, given)),
        outvars=list(compress(equation.outvars, found)),
        params={"graph": known, "seeds": (), "gradient": ()},
    )
    saved = [x for x, flag in zip(equation.invars, is_staged, strict=True) if not flag]
    return first, equation, [not flag for flag in found], [True] * len(found), saved


def _transpose(
    cotangents: Sequence[Any], *operands: Any, graph: Graph, gradient: Any, **_: Any
) -> list[Any]:
    linear = tuple(i for i, x in enumerate(operands) if is_undefined_primal(x))
    live = [i for i, cotangent in enumerate(cotangents) if not isinstance(cotangent, Zero)]
    part = pruned(graph.inputs, graph.steps, (graph.outputs[i] for i in live))
    leaves = set(part.leaves())
    reached = [i for i in linear if graph.inputs[i] in leaves]
    if not reached:
        return [None] * len(operands)

    def in_a_pass() -> list[Any]:
        others = [i for i in range(len(operands)) if i not in linear]
        inputs = tuple(graph.inputs[i] for i in (*others, *reached))
        pull = partial(linearizing.pull_back, replace(part, inputs=inputs), len(others))
        return apply(
            *_traced(pull, [*(operands[i] for i in others), *(cotangents[i] for i in live)])
        )

    slopes = operands[len(operands) - len(gradient) :]
    if live != [0] or tuple(reached) != gradient:
        pulled = in_a_pass()
    elif size_of(graph.outputs[0]) == 1:
        pulled = [times_tangent(x, jnp.reshape(cotangents[0], ())) for x in slopes]
    else:
        avals = (graph.inputs[i].aval for i in reached)
        sums = (times_tangent(x, jnp.asarray(cotangents[0])).sum() for x in slopes)
        early = [
            x.astype(aval.dtype).reshape(aval.shape) for x, aval in zip(sums, avals, strict=True)
        ]
        # Past a mask, forward mode can have NaN where reverse mode has a number.
        pulled = jax.lax.cond(jnp.isfinite(sum(x.sum() for x in early)), lambda: early, in_a_pass)
    found = dict(zip(reached, pulled, strict=True))
    return [found.get(i) for i in range(len(operands))]


# Inside a vmap, it hands its operands out as they are, and tells `axes` where each is mapped.
_unmapped = Primitive("specialops_unmapped")
_unmapped.multiple_results = True
_unmapped.def_abstract_eval(lambda *avals, axes: avals)


def _unmap(operands: Sequence[Any], own: Sequence[Any], axes: Callable[[Any], None]) -> Any:
    axes(own)
    return operands, [None] * len(operands)


def _in_turns(
    graph: Graph, operands: Sequence[Any], axes: Sequence[int | None], at_once: int
) -> Any:
    def run(own: dict[int, Any]) -> list[Any]:
        return apply(graph, [own.get(i, x) for i, x in enumerate(operands)])

    mapped = {
        i: jnp.moveaxis(operands[i], axis, 0) for i, axis in enumerate(axes) if axis is not None
    }
    return jax.lax.map(run, mapped, batch_size=at_once), [0] * len(graph.outputs)


def _batch(operands: Sequence[Any], axes: Sequence[int | None], *, graph: Graph, **_: Any) -> Any:
    if at_once := mapped_at_once(graph, operands, axes):
        return _in_turns(graph, operands, axes, at_once)
    found: list[int | None] = []

    def run(*arrays: Any) -> list[Any]:
        # A mapped operand goes along, so that the rule runs even if no result is mapped.
        mapped = next(x for x, axis in zip(arrays, axes, strict=True) if axis is not None)
        return _unmapped.bind(*graph.evaluate(arrays), mapped, axes=found.extend)[:-1]

    results = apply(*_traced(jax.vmap(run, tuple(axes), None), operands))
    return results, found[:-1]


def _drop_unused(used: Sequence[bool], equation: Any) -> tuple[list[bool], Any]:
    graph, params = equation.params["graph"], equation.params
    if not any(used):
        return [False] * len(graph.inputs), None
    part = pruned(graph.inputs, graph.steps, compress(graph.outputs, used))
    leaves = set(part.leaves())
    # The gradient is read only if the call is transposed, which is yet to be seen.
    has_gradient = bool(params["gradient"]) and used[0]
    given = [has_gradient or value in leaves for value in graph.inputs]
    if all(used) and all(given):
        return given, equation
    params = {
        "graph": replace(part, inputs=tuple(compress(graph.inputs, given))),
        "seeds": (),
        "gradient": params["gradient"] * has_gradient,
    }
    invars, outvars = list(compress(equation.invars, given)), list(compress(equation.outvars, used))
    return given, equation.replace(invars=invars, outvars=outvars, params=params)


fused.taylor_rule = _taylor
run_eagerly(fused)
fused.def_abstract_eval(lambda *_, graph, **__: [value.aval for value in graph.outputs])
define_rules(_unmapped, batch=_unmap)
define_rules(
    fused,
    batch=_batch,
    jvp=_jvp,
    transpose=_transpose,
    split=_partial_eval,
    checkpoint=_checkpoint,
    drop_unused=_drop_unused,
)
for _platform in (None, *PLATFORMS):
    register_lowering(fused, partial(lowering.lower, _platform), _platform)
