"""The hypergeometric functions of Bessel's, Kummer's and Gauss's equations."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.hypergeometric import _declarations

__all__ = ["hyp0f1", "hyp1f1", "hyp2f1"]


def hyp0f1(b: ArrayLike, x: ArrayLike) -> Array:
    """The confluent hypergeometric limit function, 0F1.

    Definition:
        The sum of `x**k / (poch(b, k) * k!)`, DLMF 16.2.1.

    Domain:
        Any real `x`, and `b >= -100` but for the poles. At a lower `b` the result is right or NaN.

    Edge values:
        - `hyp0f1(b, 0) = 1`
        - `hyp0f1(2, inf) = inf` and `hyp0f1(2, -inf) = 0`
        - `hyp0f1(0, x) = nan` and `hyp0f1(-3, x) = nan`

    Derivatives:
        Any order in `x`, and up to the third in `b`. `d/dx = hyp0f1(b + 1, x) / b`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hyp0f1(1.5, -4.0):.5f}")  # sin(4) / 4
        -0.18920
    """
    return call(_declarations.hyp0f1, b, x)


def hyp1f1(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """Kummer's confluent hypergeometric function, 1F1 or M.

    Definition:
        The sum of `poch(a, k) / poch(b, k) * x**k / k!`, DLMF 13.2.2. If `a` is 0 or a negative
        integer, it is a polynomial, also for an integer `b <= a`.

    Domain:
        Any real `x`, and `a` and `b` up to 100 in size. Beyond, the result is right or NaN.

    Edge values:
        - `hyp1f1(a, b, 0) = 1` and `hyp1f1(0, b, x) = 1`
        - `hyp1f1(1, 2, inf) = inf` and `hyp1f1(1, 2, -inf) = 0`
        - `hyp1f1(1, -3, x) = inf`

    Derivatives:
        Any order in `x`, and up to the third in `a` and `b`.
        `d/dx = a / b * hyp1f1(a + 1, b + 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hyp1f1(0.5, 1.5, -30.0):.5f}")
        0.16180
    """
    return call(_declarations.hyp1f1, a, b, x)


def hyp2f1(a: ArrayLike, b: ArrayLike, c: ArrayLike, z: ArrayLike) -> Array:
    """Gauss's hypergeometric function, 2F1, of a real or a complex `z`.

    Definition:
        The sum of `poch(a, k) * poch(b, k) / poch(c, k) * z**k / k!`, continued to the plane with
        a cut from 1 to infinity, DLMF 15.2.1. If `a` is 0 or a negative integer, it is a
        polynomial, also for an integer `c <= a`; likewise for `b`.

    Domain:
        Any complex `z`, or a real `z <= 1`. A real `z > 1` gives NaN, unless the function is
        rational. `a`, `b` and `c` go up to 30 in size. Beyond, the result is right or NaN.

    Edge values:
        - `hyp2f1(a, b, c, 0) = 1` and `hyp2f1(0, b, c, z) = 1`
        - `hyp2f1(1, 1, 3, 1) = 2` and `hyp2f1(1, 1, 2, 1) = inf`
        - `hyp2f1(1, 1, 2, -inf) = 0`
        - `hyp2f1(1, 1, 2, 3) = nan`
        - `hyp2f1(1, 1, -3, 0.5) = inf`

    Derivatives:
        Any order in `z`, and up to the third in `a`, `b` and `c`.
        `d/dz = a * b / c * hyp2f1(a + 1, b + 1, c + 1, z)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hyp2f1(1 / 3, 1, 11 / 6, -7 / 3):.5f}")
        0.77898
    """
    return call(_declarations.hyp2f1, a, b, c, z)
