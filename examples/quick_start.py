"""A first look: values, gradients and vmap, on whichever device JAX has."""

import math

import jax
import jax.numpy as jnp

import jax_specialops as so


def main() -> None:
    print("device:", jax.devices()[0].device_kind)

    x = jnp.linspace(-2, 2, 5)
    print("softplus(x, beta=4):", jax.jit(so.softplus)(x, 4.0))
    print("its sum's gradient in beta:", jax.grad(lambda beta: so.softplus(x, beta).sum())(4.0))
    print("J_0(2.5) to J_3(2.5):", jax.vmap(so.jn, (0, None))(jnp.arange(4), 2.5))

    slope = jax.grad(so.digamma)(-0.5)
    print("digamma'(-0.5):", slope)
    if not math.isclose(slope, math.pi**2 / 2 + 4, rel_tol=1e-6):
        raise SystemExit("that should be pi^2 / 2 + 4")


if __name__ == "__main__":
    main()
