"""The other libraries that are installed, each behind one small interface."""

import importlib.util
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import jax.scipy.special
import numpy as np
import scipy.special

from peers import boost


@dataclass(frozen=True)
class Library:
    version: str
    array: Any
    special: Any
    adopt: Callable[[jax.Array], Any]
    wait: Callable[[Any], Any] = lambda result: result
    has_bfloat16: bool = False


# It runs on one CPU core, which is no yardstick for a GPU.
SCIPY = Library(scipy.__version__, np, scipy.special, np.asarray)


def installed(on_gpu: bool) -> dict[str, Library]:
    libraries = {
        "JAX": Library(
            jax.__version__, jnp, jax.scipy.special, lambda x: x, jax.block_until_ready, True
        )
    }
    if importlib.util.find_spec("torch"):
        import torch

        if not on_gpu or torch.cuda.is_available():
            wait = torch.cuda.synchronize if on_gpu else lambda: None
            libraries["PyTorch"] = Library(
                torch.__version__, torch, torch.special, torch.from_dlpack, lambda _: wait(), True
            )
    if on_gpu and importlib.util.find_spec("cupy"):
        import cupy
        import cupyx.scipy.special

        libraries["CuPy"] = Library(
            cupy.__version__,
            cupy,
            cupyx.scipy.special,
            cupy.from_dlpack,
            lambda _: cupy.cuda.runtime.deviceSynchronize(),
        )
    if on_gpu and boost.LIBRARY.exists():
        built = boost.Boost()
        libraries["Boost"] = Library(built.version, None, built, lambda x: x, built.wait)
    if not on_gpu:
        libraries["SciPy"] = SCIPY
    return libraries
