"""The primitive that applies a graph on one element to whole arrays, with all its rules.

Its operands have rank 0, or sizes that broadcast to `shape`. Its parameters:
    graph    the graph, which has no Capture
    shape    the elements that the graph is applied to
    mapped   which of those axes vmap added, in ascending order
    outputs  an Output for each result
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import compress
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core import jax_internals
from jax_specialops._core.broadcast import (
    Shape,
    align_batched,
    is_one,
    spread_axes,
    summed_to,
    vary_together,
)
from jax_specialops._core.jax_internals import (
    Primitive,
    Zero,
    define_rules,
    is_undefined_primal,
    run_eagerly,
)
from jax_specialops._core.primitive import moving_operands
from jax_specialops._core.product import times_tangent
from jax_specialops._core.signature import widen
from jax_specialops._fuse import derivatives, hoisting, lowering, plain
from jax_specialops._fuse.graph import Graph, is_complex, part_of
from jax_specialops._fuse.modes import by_mode
from jax_specialops._fuse.operations import TABULATED
from jax_specialops._fuse.outputs import Output, whole_aval
from jax_specialops._fuse.scalars import RuleStep, closed
from jax_specialops._fuse.tables.lowering import with_tables

fused = Primitive("specialops_fused")
fused.multiple_results = True

# The most slopes that are summed beside several values. Each takes a thread's registers.
_MOST_SLOPES = 16


def apply(
    graph: Graph,
    operands: Sequence[Array],
    shape: Shape,
    mapped: tuple[int, ...],
    outputs: Iterable[Output],
) -> list[Array]:
    """Bind the primitive, with the arrays that the graph captures as further operands."""

    def at_full_rank(x: Array) -> Array:
        missing = range(len(shape) - len(mapped) - x.ndim)
        return lax.expand_dims(lax.expand_dims(x, missing), mapped) if x.ndim else x

    graph, captured = closed(graph)
    arrays = vary_together([*operands, *(at_full_rank(value.array()) for value in captured)])
    return fused.bind(*arrays, graph=graph, shape=shape, mapped=mapped, outputs=tuple(outputs))


def _abstract_eval(*avals: Any, graph: Graph, shape: Shape, mapped: Any, outputs: Any) -> list[Any]:
    whole = whole_aval(avals, shape)
    pairs = zip(graph.outputs, outputs, strict=True)
    return [output.aval(whole, value.aval.dtype) for value, output in pairs]


def _split(
    operands: Sequence[Any],
    is_special: Sequence[bool],
    on_plain: Callable[..., Sequence[Any]],
    on_all: Callable[..., Sequence[Any]],
    *,
    graph: Graph,
    outputs: Any,
    **rest: Any,
) -> list[Any]:
    """The results of on_all if they depend on a special operand, else of on_plain without those."""
    special = graph.dependents(compress(graph.inputs, is_special))
    results: dict[int, Any] = {}
    for is_reached, bind in [(False, on_plain), (True, on_all)]:
        chosen = tuple(i for i, v in enumerate(graph.outputs) if (v in special) == is_reached)
        if chosen:
            given = tuple(is_reached or not flag for flag in is_special)
            part, kept = part_of(graph, given, chosen), tuple(outputs[i] for i in chosen)
            values = bind(*compress(operands, given), graph=part, outputs=kept, **rest)
            results.update(zip(chosen, values, strict=True))
    return [results[i] for i in range(len(graph.outputs))]


def _partial_eval(trace: Any, *tracers: Any, **parameters: Any) -> list[Any]:
    """Lets a fused function be a derivative rule, whose first result has no tangent in it."""

    def bind(*operands: Any, **part: Any) -> Any:
        return trace.default_process_primitive(fused, operands, part)

    is_unknown = [not trace.to_jaxpr_tracer(x).is_known() for x in tracers]
    return _split(tracers, is_unknown, bind, bind, **parameters)


def _batch(operands: Sequence[Array], axes: Sequence[int | None], **parameters: Any) -> Any:
    def unbatched(*arrays: Array, **part: Any) -> list[tuple[Array, None]]:
        return [(x, None) for x in fused.bind(*arrays, **part)]

    is_batched = [axis is not None for axis in axes]
    pairs = _split(operands, is_batched, unbatched, partial(_batched, axes), **parameters)
    return [x for x, _ in pairs], [axis for _, axis in pairs]


def _batched(
    axes: Sequence[int | None],
    *operands: Array,
    graph: Graph,
    shape: Shape,
    mapped: Any,
    outputs: Any,
) -> list[tuple[Array, int]]:
    size = next(x.shape[a] for x, a in zip(operands, axes, strict=True) if a is not None)
    aligned, where = align_batched(operands, axes, len(shape))

    def shifted(old: Sequence[int]) -> tuple[int, ...]:
        return tuple(axis + (axis >= where) for axis in old)

    results = fused.bind(
        *aligned,
        graph=graph,
        shape=(*shape[:where], size, *shape[where:]),
        mapped=tuple(sorted([where, *shifted(mapped)])),
        outputs=tuple(output._replace(summed=shifted(output.summed)) for output in outputs),
    )
    return [(x, where) for x in results]


def _spread(aval: Any, shape: Shape) -> tuple[int, ...]:
    return tuple(axis for axis in spread_axes(aval, shape) if not is_one(shape[axis]))


def _factored_out(
    operands: Sequence[Array], moving: Sequence[int], shape: Shape, outputs: Sequence[Output]
) -> tuple[int, ...]:
    """The moving operands whose slopes are best summed in the same pass as the values.

    That takes an operand which is constant along every sum, so that its tangent factors out.
    """
    spreads = {i: set(_spread(jax.typeof(operands[i]), shape)) for i in moving}
    # A whole operand's gradient takes a second pass, which then finds the others' too.
    if not all(output.summed for output in outputs) or not all(spreads.values()):
        return ()
    chosen = tuple(i for i in moving if all(spreads[i].issuperset(o.summed) for o in outputs))
    count = sum(not output.is_forward_only for output in outputs)
    return chosen if count <= 1 or count * len(chosen) <= _MOST_SLOPES else ()


def _on_axes(
    graph: Graph, axes: hoisting.Axes, operands: Sequence[Array], shape: Shape, mapped: Any
) -> list[Array]:
    """The outputs of a graph that reads only operands which are broadcast along the other axes."""
    leaves = set(graph.leaves())
    given = tuple(value in leaves for value in graph.inputs)
    graph = part_of(graph, given, tuple(range(len(graph.outputs))))
    arrays = list(compress(operands, given))
    own = tuple(size if axis in axes else 1 for axis, size in enumerate(shape))
    if any(isinstance(step, RuleStep) or step.name == TABULATED for step in graph.steps):
        return apply(graph, arrays, own, mapped, [Output()] * len(graph.outputs))
    # XLA joins these few steps to those around the kernel.
    return plain.elements(graph, arrays, whole_aval(list(map(jax.typeof, arrays)), own))


def _jvp(operands: Sequence[Array], tangents: Sequence[Any], **parameters: Any) -> Any:
    graph, shape, mapped, outputs = (parameters[k] for k in ("graph", "shape", "mapped", "outputs"))
    moving = tuple(moving_operands(tangents))
    whole = frozenset(axis for axis, size in enumerate(shape) if not is_one(size))
    spans = tuple(whole - {*spread_axes(jax.typeof(x), shape)} for x in operands)
    sums = tuple(whole <= {*output.summed, *mapped} for output in outputs)
    rest, parts = hoisting.hoisted(graph, spans, whole, moving, sums)
    if not parts:
        return _jvp_in_kernels(operands, tangents, **parameters)

    def of_moving(moved: dict[int, Array]) -> list[Array]:
        arrays = [jnp.asarray(moved.get(i, x)) for i, x in enumerate(operands)]
        found = [x for axes, part in parts for x in _on_axes(part, axes, arrays, shape, mapped)]
        return apply(rest, [*arrays, *found], shape, mapped, outputs)

    at, along = ({i: xs[i] for i in moving} for xs in (operands, tangents))
    results, moved = jax.jvp(of_moving, [at], [along])
    pairs = zip(results, moved, strict=True)
    return results, [derivatives.added([t] * (t.dtype != jax.dtypes.float0), x) for x, t in pairs]


def _jvp_in_kernels(
    operands: Sequence[Array],
    tangents: Sequence[Any],
    *,
    graph: Graph,
    shape: Shape,
    mapped: Any,
    outputs: Any,
) -> tuple[list[Array], list[Any]]:
    count, moving = len(outputs), moving_operands(tangents)
    # One number cannot hold the slope of a complex result that is not holomorphic.
    is_real = not any(map(is_complex, graph.outputs))
    factored = _factored_out(operands, moving, shape, outputs) if is_real else ()
    others = tuple(i for i in moving if i not in factored)
    # Sums may run over far more elements than memory holds.
    parts = derivatives.linearize(graph, others, not any(output.summed for output in outputs))
    if factored:
        _, slopes = derivatives.with_slopes(graph, factored)
        forward, doubled = derivatives.with_forward_slopes(graph, factored)
        extra = [outputs[output] for output, _ in slopes]
        extra += [extra[number]._replace(is_forward_only=True) for number in doubled]
    else:
        forward, slopes, doubled = parts.forward, [], []
        extra = [Output()] * (len(forward.outputs) - count)
    results = apply(forward, operands, shape, mapped, [*outputs, *extra])
    results, saved = results[:count], results[count:]

    terms: list[list[Array]] = [[] for _ in outputs]
    in_forward_mode = dict(zip(doubled, saved[len(slopes) :], strict=False))
    for number, (output, operand) in enumerate(slopes):
        tangent = widen(jnp.asarray(tangents[operand]))
        term = times_tangent(saved[number], tangent).real
        if number in in_forward_mode:
            term = by_mode(times_tangent(in_forward_mode[number], tangent), term)
        terms[output].append(term)
    if parts.moved:
        arrays = [*operands, *saved[len(slopes) + len(doubled) :], *(tangents[i] for i in others)]
        moved = apply(parts.tangent, arrays, shape, mapped, (outputs[i] for i in parts.moved))
        for i, tangent in zip(parts.moved, moved, strict=True):
            terms[i].append(tangent)
    return results, list(map(derivatives.added, terms, results))


def _transpose(
    cotangents: Sequence[Any], *operands: Any, graph: Graph, shape: Shape, mapped: Any, outputs: Any
) -> list[Any]:
    linear = tuple(i for i, x in enumerate(operands) if is_undefined_primal(x))
    live = tuple(i for i, cotangent in enumerate(cotangents) if not isinstance(cotangent, Zero))
    summed = tuple(i for i in linear if spread_axes(operands[i].aval, shape))
    backward, reached = derivatives.transpose(graph, linear, live, summed)
    arrays = [
        *(x for x in operands if not is_undefined_primal(x)),
        *(cotangents[i] for i in live),
    ]
    avals = [operands[i].aval for i in reached]
    wanted = [Output(_spread(aval, shape), aval.weak_type) for aval in avals]
    pulled: list[Any] = [None] * len(operands)
    if reached:
        for i, x in zip(reached, apply(backward, arrays, shape, mapped, wanted), strict=True):
            pulled[i] = summed_to(x, operands[i].aval)
    return pulled


def _drop_unused_results(used: Sequence[bool], equation: Any) -> tuple[list[bool], Any]:
    # Every operand stays, since it may be what gives the results their sharding.
    given = (any(used),) * len(equation.invars)
    if not any(used):
        return list(given), None
    if not all(used):
        graph = part_of(equation.params["graph"], given, tuple(compress(range(len(used)), used)))
        outputs = tuple(compress(equation.params["outputs"], used))
        parameters = equation.params | {"graph": graph, "outputs": outputs}
        outvars = list(compress(equation.outvars, used))
        equation = equation.replace(outvars=outvars, params=parameters)
    return list(given), equation


def register_lowering(lower: Callable[..., Any], platform: str | None) -> None:
    rule = partial(lowering.shard_by_shard, fused, partial(with_tables, fused, lower))
    jax_internals.register_lowering(fused, rule, platform)


run_eagerly(fused)
fused.def_abstract_eval(_abstract_eval)
define_rules(
    fused,
    batch=_batch,
    jvp=_jvp,
    transpose=_transpose,
    split=_partial_eval,
    drop_unused=_drop_unused_results,
)
register_lowering(lowering.lower_to_plain_jax, None)
register_lowering(lowering.lower_to_cuda, "cuda")
