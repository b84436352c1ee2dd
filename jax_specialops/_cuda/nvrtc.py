"""Finds NVIDIA's run-time compiler, and calls it.

NVIDIA's own Python bindings take longer to import than a cached start may take in all.
"""

import ctypes
import importlib.util
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any


def _directories() -> Iterator[Path]:
    wheels = importlib.util.find_spec("nvidia")
    for root in (wheels and wheels.submodule_search_locations) or ():
        yield Path(root, "cu13", "lib")
        yield Path(root, "cuda_nvrtc", "lib")
    toolkits = [os.environ.get(name) for name in ("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX")]
    for root in filter(None, [*toolkits, "/usr/local/cuda"]):
        yield Path(root, "lib64")
        yield Path(root, "lib")
    yield from map(Path, filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)))


@cache
def library_path() -> Path:
    # JAX for CUDA 12 may be on a driver that loads nothing from a later compiler.
    is_cuda12 = importlib.util.find_spec("jax_cuda12_plugin") is not None
    for version in ["12"] * is_cuda12 + ["1[2-9]"]:
        for directory in _directories():
            if found := sorted(directory.glob(f"libnvrtc.so.{version}")):
                return found[-1].resolve()
    raise RuntimeError(
        "jax_specialops: compiling for CUDA needs NVRTC, which is not installed. Install the extra "
        f"jax_specialops[{'cuda12' if is_cuda12 else 'cuda13'}], or set CUDA_HOME to a toolkit."
    )


def identity() -> str:
    """Tells one compiler from another, without the time that loading it takes.

    It holds no path or date, so that a cache can be copied to another machine or into a container.
    """
    return f"{library_path().name} {library_path().stat().st_size}"


@cache
def _library() -> ctypes.CDLL:
    # NVRTC opens this by its bare name, and a wheel's folder is not on the loader's path.
    for builtins in library_path().parent.glob("libnvrtc-builtins.so.*"):
        ctypes.CDLL(str(builtins))
    library = ctypes.CDLL(str(library_path()))
    library.nvrtcGetErrorString.restype = ctypes.c_char_p
    return library


def _check(status: int, details: str = "") -> None:
    if status:
        error = _library().nvrtcGetErrorString(status).decode()
        raise RuntimeError(f"jax_specialops: {library_path()} failed with {error}. {details}")


def _strings(texts: Sequence[bytes]) -> Any:
    return (ctypes.c_char_p * len(texts))(*texts)


def _fetch(program: ctypes.c_void_p, what: str) -> bytes:
    size = ctypes.c_size_t()
    _check(getattr(_library(), f"nvrtcGet{what}Size")(program, ctypes.byref(size)))
    buffer = ctypes.create_string_buffer(size.value)
    _check(getattr(_library(), f"nvrtcGet{what}")(program, buffer))
    return buffer.raw


@cache
def _capabilities() -> list[int]:
    count = ctypes.c_int()
    _check(_library().nvrtcGetNumSupportedArchs(ctypes.byref(count)))
    numbers = (ctypes.c_int * count.value)()
    _check(_library().nvrtcGetSupportedArchs(numbers))
    return list(numbers)


def _target(architecture: str) -> str:
    """For a card that this NVRTC does not know, the newest PTX that its driver can finish."""
    wanted = int(architecture.partition("_")[2])
    if wanted in _capabilities():
        return architecture
    if older := [number for number in _capabilities() if number < wanted]:
        return f"compute_{max(older)}"
    raise RuntimeError(
        f"jax_specialops: {library_path()} has nothing for a card as old as {architecture}. "
        "Install the extra jax_specialops[cuda12] in place of cuda13."
    )


def compile_source(
    source: str, headers: Mapping[str, bytes], options: Sequence[str], architecture: str
) -> bytes:
    """A cubin for an architecture such as sm_90, or PTX for one such as compute_75."""
    library, program, architecture = _library(), ctypes.c_void_p(), _target(architecture)
    texts, names = _strings(list(headers.values())), _strings([name.encode() for name in headers])
    _check(
        library.nvrtcCreateProgram(
            ctypes.byref(program), source.encode(), b"kernel.cu", len(headers), texts, names
        )
    )
    try:
        flags = [option.encode() for option in (*options, f"--gpu-architecture={architecture}")]
        status = library.nvrtcCompileProgram(program, len(flags), _strings(flags))
        _check(status, _fetch(program, "ProgramLog").rstrip(b"\0").decode(errors="replace"))
        return _fetch(program, "CUBIN" if architecture.startswith("sm_") else "PTX")
    finally:
        library.nvrtcDestroyProgram(ctypes.byref(program))
