"""Elements per second on large arrays: ours, a copy's and the peers'."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from peers import Library

from harness.case import Case
from harness.hessian import hessian_of, judged
from harness.results import Results
from harness.timing import SHORT_ROUND_SECONDS, Job, rates

# SciPy would take seconds, so it is timed on the first part of the input.
SCIPY_SECONDS = 0.03


def _uniform(seed: int, size: int, dtype: str, low: complex, high: complex) -> jax.Array:
    key, wide = jax.random.key(seed), "float64" if dtype == "float64" else "float32"
    real = jax.random.uniform(key, (size,), wide, low.real, high.real)
    if not isinstance(high, complex):
        return real.astype(dtype)
    other = jax.random.fold_in(key, 1)
    return jax.lax.complex(real, jax.random.uniform(other, (size,), wide, low.imag, high.imag))


def inputs(case: Case, dtype: str, shrink: int) -> list[Any]:
    arrays = sum(isinstance(spec, tuple) for spec in case.arguments)
    log2_size = case.log2_size or (26 if arrays == 1 else 24)
    size = 2 ** (log2_size if jax.default_backend() != "cpu" else 16 if case.note else 22) // shrink
    drawn: list[Any] = [
        _uniform(i, size, dtype, *spec) if isinstance(spec, tuple) else spec
        for i, spec in enumerate(case.arguments)
    ]
    if case.is_interval:
        drawn[-2:] = jnp.minimum(*drawn[-2:]), jnp.maximum(*drawn[-2:])
    return drawn


def _jitted(function: Callable[..., Any], arguments: list[Any], gradient: bool = False) -> Job:
    """Python scalars are closed over, as in a user's code, unless they have a gradient."""
    array = next(a for a in arguments if isinstance(a, jax.Array))
    if gradient:
        arguments = [jnp.asarray(a, array.dtype) if type(a) is float else a for a in arguments]
    positions = [i for i, a in enumerate(arguments) if isinstance(a, jax.Array)]
    arrays = [arguments[i] for i in positions]

    def run(*traced: jax.Array) -> Any:
        given = dict(enumerate(arguments)) | dict(zip(positions, traced, strict=True))
        if not gradient:
            return function(*given.values())
        reals = {i: given[i] for i in positions}
        value, pull_back = jax.vjp(lambda free: function(*(given | free).values()), reals)
        return value, pull_back(jax.tree.map(jnp.ones_like, value))

    return Job(partial(jax.jit(run), *arrays), elements=array.size)


def _peer_job(case: Case, name: str, library: Library, arguments: list[Any]) -> Job:
    size = max(jnp.size(a) for a in arguments)
    if name == "SciPy":
        probe = [np.asarray(a[:1024]) if isinstance(a, jax.Array) else a for a in arguments]
        seconds = Job(partial(case.peers[name], library, *probe), library.wait).seconds(2) / 1024
        size = min(size, 2**22, 2 ** int(math.log2(max(1, SCIPY_SECONDS / seconds))))
    elif name == "JAX":
        size = min(size, case.jax_elements.get(jax.default_backend(), size))
    adopted = [
        library.adopt(a[:size].block_until_ready()) if isinstance(a, jax.Array) else a
        for a in arguments
    ]
    function = partial(case.peers[name], library)
    if name == "JAX":
        return _jitted(function, adopted)
    if name != "Boost":  # The others compile at their first call, which needs no turn.
        function(*(a[:16] if np.ndim(b) else a for a, b in zip(adopted, arguments, strict=True)))
    return Job(partial(function, *adopted), library.wait, size)


def _our_jobs(case: Case, arguments: list[Any]) -> dict[str, Job]:
    return {
        "ours": _jitted(case.function, arguments),
        "ours with gradient": _jitted(case.function, arguments, gradient=True),
        "Hessian": _jitted(hessian_of(case.function), arguments),
    }


