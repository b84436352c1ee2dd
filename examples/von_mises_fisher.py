"""Fit the concentration of a von Mises-Fisher distribution in 768 dimensions, in float32.

Its normalising constant holds I_383(kappa), which is out of range at nearly every kappa.
"""

import jax
import jax.numpy as jnp
import numpy as np
import scipy.stats
from matplotlib.figure import Figure

import jax_specialops as so

DIMENSIONS, SAMPLES, TRUE_KAPPA = 768, 4000, 900.0


def log_likelihood(kappa: jax.Array, mean_cosine: jax.Array) -> jax.Array:
    """Per sample, up to a constant."""
    order = DIMENSIONS / 2 - 1
    return order * jnp.log(kappa) - so.log_iv(order, kappa) + kappa * mean_cosine


@jax.jit
def fit(mean_cosine: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Newton's method; returns kappa and its standard error."""
    score = jax.grad(log_likelihood)
    curvature = jax.grad(score)

    def step(_: int, kappa: jax.Array) -> jax.Array:
        return kappa - score(kappa, mean_cosine) / curvature(kappa, mean_cosine)

    kappa = jax.lax.fori_loop(0, 12, step, jnp.float32(100))
    return kappa, jax.lax.rsqrt(-SAMPLES * curvature(kappa, mean_cosine))


def main() -> None:
    direction = np.eye(DIMENSIONS)[0]
    data = scipy.stats.vonmises_fisher(direction, TRUE_KAPPA, seed=0).rvs(SAMPLES)
    mean_cosine = jnp.linalg.norm(jnp.array(data, jnp.float32).mean(axis=0))
    kappa, error = fit(mean_cosine)
    print(f"kappa: true {TRUE_KAPPA}, estimated {kappa:.1f} +- {error:.1f}")

    figure = Figure(figsize=(5, 3.2), layout="constrained")
    axes = figure.subplots()
    grid = jnp.geomspace(10, 4000, 200)
    axes.semilogx(grid, log_likelihood(grid, mean_cosine) - log_likelihood(kappa, mean_cosine))
    axes.axvline(TRUE_KAPPA, color="black", label="truth")
    axes.set(xlabel="kappa", ylabel="log-likelihood per sample, less its peak")
    axes.legend()
    figure.savefig("von_mises_fisher.png")
    if not (abs(kappa - TRUE_KAPPA) < 3 * error and error < 0.002 * TRUE_KAPPA):
        raise SystemExit("the estimate is not within three tight standard errors of the truth")


if __name__ == "__main__":
    main()
