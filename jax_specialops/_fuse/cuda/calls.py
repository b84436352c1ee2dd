"""Compiles a graph's kernel, and emits the custom call that runtime/cuda/fused_targets.cc runs."""

import hashlib
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import jax
import numpy as np
from jax import Array

from jax_specialops._core import backends, lowering
from jax_specialops._core.broadcast import broadcast_aval
from jax_specialops._core.jax_internals import (
    Primitive,
    ShapedArray,
    is_export,
    is_partitioned,
    register_lowering,
)
from jax_specialops._core.layout import find_layout
from jax_specialops._cuda import compiling
from jax_specialops._cuda.source import THREADS
from jax_specialops._fuse.cuda import tile, walk
from jax_specialops._fuse.cuda.statements import for_cuda
from jax_specialops._fuse.graph import Graph, Table
from jax_specialops._fuse.plan.region import Region
from jax_specialops._fuse.schedule.device import Arrays, Schedule

# The oldest architecture that CUDA 13 has. Any later card's driver compiles its PTX.
_PORTABLE = "compute_75"
# As in runtime/cuda/fused_targets.cc.
_TABLE_SPAN = -1


def _architectures(is_exported: bool) -> list[str]:
    seen = compiling.architectures()
    return seen + [_PORTABLE] * (is_exported or not seen)


def _image(source: str, architecture: str) -> bytes:
    image = compiling.image(source, architecture)
    # A driver refuses PTX that a later NVRTC has stamped, though for so old an architecture it
    # holds nothing new. Every CUDA 12 driver reads 8.0, and every CUDA 13 driver 9.0.
    if architecture == _PORTABLE:
        return re.sub(rb"(\.version \d+)\.\d+", rb"\1.0", image)
    return image


def _kernel_attributes(ctx: Any, source: str) -> dict[str, Any]:
    images = [_image(source, name) for name in _architectures(is_export(ctx))]
    return {
        "digest": hashlib.sha256(b"".join(images)).hexdigest(),
        "images": b"".join(images),
        "image_sizes": np.array(list(map(len, images)), np.int64),
    }


def _operand_shapes(ctx: Any, graph: Graph) -> list[Any]:
    """Every element shares a table, as it does a scalar."""
    pairs = zip(graph.inputs, ctx.avals_in, strict=True)
    return [() if isinstance(value, Table) else aval.shape for value, aval in pairs]


def _lower_map(graph: Graph, ctx: Any, *given: Any) -> Sequence[Any]:
    ctx, operands = lowering.prepared(ctx, given, is_partitioned(ctx))
    layout = find_layout(ctx.avals_out[0].shape, _operand_shapes(ctx, graph))
    source, elements = tile.write_kernel(graph, layout)
    pairs = zip(graph.inputs, layout.spans, strict=True)
    spans = [_TABLE_SPAN if isinstance(value, Table) else span for value, span in pairs]
    attributes = _kernel_attributes(ctx, source) | {
        "threads": np.int64(THREADS),
        "tile": np.int64(elements),
        "group_starts": np.array(layout.group_starts, np.int64),
        "spans": np.array([*spans, *[layout.every_group] * len(graph.outputs)], np.int64),
    }
    if _TABLE_SPAN in spans:  # XLA must not shard it, even if it has the result's shape.
        return jax.ffi.ffi_lowering(backends.FUSED_TARGET)(ctx, *operands, **attributes)
    return lowering.custom_call(backends.FUSED_TARGET, ctx, *operands, **attributes)


def _lower_walk(kernel: walk.Kernel, ctx: Any, *operands: Any) -> Sequence[Any]:
    attributes = _kernel_attributes(ctx, kernel.source) | {
        "threads": np.int64(kernel.threads),
        "blocks": np.int64(kernel.blocks),
        "extents": np.array(kernel.extents, np.int64),
    }
    return jax.ffi.ffi_lowering(backends.FUSED_SUMS_TARGET)(ctx, *operands, **attributes)


# A custom call whose attributes depend on the lowering's context.
_kernel = Primitive("specialops_kernel")
_kernel.multiple_results = True
_kernel.def_abstract_eval(lambda *_, lower, avals: avals)
register_lowering(_kernel, lambda ctx, *operands, lower, avals: lower(ctx, *operands))


def run_map(graph: Graph, shape: Sequence[Any], operands: Sequence[Array]) -> list[Array]:
    graph = for_cuda(graph)
    pairs = zip(graph.inputs, operands, strict=True)
    given = [jax.typeof(x) for value, x in pairs if not isinstance(value, Table)]
    whole = broadcast_aval("fuse", given or [ShapedArray((), bool)], tuple(shape))
    avals = [whole.update(dtype=value.aval.dtype, weak_type=False) for value in graph.outputs]
    return _kernel.bind(*operands, lower=partial(_lower_map, graph), avals=tuple(avals))


def run_walk(region: Region, schedule: Schedule, arrays: Arrays, is_exported: bool) -> Arrays:
    kernel, results = walk.write_kernel(region, schedule), region.results
    # So that a plan's kernels compile side by side.
    for architecture in _architectures(is_exported):
        compiling.start(kernel.source, architecture)
    operands = [arrays[number] for number in region.operands]
    found = _kernel.bind(*operands, lower=partial(_lower_walk, kernel), avals=(*results.values(),))
    return dict(zip(results, found, strict=True))
