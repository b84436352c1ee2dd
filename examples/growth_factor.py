"""Fit the matter density and dark energy's equation of state through the growth of structure.

In a flat universe with a constant w, the linear growth factor is a hypergeometric function whose
parameters depend on w (Silveira and Waga, 1994). So the fit needs its slopes in those parameters.
"""

import jax
import jax.numpy as jnp
from matplotlib.figure import Figure

import jax_specialops as so

TRUE = {"matter density": 0.3, "w": -0.9}
REDSHIFTS = jnp.linspace(0.05, 3, 60)
NOISE = 2e-3


def growth(scale: jax.Array, density: jax.Array, w: jax.Array) -> jax.Array:
    """The growth factor at a scale factor. In the early universe the two are equal."""
    dark_over_matter = (1 - density) / density * scale ** (-3 * w)
    return scale * so.hyp2f1(-1 / (3 * w), (w - 1) / (2 * w), 1 - 5 / (6 * w), -dark_over_matter)


def growth_rate(parameters: jax.Array, redshift: jax.Array) -> jax.Array:
    """Its slope in the logarithm of the scale factor, which galaxies' velocities measure."""
    scale = 1 / (1 + redshift)
    return jax.jvp(lambda scale: growth(scale, *parameters), (scale,), (scale,))[1]


@jax.jit
def fit(measured: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Gauss-Newton steps; returns the parameters and their standard errors."""

    def step(_: int, parameters: jax.Array) -> jax.Array:
        slopes = jax.jacfwd(growth_rate)(parameters, REDSHIFTS)
        misses = measured - growth_rate(parameters, REDSHIFTS)
        return parameters + jnp.linalg.lstsq(slopes, misses)[0] / 2

    parameters = jax.lax.fori_loop(0, 30, step, jnp.array([0.5, -1.2]))
    inverse = jnp.linalg.pinv(jax.jacfwd(growth_rate)(parameters, REDSHIFTS))
    return parameters, NOISE * jnp.linalg.norm(inverse, axis=1)


def main() -> None:
    true = jnp.array(list(TRUE.values()))
    noise = NOISE * jax.random.normal(jax.random.key(0), REDSHIFTS.shape)
    measured = growth_rate(true, REDSHIFTS) + noise
    parameters, errors = fit(measured)
    for (name, value), estimate, error in zip(TRUE.items(), parameters, errors, strict=True):
        print(f"{name}: true {value}, estimated {estimate:.4f} +- {error:.4f}")

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.errorbar(REDSHIFTS, measured, NOISE, fmt=".", label="measured")
    axes.plot(REDSHIFTS, growth_rate(parameters, REDSHIFTS), label="fit")
    axes.set(xlabel="redshift", ylabel="dD / d log a")
    axes.legend()
    figure.savefig("growth_factor.png")
    if not (jnp.all(jnp.abs(parameters - true) < 4 * errors) and errors.max() < 0.02):
        raise SystemExit("the estimate is not within four tight standard errors of the truth")


if __name__ == "__main__":
    main()
