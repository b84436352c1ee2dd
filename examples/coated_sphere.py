"""Scattering by a coated sphere of size parameter 1000, and its slopes, in float32.

At order 1040 the Bessel functions of a small core are far out of range, so the series is written
with their ratios alone (Yang, Applied Optics 42, 2003).
"""

import jax
import jax.numpy as jnp

import jax_specialops as so

SIZE = 1000.0
COUNT = 1045
CORE, COAT = 1.75 + 0.45j, 1.33 + 1e-5j


def ratios(z: complex) -> tuple[jax.Array, jax.Array, jax.Array]:
    """From order 1: the logarithmic derivatives of z j_n(z) and of z h_n(z), and h_n / h_(n-1)."""
    lead = jnp.arange(2, COUNT + 2) / z
    rises = so.all_orders(so.hankel1_ratio, COUNT + 1)(0.5, z)
    return lead - so.all_orders(so.jv_ratio, COUNT)(1.5, z), lead - rises[1:], rises[:-1]


@jax.jit
def efficiencies(core_size: float, size: float, core: complex, coat: complex) -> jax.Array:
    """Of extinction and of scattering."""
    in_core, _, _ = ratios(core * core_size)
    inner_j, inner_h, inner_rises = ratios(coat * core_size)
    outer_j, outer_h, outer_rises = ratios(coat * size)
    across = jnp.exp(1j * coat * (size - core_size)) * jnp.cumprod(outer_rises / inner_rises)
    share = (outer_h - outer_j) / (inner_h - inner_j) * across**2

    # The first row is the electric wave's, and the second the magnetic one's.
    at_core = jnp.stack([in_core * coat / core, in_core * core / coat])
    reflected = share * (at_core - inner_j) / (at_core - inner_h)
    at_surface = (outer_j - reflected * outer_h) / (1 - reflected)
    at_surface *= jnp.stack([1 / coat, coat])[:, None]

    free_j, free_h, rises = ratios(size)
    outgoing = -1j * (jnp.exp(-1j * size) * jnp.cumprod(1 / rises)) ** 2 / (free_h - free_j)
    terms = outgoing * (at_surface - free_j) / (at_surface - free_h)
    weights = 2 * (2 * jnp.arange(1, COUNT + 1) + 1) / size**2
    return jnp.stack([weights * terms.real, weights * (terms * terms.conj()).real]).sum((1, 2))


def absorption(core_size: float) -> jax.Array:
    extinction, scattering = efficiencies(core_size, SIZE, CORE, COAT)
    return extinction - scattering


def main() -> None:
    for core_size in 100.0, 600.0:
        value, slope = jax.value_and_grad(absorption)(core_size)
        print(f"core {core_size}: absorption {value:.5f}, slope in the core's size {slope:.3e}")
        with jax.enable_x64():
            exact = [float(x) for x in jax.value_and_grad(absorption)(core_size)]
        if not (abs(value - exact[0]) < 1e-4 and abs(slope / exact[1] - 1) < 0.01):
            raise SystemExit(f"float32 does not agree with float64's {exact}")

    extinction, scattering = efficiencies(600.0, SIZE, 1.75 + 0j, 1.33 + 0j)
    if not abs(extinction - scattering) < 1e-4:
        raise SystemExit("a clear sphere does not conserve energy")
    in_vacuum, bare = (
        efficiencies(600.0, SIZE, CORE, 1 + 0j),
        efficiencies(600.0, 600.0, CORE, CORE),
    )
    if not jnp.allclose(in_vacuum * SIZE**2, bare * 600**2, rtol=1e-3):
        raise SystemExit("a coat of vacuum changes the core's cross sections")


if __name__ == "__main__":
    main()
