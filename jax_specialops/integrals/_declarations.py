"""The exponential integrals' kernels, and their derivatives of any order."""

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Kind, Partial
from jax_specialops._core.sources import Formula, Row

_family = Family("integrals")

# Past this, the exponential has overflowed. Stopping there avoids 0 * inf.
_SATURATED = 1000.0


def _by_leibniz(wanted: Partial, x: Array) -> Array:
    """From exp(x) / x. The exponential is split, since it leaves the range first."""
    factor = inverse = 1 / x
    for k in range(1, wanted.order):
        factor = inverse * (1 - k * factor)
    root = jnp.exp(x / 2)
    return root * factor * root


def _expi_derivative(wanted: Partial, x: Array) -> Array:
    return _by_leibniz(wanted, jnp.minimum(x, _SATURATED))


def _complex_exp1_derivative(wanted: Partial, z: Array) -> Array:
    return _by_leibniz(wanted, -z) if wanted.order % 2 else -_by_leibniz(wanted, -z)


def _exp1_derivative(wanted: Partial, x: Array) -> Array:
    derivative = (-1) ** (wanted.order + 1) * _expi_derivative(wanted, -jnp.abs(x))
    return jnp.where(x < 0, jnp.nan, derivative)


exp1 = _family.declare("exp1", {"x": Kind.REAL}, Row("exp1"), Formula(_exp1_derivative))
expi = _family.declare("expi", {"x": Kind.REAL}, Row("expi"), Formula(_expi_derivative))
_family.extend(exp1, Row("complex_exp1"), Formula(_complex_exp1_derivative))
