"""Recover a sphere's radius and complex refractive index from its spectrum, in float32.

Mie's series is written with ratios, which stay in range at every order. Written with the spherical
Bessel functions themselves it gives NaN: at a size parameter of 0.1 they leave float32's range by
order 20, and a size parameter of 100 needs 120 orders. See Bohren and Huffman (1983), section 4.8.
"""

import jax
import jax.numpy as jnp
from matplotlib.figure import Figure

import jax_specialops as so

TRUE = {"radius": 1.0, "real index": 1.5, "imaginary index": 0.05}
WAVENUMBERS = jnp.geomspace(0.1, 100, 240)
ORDERS = jnp.arange(1, 126)
NOISE = 0.002


def log_derivative(z: jax.Array) -> jax.Array:
    """Of z j_n(z), at every order."""
    return (ORDERS + 1) / z - so.all_orders(so.jv_ratio, ORDERS.size)(1.5, z)


def efficiencies(size: jax.Array, index: jax.Array) -> jax.Array:
    """Of scattering and of absorption."""
    # Past Wiscombe's limit a term is negligible, so it is given a finite Hankel function.
    counts = size + 4 * jnp.cbrt(size) + 3 >= ORDERS
    hankel = so.all_orders(so.hankel1, ORDERS.size + 1)(0.5, size)
    below, here = jnp.where(counts, hankel[:-1], 1), jnp.where(counts, hankel[1:], 1j)
    inside = log_derivative(index * size)
    weights = jnp.stack([inside / index, inside * index]) + ORDERS / size
    denominators = weights * here - below
    coefficients = (weights * here.real - below.real) / denominators
    # By the Wronskian this is Re(c) - |c|^2, which would cancel for a small sphere.
    absorbed = -2 / (jnp.pi * size) * weights.imag / abs(denominators) / abs(denominators)
    terms = jnp.stack([(coefficients * coefficients.conj()).real, absorbed]).sum(1)
    return 2 / size**2 * jnp.where(counts, (2 * ORDERS + 1) * terms, 0).sum(-1)


def log_spectrum(parameters: jax.Array) -> jax.Array:
    radius, real, imaginary = parameters
    index = jax.lax.complex(real, imaginary)
    return jnp.log(jax.vmap(efficiencies, (0, None))(WAVENUMBERS * radius, index))


@jax.jit
def fit(measured: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Damped Gauss-Newton steps; returns the estimates and their standard errors."""

    def jacobian(parameters: jax.Array) -> jax.Array:
        return jax.jacfwd(log_spectrum)(parameters).reshape(-1, len(TRUE))

    def loss(parameters: jax.Array) -> jax.Array:
        return ((log_spectrum(parameters) - measured) ** 2).sum() / 2

    def step(_: int, parameters: jax.Array) -> jax.Array:
        slopes = jacobian(parameters)
        return parameters - jnp.linalg.solve(slopes.T @ slopes, jax.grad(loss)(parameters)) / 2

    parameters = jax.lax.fori_loop(0, 24, step, jnp.array([0.85, 1.35, 0.1]))
    slopes = jacobian(parameters)
    return parameters, NOISE * jnp.sqrt(jnp.diag(jnp.linalg.inv(slopes.T @ slopes)))


def main() -> None:
    true = jnp.array(list(TRUE.values()))
    exact = jax.jit(log_spectrum)(true)
    measured = exact + NOISE * jax.random.normal(jax.random.key(0), exact.shape)
    estimates, errors = fit(measured)
    for (name, value), estimate, error in zip(TRUE.items(), estimates, errors, strict=True):
        print(f"{name}: true {value}, estimated {estimate:.5f} +- {error:.5f}")

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    fitted = jax.jit(log_spectrum)(estimates)
    for name, points, curve in zip(["scattering", "absorption"], measured.T, fitted.T, strict=True):
        axes.loglog(WAVENUMBERS[::4], jnp.exp(points[::4]), ".", label=name)
        axes.loglog(WAVENUMBERS, jnp.exp(curve), color="black", linewidth=0.7)
    axes.set(xlabel="wavenumber", ylabel="efficiency")
    axes.legend()
    figure.savefig("mie_scattering.png")

    polarisability = ((1.5 + 0.05j) ** 2 - 1) / ((1.5 + 0.05j) ** 2 + 2)
    rayleigh = jnp.array([8 / 3 * 0.1**4 * abs(polarisability) ** 2, 0.4 * polarisability.imag])
    if not jnp.allclose(jnp.exp(exact[0]), rayleigh, rtol=0.02, atol=0):
        raise SystemExit("the smallest sphere does not follow Rayleigh's law")
    if not (jnp.all(jnp.abs(estimates - true) < 4 * errors) and errors.max() < 1e-3):
        raise SystemExit("the estimate is not within four tight standard errors of the truth")


if __name__ == "__main__":
    main()
