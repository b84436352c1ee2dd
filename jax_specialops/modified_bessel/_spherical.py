"""The modified spherical Bessel functions."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.modified_bessel import _declarations


def spherical_in(n: ArrayLike, x: ArrayLike, derivative: bool = False) -> Array:
    """The modified spherical Bessel function of the first kind.

    Definition:
        `sqrt(pi / (2 * x)) * iv(n + 1/2, x)`, which is `sinh(x) / x` at order 0. Negating `x`
        multiplies it by `(-1)**n`.

    Domain:
        An integer `n` with `0 <= n <= 1e6`, and any real `x`.

    Edge values:
        - `spherical_in(0, 0) = 1`, and `spherical_in(n, 0) = 0` for `n > 0`
        - `spherical_in(n, inf) = inf`
        - `spherical_in(n, x) = nan` for `n < 0`

    Derivatives:
        Up to order 16 in `x`, and none in `n`.
        `d/dx = n / x * spherical_in(n, x) + spherical_in(n + 1, x)`, which `derivative=True`
        returns.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.spherical_in(2, 3.0):.5f}")
        1.09650
    """
    return call(_declarations.spherical_in, n, x, derivative=derivative)


def spherical_kn(n: ArrayLike, x: ArrayLike, derivative: bool = False) -> Array:
    """The modified spherical Bessel function of the second kind.

    Definition:
        `sqrt(pi / (2 * x)) * kv(n + 1/2, x)`, which is `pi / 2 * exp(-x) / x` at order 0. It has no
        cut, and so is real for `x < 0` too.

    Domain:
        An integer `n` with `0 <= n <= 1e6`, and any real `x`.

    Edge values:
        - `spherical_kn(n, 0) = inf`
        - `spherical_kn(n, inf) = 0` and `spherical_kn(0, -1) = -pi / 2 * e`
        - `spherical_kn(n, x) = nan` for `n < 0`

    Derivatives:
        Up to order 16 in `x`, and none in `n`.
        `d/dx = n / x * spherical_kn(n, x) - spherical_kn(n + 1, x)`, which `derivative=True`
        returns.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.spherical_kn(2, 3.0):.5f}")
        0.06083
    """
    return call(_declarations.spherical_kn, n, x, derivative=derivative)
