"""Fit a star's position, width and brightness to a noisy image of its Airy pattern."""

import jax
import jax.numpy as jnp
from matplotlib.figure import Figure

import jax_specialops as so

TRUE = {"x": 1.3, "y": -0.6, "width": 2.2, "peak": 3000.0, "sky": 4.0}
PIXELS = jnp.arange(-32.0, 33.0)


def expected_counts(parameters: jax.Array) -> jax.Array:
    x, y, width, peak, sky = parameters
    radius = jnp.hypot(PIXELS - x, PIXELS[:, None] - y)
    return sky + peak * so.jinc(radius / width) ** 2


@jax.jit
def fit(image: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Fisher scoring of the Poisson likelihood; returns the estimates and their standard errors."""

    def score_and_information(parameters: jax.Array) -> tuple[jax.Array, jax.Array]:
        mean = expected_counts(parameters).ravel()
        jacobian = jax.jacfwd(expected_counts)(parameters).reshape(mean.size, -1)
        return jacobian.T @ (image.ravel() / mean - 1), (jacobian.T / mean) @ jacobian

    def step(_: int, parameters: jax.Array) -> jax.Array:
        score, information = score_and_information(parameters)
        return parameters + jnp.linalg.solve(information, score) / 2

    # The start is between pixels, since hypot has no gradient at the origin.
    start = jnp.array([0.5, -0.5, 2.5, image.max(), jnp.median(image)])
    parameters = jax.lax.fori_loop(0, 40, step, start)
    return parameters, jnp.sqrt(jnp.diag(jnp.linalg.inv(score_and_information(parameters)[1])))


def main() -> None:
    true = jnp.array(list(TRUE.values()))
    image = jax.random.poisson(jax.random.key(0), expected_counts(true)).astype(jnp.float32)
    estimates, errors = fit(image)
    for (name, value), estimate, error in zip(TRUE.items(), estimates, errors, strict=True):
        print(f"{name}: true {value}, estimated {estimate:.4f} +- {error:.4f}")

    figure = Figure(figsize=(8, 3.2), layout="constrained")
    picture, profile = figure.subplots(1, 2)
    picture.imshow(jnp.log1p(image), cmap="magma", origin="lower", extent=(-32.5, 32.5) * 2)
    picture.set(title="log(1 + counts)")
    row = PIXELS.size // 2
    profile.semilogy(PIXELS, image[row], ".", label="counts")
    profile.semilogy(PIXELS, expected_counts(estimates)[row], label="fit")
    profile.set(xlabel="pixel", title="the middle row")
    profile.legend()
    figure.savefig("airy_disk.png")
    if not (jnp.all(jnp.abs(estimates - true) < 4 * errors) and errors[:3].max() < 0.02):
        raise SystemExit("the estimate is not within four tight standard errors of the truth")


if __name__ == "__main__":
    main()
