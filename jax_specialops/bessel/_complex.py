"""The one set of kernels that serves every Bessel function of a complex argument."""

from enum import IntEnum

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.sources import Row


class Solution(IntEnum):
    """As in kernels/functions/bessel/complex/connection.h, like `Form`."""

    J = 0
    Y = 1
    MODIFIED_I = 2
    MODIFIED_K = 3
    H1 = 4
    H2 = 5


class Form(IntEnum):
    PLAIN = 0
    SCALED = 1
    SPHERICAL = 2


def rows(solution: Solution, form: Form = Form.PLAIN) -> list[Row]:
    parts = "", "_with_slope", "_with_partials", "_derivative", "_third_derivative"
    return [
        Row(f"complex_bessel{part}", highest=HIGHEST_DERIVATIVE, function=solution, form=form)
        for part in parts
    ]


def _decay(part: Array, tangent: Array) -> Array:
    """The tangent of -|part|. The sign of a zero picks the side of the kink."""
    return jnp.where(jnp.signbit(part), tangent, -tangent)


def by_imaginary_part(z: Array, tangent: Array) -> Array:
    return _decay(z.imag, tangent.imag)


def by_real_part(z: Array, tangent: Array) -> Array:
    return _decay(z.real, tangent.real)
