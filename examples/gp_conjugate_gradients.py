"""A Gaussian process learns its smoothness by conjugate gradients, and never forms its matrix.

On a GPU there are 200,000 points, whose matrix would take 149 GiB.
"""

import jax
import jax.numpy as jnp
import numpy as np
from matplotlib.figure import Figure

import jax_specialops as so

POINTS = 200_000 if jax.default_backend() == "gpu" else 2_000
POINTS_PER_AREA, PIXELS_PER_LENGTH = 10, 10
TRUE_NU, NOISE = 1.3, 0.5
PROBES, TOLERANCE, STEPS = 3, 0.01, 2
# The corner of the field that is predicted and drawn, in pixels.
WINDOW = 100

matern = so.tabulate(so.matern)


@so.fuse
def kernel_times(nu: jax.Array, x: jax.Array, y: jax.Array, w: jax.Array) -> jax.Array:
    return matern(nu, jnp.sqrt(((x[:, None] - y[None]) ** 2).sum(-1))) @ w


@jax.jit
def score(log_nu: jax.Array, x: jax.Array, columns: jax.Array) -> tuple[jax.Array, jax.Array]:
    """The slope of the log marginal likelihood, and the columns divided by the covariance.

    The first column is the data. The others are random signs, which estimate a trace (Hutchinson).
    """

    def covariance_times(log_nu: jax.Array, w: jax.Array) -> jax.Array:
        return kernel_times(jnp.exp(log_nu), x, x, w) + NOISE**2 * w

    solved, _ = jax.scipy.sparse.linalg.cg(
        lambda w: covariance_times(log_nu, w), columns, tol=TOLERANCE, maxiter=100
    )
    right = jnp.concatenate([solved[:, :1], -columns[:, 1:] / PROBES], 1)
    return jax.grad(lambda t: (solved * covariance_times(t, right)).sum() / 2)(log_nu), solved


def draw_field(rng: np.random.Generator, pixels: int) -> np.ndarray:
    """On a torus, where the covariance is a convolution."""
    lags = np.fft.fftfreq(pixels, PIXELS_PER_LENGTH / pixels)
    spectrum = np.fft.fft2(np.float64(so.matern(TRUE_NU, np.hypot(lags[:, None], lags)))).real
    white = np.fft.fft2(rng.normal(size=(pixels, pixels)))
    return np.fft.ifft2(np.sqrt(spectrum.clip(0)) * white).real


def plot(mean: jax.Array, truth: np.ndarray) -> None:
    figure = Figure(figsize=(6.4, 3.2), layout="constrained")
    images = {"posterior mean": mean, "truth": truth}
    for axes, (title, image) in zip(figure.subplots(1, 2), images.items(), strict=True):
        axes.imshow(image, origin="lower", vmin=-2.5, vmax=2.5)
        axes.set_title(title)
    figure.savefig("gp_conjugate_gradients.png")


def main() -> None:
    rng = np.random.default_rng(0)
    side = round((POINTS / POINTS_PER_AREA) ** 0.5 * PIXELS_PER_LENGTH)
    field = draw_field(rng, side + 10 * PIXELS_PER_LENGTH)
    pixels = rng.integers(0, side, (POINTS, 2))
    x, y = jnp.array(pixels) / PIXELS_PER_LENGTH, field[*pixels.T] + NOISE * rng.normal(size=POINTS)
    columns = jnp.column_stack([y, rng.choice([-1.0, 1.0], (POINTS, PROBES))])

    # False position, which the solves' small errors cannot lead astray.
    ends = jnp.log(jnp.array([0.9, 1.8]))
    slopes = jnp.array([score(end, x, columns)[0] for end in ends])
    for _ in range(STEPS):
        log_nu = jnp.interp(0, -slopes, ends)
        slope, solved = score(log_nu, x, columns)
        side = int(slope < 0)
        ends, slopes = ends.at[side].set(log_nu), slopes.at[side].set(slope)

    grid = jnp.indices((WINDOW, WINDOW)).reshape(2, -1).T / PIXELS_PER_LENGTH
    nu, truth = jnp.exp(log_nu), field[:WINDOW, :WINDOW]
    mean = kernel_times(nu, grid, x, solved[:, 0]).reshape(truth.shape)
    error = jnp.sqrt(jnp.mean((mean - truth) ** 2))
    print(f"{POINTS:,} points: smoothness {nu:.3f} ({TRUE_NU}), error {error:.3f}, noise {NOISE}")
    plot(mean, truth)
    if not (abs(nu / TRUE_NU - 1) < 0.03 + 8 / POINTS**0.5 and error < 0.7 * NOISE):
        raise SystemExit("the smoothness or the mean is far from the truth")


if __name__ == "__main__":
    main()
