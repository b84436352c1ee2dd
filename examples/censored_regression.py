"""Regress lifetimes that are truncated and censored, with standard errors, in float32.

A unit joins the study only if it has outlived its age at entry, so its law is truncated there. One
that is still running at the end adds its log survival. The Hessian gives the standard errors.
"""

import jax
import jax.numpy as jnp
import numpy as np
from scipy.optimize import minimize

from jax_specialops import stats

TRUTH = {"intercept": 1.0, "effect of load": -0.7, "log of the shape": 0.9}
UNITS, STUDY = 4000, 4.0


def lifetime(p: jax.Array, load: jax.Array, entry: jax.Array) -> stats.ContinuousDistribution:
    return stats.truncate(stats.gamma(jnp.exp(p[2]), scale=jnp.exp(p[0] + p[1] * load)), low=entry)


def loss(p: jax.Array, load: jax.Array, entry: jax.Array, age: jax.Array) -> jax.Array:
    law = lifetime(p, load, entry)
    return -jnp.where(age < entry + STUDY, law.logpdf(age), law.logsf(age)).mean()


def main() -> None:
    keys, true = jax.random.split(jax.random.key(0), 3), jnp.array(list(TRUTH.values()))
    load, entry = jax.random.normal(keys[0], (UNITS,)), 5 * jax.random.uniform(keys[1], (UNITS,))
    age = jnp.minimum(lifetime(true, load, entry).rvs(keys[2]), entry + STUDY)

    step = jax.jit(jax.value_and_grad(lambda p: loss(p, load, entry, age)))
    best = minimize(lambda p: jax.tree.map(np.float64, step(p)), np.zeros(3), jac=True).x
    information = UNITS * jax.jit(jax.hessian(loss))(best, load, entry, age)
    errors = np.sqrt(np.diag(np.linalg.inv(information)))
    print(f"{(age == entry + STUDY).mean():.0%} are censored")
    for (name, value), estimate, error in zip(TRUTH.items(), best, errors, strict=True):
        print(f"{name}: true {value}, estimated {estimate:.3f} +- {error:.3f}")
    if not np.all((abs(best - true) < 3.5 * errors) & (errors < 0.1)):
        raise SystemExit("the estimate is not within its standard errors of the truth")


if __name__ == "__main__":
    main()
