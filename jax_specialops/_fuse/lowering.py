"""Chooses how a fused graph runs: in CUDA kernels, or as ordinary JAX."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any

import jax
from jax import Array, lax

from jax_specialops._core import lowering
from jax_specialops._core.broadcast import Shape, placed_like, vary_together
from jax_specialops._core.jax_internals import is_partitioned, lower_fun
from jax_specialops._fuse import calls, plain
from jax_specialops._fuse.graph import Graph, Steps, is_complex, part_of, pruned, splice
from jax_specialops._fuse.outputs import Output, whole_aval
from jax_specialops._fuse.scalars import trace_scalars
from jax_specialops._fuse.statements import for_cuda, rows_of
from jax_specialops._fuse.tables.primitive import has_tables


def _size_in_one_pass(ctx: Any, shape: Shape) -> int:
    """0 where the terms must be written out for XLA to sum, since only it knows their number."""
    return math.prod(shape) if lowering.is_static(shape) and not is_partitioned(ctx) else 0


def lower_to_plain_jax(
    ctx: Any, *operands: Any, graph: Graph, shape: Shape, outputs: Sequence[Output], **_: Any
) -> Sequence[Any]:
    whole = whole_aval(ctx.avals_in, shape)
    is_large = _size_in_one_pass(ctx, shape) > 2 * plain.BLOCK_ELEMENTS

    def run(*arrays: Array) -> list[Array]:
        if is_large and all(output.summed for output in outputs):
            return plain.in_blocks(graph, arrays, whole, outputs)
        return list(map(plain.summed, plain.elements(graph, arrays, whole), outputs))

    return lower_fun(run)(ctx, *operands)


def _passes(outputs: Sequence[Output], writes_terms: bool) -> dict[tuple[int, ...], list[int]]:
    """The axes that each kernel sums, and its outputs. XLA sums any other axes of theirs."""
    smallest_first = sorted({o.summed for o in outputs} - {()}, key=lambda axes: (len(axes), axes))
    passes = defaultdict(list)
    for i, output in enumerate(outputs):
        is_whole = writes_terms or not output.summed
        serving = (axes for axes in smallest_first if is_whole or {*axes} <= {*output.summed})
        passes[next(serving, ())].append(i)
    return passes


def _writes_terms(ctx: Any, graph: Graph, shape: Shape) -> bool:
    """Whether terms that would need another pass are better written out than computed again.

    That costs no more memory than an operand does, if one is whole.
    """
    is_cheap = all(row.is_streaming for row in rows_of(for_cuda(graph).steps))
    return not is_cheap and any(aval.shape == shape for aval in ctx.avals_in)


def _finish(outputs: Sequence[Output], rank: int, *arrays: Array) -> list[Array]:
    totals = (x.sum(0, x.dtype) if x.ndim > rank else x for x in arrays)
    return list(map(plain.summed, totals, outputs))


def _lower_pass(
    ctx: Any,
    given: Sequence[Any],
    graph: Graph,
    shape: Shape,
    outputs: Sequence[Output],
    axes: tuple[int, ...],
) -> Sequence[Any]:
    whole, translated = whole_aval(ctx.avals_in, shape), for_cuda(graph)
    leaves = set(translated.leaves())
    used = [value in leaves for value in translated.inputs]
    if not any(used):
        return lower_to_plain_jax(ctx, *given, graph=graph, shape=shape, outputs=outputs)
    graph = replace(translated, inputs=tuple(compress(translated.inputs, used)))
    operands = list(compress(given, used))
    ctx = ctx.replace(avals_in=list(compress(ctx.avals_in, used)))
    if axes:
        in_kernel = [Output(axes if {*axes} <= {*output.summed} else ()) for output in outputs]
        results, avals = calls.summing(ctx, operands, graph, whole, in_kernel)
    else:
        avals = [whole.update(dtype=value.aval.dtype) for value in graph.outputs]
        results = calls.elementwise(ctx.replace(avals_out=avals), operands, graph)
    if not any(output.summed for output in outputs):
        return results
    finish = lower_fun(partial(_finish, outputs, len(shape)))
    return finish(ctx.replace(avals_in=avals), *results)


def _lower_by_parts(
    ctx: Any, operands: Sequence[Any], graph: Graph, shape: Shape, outputs: Sequence[Output]
) -> Sequence[Any]:
    """A kernel's sums are real, so a complex sum is two of them."""
    splits = [is_complex(v) and bool(o.summed) for v, o in zip(graph.outputs, outputs, strict=True)]
    origins = [i for i, is_split in enumerate(splits) for _ in range(1 + is_split)]

    def split(*xs: Array) -> list[Array]:
        pairs = zip(xs, splits, strict=True)
        return [part for x, is_split in pairs for part in ((x.real, x.imag) if is_split else (x,))]

    def join(*parts: Array) -> list[Array]:
        rest = iter(parts)
        return [lax.complex(next(rest), next(rest)) if both else next(rest) for both in splits]

    steps = Steps(graph.steps)
    parts = splice(trace_scalars(split, graph.outputs), graph.outputs, steps.add)
    pairs = zip(origins, parts, strict=True)
    avals = [ctx.avals_out[i].update(dtype=part.aval.dtype) for i, part in pairs]
    results = lower_to_cuda(
        ctx.replace(avals_out=avals),
        *operands,
        graph=pruned(graph.inputs, steps, parts),
        shape=shape,
        outputs=[outputs[i] for i in origins],
    )
    return lower_fun(join)(ctx.replace(avals_in=avals), *results)


