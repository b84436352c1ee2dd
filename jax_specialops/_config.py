"""Describes this build and the machine that it runs on."""

import platform
from collections import Counter

import jax
import jaxlib

from jax_specialops._core import backends
from jax_specialops._cuda import cache, nvrtc


def _cpu_kernels() -> str:
    cpu = backends.cpu
    return f"{cpu.instruction_set()} (available: {', '.join(cpu.instruction_sets())})"


def _cuda_kernels() -> str:
    try:
        return f"compiled at first use, and cached in {cache.directory()}"
    except RuntimeError:
        return "compiled at first use, and not cached, since there is no home folder"


def _nvrtc() -> str:
    try:
        return str(nvrtc.library_path())
    except RuntimeError:
        return "not installed; the extras `cuda13` and `cuda12` bring it"


def _describe_device(device: jax.Device) -> str:
    capability = getattr(device, "compute_capability", None)
    return device.device_kind + (f" (compute capability {capability})" if capability else "")


def _devices() -> str:
    # The rest of the report matters most when the backend is broken.
    try:
        kinds = Counter(map(_describe_device, jax.local_devices()))
    except RuntimeError as error:
        return f"none, since JAX could not start: {error}"
    return ", ".join(f"{count} x {kind}" for kind, count in kinds.items())


def show_config() -> None:
    """Print the versions, devices, vector instructions and CUDA compiler in use.

    It starts JAX's backend to list the devices, so call it after jax.distributed.initialize.
    `python -m jax_specialops` prints the same.
    """
    report = {
        "jax_specialops": f"{backends.VERSION} in {backends.DIRECTORY}",
        "Python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        "jax": jax.__version__,
        "jaxlib": f"{jaxlib.__version__} (built against {backends.cpu.jaxlib_headers})",
        "CPU kernels": _cpu_kernels(),
        "CUDA kernels": _cuda_kernels(),
        "NVRTC": _nvrtc(),
        "devices": _devices(),
    }
    for label, value in report.items():
        print(f"{label + ':':16}{value}")
