"""The elliptic integrals of Legendre and of Carlson, and Jacobi's elliptic functions."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.elliptic import _declarations
from jax_specialops.elliptic._carlson import elliprc, elliprd, elliprf, elliprg, elliprj
from jax_specialops.elliptic._third_kind import cel, ellippi, ellippiinc

__all__ = [
    "cel",
    "ellipe",
    "ellipeinc",
    "ellipj",
    "ellipk",
    "ellipkinc",
    "ellipkm1",
    "ellippi",
    "ellippiinc",
    "elliprc",
    "elliprd",
    "elliprf",
    "elliprg",
    "elliprj",
]


def ellipk(m: ArrayLike) -> Array:
    """The complete elliptic integral of the first kind.

    Definition:
        `K(m)` is the integral of `1 / sqrt(1 - m sin(t)^2)` from 0 to `pi / 2`, DLMF 19.2.8. As in
        SciPy, `m` is the square of the modulus `k`.

    Domain:
        `m <= 1`.

    Edge values:
        - `ellipk(0) = pi / 2`
        - `ellipk(1) = inf`
        - `ellipk(-inf) = 0`
        - `ellipk(m) = nan` for `m > 1`

    Derivatives:
        Any order up to 150. The first is `(E - (1 - m) K) / (2 m (1 - m))`, which is `pi / 8` at 0.
        None loses accuracy near `m = 0`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ellipk(0.5):.5f}")
        1.85407
    """
    return call(_declarations.ellipk, m)


def ellipe(m: ArrayLike) -> Array:
    """The complete elliptic integral of the second kind.

    Definition:
        `E(m)` is the integral of `sqrt(1 - m sin(t)^2)` from 0 to `pi / 2`, DLMF 19.2.8. As in
        SciPy, `m` is the square of the modulus `k`.

    Domain:
        `m <= 1`.

    Edge values:
        - `ellipe(0) = pi / 2`
        - `ellipe(1) = 1`
        - `ellipe(-inf) = inf`
        - `ellipe(m) = nan` for `m > 1`

    Derivatives:
        Any order up to 150. The first is `(E - K) / (2 m)`, which is `-pi / 8` at 0 and `-inf`
        at 1. None loses accuracy near `m = 0`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ellipe(0.5):.5f}")
        1.35064
    """
    return call(_declarations.ellipe, m)


def ellipkm1(p: ArrayLike) -> Array:
    """`ellipk` near its singularity, where `1 - p` would round to 1.

    Definition:
        `ellipk(1 - p)`.

    Domain:
        `p >= 0`.

    Edge values:
        - `ellipkm1(1) = pi / 2`
        - `ellipkm1(0) = inf` and `ellipkm1(inf) = 0`
        - `ellipkm1(p) = nan` for `p < 0`

    Derivatives:
        Any order up to 150.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ellipkm1(1e-20):.4f}")
        24.4121
    """
    return call(_declarations.ellipkm1, p)


def ellipkinc(phi: ArrayLike, m: ArrayLike) -> Array:
    """The incomplete elliptic integral of the first kind.

    Definition:
        The integral of `1 / sqrt(1 - m * sin(t)**2)` from 0 to `phi` (DLMF 19.2.4).

    Domain:
        Any `phi` if `m <= 1`. For `m > 1` it is real while `|phi| <= asin(1 / sqrt(m))`.

    Edge values:
        - `ellipkinc(phi, 0) = phi` and `ellipkinc(0, m) = 0`
        - `ellipkinc(1, 1) = atanh(sin(1))` and `ellipkinc(±2, 1) = ±inf`
        - `ellipkinc(±inf, m) = ±inf` and `ellipkinc(phi, -inf) = 0`
        - `ellipkinc(1, 2) = nan`

    Derivatives:
        Up to order 16 in each argument, at `m = 0` and at `m = 1` too.
        `d/dphi = 1 / sqrt(1 - m * sin(phi)**2)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ellipkinc(1.0, 0.5):.5f} {so.ellipkinc(0.3, 11.0):.4f}")
        1.08322 0.4219
    """
    return call(_declarations.ellipkinc, phi, m)


def ellipeinc(phi: ArrayLike, m: ArrayLike) -> Array:
    """The incomplete elliptic integral of the second kind.

    Definition:
        The integral of `sqrt(1 - m * sin(t)**2)` from 0 to `phi` (DLMF 19.2.5).

    Domain:
        As for `ellipkinc`.

    Edge values:
        - `ellipeinc(phi, 0) = phi` and `ellipeinc(0, m) = 0`
        - `ellipeinc(phi, 1) = sin(phi)` and `ellipeinc(pi, 1) = 2`
        - `ellipeinc(±inf, m) = ±inf` and `ellipeinc(phi, -inf) = inf`
        - `ellipeinc(1, 2) = nan`

    Derivatives:
        Up to order 16 in each argument, at `m = 0` and at `m = 1` too.
        `d/dm = (ellipeinc(phi, m) - ellipkinc(phi, m)) / (2 * m)`, computed so that it does not
        cancel.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ellipeinc(1.0, 0.5):.5f}")
        0.92733
    """
    return call(_declarations.ellipeinc, phi, m)


def ellipj(u: ArrayLike, m: ArrayLike) -> tuple[Array, Array, Array, Array]:
    """Jacobi's elliptic functions and their amplitude: `(sn, cn, dn, ph)`.

    Definition:
        `ph` is the `phi` at which `ellipkinc(phi, m)` is `u`. Then `sn` is `sin(ph)`, `cn` is
        `cos(ph)` and `dn` is `sqrt(1 - m * sn**2)` (DLMF 22.16.1, 22.16.11-13).

    Domain:
        `0 <= m <= 1` and `|u| <= 1e12`, or any real `u` if `m` is 0 or 1.

    Edge values:
        - `ellipj(0, m) = (0, 1, 1, 0)`
        - `ellipj(u, 0) = (sin(u), cos(u), 1, u)`
        - `ellipj(u, 1) = (tanh(u), 1 / cosh(u), 1 / cosh(u), atan(sinh(u)))`
        - `ellipj(±inf, 1) = (±1, 0, 0, ±pi / 2)`
        - `ellipj(u, m) = nan` for `m < 0 or m > 1`

    Derivatives:
        Up to order 16 in `u`, each with up to three more in `m`, at `m = 0` and at `m = 1` too.

    Example:
        >>> import jax_specialops as so
        >>> print(*(f"{f:.4f}" for f in so.ellipj(1.0, 0.5)))
        0.8030 0.5960 0.8232 0.9323
    """
    return call(_declarations.ellipj, u, m)
