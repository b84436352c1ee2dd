"""Fit a censored Gamma survival model with NumPyro's NUTS, in float32.

Each unit's lifetime is truncated at the age at which it joined the study, and one that is still
running at the end is censored there. A few units lie so far in the tail that
their survival probability underflows. Its logarithm, and the gradient of that, do not.
"""

import jax
import jax.numpy as jnp
import matplotlib.pyplot as plt
import numpyro
from numpyro.infer import MCMC, NUTS

from jax_specialops.numpyro import Censored, Gamma, LogNormal, Truncated

TRUTH = {"shape": 2.5, "rate": 1.5}
UNITS, VETERANS = 400, 8
PLOT = "censored_gamma.png"


@jax.jit
def simulate(key: jax.Array) -> tuple[jax.Array, jax.Array, jax.Array]:
    """Each unit's age when the study starts, its age when it leaves, and whether it failed."""
    keys = jax.random.split(key, 3)
    # The veterans are enrolled because they have survived to an age that is almost never reached.
    entry = jnp.zeros(UNITS).at[:VETERANS].set(jax.random.uniform(keys[0], (VETERANS,)) * 40 + 80)
    lifetime = Truncated(Gamma(TRUTH["shape"], TRUTH["rate"]), low=entry).sample(keys[1])
    last_seen = entry + jax.random.uniform(keys[2], (UNITS,)) * jnp.where(entry > 0, 1, 5)
    return entry, jnp.minimum(lifetime, last_seen), lifetime < last_seen


def model(entry: jax.Array, age: jax.Array, failed: jax.Array) -> None:
    shape = numpyro.sample("shape", LogNormal(0.0, 1.5))
    rate = numpyro.sample("rate", LogNormal(0.0, 1.5))
    lifetime = Truncated(Gamma(shape, rate), low=entry)
    numpyro.sample("age", Censored(lifetime, high=jnp.where(failed, jnp.inf, age)), obs=age)


@jax.jit
def infer(
    entry: jax.Array, age: jax.Array, failed: jax.Array
) -> tuple[dict[str, jax.Array], jax.Array]:
    """Draws from the posterior, and whether any trajectory diverged."""
    sampler = MCMC(NUTS(model), num_warmup=300, num_samples=700, progress_bar=False)
    sampler.run(jax.random.key(1), entry, age, failed)
    return sampler.get_samples(), sampler.get_extra_fields()["diverging"].any()


def plot(censored_ages: jax.Array, draws: dict[str, jax.Array]) -> None:
    figure, (tail, posterior) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
    fitted = Gamma(draws["shape"].mean(), draws["rate"].mean())
    ages = jnp.linspace(0, 125, 400)
    tail.plot(ages, fitted.log_sf(ages), label="log_sf")
    tail.plot(ages, jnp.log1p(-fitted.cdf(ages)), "--", label="log(1 - cdf)")
    tail.plot(censored_ages, fitted.log_sf(censored_ages), "k.", label="censored")
    tail.set(xlabel="age", ylabel="log survival")
    tail.legend()
    posterior.scatter(draws["shape"], draws["rate"], s=4, label="posterior")
    posterior.scatter(TRUTH["shape"], TRUTH["rate"], color="black", label="truth")
    posterior.set(xlabel="shape", ylabel="rate")
    posterior.legend()
    figure.savefig(PLOT)


def main() -> None:
    entry, age, failed = simulate(jax.random.key(0))
    underflows = (jnp.exp(Gamma(TRUTH["shape"], TRUTH["rate"]).log_sf(age)) == 0) & ~failed
    print(f"{(~failed).sum()} of {UNITS} censored, {underflows.sum()} where survival underflows")
    if not underflows.any():
        raise SystemExit("no censored observation is far in the tail")
    draws, diverged = infer(entry, age, failed)
    plot(age[~failed], draws)
    for name, true in TRUTH.items():
        mean, spread = draws[name].mean(), draws[name].std()
        print(f"{name}: true {true}, posterior {mean:.2f} +- {spread:.2f}")
        if not (abs(mean - true) < 3 * spread and spread < 0.15 * true):
            raise SystemExit(f"the posterior does not pin {name} near its true value")
    if diverged:
        raise SystemExit("NUTS diverged")
    print(f"wrote {PLOT}")


if __name__ == "__main__":
    main()
