"""The exponential integrals."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.integrals import _declarations


def exp1(x: ArrayLike) -> Array:
    """The exponential integral E1.

    Definition:
        `E1(x)` is the integral of `exp(-t) / t` from `x` to infinity, DLMF 6.2.1.

    Domain:
        `x >= 0`. `x` may also be complex, with a cut along the negative real axis.

    Edge values:
        - `exp1(±0.0) = inf`
        - `exp1(inf) = 0`
        - `exp1(x) = nan` for `x < 0`

    Derivatives:
        Any order. The first is `-exp(-x) / x`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.exp1(1.0):.5f}")
        0.21938
    """
    return call(_declarations.exp1, x)


def expi(x: ArrayLike) -> Array:
    """The exponential integral Ei.

    Definition:
        `Ei(x)` is the principal value of the integral of `exp(t) / t` from minus infinity to `x`,
        DLMF 6.2.5. Below 0 it is `-exp1(-x)`.

    Domain:
        Every real `x`. Its one zero is near 0.3725.

    Edge values:
        - `expi(±0.0) = -inf`
        - `expi(inf) = inf`
        - `expi(-inf) = -0.0`

    Derivatives:
        Any order. The first is `exp(x) / x`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.expi(1.0):.5f}")
        1.89512
    """
    return call(_declarations.expi, x)
