"""The primitive that applies a graph on one element to whole arrays, with all its rules.

Its operands have rank 0, or the results' rank and sizes that broadcast to theirs. Its parameters:
    graph   the graph, which has no Capture
    shape   the results' shape
    mapped  which of those axes vmap added, in ascending order
    weak    whether each result's type is weak
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir, partial_eval, xla

from jax_specialops._fuse import derivatives, lowering
from jax_specialops._fuse.graph import Graph, is_one, pruned
from jax_specialops._fuse.scalars import captures
from jax_specialops._primitive import vary_together, widen

Shape = tuple[Any, ...]

fused = Primitive("specialops_fused")
fused.multiple_results = True


def apply(
    graph: Graph,
    operands: Sequence[Array],
    shape: Shape,
    mapped: tuple[int, ...] = (),
    weak: Sequence[bool] | None = None,
) -> list[Array]:
    """Bind the primitive, with the arrays that the graph captures as further operands."""

    def at_full_rank(x: Array) -> Array:
        missing = range(len(shape) - len(mapped) - x.ndim)
        return lax.expand_dims(lax.expand_dims(x, missing), mapped) if x.ndim else x

    captured = captures(graph)
    arrays = [*operands, *(at_full_rank(value.array()) for value in captured)]
    return fused.bind(
        *vary_together(arrays),
        graph=replace(graph, inputs=(*graph.inputs, *captured)) if captured else graph,
        shape=shape,
        mapped=mapped,
        weak=tuple(weak or [False] * len(graph.outputs)),
    )


def _abstract_eval(*avals: Any, graph: Graph, shape: Shape, mapped: Any, weak: Any) -> list[Any]:
    result: Any = jax.core.ShapedArray(shape, bool)
    if avals:
        shardings = [aval.sharding for aval in avals if any(aval.sharding.spec)]
        spec = []
        for axis in range(len(shape)):
            names = {sharding.spec[axis] for sharding in shardings} - {None}
            if len(names) > 1:
                raise TypeError(f"fuse: axis {axis} is sharded in different ways in {avals}")
            spec.append(names.pop() if names else None)
        sharding = [*shardings, avals[0].sharding][0].update(spec=jax.P(*spec))
        result = avals[0].update(shape=shape, sharding=sharding)
    return [
        result.update(dtype=value.aval.dtype, weak_type=is_weak)
        for value, is_weak in zip(graph.outputs, weak, strict=True)
    ]


def _batch(
    operands: Sequence[Array], axes: Sequence[int | None], *, shape: Shape, mapped: Any, **rest: Any
) -> tuple[Any, Any]:
    batched = [(x, axis) for x, axis in zip(operands, axes, strict=True) if axis is not None]
    # The new axis goes where the largest operand has it, so that this one is not moved.
    largest, where = max(batched, key=lambda pair: sum(not is_one(size) for size in pair[0].shape))
    size = largest.shape[where]

    def aligned(x: Array, axis: int | None) -> Array:
        if axis is None:
            return lax.expand_dims(x, [where]) if x.ndim else x
        return jnp.moveaxis(lax.expand_dims(x, range(x.ndim, len(shape) + 1)), axis, where)

    results = fused.bind(
        *map(aligned, operands, axes),
        shape=(*shape[:where], size, *shape[where:]),
        mapped=tuple(sorted([where, *(axis + (axis >= where) for axis in mapped)])),
        **rest,
    )
    return results, [where] * len(results)


def _zero_tangent(x: Any) -> Any:
    return ad.Zero(jax.typeof(x).to_tangent_aval())


def _jvp(
    operands: Sequence[Array],
    tangents: Sequence[Any],
    *,
    graph: Graph,
    shape: Shape,
    mapped: Any,
    weak: Any,
) -> tuple[list[Array], list[Any]]:
    moving = tuple(
        i
        for i, tangent in enumerate(tangents)
        if not isinstance(tangent, ad.Zero) and tangent.dtype != jax.dtypes.float0
    )
    parts = derivatives.linearize(graph, moving)
    count = len(graph.outputs)
    forward_weak = [*weak, *[False] * (len(parts.forward.outputs) - count)]
    results = apply(parts.forward, operands, shape, mapped, forward_weak)
    results, saved = results[:count], results[count:]
    pushed = list(map(_zero_tangent, results))
    if parts.moved:
        arrays = [*operands, *saved, *(tangents[i] for i in moving)]
        moved = apply(parts.tangent, arrays, shape, mapped, [weak[i] for i in parts.moved])
        for i, tangent in zip(parts.moved, moved, strict=True):
            pushed[i] = tangent
    return results, pushed


def _summed_to(x: Array, aval: Any) -> Array:
    spread = [i for i in range(x.ndim) if not aval.shape or aval.shape[i] != x.shape[i]]
    if spread:
        total = lax.reduce_sum(widen(x), spread)
        x = total if total.dtype == x.dtype else total.astype(x.dtype)
        x = lax.expand_dims(x, spread) if aval.shape else x
    is_resharded = tuple(jax.typeof(x).sharding.spec) != tuple(aval.sharding.spec)
    return jax.sharding.reshard(x, aval.sharding) if is_resharded else x


def _transpose(
    cotangents: Sequence[Any], *operands: Any, graph: Graph, shape: Shape, mapped: Any, weak: Any
) -> list[Any]:
    linear = tuple(i for i, x in enumerate(operands) if ad.is_undefined_primal(x))
    live = tuple(i for i, cotangent in enumerate(cotangents) if not isinstance(cotangent, ad.Zero))
    backward, reached = derivatives.transpose(graph, linear, live)
    arrays = [
        *(x for x in operands if not ad.is_undefined_primal(x)),
        *(cotangents[i] for i in live),
    ]
    pulled: list[Any] = [None] * len(operands)
    if reached:
        weak = [operands[i].aval.weak_type for i in reached]
        for i, x in zip(reached, apply(backward, arrays, shape, mapped, weak), strict=True):
            pulled[i] = _summed_to(x, operands[i].aval)
    return pulled


def _drop_unused_results(used: Sequence[bool], *rest: Any) -> tuple[list[bool], Any]:
    equation = rest[-1]  # From JAX 0.12 another argument comes before it.
    if not any(used):
        return [False] * len(equation.invars), None

    def kept(items: Sequence[Any]) -> list[Any]:
        return [item for item, is_used in zip(items, used, strict=True) if is_used]

    if not all(used):
        graph, weak = equation.params["graph"], tuple(kept(equation.params["weak"]))
        graph = pruned(graph.inputs, graph.steps, kept(graph.outputs))
        parameters = equation.params | {"graph": graph, "weak": weak}
        equation = equation.replace(outvars=kept(equation.outvars), params=parameters)
    # Every operand stays, since it may be what gives the results their sharding.
    return [True] * len(equation.invars), equation


fused.def_impl(partial(xla.apply_primitive, fused))
fused.def_abstract_eval(_abstract_eval)
batching.primitive_batchers[fused] = _batch
ad.primitive_jvps[fused] = _jvp
ad.primitive_transposes[fused] = _transpose
partial_eval.dce_rules[fused] = _drop_unused_results
mlir.register_lowering(fused, lowering.lower_to_plain_jax)
mlir.register_lowering(fused, lowering.lower_to_cuda, "cuda")
