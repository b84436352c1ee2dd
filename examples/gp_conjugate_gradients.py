"""Gaussian-process regression by conjugate gradients, without ever forming the kernel matrix.

On a GPU there are 200,000 points, whose matrix would take 149 GiB.
"""

import jax
import jax.numpy as jnp
import numpy as np
from matplotlib.figure import Figure

import jax_specialops as so

POINTS = 200_000 if jax.default_backend() == "gpu" else 1_500
POINTS_PER_AREA = 10
NU, LENGTH, NOISE = 1.3, 1.5, 0.7
TOLERANCE = 0.01
# The corner of the field that is predicted and drawn.
WINDOW, PIXELS = 12, 60


@so.fuse
def kernel_times(x: jax.Array, y: jax.Array, w: jax.Array) -> jax.Array:
    r = jnp.sqrt(((x[:, None] - y[None]) ** 2).sum(-1))
    return so.matern(NU, r / LENGTH) @ w


@jax.jit
def solve(x: jax.Array, y: jax.Array) -> tuple[jax.Array, jax.Array]:
    """The weights of the posterior mean, and their relative residual."""

    def covariance_times(w: jax.Array) -> jax.Array:
        return kernel_times(x, x, w) + NOISE**2 * w

    weights, _ = jax.scipy.sparse.linalg.cg(covariance_times, y, tol=TOLERANCE, maxiter=100)
    return weights, jnp.linalg.norm(covariance_times(weights) - y) / jnp.linalg.norm(y)


def field(x: jax.Array) -> jax.Array:
    return jnp.sin(x[:, 0]) * jnp.cos(0.7 * x[:, 1]) + 0.5 * jnp.sin(0.4 * (x[:, 0] + x[:, 1]))


def plot(x: jax.Array, y: jax.Array, mean: jax.Array, truth: jax.Array) -> None:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    data, *images = figure.subplots(1, 3, sharex=True, sharey=True)
    inside = (x < WINDOW).all(1)
    data.scatter(*x[inside].T, c=y[inside], s=8, vmin=-1.5, vmax=1.5)
    data.set(title=f"a corner of {POINTS:,} points", aspect="equal")
    for axes, values, title in zip(images, [mean, truth], ["posterior mean", "truth"], strict=True):
        image = values.reshape(PIXELS, PIXELS)
        axes.imshow(image, origin="lower", extent=(0, WINDOW) * 2, vmin=-1.5, vmax=1.5)
        axes.set_title(title)
    figure.savefig("gp_conjugate_gradients.png")


def main() -> None:
    rng = np.random.default_rng(0)
    x = jnp.array(rng.uniform(0, (POINTS / POINTS_PER_AREA) ** 0.5, (POINTS, 2)))
    y = field(x) + NOISE * rng.normal(size=POINTS)
    weights, residual = solve(x, y)

    ticks = jnp.linspace(0, WINDOW, PIXELS)
    grid = jnp.stack(jnp.meshgrid(ticks, ticks), -1).reshape(-1, 2)
    mean, truth = kernel_times(grid, x, weights), field(grid)
    error = jnp.sqrt(jnp.mean((mean - truth) ** 2))
    print(f"{POINTS:,} points: residual {residual:.4f}, error {error:.3f}, noise {NOISE}")
    plot(x, y, mean, truth)
    if not (residual < 2 * TOLERANCE and error < NOISE / 2.5):
        raise SystemExit("the solve has not converged, or its mean is far from the truth")


if __name__ == "__main__":
    main()
