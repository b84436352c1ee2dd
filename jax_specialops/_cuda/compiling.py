"""Compiles kernels on several threads at once, for the cards that JAX sees."""

import logging
import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait

import jax

from jax_specialops._cuda import cache, nvrtc

_SECONDS_BEFORE_A_WORD = 3
# Each takes a few hundred MB.
_MOST_AT_ONCE = 16

_logger = logging.getLogger("jax_specialops")
_unsaid = threading.Lock()
_pool = ThreadPoolExecutor(min(_MOST_AT_ONCE, os.cpu_count() or 1), "jax_specialops")
_unfinished: set[Future[bytes]] = set()


def architectures() -> list[str]:
    """Newest first, since a card also loads the cubins of its own generation's earlier cards."""
    try:
        devices = jax.local_devices(backend="cuda")
    except RuntimeError:
        return []
    capabilities = {getattr(device, "compute_capability", None) for device in devices} - {None}
    numbers = sorted((int(str(c).replace(".", "")) for c in capabilities), reverse=True)
    return [f"sm_{number}" for number in numbers]


def start(source: str, architecture: str) -> Future[bytes]:
    nvrtc.library_path()  # Without a compiler, fail in the caller's thread.
    future = _pool.submit(cache.compiled, source, architecture)
    _unfinished.add(future)
    future.add_done_callback(_unfinished.discard)
    return future


def finish() -> None:
    """Waits for all that have been started."""
    wait(_unfinished.copy())


def image(source: str, architecture: str) -> bytes:
    """Waits for it, and says so the first time that takes long."""
    future = start(source, architecture)
    if not wait([future], _SECONDS_BEFORE_A_WORD).done and _unsaid.acquire(blocking=False):
        _logger.warning(
            "jax_specialops is compiling CUDA kernels for their first use. They are cached for "
            "later runs; `python -m jax_specialops precompile` does this ahead of time."
        )
    return future.result()
