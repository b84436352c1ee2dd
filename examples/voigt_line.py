"""Fit a spectral line's position, its two widths and its area to photon counts, in float32."""

import jax
import jax.numpy as jnp
from matplotlib.figure import Figure

import jax_specialops as so

TRUE = {"centre": 0.3, "sigma": 1.0, "gamma": 0.2, "area": 2e5}
# The channels reach 100 sigma into the wings, which hold what is known of gamma.
CHANNELS = jnp.sinh(jnp.linspace(-5.3, 5.3, 601))


def expected_counts(parameters: jax.Array) -> jax.Array:
    centre, sigma, gamma, area = parameters
    return area * so.voigt_profile(CHANNELS - centre, sigma, gamma)


@jax.jit
def fit(counts: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Fisher scoring of the Poisson likelihood; returns the estimates and their standard errors."""
    start = jnp.array([1.0, 1.5, 0.5, 3 * counts.max()])

    def mean(relative: jax.Array) -> jax.Array:
        return expected_counts(relative * start)

    def information(relative: jax.Array) -> jax.Array:
        slopes = jax.jacfwd(mean)(relative)
        return (slopes.T / mean(relative)) @ slopes

    def step(_: int, relative: jax.Array) -> jax.Array:
        score = jax.grad(lambda p: (counts * jnp.log(mean(p)) - mean(p)).sum())(relative)
        return relative + jnp.linalg.solve(information(relative), score) / 2

    relative = jax.lax.fori_loop(0, 40, step, jnp.ones(4))
    return relative * start, start * jnp.sqrt(jnp.diag(jnp.linalg.inv(information(relative))))


def main() -> None:
    true = jnp.array(list(TRUE.values()))
    counts = jax.random.poisson(jax.random.key(0), expected_counts(true)).astype(jnp.float32)
    estimates, errors = fit(counts)
    for (name, value), estimate, error in zip(TRUE.items(), estimates, errors, strict=True):
        print(f"{name}: true {value}, estimated {estimate:.5g} +- {error:.2g}")

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.semilogy(CHANNELS, counts, ".", label="counts")
    axes.semilogy(CHANNELS, expected_counts(estimates), label="fit")
    axes.set(xlabel="distance from the line, in sigma", xscale="asinh")
    axes.legend()
    figure.savefig("voigt_line.png")
    if not (jnp.all(jnp.abs(estimates - true) < 4 * errors) and jnp.all(errors < true / 100)):
        raise SystemExit("the estimate is not within four tight standard errors of the truth")


if __name__ == "__main__":
    main()
