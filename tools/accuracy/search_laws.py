"""Search for each law's worst float32 error, as a share of what is allowed. Prints Markdown.

Shapes run from 1e-8 to 1e9, noncentralities to 1e4 and powers to 100. Half the points lie anywhere
in the law's two tails, and the rest are of any size and sign. Each method and its gradient are held
to our own float64. Exits with 1 if an error is over its bound, or float64 is NaN at valid shapes.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

# The list of laws and the contract are the tests'.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))

from stats.laws import NAMED, Law
from support.contract import PARTIAL_EPSILONS, allowed_with_several_arguments, excess

EPS, TINY = float(np.finfo(np.float32).eps), float(np.finfo(np.float32).tiny)
NONCENTRAL = "ncx2", "ncf", "nct", "rice", "skellam"
# Their tails and quantiles find a slope in a shape as a difference.
DIFFERENCED = "f", "vonmises", "nbinom2", "betabinom", *NONCENTRAL
STEP = 2.0**-26


def _sizes(rng: np.random.Generator, count: int, low: float, high: float) -> np.ndarray:
    """Powers of ten between these, or else everyday numbers."""
    wide, usual = 10 ** rng.uniform(low, high, count), 10 ** rng.uniform(-1, 1.5, count)
    return np.where(rng.random(count) < 0.6, wide, usual)


def _shape(rng: np.random.Generator, kind: str, count: int) -> np.ndarray:
    """The kinds are those of `Law.shapes`."""
    sign = rng.choice([-1, 1], count) if kind in "scWd" else 1
    if kind == "p":
        return np.minimum(1 / (1 + _sizes(rng, count, -8, 8)), 1 - EPS)
    if kind == "n":
        return np.ceil(_sizes(rng, count, 0, 7))
    return sign * _sizes(rng, count, -8, {"c": 2, "w": 2, "W": 2, "d": 4, "l": 4}.get(kind, 9))


def _points(law: Law, method: str, count: int, seed: int) -> list[np.ndarray]:
    rng = np.random.default_rng(seed)
    shapes = [np.float32(_shape(rng, kind, count)) for kind in law.kinds]
    log_mass = -(10 ** rng.uniform(-8, 3, count))
    if method.endswith("_exp"):
        return [np.float32(log_mass), *shapes]
    in_tails = jax.jit(law.ours.ppf_exp)(log_mass, *map(np.float64, shapes))
    anywhere = 10 ** rng.uniform(-36, 36, count) * rng.choice([-1, 1, 1], count)
    x = np.float32(np.where(rng.random(count) < 0.5, in_tails, anywhere))
    # Past one turn, von Mises' tails are no probabilities.
    largest = np.pi if law.name == "vonmises" else np.inf
    x = np.where((abs(x) >= TINY) & (abs(x) < largest), x, 1)
    return [np.floor(np.clip(x, -(2.0**30), 2.0**30)) if law.is_discrete else x, *shapes]


def _with_gradient(method: Callable[..., Any], moving: list[int]) -> Callable[..., np.ndarray]:
    @jax.jit
    def rows(*given: jax.Array) -> jax.Array:
        value, pull_back = jax.vjp(method, *given)
        slopes = pull_back(jnp.ones_like(value))
        return jnp.stack([value, *(slopes[i] for i in moving)])

    return lambda *given: np.asarray(rows(*given), np.float64)


def shares(law: Law, method: str, narrow: list[np.ndarray]) -> Iterator[np.ndarray]:
    """Of the value's allowance at each point, and then of the worst partial's."""
    kinds = ("n" if law.is_discrete else "x") + law.kinds
    moving = [i for i, kind in enumerate(kinds) if kind != "n"]
    rows, wide = _with_gradient(getattr(law.ours, method), moving), list(map(np.float64, narrow))
    got, true = rows(*narrow), rows(*wide)

    def moved(i: int, step: float) -> np.ndarray:
        return rows(*(x * (1 + step * (k == i)) for k, x in enumerate(wide)))

    changes = np.array([abs(moved(i, STEP) - true) / STEP for i in moving])
    changes[:, 0] = abs(true[1:] * np.array(wide)[moving])
    sensitivity = changes.sum(0)
    # Within rounding of an end of the support, a slope says nothing of what rounding costs.
    nearby = np.array([moved(i, step)[0] for i in moving for step in (-EPS, EPS)])
    is_limit = np.isinf(nearby) | (nearby == 0)
    is_at_end = is_limit.any(0) & ~is_limit.all(0) & ~np.isnan(got[0])

    is_density = method in ("logpdf", "logpmf")
    slack = 4 if law.name in NONCENTRAL or (law.name == "betabinom" and not is_density) else 2
    size = np.maximum(abs(true[0]), is_density)
    allowed = slack * allowed_with_several_arguments(size, sensitivity[0], "float32") + TINY
    of_value = np.where(is_at_end, 0, excess(got[0], true[0], allowed, np.float32))
    yield np.where(np.isnan(true[0]), np.inf, of_value)

    if law.name in (("ncf", "nct") if is_density else DIFFERENCED):
        for row, i in enumerate(moving, 1):
            sensitivity[row] += bool(i) * (size + sensitivity[0]) / np.maximum(abs(wide[i]), 1)
    if method.endswith("_exp"):  # A quantile's partials inherit its own error.
        sensitivity += changes[0] / changes[0, 0] * allowed / EPS / PARTIAL_EPSILONS["float32"]
        is_at_end |= changes[0, 0] < size * EPS / 16
    bound = slack * PARTIAL_EPSILONS["float32"] * EPS * (abs(true) + sensitivity) + 2 * TINY
    is_in_range = (size > TINY / EPS) & (abs(true).max(0) < 1 / TINY)
    is_in_range = is_in_range & np.isfinite(bound) & ~is_at_end
    yield np.where(is_in_range, excess(got, true, bound, np.float32), 0)[1:].max(0, initial=0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(NAMED), help=", ".join(NAMED))
    parser.add_argument("--points", type=int, default=4000, help="for each method")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMED):
        parser.error(f"no such law: {', '.join(sorted(unknown))}")
    jax.config.update("jax_enable_x64", True)
    np.seterr(all="ignore")
    print(f"{jax.devices()[0].device_kind}, {options.points} points\n")
    print("| method | value (points over) | at | partials | at |\n" + "|---" * 5 + "|")
    passed = True
    for law in (NAMED[name] for name in options.names):
        own = ["logpmf"] if law.is_discrete else ["logpdf", "ppf_exp", "isf_exp"]
        for method in *own, "logcdf", "logsf":
            points, cells = _points(law, method, options.points, options.seed), []
            for found in shares(law, method, points):
                point = ", ".join(str(x[found.argmax()]) for x in points)
                cells.append(f"{found.max():.3g} ({(found > 1).sum()}) | {point}")
                passed &= found.max() <= 1
            print(f"| `{law.name}.{method}` | {' | '.join(cells)} |", flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
