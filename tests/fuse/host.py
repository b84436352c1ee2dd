"""Runs the source that `fuse` generates on a GPU, or else compiled for the host."""

import atexit
import ctypes
import math
import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from unittest import mock

import jax
import numpy as np
from jax.interpreters import mlir
from support.programs import ROOT

from jax_specialops._core import backends
from jax_specialops._cuda import cache
from jax_specialops._fuse import cuda
from jax_specialops._fuse.cuda import calls
from jax_specialops._fuse.plan import costs, targets

ON_GPU = jax.default_backend() == "gpu"
_FLAGS = ["-std=c++17", "-fPIC", "-ffp-contract=off", f"-I{ROOT / 'kernels'}"]
# Inlining without optimising would take most of the compile time.
_FLAGS += ["-Dalways_inline=", "-U_FORTIFY_SOURCE", "-fvisibility=hidden"]
_COMPILER = [os.environ.get("CXX", "c++"), *_FLAGS]
# A guard of this many elements follows each result.
_GUARD = 2048
_ONE_AT_A_TIME = threading.Lock()


@lru_cache
def _shared_headers():
    """Precompiled, since reading them is most of a kernel's compile time."""
    header = Path(tempfile.mkdtemp(), "shared.h")
    atexit.register(shutil.rmtree, header.parent)
    names = ROOT / "tests" / "fuse" / "host.h", "fuse/elementwise.h", "fuse/walk.h"
    header.write_text("".join(f'#include "{name}"\n' for name in names))
    subprocess.run([*_COMPILER, "-x", "c++-header", header, "-o", f"{header}.gch"], check=True)
    return header


@lru_cache
def load_on_the_host(source):
    with tempfile.TemporaryDirectory() as directory:
        library = Path(directory, "kernel.so")
        options = ["-shared", "-include", _shared_headers(), "-o", library, "-x", "c++", "-"]
        subprocess.run([*_COMPILER, *options], input=source, text=True, check=True)
        return ctypes.CDLL(str(library))


def _run(results, *operands, source, tile=None, group_starts=(), blocks=None, extents=None, **_):
    """What kernels/runtime/cuda/fused_targets.cc does with a call's attributes."""
    shape = results[-1].shape
    if tile:
        extents = [math.prod(shape[a:b]) for a, b in pairwise([*group_starts, len(shape)])]
    outputs = [np.full(result.size + _GUARD, 101).astype(result.dtype) for result in results]
    untouched = [output[-_GUARD:].tobytes() for output in outputs]
    buffers = [*map(np.array, operands), *outputs]
    if math.prod(shape):
        load_on_the_host(source).run(
            (ctypes.c_uint64 * len(extents))(*extents),
            len(extents),
            (ctypes.c_void_p * len(buffers))(*(buffer.ctypes.data for buffer in buffers)),
            ctypes.c_uint64(tile or blocks),
            None,
        )
    assert [output[-_GUARD:].tobytes() for output in outputs] == untouched
    return [x[:-_GUARD].reshape(result.shape) for x, result in zip(outputs, results, strict=True)]


def _call_the_host(ctx, *operands, **attributes):
    results = [jax.ShapeDtypeStruct(aval.shape, aval.dtype) for aval in ctx.avals_out]
    load_on_the_host(attributes["source"])

    def run(*arrays):
        with _ONE_AT_A_TIME:
            return _run(results, *arrays, **attributes)

    return mlir.lower_fun(partial(jax.pure_callback, run, results))(ctx, *operands)


@contextmanager
def _on_the_host(sources):
    ffi_lowering = jax.ffi.ffi_lowering

    def record(_, source):
        sources.append(source)
        return {"source": source}

    def lower(target, **options):
        is_fused = target in (backends.FUSED_TARGET, backends.FUSED_SUMS_TARGET)
        return _call_the_host if is_fused else ffi_lowering(target, **options)

    with (
        mock.patch.dict(targets.PLATFORMS, cpu=cuda.DEVICE),
        mock.patch.object(calls, "_kernel_attributes", record),
        mock.patch.object(calls, "_architectures", return_value=[]),
        mock.patch.object(jax.ffi, "ffi_lowering", lower),
    ):
        yield


def _on_the_gpu(sources):
    attributes = calls._kernel_attributes

    def record(ctx, source):
        sources.append(source)
        return attributes(ctx, source)

    return mock.patch.object(calls, "_kernel_attributes", record)


def fusing_everything():
    """Even what the planner would leave to XLA for being small or cheap."""
    return mock.patch.object(costs, "FUSES_EVERYTHING", True)


@contextmanager
def in_kernels():
    """Functions fused in this context run their CUDA source. It yields the sources so far."""
    sources = []
    with fusing_everything(), (_on_the_gpu if ON_GPU else _on_the_host)(sources):
        yield sources
    assert sources


def compile_with_nvrtc(sources):
    for source in list(sources):
        assert cache.compiled(source, "sm_90").startswith(b"\x7fELF")
