"""Carlson's symmetric elliptic integrals."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.elliptic import _declarations


def elliprc(x: ArrayLike, y: ArrayLike) -> Array:
    """Carlson's degenerate integral, `elliprf(x, y, y)`.

    Definition:
        Half the integral of `1 / (sqrt(t + x) * (t + y))` over `t > 0` (DLMF 19.2.17). For `y < 0`
        it is Cauchy's principal value.

    Domain:
        `x >= 0` and any real `y`.

    Edge values:
        - `elliprc(x, x) = 1 / sqrt(x)`
        - `elliprc(0, y) = pi / (2 * sqrt(y))` and `elliprc(0, -y) = 0`
        - `elliprc(x, 0) = inf` and `elliprc(inf, y) = 0`
        - `elliprc(x, y) = nan` for `x < 0`

    Derivatives:
        Up to order 16 in each argument, where they coincide too.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.elliprc(2.25, 2.0):.5f} {so.elliprc(0.25, -2.0):.5f}")
        0.69315 0.23105
    """
    return call(_declarations.elliprc, x, y)


def elliprf(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    """Carlson's symmetric integral of the first kind.

    Definition:
        Half the integral of `1 / sqrt((t + x) * (t + y) * (t + z))` over `t > 0` (DLMF 19.16.1).

    Domain:
        Arguments that are not negative, of which at most one is 0.

    Edge values:
        - `elliprf(x, x, x) = 1 / sqrt(x)` and `elliprf(0, y, 1) = ellipkm1(y)`
        - `elliprf(0, 0, z) = inf` and `elliprf(x, y, inf) = 0`
        - `elliprf(x, y, z) = nan` for `x < 0`

    Derivatives:
        Up to order 16 in `x` and `y` together, each with up to 16 more in `z`.
        `d/dz = -elliprd(x, y, z) / 6`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.elliprf(1.0, 2.0, 0.0):.5f}")
        1.31103
    """
    return call(_declarations.elliprf, x, y, z)


def elliprd(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    """Carlson's integral of the second kind, `elliprj(x, y, z, z)`.

    Definition:
        The integral of `1.5 / sqrt((t + x) * (t + y) * (t + z)**3)` over `t > 0` (DLMF 19.16.5).
        `m / 3 * elliprd(0, 1 - m, 1)` is `ellipk(m) - ellipe(m)`, without the cancellation.

    Domain:
        `z > 0`, and `x` and `y` that are not negative and not both 0.

    Edge values:
        - `elliprd(x, x, x) = x**-1.5`
        - `elliprd(0, 0, z) = inf` and `elliprd(x, y, 0) = inf`
        - `elliprd(x, y, inf) = 0`
        - `elliprd(x, y, z) = nan` for `z < 0`

    Derivatives:
        As for `elliprf`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.elliprd(0.0, 2.0, 1.0):.5f}")
        1.79721
    """
    return call(_declarations.elliprd, x, y, z)


def elliprg(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    """Carlson's symmetric integral of the second kind.

    Definition:
        The mean of `sqrt(x * a**2 + y * b**2 + z * c**2)` over the unit vectors `(a, b, c)`
        (DLMF 19.16.3).

    Domain:
        Arguments that are not negative.

    Edge values:
        - `elliprg(x, x, x) = sqrt(x)` and `elliprg(0, y, 1) = ellipe(1 - y) / 2`
        - `elliprg(0, 0, z) = sqrt(z) / 2` and `elliprg(x, y, inf) = inf`
        - `elliprg(x, y, z) = nan` for `x < 0`

    Derivatives:
        As for `elliprf`. `d/dz = (x * elliprd(y, z, x) + y * elliprd(x, z, y)) / 12`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.elliprg(2.0, 3.0, 4.0):.5f}")
        1.72550
    """
    return call(_declarations.elliprg, x, y, z)


def elliprj(x: ArrayLike, y: ArrayLike, z: ArrayLike, p: ArrayLike) -> Array:
    """Carlson's symmetric integral of the third kind.

    Definition:
        The integral of `1.5 / ((t + p) * sqrt((t + x) * (t + y) * (t + z)))` over `t > 0`
        (DLMF 19.16.2). For `p < 0` it is Cauchy's principal value.

    Domain:
        `x`, `y` and `z` as for `elliprf`, and any real `p`.

    Edge values:
        - `elliprj(x, y, z, z) = elliprd(x, y, z)`
        - `elliprj(0, 0, z, p) = inf` and `elliprj(x, y, z, 0) = inf`
        - `elliprj(x, y, z, ±inf) = 0`
        - `elliprj(x, y, z, p) = nan` for `x < 0`

    Derivatives:
        Up to order 16 in `x`, `y` and `z` together, each with up to 16 more in `p`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.elliprj(2.0, 3.0, 4.0, 5.0):.5f} {so.elliprj(2.0, 3.0, 4.0, -5.0):.5f}")
        0.14298 -0.12711
    """
    return call(_declarations.elliprj, x, y, z, p)
