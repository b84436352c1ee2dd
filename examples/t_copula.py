"""Fit a t copula together with its gamma margins, in float32.

A margin reaches the copula through `from_normal_score(normal_score(x))`. The plain `ppf(cdf(x))`
is infinite for any x whose cdf rounds to 1, as that of the largest claim here does.
"""

import jax
import jax.numpy as jnp
import numpy as np
from scipy.optimize import minimize

from jax_specialops import stats

TRUTH = {"first shape": 0.7, "second shape": 3.0, "df": 4.0, "correlation": 0.6}
CLAIMS = 4000


def simulate(key: jax.Array) -> jax.Array:
    *shapes, df, rho = TRUTH.values()
    first, second = jax.random.split(key)
    z = jax.random.multivariate_normal(
        first, jnp.zeros(2), jnp.array([[1, rho], [rho, 1]]), (CLAIMS,)
    )
    t = z / jnp.sqrt(stats.chi2.rvs(second, df, size=(CLAIMS, 1)) / df)
    claims = stats.gamma.from_normal_score(stats.t.normal_score(t, df), jnp.array(shapes))
    return claims.at[0].set(jnp.array([25.0, 32.0]))


def parameters(p: jax.Array) -> jax.Array:
    return jnp.append(jnp.exp(p[:3]), jnp.tanh(p[3]))


def loss(p: jax.Array, claims: jax.Array) -> jax.Array:
    margins, (df, rho) = stats.gamma(parameters(p)[:2]), parameters(p)[2:]
    x, y = stats.t.from_normal_score(margins.normal_score(claims), df).T
    # Given one Student variable, the other is one too.
    given_x = stats.t(df + 1, rho * x, jnp.sqrt((1 - rho**2) * (df + x**2) / (df + 1)))
    return -(given_x.logpdf(y) - stats.t.logpdf(y, df) + margins.logpdf(claims).sum(1)).mean()


def main() -> None:
    claims = simulate(jax.random.key(0))
    step = jax.jit(jax.value_and_grad(lambda p: loss(p, claims)))
    best = parameters(
        minimize(lambda p: jax.tree.map(np.float64, step(p)), [0, 1, 2, 0], jac=True).x
    )
    for (name, true), estimate in zip(TRUTH.items(), best, strict=True):
        print(f"{name}: true {true}, estimated {estimate:.2f}")
    plain = stats.t.ppf(stats.gamma.cdf(claims[0, 0], best[0]), best[2])
    print(f"through ppf(cdf(x)), the largest claim is at {plain}")
    if not (np.allclose(best, list(TRUTH.values()), rtol=0.2) and np.isinf(plain)):
        raise SystemExit("the fit misses the truth, or no claim is far in the tail")


if __name__ == "__main__":
    main()
