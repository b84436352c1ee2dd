"""Recover a Gaussian process's smoothness nu from data, with a standard error from the Hessian."""

import jax
import jax.numpy as jnp
import numpy as np
import scipy.optimize
from matplotlib.figure import Figure

import jax_specialops as so

jax.config.update("jax_enable_x64", True)

TRUE = {"nu": 1.3, "length": 0.8, "variance": 1.5}
NOISE_VARIANCE = 1e-4
POINTS, CURVES = 150, 8


def covariance(logs: jax.Array, t: jax.Array) -> jax.Array:
    """Of the logarithms of the parameters. The zero diagonal of the distances needs no mask."""
    nu, length, variance = jnp.exp(logs)
    distances = jnp.abs(t[:, None] - t)
    return variance * so.matern(nu, distances / length) + NOISE_VARIANCE * jnp.eye(t.size)


@jax.jit
def negative_log_likelihood(logs: jax.Array, t: jax.Array, y: jax.Array) -> jax.Array:
    factor = jnp.linalg.cholesky(covariance(logs, t))
    whitened = jax.scipy.linalg.solve_triangular(factor, y, lower=True)
    return jnp.sum(whitened**2) / 2 + y.shape[1] * jnp.log(jnp.diag(factor)).sum()


def plot(t: jax.Array, y: jax.Array, logs: jax.Array, nu_error: float) -> None:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    data, likelihood = figure.subplots(1, 2)
    data.plot(t, y[:, :3], ".-", linewidth=0.6, markersize=2)
    data.set(xlabel="t", title=f"three of the {CURVES} curves")
    nu = float(jnp.exp(logs[0]))
    grid = np.linspace(nu - 3 * nu_error, nu + 3 * nu_error, 15)
    values = np.array([negative_log_likelihood(logs.at[0].set(np.log(v)), t, y) for v in grid])
    likelihood.plot(grid, values - values.min(), label="with the others at their estimates")
    likelihood.axvspan(nu - nu_error, nu + nu_error, alpha=0.2, label="standard error")
    likelihood.axvline(TRUE["nu"], color="black", label="truth")
    likelihood.set(xlabel="nu", title="negative log-likelihood")
    likelihood.legend()
    figure.savefig("matern_gp.png")


def main() -> None:
    rng = np.random.default_rng(0)
    t = jnp.sort(jnp.array(rng.uniform(0, 10, POINTS)))
    true_logs = jnp.log(jnp.array(list(TRUE.values())))
    y = jnp.linalg.cholesky(covariance(true_logs, t)) @ rng.normal(size=(POINTS, CURVES))

    with_gradient = jax.jit(jax.value_and_grad(negative_log_likelihood))
    start = np.log([0.5, 1.0, 1.0])
    logs = jnp.array(scipy.optimize.minimize(with_gradient, start, (t, y), jac=True).x)
    hessian = jax.jit(jax.hessian(negative_log_likelihood))(logs, t, y)
    log_errors = jnp.sqrt(jnp.diag(jnp.linalg.inv(hessian)))
    estimates = jnp.exp(logs)
    for (name, true), estimate, error in zip(TRUE.items(), estimates, log_errors, strict=True):
        print(f"{name}: true {true}, estimated {estimate:.3f} +- {estimate * error:.3f}")
    plot(t, y, logs, float(estimates[0] * log_errors[0]))
    if not (jnp.all(jnp.abs(logs - true_logs) < 3 * log_errors) and log_errors[0] < 0.06):
        raise SystemExit("the estimate is not within three tight standard errors of the truth")


if __name__ == "__main__":
    main()
