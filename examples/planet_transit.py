"""Fit a planet's radius and its star's limb darkening from a transit, in float32.

Written with Legendre's three integrals, the light curve cancels where the discs touch. Bulirsch's
`cel` gives each combination of them whole (Agol, Luger and Foreman-Mackey, 2020).
"""

import jax
import jax.numpy as jnp
import numpy as np
from matplotlib.figure import Figure

import jax_specialops as so

TRUE = {"radius": 0.125, "impact": 0.5, "darkening": 0.6}
TIMES = jnp.linspace(-1.2, 1.2, 2000)
NOISE = 5e-5


def geometry(b: jax.Array, r: jax.Array) -> tuple[jax.Array, ...]:
    """Whether the planet is wholly inside, 1 - (b - r)^2, and the integrals' kc^2."""
    depth, overhang = jnp.maximum((1 - b + r) * (1 + b - r), 0), (b - 1 + r) * (b + 1 + r)
    is_inside = overhang < 0
    square = jnp.where(is_inside, -overhang / depth, overhang / (4 * b * r))
    return is_inside, depth, jnp.clip(square, 1e-10, 1)


def half_arc(b: jax.Array, r: jax.Array) -> jax.Array:
    """Half the angle of the planet's edge that lies on the star."""
    is_inside, depth, square = geometry(b, r)
    return jnp.where(is_inside, jnp.pi, 2 * jnp.arctan2(depth**0.5, (4 * b * r * square) ** 0.5))


@jax.custom_jvp
def hidden(b: jax.Array, r: jax.Array) -> jax.Array:
    """The integrals of 1 and of sqrt(1 - x^2 - y^2) behind a planet of radius r < 1/2, at b."""
    is_inside, depth, square = geometry(b, r)
    kc, arc = square**0.5, half_arc(b, r)
    chord = jnp.where(is_inside, 0, r * jnp.sin(arc))
    rim = jnp.where(is_inside, 0, jnp.arctan2(chord, b - r * jnp.cos(arc)))
    area = r * r * arc + rim - b * chord

    gap = jnp.where(abs(b - r) < 1e-6, 1e-6, b - r)
    second_kind = so.cel(kc, 1, 1, square)
    p, q = (gap / (b + r)) ** 2 * square, 3 * gap / (b + r) / depth
    inside = depth * square * so.cel(kc, p, 1 + q, p + q) - (4 - 7 * r * r - b * b) * second_kind
    across = gap * (b + r) * so.cel(kc, gap**2 * square, 0, 3 * square) - 4 * b * r * second_kind
    across -= (3 - 6 * r * r - 2 * b * r) * so.cel(kc, 1, 1, 0)
    volume = jnp.where(is_inside, 2 * depth**0.5 * inside, depth / (b * r) ** 0.5 * across) / 9
    return jnp.stack([area, volume + 2 * jnp.pi / 3 * (gap < 0)])


@hidden.defjvp
def _along_the_edge(
    at: tuple[jax.Array, jax.Array], moves: tuple[jax.Array, jax.Array]
) -> tuple[jax.Array, jax.Array]:
    """Each slope is an integral along the planet's edge."""
    b, r = at
    is_inside, depth, square = geometry(b, r)
    kc, arc = square**0.5, half_arc(b, r)
    scale = 4 * r * jnp.where(is_inside, depth**0.5, depth / (4 * b * r) ** 0.5)
    in_r = scale * so.cel(kc, 1, 1, jnp.where(is_inside, square, 0))
    in_b = -scale / 3 * so.cel(kc, 1, 1, jnp.where(is_inside, -square, 2 * square))
    slopes = jnp.array([[-2 * r * jnp.sin(arc), 2 * r * arc], [in_b, in_r]])
    return hidden(b, r), slopes[:, 0] * moves[0] + slopes[:, 1] * moves[1]


def dimming(parameters: jax.Array) -> jax.Array:
    radius, impact, darkening = parameters
    area, volume = jax.vmap(hidden, (0, None), 1)(jnp.hypot(TIMES, impact), radius)
    return ((1 - darkening) * area + darkening * volume) / (jnp.pi * (1 - darkening / 3))


@jax.jit
def fit(measured: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Gauss-Newton steps; returns the estimates and their standard errors."""

    def step(_: int, parameters: jax.Array) -> jax.Array:
        slopes = jax.jacfwd(dimming)(parameters)
        return parameters + jnp.linalg.lstsq(slopes, measured - dimming(parameters))[0] / 2

    parameters = jax.lax.fori_loop(0, 30, step, jnp.array([0.1, 0.4, 0.3]))
    inverse = jnp.linalg.pinv(jax.jacfwd(dimming)(parameters))
    return parameters, NOISE * jnp.linalg.norm(inverse, axis=1)


def by_quadrature(b: float, r: float) -> np.ndarray:
    """`hidden`, ring by ring in float64."""
    edges = np.linspace(0, 1, 2_000_001)
    rings = (edges[1:] + edges[:-1]) / 2
    angles = np.arccos(np.clip((rings**2 + b * b - r * r) / (2 * b * rings), -1, 1))
    return np.mean(2 * rings * angles * [np.ones_like(rings), np.sqrt(1 - rings**2)], 1)


def main() -> None:
    r = TRUE["radius"]
    for b in r, 1 - r - 2**-20, 1 - r, 1 - r + 2**-20, 1, 1 + r - 2**-20, 1 + r:
        slopes = jnp.stack(jax.jacfwd(hidden, (0, 1))(float(b), r))
        steps = [(1e-4, 0), (0, 1e-4)]
        expected = [
            (by_quadrature(b + u, r + v) - by_quadrature(b - u, r - v)) / 2e-4 for u, v in steps
        ]
        is_right = np.allclose(hidden(b, r), by_quadrature(b, r), rtol=0, atol=2e-6)
        # The area's slope has a square root at a contact, which a difference smooths.
        if not (is_right and np.allclose(slopes, expected, rtol=0, atol=[5e-3, 1e-4])):
            raise SystemExit(f"the light curve or its slopes are wrong at the distance {b}")

    true = jnp.array(list(TRUE.values()))
    measured = dimming(true) + NOISE * jax.random.normal(jax.random.key(0), TIMES.shape)
    estimates, errors = fit(measured)
    for (name, value), estimate, error in zip(TRUE.items(), estimates, errors, strict=True):
        print(f"{name}: true {value}, estimated {estimate:.5f} +- {error:.5f}")

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(TIMES[::10], 1 - measured[::10], ".", TIMES, 1 - dimming(estimates))
    axes.set(xlabel="time", ylabel="relative flux")
    figure.savefig("planet_transit.png")
    if not (jnp.all(jnp.abs(estimates - true) < 4 * errors) and errors.max() < 0.01):
        raise SystemExit("the estimate is not within four tight standard errors of the truth")


if __name__ == "__main__":
    main()
