"""Search for the slowest input of each function and law on JAX's default device. Prints Markdown.

Each candidate fills a whole array. The slowest are then mutated and timed again, and at last mixed
in one array, where neighbours that take different paths wait for each other. The typical time is
that of the function's first row in cases/. Exits with 1 if an input costs over 100 times that.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import jax
import jax.numpy as jnp
import numpy as np
from harness.case import Case
from harness.timing import SHORT_ROUND_SECONDS, Job, own_turn, rates_in_turn
from subjects import NAMES, SUBJECTS, is_long_running, kinds_of

from jax_specialops._core.signature import Kind

LIMIT = 100
GENERATIONS, PARENTS = 6, 8
# Elements for ranking the candidates, and for the times that are reported.
SIZES = {"cpu": (2**10, 2**16), "gpu": (2**22, 2**24)}


def candidates(rng: np.random.Generator, count: int, arity: int, dtype: str) -> np.ndarray:
    """Rows of arguments of any size and sign, half of them with the last near a turning point."""
    info = np.finfo(dtype)
    shape = (count, arity)
    sizes = [
        10 ** rng.uniform(-2, 2.5, shape),
        10 ** rng.uniform(0, 6, shape),
        rng.uniform(0, 1, shape),
        2 ** rng.uniform(info.minexp - 4, info.maxexp, shape),
        rng.choice([0, 0.5, 1, 2, 170, 1e6, np.inf, np.nan], shape),
    ]
    points = np.choose(rng.choice(len(sizes), shape, p=[0.3, 0.25, 0.2, 0.15, 0.1]), sizes)
    if arity > 1:
        centre = points[:, 0] / (points[:, :2].sum(1) if arity == 3 else 1)
        near = centre * (1 + rng.normal(size=count) * 4 * (1 + points[:, 0]) ** (-2 / 3))
        points[::2, -1] = near[::2]
    return points * rng.choice([1, 1, 1, -1], shape)


def mutated(rng: np.random.Generator, parents: np.ndarray, count: int) -> np.ndarray:
    points = parents[rng.integers(len(parents), size=count)]
    spread = 10 ** rng.uniform(-4, 0.3, points.shape)
    alone = np.exp(rng.normal(size=points.shape) * spread) * rng.choice(
        [1] * 9 + [-1], spread.shape
    )
    together = np.exp(rng.normal(size=(count, 1)) * spread[:, :1])
    return points * np.where(rng.random((count, 1)) < 0.7, alone, together)


def quick_seconds(call: Callable[[], Any], repeats: int = 2) -> float:
    """The least of a few runs. On a CPU it is processor time, which other programs leave alone."""
    clock = time.process_time if jax.default_backend() == "cpu" else time.perf_counter
    times = []
    for _ in range(repeats):
        start = clock()
        jax.block_until_ready(call())
        times.append(clock() - start)
    return min(times)


def steady_seconds(call: Callable[[], Any]) -> float:
    """On a GPU, calls are queued, since waiting for one takes longer than a fast kernel does."""
    if jax.default_backend() == "cpu":
        return quick_seconds(call, 4)
    return 1 / rates_in_turn({"call": Job(call)}, 1, SHORT_ROUND_SECONDS)["call"]


@partial(jax.jit, static_argnums=1)
def _tiled(column: np.ndarray, size: int) -> jax.Array:
    return jnp.tile(column, size // column.size)


class Subject:
    """A function, or that with all its first partials, in one dtype."""

    def __init__(self, case: Case, dtype: str, gradient: bool) -> None:
        function, kinds, self.dtype = case.function, kinds_of(case), dtype
        # A point is a row of reals, which ends with the variable's imaginary part if it has one.
        self.is_complex = case.note == "complex"
        self.dtypes = ["int32" if kind is Kind.INTEGER else dtype for kind in kinds]

        def with_gradient(*arguments: jax.Array) -> Any:
            given = dict(enumerate(arguments))
            reals = {i: given[i] for i, kind in enumerate(kinds) if kind is not Kind.INTEGER}
            value, pull_back = jax.vjp(lambda free: function(*(given | free).values()), reals)
            return value, pull_back(jax.tree.map(jnp.ones_like, value))

        self._call = jax.jit(with_gradient if gradient else function)

    def rounded(self, points: np.ndarray) -> list[np.ndarray]:
        columns = [
            column.astype(dtype) for column, dtype in zip(points.T, self.dtypes, strict=False)
        ]
        if self.is_complex:
            columns[-1] = columns[-1].astype(np.result_type(self.dtype, np.complex64))
            columns[-1].imag = points[:, -1]
        return columns

    def call_on(self, points: np.ndarray, size: int) -> Callable[[], Any]:
        """For an array of `size` elements that repeats these rows."""
        tile = np.resize if jax.default_backend() == "cpu" else _tiled
        arrays = [jax.device_put(tile(column, size)) for column in self.rounded(points)]
        return partial(self._call, *jax.block_until_ready(arrays))


def search(case: Case, subject: Subject, count: int, sizes: Sequence[int]) -> tuple[Any, ...]:
    """The typical rate, the slowest input, its cost over the typical, and that of a mixture."""
    rng = np.random.default_rng(0)
    shrink = 64 if is_long_running(case) else 1
    ranking, final = (max(size // shrink, 2**10) for size in sizes)
    ranges = [spec if isinstance(spec, tuple) else (spec, spec) for spec in case.arguments]
    ranges += [(ranges[-1][0].imag, ranges[-1][1].imag)] * subject.is_complex
    ordinary = np.stack([rng.uniform(low.real, high.real, 2**16) for low, high in ranges], 1)
    fresh = candidates(rng, count, len(case.arguments), subject.dtype)
    if subject.is_complex:
        fresh = np.hstack([fresh, candidates(rng, count, 1, subject.dtype)])
    points, times = fresh[:0], []

    usual = subject.call_on(ordinary, 4 * final)
    with own_turn([usual, *(subject.call_on(fresh[:1], size) for size in (ranking, final))]):
        for _ in range(GENERATIONS):
            points = np.concatenate([points, fresh])
            times += [quick_seconds(subject.call_on(point[None], ranking)) for point in fresh]
            parents = points[np.argsort(times)[: -PARENTS - 1 : -1]]
            fresh = mutated(rng, parents, count // GENERATIONS)
        typical = steady_seconds(usual) / 4
        costs = [steady_seconds(subject.call_on(x[None], final)) / typical for x in parents[:3]]
        # Every other element is one of the slowest, and the rest are of every kind.
        mixture = points[rng.integers(count, size=2**16)]
        mixture[::2] = parents[rng.integers(PARENTS, size=2**15)]
        mixed = steady_seconds(subject.call_on(mixture, final)) / typical
    slowest = [column[np.argmax(costs)] for column in subject.rounded(parents)]
    return final / typical, slowest, max(costs), mixed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES, help="such as kv or stats.gamma")
    parser.add_argument("--dtypes", nargs="+", default=["float32", "float64"])
    parser.add_argument("--gradient", action="store_true", help="with every first partial")
    parser.add_argument("--candidates", type=int, default=150, help="for each argument")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"nothing to time by the name of {', '.join(sorted(unknown))}")
    jax.config.update("jax_enable_x64", True)
    np.seterr(all="ignore")
    print(f"{jax.devices()[0].device_kind}\n")
    print("| function | dtype | typical, M elements/s | slowest input | its cost | mixed |")
    print("|---" * 6 + "|")
    worst = 0.0
    sizes = SIZES[jax.default_backend()]
    for case in (case for case in SUBJECTS if case.name in options.names):
        for dtype in options.dtypes:
            count = options.candidates * len(case.arguments)
            subject = Subject(case, dtype, options.gradient)
            rate, point, *costs = search(case, subject, count, sizes)
            cells = [
                f"`{case.label}`",
                dtype,
                f"{rate / 1e6:.0f}",
                ", ".join(f"{x:.7g}" for x in point),
            ]
            cells += [f"{cost:.1f} x{', missed' * (cost > LIMIT)}" for cost in costs]
            print(f"| {' | '.join(cells)} |", flush=True)
            worst = max(worst, *costs)
    sys.exit(worst > LIMIT)


if __name__ == "__main__":
    main()
