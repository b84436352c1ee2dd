"""Compiles a graph's kernel, and emits the custom call that runtime/cuda/fused_targets.cc runs."""

import hashlib
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from jax_specialops._core import backends, lowering
from jax_specialops._core.jax_internals import ShapedArray, is_export, is_partitioned, lower_fun
from jax_specialops._core.layout import find_layout
from jax_specialops._cuda import compiling
from jax_specialops._cuda.source import THREADS
from jax_specialops._fuse.graph import Graph, Table
from jax_specialops._fuse.outputs import Output
from jax_specialops._fuse.source import write_kernel
from jax_specialops._fuse.summing_source import Buffer, write_summing_kernel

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
        "threads": np.int64(THREADS),
    }


def _operand_shapes(ctx: Any, graph: Graph) -> list[Any]:
    """Every element shares a table, as it does a scalar."""
    pairs = zip(graph.inputs, ctx.avals_in, strict=True)
    return [() if isinstance(value, Table) else aval.shape for value, aval in pairs]


def elementwise(ctx: Any, given: Sequence[Any], graph: Graph) -> Sequence[Any]:
    """The results are whole."""
    ctx, operands = lowering.prepared(ctx, given, is_partitioned(ctx))
    layout = find_layout(ctx.avals_out[0].shape, _operand_shapes(ctx, graph))
    source, tile = write_kernel(graph, layout)
    pairs = zip(graph.inputs, layout.spans, strict=True)
    spans = [_TABLE_SPAN if isinstance(value, Table) else span for value, span in pairs]
    attributes = _kernel_attributes(ctx, source) | {
        "tile": np.int64(tile),
        "group_starts": np.array(layout.group_starts, np.int64),
        "spans": np.array([*spans, *[layout.every_group] * len(graph.outputs)], np.int64),
    }
    if _TABLE_SPAN in spans:  # XLA must not shard it, even if it has the result's shape.
        return jax.ffi.ffi_lowering(backends.FUSED_TARGET)(ctx, *operands, **attributes)
    return lowering.custom_call(backends.FUSED_TARGET, ctx, *operands, **attributes)


def _interleaved(buffers: Sequence[Buffer], *arrays: Array) -> list[Array]:
    def records(fields: list[Array], width: int) -> Array:
        return (
            jnp.stack(fields + fields[:1] * (width - len(fields)), -1) if width > 1 else fields[0]
        )

    return [records([arrays[i] for i in operands], width) for operands, width in buffers]


def summing(
    ctx: Any, operands: Sequence[Any], graph: Graph, whole: Any, outputs: Sequence[Output]
) -> tuple[Sequence[Any], list[Any]]:
    """The results and their types. Each sum has a first axis more, over the splits' totals."""
    source, walk, buffers = write_summing_kernel(
        graph, whole.shape, _operand_shapes(ctx, graph), outputs
    )
    avals = [
        ShapedArray(
            (*[walk.splits] * bool(output.summed), *output.shape(whole.shape)), value.aval.dtype
        ).update(manual_axis_type=whole.manual_axis_type)
        for output, value in zip(outputs, graph.outputs, strict=True)
    ]
    attributes = _kernel_attributes(ctx, source) | {
        "blocks": np.int64(walk.blocks(THREADS)),
        "extents": np.array(walk.extents, np.int64),
    }
    call = jax.ffi.ffi_lowering(backends.FUSED_SUMS_TARGET)
    interleave = partial(_interleaved, buffers)
    given = jax.make_jaxpr(interleave)(*ctx.avals_in).out_avals
    operands = lower_fun(interleave)(ctx.replace(avals_out=given), *operands)
    return call(ctx.replace(avals_in=given, avals_out=avals), *operands, **attributes), avals
