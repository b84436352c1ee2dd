"""Derivatives of the logarithm of the gamma function."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jax_specialops._arguments import call
from jax_specialops._primitive import Elementwise

# A negative order stays negative, so that the derivative of a NaN is a NaN.
_polygamma: Elementwise = Elementwise(
    "polygamma", partials=[None, lambda _, n, x: _polygamma(jnp.where(n < 0, n, n + 1), x)]
)
_digamma = Elementwise("digamma", partials=[lambda _, x: _polygamma(jnp.int32(1), x)])


def digamma(x: ArrayLike) -> Array:
    """psi(x), the derivative of log(gamma(x)).

    It is -inf at +0, inf at -0, and NaN at the negative integers and at -inf.

    >>> print(f"{digamma(1.0):.5f}")
    -0.57722
    """
    return call(_digamma, {"x": x})


def polygamma(n: ArrayLike, x: ArrayLike) -> Array:
    """The n-th derivative of digamma.

    For n >= 1 it is inf (odd n) or -inf (even n) at 0 and the negative integers, as in SciPy.

    Args:
        n: an integer or integer array, which may be traced. It has no gradient.
            The result is NaN where n < 0 or n > 170.
        x: any real number or array.

    >>> print(f"{polygamma(1, 2.0):.5f}")
    0.64493
    """
    return call(_polygamma, {"n": n, "x": x})
