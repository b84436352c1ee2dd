"""Wall-clock timing of calls that may return before their work is done.

Benchmarks that run side by side compile at once, and take turns on the device.
"""

import fcntl
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import jax

from jax_specialops._cuda import compiling

ROUNDS = 5
ROUND_SECONDS = 0.03
# For a table of hundreds of rows.
SHORT_ROUND_SECONDS = 0.01
_LOCK = Path(tempfile.gettempdir(), f"jax_specialops-benchmarks-{os.getuid()}.lock")


@contextmanager
def own_turn(calls: Iterable[Callable[[], Any]] = ()) -> Iterator[None]:
    """Compiles the jitted ones of these calls, and then has the device to itself."""
    for call in calls:
        if isinstance(call, partial) and isinstance(call.func, jax.stages.Wrapped):
            call.func.lower(*call.args).compile()
    compiling.finish()
    with _LOCK.open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@dataclass(frozen=True)
class Job:
    call: Callable[[], Any]
    wait: Callable[[Any], Any] = jax.block_until_ready
    elements: int = 1

    def seconds(self, repeats: int) -> float:
        start = time.perf_counter()
        for _ in range(repeats - 1):
            self.call()
        self.wait(self.call())
        return (time.perf_counter() - start) / repeats


def rates_in_turn(jobs: Mapping[str, Job], rounds: int, round_seconds: float) -> dict[str, float]:
    """Each job's median elements per second. Jobs alternate, so that drift affects all alike."""
    repeats = {}
    for name, job in jobs.items():
        job.seconds(1)
        repeats[name] = max(1, round(round_seconds / job.seconds(2)))

    def sample(name: str) -> float:
        # The job before may have let the device fall idle.
        if warm_up := repeats[name] // 4:
            jobs[name].seconds(warm_up)
        return jobs[name].seconds(repeats[name])

    samples = [{name: sample(name) for name in jobs} for _ in range(rounds)]
    return {
        name: job.elements / statistics.median(turn[name] for turn in samples)
        for name, job in jobs.items()
    }


def rates(
    jobs: Mapping[str, Job], rounds: int = ROUNDS, round_seconds: float = ROUND_SECONDS
) -> dict[str, float]:
    with own_turn(job.call for job in jobs.values()):
        return rates_in_turn(jobs, rounds, round_seconds)
