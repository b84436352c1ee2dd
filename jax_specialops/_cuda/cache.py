"""Compiled kernels, kept in memory and on disk.

A file is named by its key, and holds the SHA-256 of key and image, and then the image. It appears
whole or not at all, so any number of processes may share the folder without a lock.
"""

import hashlib
import json
import os
import re
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from jax_specialops._core import backends
from jax_specialops._cuda import nvrtc

# As on the CPU, nothing is contracted unless it says fma.
_OPTIONS = ("--std=c++17", "--fmad=false", "--device-as-default-execution-space")
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_DEFAULT_MEGABYTES = 1024

_images: dict[str, bytes] = {}
_locks: dict[str, threading.Lock] = {}


def directory() -> Path:
    if chosen := os.environ.get("SPECIALOPS_CACHE_DIR"):
        return Path(chosen).expanduser()
    base = Path(os.environ.get("XDG_CACHE_HOME", "")).expanduser()
    # The XDG specification says to ignore a relative path.
    return (base if base.is_absolute() else Path.home() / ".cache") / "jax_specialops"


@cache
def _headers_digest() -> str:
    return hashlib.sha256(b"\0".join(backends.cpu.headers().values())).hexdigest()


def _options(source: str) -> list[str]:
    """A table may add its own, one to a line."""
    headers, included = backends.cpu.headers(), re.findall(r'#include "(.*)"', source)
    own = (re.findall(r"^// nvrtc: (.*)", headers[path].decode(), re.M) for path in included)
    return [*_OPTIONS, *sorted(set().union(*own))]


def _checksum(key: str, image: bytes) -> bytes:
    return hashlib.sha256(key.encode() + image).digest()


def _read(key: str) -> bytes | None:
    # Finding a home raises RuntimeError for a user who has none.
    with suppress(OSError, RuntimeError):
        content = (directory() / key).read_bytes()
        if content[:_CHECKSUM_BYTES] == _checksum(key, content[_CHECKSUM_BYTES:]):
            with suppress(OSError):
                os.utime(directory() / key)  # It is now the last to be evicted.
            return content[_CHECKSUM_BYTES:]
    return None


def _most_bytes() -> float:
    given = os.environ.get("SPECIALOPS_CACHE_MB") or str(_DEFAULT_MEGABYTES)
    if not re.fullmatch(r"\d+(\.\d*)?", given):
        raise ValueError(f"SPECIALOPS_CACHE_MB must be a number of megabytes; got {given!r}")
    return float(given) * 2**20


def _evict(room: float) -> None:
    """The files that were used longest ago go. Any that is not a kernel's is left alone."""
    files = []
    for entry in os.scandir(directory()):
        # Another process may be evicting too.
        with suppress(FileNotFoundError):
            if re.fullmatch("[0-9a-f]{64}", entry.name):
                files.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
    for _, size, path in sorted(files, reverse=True):
        if (room := room - size) < 0:
            Path(path).unlink(missing_ok=True)


def _write(key: str, image: bytes) -> None:
    with suppress(OSError, RuntimeError):
        directory().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=directory(), prefix=".partial-") as scratch:
            partial = Path(scratch, key)
            partial.write_bytes(_checksum(key, image) + image)
            partial.replace(directory() / key)
        _evict(_most_bytes())


def _key(source: str, architecture: str) -> str:
    parts = [source, _headers_digest(), nvrtc.identity(), _OPTIONS, architecture]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def is_stored(source: str, architecture: str) -> bool:
    return _read(_key(source, architecture)) is not None


def compiled(source: str, architecture: str) -> bytes:
    key = _key(source, architecture)
    with _locks.setdefault(key, threading.Lock()):
        if key not in _images:
            image = _read(key)
            if image is None:
                image = nvrtc.compile_source(
                    source, backends.cpu.headers(), _options(source), architecture
                )
                _write(key, image)
            _images[key] = image
        return _images[key]
