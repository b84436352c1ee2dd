"""Hydrogen's radial states at n = 50, in float32, where their separate factors overflow.

The script checks each state's norm, mean radius and energy, the last from its slope. Lengths are in
Bohr radii, and energies in hartrees.
"""

import jax
import jax.numpy as jnp
import numpy as np

import jax_specialops as so

N = 50
MOMENTA = np.arange(N)[:, None]


def radial(r: jax.Array) -> jax.Array:
    """r R(r), with a row for each angular momentum."""
    x = 2 * r / N
    return jnp.sqrt(x) / N * so.laguerre_function(N - MOMENTA - 1, 2 * MOMENTA + 1, x)


@jax.jit
def moments(root: jax.Array) -> tuple[jax.Array, ...]:
    """By the midpoint rule in the root of r, in which the nodes are about evenly spaced."""
    r, widths = root**2, 2 * root * (root[1] - root[0])
    u, slope = jax.jvp(radial, (r,), (jnp.ones_like(r),))
    energy = slope**2 / 2 + (MOMENTA * (MOMENTA + 1) / (2 * r**2) - 1 / r) * u**2
    return tuple((widths * f).sum(1) for f in (u**2, r * u**2, energy))


def main() -> None:
    norm, radius, energy = moments((jnp.arange(8192.0) + 0.5) * (84 / 8192))
    print(f"circular state: norm {norm[-1]:.5f}, radius {radius[-1]:.1f}, energy {energy[-1]:.4e}")
    expected_radius = (3 * N**2 - MOMENTA * (MOMENTA + 1))[:, 0] / 2
    for got, expected in (norm, 1), (radius, expected_radius), (energy, -0.5 / N**2):
        if not np.allclose(got, expected, rtol=1e-4, atol=0):
            raise SystemExit("a state does not have its known moments")


if __name__ == "__main__":
    main()
