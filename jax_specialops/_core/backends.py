"""Loads the compiled module and registers its FFI targets. This starts no JAX backend."""

import importlib
import importlib.util
import logging
import platform
import re
from functools import cache
from pathlib import Path
from types import ModuleType

import jax
import jaxlib

DIRECTORY = Path(__file__).parent.parent
# Without --no-cache-dir, pip may reuse the wheel that it built last time.
_REINSTALL = "pip install --force-reinstall --no-deps --no-cache-dir ."
FUSED_TARGET = "jax_specialops_fused"
FUSED_SUMS_TARGET = "jax_specialops_fused_sums"
FUSED_BLOCKS_TARGET = "jax_specialops_fused_blocks"
_REBUILD = f"Reinstall it from source, on this machine: {_REINSTALL}"


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _import() -> ModuleType:
    qualified = "jax_specialops._kernels"
    if importlib.util.find_spec(qualified) is None:
        if foreign := next(DIRECTORY.glob("_kernels.*.so"), None):
            raise ImportError(
                f"jax_specialops has {foreign}, which was built for another Python or machine "
                f"than this one ({platform.python_version()}, {platform.machine()}). {_REBUILD}"
            )
        raise ImportError(
            f"jax_specialops has no compiled kernels in {DIRECTORY}. If that is the "
            "source tree, it hides the installed package: start Python in another directory, or "
            "install with `pip install -e .`. Otherwise reinstall the package."
        )
    try:
        return importlib.import_module(qualified)
    except ImportError as error:
        raise ImportError(f"jax_specialops cannot load its kernels: {error}. {_REBUILD}") from error


def _report_slow_loops(module: ModuleType) -> None:
    if module.processor_has_avx2() and module.instruction_sets() == ["portable"]:
        logging.getLogger("jax_specialops").warning(
            "jax_specialops was built for another processor. On this CPU it gives the same "
            "results, but many times more slowly. %s",
            _REBUILD,
        )


def _load() -> ModuleType:
    module = _import()
    _report_slow_loops(module)
    # Registering a handler that is too new would break JAX's whole backend.
    if _release(module.jaxlib_headers) > _release(jaxlib.__version__):
        raise ImportError(
            f"jax_specialops was built against jaxlib {module.jaxlib_headers} and cannot run on "
            f"the older {jaxlib.__version__}. Upgrade jaxlib, or reinstall jax_specialops."
        )
    handlers = {
        "cpu": module.targets()
        | module.lookup_handlers()
        | {FUSED_BLOCKS_TARGET: module.machine_handler()},
        "CUDA": module.cuda.targets() | module.cuda.fused_handlers(),
    }
    for xla_platform, own in handlers.items():
        for target, handler in own.items():
            jax.ffi.register_ffi_target(target, handler, platform=xla_platform)
    for target in [*module.targets(), FUSED_TARGET]:
        jax.ffi.register_ffi_target_as_batch_partitionable(target)
    return module


def target_name(kernel: str) -> str:
    return f"jax_specialops_{kernel}"


@cache
def targets(module: ModuleType) -> frozenset[str]:
    return frozenset(module.targets())


def require_kernel(kernel: str) -> None:
    """Say why a kernel is missing, where XLA would only say that it has no such handler."""
    if target_name(kernel) not in targets(cpu):
        raise RuntimeError(
            f"{kernel}: the compiled module of jax_specialops lacks this kernel, so it "
            "is older than the Python source. Build it again: pip install -e ."
        )


cpu = _load()
cuda: ModuleType = cpu.cuda
VERSION: str = cpu.version
# For the kernels that keep a series of fixed length.
HIGHEST_DERIVATIVE: int = cpu.highest_derivative
