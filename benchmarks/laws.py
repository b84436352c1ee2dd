"""Time `so.stats` beside its rivals, in float32 on JAX's default device. Prints Markdown.

Every element has its own parameters. SciPy is timed only where the device is a CPU.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import jax.scipy.stats
import numpy as np
import numpyro.distributions as dist
import scipy.stats
from harness.hessian import hessian_of, judged
from harness.law_shapes import SHAPES, TRIALS
from harness.timing import Job, rates

import jax_specialops as so
from jax_specialops import numpyro as ours

LOG2_SIZES = {"gpu": 24, "cpu": 18}
_RULE = "|---|---|---|---|"
KEY = jax.random.key(0)
_SCIPY_ELEMENTS = 256
_SLOW_IN_SCIPY = ("vonmises", "skewnorm", "betabinom", "skellam")
_NONCENTRAL = ("ncx2", "ncf", "nct", "rice", "skellam")


def _uniform(seed: int, size: int, low: float, high: float) -> jax.Array:
    return jax.random.uniform(jax.random.key(seed), (size,), jnp.float32, low, high)


def _shapes(name: str, size: int) -> list[jax.Array]:
    arrays = (_uniform(i + 1, size, *bounds) for i, bounds in enumerate(SHAPES[name]))
    return [
        x.astype(jnp.int32) if bounds is TRIALS else x
        for x, bounds in zip(arrays, SHAPES[name], strict=True)
    ]


def _milliseconds(*given: Any, **functions: Callable[..., Any]) -> list[float]:
    jobs = {name: Job(partial(jax.jit(f), *given)) for name, f in functions.items()}
    return [1e3 / rate for rate in rates(jobs, rounds=3).values()]


def _row(label: str, own: float, other: float) -> str:
    return f"| {label} | {own:.3g} | {other:.3g} | {other / own:.2f} |"


def _with_gradient(function: Callable[..., Any], given: list[jax.Array]) -> Callable[..., Any]:
    moving = [i for i, x in enumerate(given) if x.dtype.kind == "f"]
    return jax.value_and_grad(lambda *xs: function(*xs).sum(), moving)


def densities(size: int, names: list[str]) -> Iterator[str]:
    yield "| log density with every gradient, ms | ours | `jax.scipy.stats` | speed-up |"
    yield _RULE
    for name in names:
        law = getattr(so.stats, name)
        method = "logpmf" if hasattr(law, "pmf") else "logpdf"
        # JAX's own Gumbel density has no gradient in its scale.
        theirs = getattr(getattr(jax.scipy.stats, name, None), method, None)
        if theirs and name != "gumbel_r":
            shapes = _shapes(name, size)
            placement = [] if shapes else [_uniform(7, size, -1, 1), _uniform(8, size, 0.5, 2)]
            given = [law.rvs(KEY, *shapes, *placement), *shapes, *placement]
            ways = {"ours": getattr(law, method), "theirs": theirs}
            yield _row(
                f"`{name}`",
                *_milliseconds(*given, **{k: _with_gradient(f, given) for k, f in ways.items()}),
            )


def truncation(size: int, _: list[str]) -> Iterator[str]:
    yield "| truncated, ms | ours | NumPyro | speed-up |"
    yield _RULE
    loc, x = _uniform(1, size, 0, 1), _uniform(2, size, 1, 3)
    laws: dict[str, tuple[Callable[..., Any], ...]] = {
        "normal above 1": (
            lambda m: ours.Truncated(ours.Normal(m), low=1.0),
            lambda m: dist.TruncatedNormal(m, low=1.0),
        ),
        "normal from 1 to 3": (
            lambda m: ours.Truncated(ours.Normal(m), 1.0, 3.0),
            lambda m: dist.TruncatedNormal(m, low=1.0, high=3.0),
        ),
        "Student above 1": (
            lambda m: ours.Truncated(ours.StudentT(4.0, m), low=1.0),
            lambda m: dist.TruncatedDistribution(dist.StudentT(4.0, m), low=1.0),
        ),
    }

    def density(make: Any) -> Any:
        return jax.value_and_grad(lambda m, x: make(m).log_prob(x).sum())

    for label, (own, other) in laws.items():
        memory: Any = jax.jit(density(own)).lower(loc, x).compile().memory_analysis()
        arrays = memory.temp_size_in_bytes / x.nbytes
        described = f"{label}: log density with gradient ({arrays:.0f} temporary arrays)"
        yield _row(described, *_milliseconds(loc, x, ours=density(own), theirs=density(other)))
        if label.startswith("normal"):
            draws = {
                way: lambda key, m, make=make: make(m).sample(key)
                for way, make in (("ours", own), ("theirs", other))
            }
            yield _row(f"{label}: draws", *_milliseconds(KEY, loc, **draws))


def _scipy_nanoseconds(name: str, method: str, given: list[jax.Array]) -> float:
    x, *shapes = (
        np.float64(x[: _SCIPY_ELEMENTS if name in _SLOW_IN_SCIPY else 2**14]) for x in given
    )
    if name == "nbinom2":
        name, shapes = "nbinom", [shapes[1], shapes[1] / (shapes[0] + shapes[1])]
    job = Job(partial(getattr(getattr(scipy.stats, name), method), x, *shapes), elements=np.size(x))
    try:
        return 1e9 / rates({"SciPy": job}, rounds=1)["SciPy"]
    except RuntimeError:  # Its search for a Skellam quantile gives up.
        return float("nan")


def methods(size: int, names: list[str]) -> Iterator[str]:
    size, has_scipy = max(size // 16, 64), jax.default_backend() == "cpu"
    label = f"ns an element, of {size:,}{' (speed-up over SciPy)' * has_scipy}"
    yield f"| {label} | log density | `logsf` | `ppf` |"
    yield _RULE
    for name in names:
        law, shapes, q = getattr(so.stats, name), _shapes(name, size), _uniform(9, size, 0, 1)
        x, cells = law.ppf(q, *shapes), []
        for method in "logpmf" if hasattr(law, "pmf") else "logpdf", "logsf", "ppf":
            given = [q if method == "ppf" else x, *shapes]
            own = _milliseconds(*given, ours=getattr(law, method))[0] * 1e6 / size
            cells.append(
                f"{own:.3g}"
                + (f" ({_scipy_nanoseconds(name, method, given) / own:.1f})" if has_scipy else "")
            )
        yield f"| `{name}` | {' | '.join(cells)} |"


def hessians(size: int, names: list[str]) -> Iterator[str]:
    size = max(size // 16, 64)
    yield f"| a Hessian's time over the value's, of {size:,} | log density | `logsf` | `ppf` |"
    yield _RULE
    for name in names:
        law, shapes, q = getattr(so.stats, name), _shapes(name, size), _uniform(9, size, 0, 1)
        x, is_discrete, cells = law.ppf(q, *shapes), hasattr(law, "pmf"), []
        x = x.astype(jnp.int32) if is_discrete else x
        for method in ("logpmf", "logsf") if is_discrete else ("logpdf", "logsf", "ppf"):
            given, value = [q if method == "ppf" else x, *shapes], getattr(law, method)
            own, second = _milliseconds(*given, value=value, hessian=hessian_of(value))
            cells.append(judged(second / own, given))
        yield f"| `{name}` | {' | '.join(cells)} |{' |' * is_discrete}"


def noncentral(size: int, names: list[str]) -> Iterator[str]:
    has_scipy = jax.default_backend() == "cpu"
    yield "| `sf`, ms | ours | share of `betainc`'s speed | speed-up over SciPy |"
    yield _RULE
    given = *_shapes("beta", size), _uniform(9, size, 0, 1)
    (of_beta,) = _milliseconds(*given, ours=so.betainc)
    for name in (name for name in names if name in _NONCENTRAL):
        law, shapes = getattr(so.stats, name), _shapes(name, size)
        at = [law.rvs(KEY, *shapes), *shapes]
        (own,) = _milliseconds(*at, ours=law.sf)
        ratio = f"{_scipy_nanoseconds(name, 'sf', at) * size / own / 1e6:.1f}" if has_scipy else ""
        yield f"| `{name}` | {own:.3g} | {of_beta / own:.2f} | {ratio} |"


def main() -> None:
    parts = {part.__name__: part for part in (densities, truncation, methods, hessians, noncentral)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--laws", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--smoke", action="store_true", help="tiny inputs, to see that it runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    size = 2 ** (6 if options.smoke else LOG2_SIZES[jax.default_backend()])
    print(f"{jax.devices()[0].device_kind}; JAX {jax.__version__}; {size:,} elements")
    for part in options.parts:
        print()
        for line in parts[part](size, ["gamma", "rice"] if options.smoke else options.laws):
            print(line, flush=True)


if __name__ == "__main__":
    main()
