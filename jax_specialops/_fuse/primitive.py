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
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir, partial_eval, xla

from jax_specialops._core.broadcast import (
    Shape,
    align_batched,
    is_one,
    spread_axes,
    summed_to,
    vary_together,
)
from jax_specialops._core.primitive import moving_operands
from jax_specialops._core.product import times_tangent
from jax_specialops._core.signature import widen
from jax_specialops._fuse import derivatives, lowering
from jax_specialops._fuse.graph import Graph, is_complex, part_of
from jax_specialops._fuse.outputs import Output, whole_aval
from jax_specialops._fuse.scalars import closed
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
    return chosen if len(outputs) == 1 or len(outputs) * len(chosen) <= _MOST_SLOPES else ()


def _jvp(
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
        forward, slopes = derivatives.with_slopes(graph, factored)
        extra = [outputs[output] for output, _ in slopes]
    else:
        forward, slopes = parts.forward, []
        extra = [Output()] * (len(forward.outputs) - count)
    results = apply(forward, operands, shape, mapped, [*outputs, *extra])
    results, saved = results[:count], results[count:]

    terms: list[list[Array]] = [[] for _ in outputs]
    for (output, operand), slope in zip(slopes, saved, strict=False):
        terms[output].append(times_tangent(slope, widen(jnp.asarray(tangents[operand]))).real)
    if parts.moved:
        arrays = [*operands, *saved[len(slopes) :], *(tangents[i] for i in others)]
        moved = apply(parts.tangent, arrays, shape, mapped, (outputs[i] for i in parts.moved))
        for i, tangent in zip(parts.moved, moved, strict=True):
            terms[i].append(tangent)
    return results, list(map(derivatives.added, terms, results))


def _transpose(
    cotangents: Sequence[Any], *operands: Any, graph: Graph, shape: Shape, mapped: Any, outputs: Any
) -> list[Any]:
    linear = tuple(i for i, x in enumerate(operands) if ad.is_undefined_primal(x))
    live = tuple(i for i, cotangent in enumerate(cotangents) if not isinstance(cotangent, ad.Zero))
    summed = tuple(i for i in linear if spread_axes(operands[i].aval, shape))
    backward, reached = derivatives.transpose(graph, linear, live, summed)
    arrays = [
        *(x for x in operands if not ad.is_undefined_primal(x)),
        *(cotangents[i] for i in live),
    ]
    avals = [operands[i].aval for i in reached]
    wanted = [Output(_spread(aval, shape), aval.weak_type) for aval in avals]
    pulled: list[Any] = [None] * len(operands)
    if reached:
        for i, x in zip(reached, apply(backward, arrays, shape, mapped, wanted), strict=True):
            pulled[i] = summed_to(x, operands[i].aval)
    return pulled


def _drop_unused_results(used: Sequence[bool], *rest: Any) -> tuple[list[bool], Any]:
    equation = rest[-1]  # From JAX 0.12 another argument comes before it.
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
    rule = partial(lowering.shard_by_shard, fused, partial(with_tables, lower))
    mlir.register_lowering(fused, rule, platform)


fused.def_impl(partial(xla.apply_primitive, fused))
fused.def_abstract_eval(_abstract_eval)
batching.primitive_batchers[fused] = _batch
ad.primitive_jvps[fused] = _jvp
ad.primitive_transposes[fused] = _transpose
partial_eval.custom_partial_eval_rules[fused] = _partial_eval
partial_eval.dce_rules[fused] = _drop_unused_results
register_lowering(lowering.lower_to_plain_jax, None)
register_lowering(lowering.lower_to_cuda, "cuda")