def lower_to_cuda(
    ctx: Any, *operands: Any, graph: Graph, shape: Shape, outputs: Sequence[Output], **_: Any
) -> Sequence[Any]:
    if any(is_complex(v) and o.summed for v, o in zip(graph.outputs, outputs, strict=True)):
        return _lower_by_parts(ctx, operands, graph, shape, outputs)
    passes: dict[tuple[int, ...], list[int]] = {(): [*range(len(outputs))]}
    if _size_in_one_pass(ctx, shape):
        passes = _passes(outputs, _writes_terms(ctx, graph, shape))
    results: dict[int, Any] = {}
    for axes, chosen in passes.items():
        part = part_of(graph, (True,) * len(operands), tuple(chosen)) if len(passes) > 1 else graph
        own = ctx.replace(avals_out=[ctx.avals_out[i] for i in chosen])
        values = _lower_pass(own, operands, part, shape, [outputs[i] for i in chosen], axes)
        results.update(zip(chosen, values, strict=True))
    return [results[i] for i in range(len(outputs))]


def shard_by_shard(primitive: Any, lower: Any, ctx: Any, *operands: Any, **parameters: Any) -> Any:
    """Lowers with `lower`, but on an Explicit mesh each device sums or tabulates its own shard."""
    shape, outputs = parameters["shape"], parameters["outputs"]
    sharding = whole_aval(ctx.avals_in, shape).sharding
    is_sharded = any(sharding.spec) and lowering.is_static(shape)
    if not (is_sharded and (any(o.summed for o in outputs) or has_tables(parameters["graph"]))):
        return lower(ctx, *operands, **parameters)
    names = [(entry,) if isinstance(entry, str) else entry or () for entry in sharding.spec]

    def on_shard(*arrays: Array) -> list[Array]:
        own = parameters | {"shape": sharding.shard_shape(shape)}
        results = zip(primitive.bind(*vary_together(arrays), **own), outputs, strict=True)
        return [lax.psum(x, tuple(n for i in o.summed for n in names[i])) for x, o in results]

    def spec(own: Shape) -> Any:
        return jax.P(
            *(s if a == b else None for s, a, b in zip(sharding.spec, own, shape, strict=False))
        )

    def run(*arrays: Array) -> list[Array]:
        specs = tuple(spec(x.shape) for x in arrays)
        alike = [
            placed_like(x, jax.typeof(x).update(sharding=sharding.update(spec=s)))
            for x, s in zip(arrays, specs, strict=True)
        ]
        out_specs = [aval.sharding.spec for aval in ctx.avals_out]
        axis_names = set(sharding.mesh.explicit_axes)
        return jax.shard_map(
            on_shard, mesh=sharding.mesh, in_specs=specs, out_specs=out_specs, axis_names=axis_names
        )(*alike)

    return lower_fun(run)(ctx, *operands)
