"""A division whose derivative is in range wherever its true value is."""

import jax
from jax import Array


@jax.custom_jvp
def quotient(x: Array, y: Array) -> Array:
    """`x / y`. JAX's own rule squares y, which leaves float32's range beyond 1e19 either way."""
    return x / y


@quotient.defjvp
def _quotient_jvp(
    primals: tuple[Array, Array], tangents: tuple[Array, Array]
) -> tuple[Array, Array]:
    (x, y), (dx, dy) = primals, tangents
    result = quotient(x, y)
    return result, (dx - result * dy) / y
