"""Fit a Dirichlet distribution by maximum likelihood, through digamma.

The score is zero where digamma(alpha) - digamma(sum(alpha)) equals the mean log of the data.
Newton's method solves that; the score's Jacobian also gives the standard errors.
"""

import jax
import jax.numpy as jnp

import jax_specialops as so

TRUE_ALPHA = (0.4, 1.5, 3.0, 8.0)
SAMPLES = 50_000


def score(alpha: jax.Array, mean_log: jax.Array) -> jax.Array:
    return mean_log - so.digamma(alpha) + so.digamma(alpha.sum())


@jax.jit
def fit(data: jax.Array) -> tuple[jax.Array, jax.Array]:
    """The estimate of alpha and its standard errors."""
    mean_log = so.clipped_log(data, floor=1e-30).mean(axis=0)

    def newton_step(_: int, alpha: jax.Array) -> jax.Array:
        step = jnp.linalg.solve(jax.jacfwd(score)(alpha, mean_log), score(alpha, mean_log))
        return so.maximum(alpha - step, alpha / 2)

    alpha = jax.lax.fori_loop(0, 25, newton_step, jnp.ones(data.shape[1]))
    information = -len(data) * jax.jacrev(score)(alpha, mean_log)
    return alpha, jnp.sqrt(jnp.diag(jnp.linalg.inv(information)))


def main() -> None:
    true_alpha = jnp.array(TRUE_ALPHA)
    alpha, error = fit(jax.random.dirichlet(jax.random.key(0), true_alpha, (SAMPLES,)))
    for true, estimate, spread in zip(true_alpha, alpha, error, strict=True):
        print(f"true {true:.3f}, estimated {estimate:.3f} +- {spread:.3f}")
    if not jnp.all((jnp.abs(alpha - true_alpha) < 4 * error) & (error < 0.01 * true_alpha)):
        raise SystemExit("the estimate is not within four tight standard errors of the truth")


if __name__ == "__main__":
    main()
