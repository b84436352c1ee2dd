"""The real factors by which the scaled Bessel functions of a complex argument stay in range."""

import jax.numpy as jnp
from jax import Array


def _decay(part: Array, tangent: Array) -> Array:
    """The tangent of -|part|. The sign of a zero picks the side of the kink."""
    return jnp.where(jnp.signbit(part), tangent, -tangent)


def by_imaginary_part(z: Array, tangent: Array) -> Array:
    return _decay(z.imag, tangent.imag)


def by_real_part(z: Array, tangent: Array) -> Array:
    return _decay(z.real, tangent.real)
