"""Loads the compiled modules and registers their FFI targets. This starts no JAX backend."""

import importlib
import importlib.util
import re
from pathlib import Path
from types import ModuleType

import jax
import jaxlib


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _load(name: str, platform: str) -> ModuleType | None:
    """The registered module, or None if the build left it out. A broken one raises."""
    qualified = f"jax_specialops.{name}"
    if importlib.util.find_spec(qualified) is None:
        return None
    module = importlib.import_module(qualified)
    # Registering a handler that is too new would break JAX's whole backend.
    if _release(module.jaxlib_headers) > _release(jaxlib.__version__):
        raise ImportError(
            f"jax_specialops was built against jaxlib {module.jaxlib_headers} and cannot run on "
            f"the older {jaxlib.__version__}. Upgrade jaxlib, or reinstall jax_specialops."
        )
    for target, handler in module.targets().items():
        jax.ffi.register_ffi_target(target, handler, platform=platform)
    return module


def _load_cpu() -> ModuleType:
    module = _load("_cpu", "cpu")
    if module is None:
        raise ImportError(
            f"jax_specialops has no compiled kernels in {Path(__file__).parent}. If that is the "
            "source tree, it hides the installed package: start Python in another directory, or "
            "install with `pip install -e .`. Otherwise reinstall the package."
        )
    for target in module.targets():
        jax.ffi.register_ffi_target_as_batch_partitionable(target)
    return module


cpu = _load_cpu()
cuda = _load("_cuda", "CUDA")
VERSION: str = cpu.version
