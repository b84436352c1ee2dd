"""Regress on responses that are known only to lie in a bin, with outliers far in the tail.

Each observation adds the log probability of its bin, and the two outer bins have no end. For the
outliers both cdfs round to 1, so their plain difference is 0 and the gradient NaN. `log_interval`
gives the true fit with normal errors, which the outliers ruin. With Student's errors the degrees of
freedom are learned too, and the line and the scale come out right.
"""

from collections.abc import Callable

import jax
import jax.numpy as jnp
import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import minimize

from jax_specialops import stats

INTERCEPT, SLOPE, SCALE = 1.0, 2.0, 0.05
OBSERVATIONS, OUTLIERS = 2000, 5
EDGES = np.array([-np.inf, *np.arange(-0.5, 30, 0.1), np.inf], np.float32)
PLOT = "interval_regression.png"

Errors = Callable[[jax.Array, jax.Array], stats.ContinuousDistribution]


def simulate() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each covariate, and the ends of its response's bin."""
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, OBSERVATIONS).astype(np.float32)
    y = INTERCEPT + SLOPE * x + SCALE * rng.standard_t(4, OBSERVATIONS)
    y[:OUTLIERS] += rng.uniform(15, 35, OUTLIERS)
    bins = np.searchsorted(EDGES, y)
    return x, EDGES[bins - 1], EDGES[bins]


def normal(p: jax.Array, x: jax.Array) -> stats.ContinuousDistribution:
    """`p` holds the intercept, the slope, and the logarithms of the scale and of df."""
    return stats.norm(p[0] + p[1] * x, jnp.exp(p[2]))


def student(p: jax.Array, x: jax.Array) -> stats.ContinuousDistribution:
    return stats.t(jnp.exp(p[3]), p[0] + p[1] * x, jnp.exp(p[2]))


def fit(errors: Errors, x: np.ndarray, lo: np.ndarray, hi: np.ndarray) -> np.ndarray:
    step = jax.jit(
        jax.value_and_grad(lambda p: -errors(p, jnp.asarray(x)).log_interval(lo, hi).mean())
    )
    return minimize(lambda p: jax.tree.map(np.float64, step(p)), [0, 0, 0, 1], jac=True).x


def plot(x: np.ndarray, lo: np.ndarray, hi: np.ndarray, fits: dict[str, np.ndarray]) -> None:
    figure, (everything, centre) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
    for axes in (everything, centre):
        axes.vlines(x, np.maximum(lo, -3), np.minimum(hi, 33), color="grey", label="bins")
        for name, p in fits.items():
            axes.axline((0, p[0]), slope=p[1], label=name, color=f"C{len(axes.lines)}")
        axes.set(xlabel="x", ylabel="y")
    centre.set(xlim=(-0.2, 0.2), ylim=(0.4, 1.6))
    centre.legend()
    figure.savefig(PLOT)


def main() -> None:
    x, lo, hi = simulate()
    fits = {"normal": fit(normal, x, lo, hi), "Student": fit(student, x, lo, hi)}
    for name, p in fits.items():
        print(f"{name}: intercept {p[0]:.3f}, slope {p[1]:.3f}, scale {np.exp(p[2]):.3f}")
    plot(x, lo, hi, fits)
    best = fits["Student"]
    law = student(jnp.asarray(best), jnp.asarray(x))
    plain = -float(jnp.log(law.cdf(hi) - law.cdf(lo)).mean())
    print(f"df {np.exp(best[3]):.1f}; by subtracting cdfs the loss there is {plain}")
    if not np.allclose(best[:2], [INTERCEPT, SLOPE], atol=0.01):
        raise SystemExit("the fit misses the line")
    if not np.isclose(np.exp(best[2]), SCALE, rtol=0.2):
        raise SystemExit("the fit misses the scale")
    if np.isfinite(plain) or not np.exp(fits["normal"][2]) > 10 * SCALE:
        raise SystemExit("the outliers are not far in the tail")
    print(f"wrote {PLOT}")


if __name__ == "__main__":
    main()
