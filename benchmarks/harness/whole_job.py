"""A job that is written in several ways, and its row in the table of jobs.py."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp

from harness.timing import ROUNDS, Job, rates

Way = Callable[..., Any]
# For each way, its time and its temporary memory.
Measured = dict[str, dict[str, float]]
HEADER = "| job | ours | unfused | plain JAX | speed-up (target) |\n" + "|---" * 5 + "|"


class Uniform(NamedTuple):
    shape: tuple[int, ...]
    low: float
    high: float
    is_whole: bool = False


@dataclass(frozen=True)
class WholeJob:
    """`target` is the speed of `ours` over that of `in_jax`, or of `unfused` if `over_unfused`."""

    label: str
    arguments: Sequence[Uniform | float]
    ours: Way
    unfused: Way | None = None
    in_jax: Way | None = None
    target: float | None = None
    over_unfused: bool = False
    most_temporary_mib: float = float("inf")
    dtype: str = "float32"
    rounds: int = ROUNDS


def _drawn(seed: int, argument: Uniform | float) -> jax.Array:
    if not isinstance(argument, Uniform):
        return jnp.float32(argument)
    x = jax.random.uniform(jax.random.key(seed), argument.shape, jnp.float32, *argument[1:3])
    return jnp.floor(x) if argument.is_whole else x


def _temporary_mib(program: jax.stages.Compiled) -> float:
    memory = program.memory_analysis()
    assert memory is not None
    return memory.temp_size_in_bytes / 2**20


def measure(job: WholeJob, rounds: int) -> Measured:
    arrays = [_drawn(*pair).astype(job.dtype) for pair in enumerate(job.arguments)]
    ways = {"ours": job.ours, "unfused": job.unfused, "JAX": job.in_jax}
    programs = {name: jax.jit(f).lower(*arrays).compile() for name, f in ways.items() if f}
    speeds = rates({name: Job(partial(p, *arrays)) for name, p in programs.items()}, rounds)
    return {
        name: {"ms": 1e3 / speeds[name], "mib": _temporary_mib(program)}
        for name, program in programs.items()
    }


def row(job: WholeJob, measured: Measured) -> str:
    """Each way's milliseconds, with its temporary MiB in brackets."""
    cells = dict.fromkeys(["ours", "unfused", "JAX", "speed-up"], "")
    for name, figures in measured.items():
        cells[name] = f"{figures['ms']:.4g} ({figures['mib']:.0f})"
    if measured["ours"]["mib"] > job.most_temporary_mib:
        cells["ours"] += f", missed {job.most_temporary_mib} MiB"
    if job.target:
        ratio = measured["unfused" if job.over_unfused else "JAX"]["ms"] / measured["ours"]["ms"]
        notes = ", over unfused" * job.over_unfused + ", missed" * (ratio < job.target)
        cells["speed-up"] = f"{ratio:.2f} ({job.target}{notes})"
    return f"| {' | '.join([job.label, *cells.values()])} |"