def jobs_for(case: Case, arguments: list[Any], libraries: dict[str, Library]) -> dict[str, Job]:
    arrays = [a for a in arguments if isinstance(a, jax.Array)]
    size, dtype = arrays[0].size, arrays[0].real.dtype
    # The copy moves as many bytes as the function must.
    results = jax.tree.leaves(jax.eval_shape(lambda: case.function(*arguments)))
    words = size * sum(a.dtype.itemsize for a in [*arrays, *results]) // 8
    source = jax.random.uniform(jax.random.key(9), (words,), jnp.float32)
    jobs = _our_jobs(case, arguments)
    jobs["copy"] = Job(partial(jax.jit(jnp.negative), source), elements=size)
    if case.beneath and jax.default_backend() != "cpu":
        own = inputs(case.beneath, dtype.name, 1)
        alike = [a[:size] if isinstance(a, jax.Array) else a for a in own]
        jobs["beneath"] = _jitted(case.beneath.function, alike)
    for name, library in libraries.items():
        if name == "JAX" and case.jax_elements.get(jax.default_backend()) == 0:
            continue
        if name in case.peers and (dtype != jnp.bfloat16 or library.has_bfloat16):
            jobs[name] = _peer_job(case, name, library, arguments)
    return jobs


def _measure(case: Case, arguments: list[Any], libraries: dict[str, Library]) -> dict[str, float]:
    jobs = jobs_for(case, arguments, libraries) if libraries else _our_jobs(case, arguments)
    return rates(jobs, round_seconds=SHORT_ROUND_SECONDS)


def _verdicts(case: Case, dtype: str, measured: dict[str, float]) -> str:
    baselines = dict(measured)
    if peers := [rate for name, rate in measured.items() if name in case.peers]:
        baselines["peers"] = max(peers)
    cells = []
    for target, name in case.targets(jax.default_backend(), dtype) or [(0, "peers")]:
        if name in baselines:
            ratio = measured["ours"] / baselines[name]
            verdict = f" ({target:g}{', missed' * (ratio < target)})" if target else ""
            shown = f"`{case.beneath.name}`" if case.beneath and name == "beneath" else name
            cells.append(f"{ratio:.2f} x {shown}{verdict}")
    return "; ".join(cells)


def table(
    cases: list[Case],
    dtypes: list[str],
    libraries: dict[str, Library],
    shrink: int,
    results: Results,
) -> Iterator[str]:
    """Without libraries, only ours are timed. The rates are also added to `results`."""
    unit, scale = ("M", 1e6) if jax.default_backend() == "cpu" else ("G", 1e9)
    columns = ["ours", "copy", *libraries] if libraries else ["ours"]
    for dtype in dtypes:
        yield f"\n{dtype}, {unit} elements/s:\n"
        yield f"| function | {' | '.join(columns)} | ratio (target) | with gradient | Hessian |"
        yield "|---" * (len(columns) + 4) + "|"
        for case in cases:
            if dtype == "bfloat16" and not case.is_activation:
                continue
            if case.log2_size and not case.note and jax.default_backend() == "cpu":
                continue
            arguments = inputs(case, dtype, shrink)
            measured = _measure(case, arguments, libraries)
            peers = {name: measured[name] for name in columns[1:] if name in measured}
            results.add(f"{case.label}, {dtype}", measured["ours"], **peers)
            results.add(f"{case.label}, {dtype}, with gradient", measured["ours with gradient"])
            results.add(f"{case.label}, {dtype}, Hessian", measured["Hessian"])
            shown = [
                float(f"{measured[c] / scale:.3g}") if c in measured else None for c in columns
            ]
            cells = " | ".join("" if rate is None else f"{rate:g}" for rate in shown)
            allowed = max(3, len(case.arguments) + 1)
            cost = measured["ours"] / measured["ours with gradient"]
            yield (
                f"| `{case.label}` | {cells} | {_verdicts(case, dtype, measured)} "
                f"| {cost:.2f} x{f' ({allowed}, missed)' * (cost > allowed)} "
                f"| {judged(measured['ours'] / measured['Hessian'], arguments)} |"
            )
