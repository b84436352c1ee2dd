"""Fit a Gaussian copula with Poisson margins to pairs of counts, in float32.

A pair's probability is a rectangle under the bivariate normal density. Each side of it comes from a
Poisson cdf through the normal quantile, all in logarithms, so the gradient reaches the two rates as
well as the correlation. The correlation is negative, so two large counts lie far in a joint tail.
"""

import jax
import jax.numpy as jnp
import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import minimize

import jax_specialops as so

RATES, CORRELATION = (3.0, 8.0), -0.6
PAIRS = 4000
PLOT = "gaussian_copula_counts.png"


def simulate() -> np.ndarray:
    covariance = [[1, CORRELATION], [CORRELATION, 1]]
    z = np.random.default_rng(0).multivariate_normal([0, 0], covariance, PAIRS)
    return np.asarray(so.stats.poisson.ppf_exp(so.log_ndtr(z), np.array(RATES)))


def log_probability(p: jax.Array, counts: jax.Array) -> jax.Array:
    """`p` holds the logarithms of the rates, and the inverse tanh of the correlation."""
    rates, rho = jnp.exp(p[:2]), jnp.tanh(p[2])
    lo, hi = (so.ndtri_exp(so.stats.poisson.logcdf(k, rates)) for k in (counts - 1, counts))
    # Mirrored into the lower tails, the corner that is nearest the middle has most of the mass.
    mirrored = lo + hi > 0
    lo, hi = jnp.where(mirrored, -hi, lo), jnp.where(mirrored, -lo, hi)
    rho = jnp.where(mirrored[:, 0] == mirrored[:, 1], rho, -rho)
    whole, left, below, both = (
        so.log_bivariate_ndtr(h[:, 0], k[:, 1], rho)
        for h, k in [(hi, hi), (lo, hi), (hi, lo), (lo, lo)]
    )
    return whole + jnp.log1p(jnp.exp(both - whole) - jnp.exp(left - whole) - jnp.exp(below - whole))


def plot(counts: np.ndarray, grid: np.ndarray, log_masses: jax.Array) -> None:
    figure, axes = plt.subplots(figsize=(6, 4), layout="constrained")
    image = axes.pcolormesh(*grid, log_masses.reshape(grid.shape[1:]) / np.log(10))
    axes.scatter(counts[:, 0], counts[:, 1], s=5, color="black", label="observed")
    axes.set(xlabel="first count", ylabel="second count")
    axes.legend()
    figure.colorbar(image, label="log10 of the fitted probability")
    figure.savefig(PLOT)


def main() -> None:
    counts = simulate()
    step = jax.jit(jax.value_and_grad(lambda p: -log_probability(p, jnp.asarray(counts)).mean()))
    start = [*np.log(counts.mean(0)), 0]
    best = minimize(lambda p: jax.tree.map(np.float64, step(p)), start, jac=True).x
    rates, correlation = np.exp(best[:2]), np.tanh(best[2])
    print(f"rates {rates[0]:.2f} and {rates[1]:.2f}, correlation {correlation:.3f}")

    grid = np.mgrid[:18, :30].astype(np.float32)
    log_masses = jax.jit(log_probability)(best, grid.reshape(2, -1).T)
    plot(counts, grid, log_masses)
    total = jnp.exp(log_masses).sum()
    print(f"the probabilities sum to {total:.5f}, and the least is exp({log_masses.min():.1f})")
    if not (np.allclose(rates, RATES, rtol=0.03) and abs(correlation - CORRELATION) < 0.03):
        raise SystemExit("the fit misses the truth")
    if not (abs(total - 1) < 1e-4 and jnp.isfinite(log_masses).all()):
        raise SystemExit("the fitted probabilities are not a distribution")
    print(f"wrote {PLOT}")


if __name__ == "__main__":
    main()
