"""Legendre's integrals of the third kind, and Bulirsch's general complete integral."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.elliptic import _declarations


def ellippi(n: ArrayLike, m: ArrayLike) -> Array:
    """The complete elliptic integral of the third kind.

    Definition:
        `ellippiinc(n, pi / 2, m)` (DLMF 19.2.8), with mpmath's arguments.

    Domain:
        `-1e300 <= n <= 1` and `-1e300 <= m <= 1`. For `n > 1`, the principal value is
        `-m / n / 3 * elliprj(0, 1 - m, 1, (n - m) / n)`.

    Edge values:
        - `ellippi(0, m) = ellipk(m)`
        - `ellippi(1, 0.5) = inf` and `ellippi(0.5, 1) = inf`
        - `ellippi(-inf, 0.5) = 0` and `ellippi(0.5, -inf) = 0`
        - `ellippi(n, m) = nan` for `n > 1 or m > 1`

    Derivatives:
        Up to order 16 in each argument.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ellippi(0.25, 0.5):.5f}")
        2.16762
    """
    return call(_declarations.ellippi, n, m)


def ellippiinc(n: ArrayLike, phi: ArrayLike, m: ArrayLike) -> Array:
    """The incomplete elliptic integral of the third kind.

    Definition:
        The integral of `1 / ((1 - n * sin(t)**2) * sqrt(1 - m * sin(t)**2))` from 0 to `phi`
        (DLMF 19.2.7).

    Domain:
        Any `phi` for `n` and `m` from -1e300 to 1. A larger `n` or `m` is allowed while its factor
        stays positive all the way to `phi`.

    Edge values:
        - `ellippiinc(0, phi, m) = ellipkinc(phi, m)`
        - `ellippiinc(0.5, 0, 0.5) = 0` and `ellippiinc(0.5, ±inf, 0.5) = ±inf`
        - `ellippiinc(1, 2, 0.5) = inf` and `ellippiinc(2, 1, 0.5) = nan`

    Derivatives:
        Up to order 16 in `m`, each with up to 16 more in `n` and `phi` together.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ellippiinc(0.25, 1.0, 0.5):.5f}")
        1.17164
    """
    return call(_declarations.ellippiinc, n, phi, m)


def cel(kc: ArrayLike, p: ArrayLike, a: ArrayLike, b: ArrayLike) -> Array:
    """Bulirsch's general complete elliptic integral.

    Definition:
        The integral of `(a * c + b * s) / ((c + p * s) * sqrt(c + kc**2 * s))` from 0 to `pi / 2`,
        where `c = cos(t)**2` and `s = sin(t)**2` (DLMF 19.2.11). It gives any combination of the
        three complete integrals without their cancellation. For `p < 0` it is a principal value.

    Domain:
        Any real arguments, with `kc**2` and `abs(p)` either 0 or between 1e-300 and 1e300.

    Edge values:
        - `cel(1, 1, 1, 1) = pi / 2`
        - `cel(0, 1, 1, 0) = 1` and `cel(0, 1, 1, 1) = inf`
        - `cel(1, 0, 1, 0) = pi / 2` and `cel(1, 0, 1, 1) = inf`
        - `cel(inf, 1, 1, 1) = 0` and `cel(1, inf, 1, 1) = 0`

    Derivatives:
        Up to order 16 in `kc` and `p` together.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.cel(1e-15, 1.0, 1.0, 1.0):.4f}")
        35.9251
    """
    return call(_declarations.cel, kc, p, a, b)
