"""Fit yearly maxima whose shape drifts through 0, and find a return level, in float32.

The usual formula divides by the shape, so it has no gradient at 0 and a noisy one beside it. The
fit starts there, from Gumbel's law.
"""

import jax
import jax.numpy as jnp
import numpy as np
from scipy.optimize import minimize

from jax_specialops import stats

TRUTH = {"location": 10.0, "log of the scale": 0.7, "shape": 0.0, "drift of the shape": -0.15}
YEARS = jnp.linspace(-1, 1, 3001)


def maximum(p: jax.Array, year: jax.Array | float) -> stats.ContinuousDistribution:
    return stats.genextreme(p[2] + p[3] * year, p[0], jnp.exp(p[1]))


def main() -> None:
    true = jnp.array(list(TRUTH.values()))
    levels = maximum(true, YEARS).rvs(jax.random.key(0))

    def loss(p: jax.Array) -> jax.Array:
        return -maximum(p, YEARS).logpdf(levels).mean()

    step = jax.jit(jax.value_and_grad(loss))
    best = minimize(lambda p: jax.tree.map(np.float64, step(p)), [9.0, 1, 0, 0], jac=True).x
    covariance = np.linalg.inv(len(YEARS) * jax.jit(jax.hessian(loss))(best))
    errors = np.sqrt(np.diag(covariance))
    for (name, value), estimate, error in zip(TRUTH.items(), best, errors, strict=True):
        print(f"{name}: true {value}, estimated {estimate:.3f} +- {error:.3f}")
    level, slopes = jax.value_and_grad(lambda p: maximum(p, 1.0).isf(1e-3))(best)
    spread = np.sqrt(slopes @ covariance @ slopes)
    print(f"the last year's thousand-year level: {level:.1f} +- {spread:.1f}")
    if not (
        np.all(abs(best - true) < 3.5 * errors)
        and abs(level - maximum(true, 1.0).isf(1e-3)) < 3.5 * spread
    ):
        raise SystemExit("the estimate is not within its standard errors of the truth")


if __name__ == "__main__":
    main()
