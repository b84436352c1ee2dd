"""Learn a Student-t copula's degrees of freedom from ranks, with NumPyro's NUTS.

The likelihood maps each rank through stats.t.ppf, so NUTS needs that quantile's gradient in df.
With 101 observations the middle rank is exactly 1/2, where the quantile is 0 whatever df is.
"""

import jax
import jax.numpy as jnp
import matplotlib.pyplot as plt
import numpyro
import numpyro.distributions as dist
from numpyro.infer import MCMC, NUTS

import jax_specialops as so
from jax_specialops.numpyro import Gamma

TRUTH = {"df": 4.0, "correlation": 0.5}
OBSERVATIONS, DIMENSIONS = 101, 8
PLOT = "student_copula.png"


@jax.jit
def simulate_ranks(key: jax.Array) -> jax.Array:
    """Each column's ranks, from 0 to 100, in a sample whose columns are equally correlated."""
    keys = jax.random.split(key, 3)
    df, correlation = TRUTH["df"], TRUTH["correlation"]
    shared = jax.random.normal(keys[0], (OBSERVATIONS, 1)) * correlation**0.5
    own = jax.random.normal(keys[1], (OBSERVATIONS, DIMENSIONS)) * (1 - correlation) ** 0.5
    chi_square = so.random.chisquare(keys[2], df, (OBSERVATIONS, 1))
    return ((shared + own) / jnp.sqrt(chi_square / df)).argsort(0).argsort(0)


def log_student(df: jax.Array, square: jax.Array, dimensions: int) -> jax.Array:
    """The log density of a Student vector with unit scale, given its squared length."""
    half = (df + dimensions) / 2
    height = so.log_poch(df / 2, dimensions / 2) - dimensions / 2 * jnp.log(jnp.pi * df)
    return height - half * jnp.log1p(square / df)


def model(ranks: jax.Array) -> None:
    df = numpyro.sample("df", Gamma(2.0, 0.1))
    correlation = numpyro.sample("correlation", dist.Uniform(0.0, 1.0))
    margin = so.stats.t(df)
    t = margin.ppf(jnp.arange(1, OBSERVATIONS + 1) / (OBSERVATIONS + 1))[ranks]
    # The correlation matrix's eigenvalues, along the diagonal direction and across it.
    along, across = 1 + (DIMENSIONS - 1) * correlation, 1 - correlation
    square = DIMENSIONS * (t.mean(1) ** 2 / along + t.var(1) / across)
    log_determinant = jnp.log(along) + (DIMENSIONS - 1) * jnp.log(across)
    joint = log_student(df, square, DIMENSIONS) - log_determinant / 2
    numpyro.factor("copula", joint.sum() - margin.logpdf(t).sum())


@jax.jit
def infer(ranks: jax.Array) -> tuple[dict[str, jax.Array], jax.Array]:
    """Draws from the posterior, and whether any trajectory diverged."""
    sampler = MCMC(NUTS(model), num_warmup=300, num_samples=700, progress_bar=False)
    sampler.run(jax.random.key(1), ranks)
    return sampler.get_samples(), sampler.get_extra_fields()["diverging"].any()


def plot(ranks: jax.Array, draws: dict[str, jax.Array]) -> None:
    figure, (data, *posteriors) = plt.subplots(1, 3, figsize=(11, 3.5), layout="constrained")
    data.scatter(ranks[:, 0], ranks[:, 1], s=10)
    data.set(xlabel="rank in column 1", ylabel="rank in column 2")
    for axes, (name, true) in zip(posteriors, TRUTH.items(), strict=True):
        axes.hist(draws[name], 30, density=True, label="posterior")
        axes.axvline(true, color="black", label="truth")
        axes.set_xlabel(name)
        axes.legend()
    figure.savefig(PLOT)


def main() -> None:
    ranks = simulate_ranks(jax.random.key(0))
    draws, diverged = infer(ranks)
    plot(ranks, draws)
    for name, true in TRUTH.items():
        mean, spread = draws[name].mean(), draws[name].std()
        print(f"{name}: true {true}, posterior {mean:.2f} +- {spread:.2f}")
        # Ranks stand in for the unknown margins, so the posterior is about a quarter too narrow.
        if not (abs(mean - true) < 4 * spread and spread < 0.4 * true):
            raise SystemExit(f"the posterior does not pin {name} near its true value")
    if diverged:
        raise SystemExit("NUTS diverged")
    print(f"wrote {PLOT}")


if __name__ == "__main__":
    main()
