"""The gravity of a planet with buried masses, from its series of degree 200, in float32.

Outside the planet a harmonic of degree l falls as r^-(l + 1). That is the solid harmonic at the
point's inverse in the unit sphere, over r. The series has 40,401 terms, and neither it nor its
gradient stores them for each point. Newton's law checks it, over the poles too.
"""

import jax
import jax.numpy as jnp
import numpy as np

import jax_specialops as so

DEGREE, ALTITUDE = 200, 0.02
RNG = np.random.default_rng(0)


def on_a_sphere(count: int, radius: float) -> np.ndarray:
    """The first two are its poles."""
    points = np.r_[[[0, 0, 1], [0, 0, -1]], RNG.normal(size=(count - 2, 3))]
    return np.float32(radius * points / np.linalg.norm(points, axis=1, keepdims=True))


def potential(coefficients: jax.Array, xyz: jax.Array) -> jax.Array:
    square = (xyz**2).sum()
    return -so.harmonic_series(coefficients, xyz / square, solid=True) / jnp.sqrt(square)


def main() -> None:
    places, masses = on_a_sphere(20, 0.94), np.float32(RNG.uniform(0, 0.1, 20))
    degrees = np.sqrt(np.arange((DEGREE + 1) ** 2)).astype(int)
    moments = (masses[:, None] * so.real_harmonics(DEGREE, places, solid=True)).sum(0)
    coefficients = 4 * np.pi / (2 * degrees + 1) * moments

    orbit = on_a_sphere(2000, 1 + ALTITUDE)
    pull = -jax.jit(jax.vmap(jax.grad(potential, 1), (None, 0)))(coefficients, orbit)

    gaps = np.float64(places) - orbit[:, None]
    newton = (masses[:, None] * gaps / np.linalg.norm(gaps, axis=-1, keepdims=True) ** 3).sum(1)
    errors = np.linalg.norm(pull - newton, axis=1) / np.linalg.norm(newton, axis=1)
    print(
        f"relative error of the pull: {errors[0]:.1e} over the pole, and {errors.max():.1e} at most"
    )
    if not errors.max() < 2e-4:
        raise SystemExit("the series does not follow Newton's law")


if __name__ == "__main__":
    main()
