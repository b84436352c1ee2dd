"""Legendre's functions and the spherical harmonics, singly and in tables."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.legendre import _declarations
from jax_specialops.legendre._associated import assoc_legendre_p, legendre_p, sph_legendre_p
from jax_specialops.legendre._real import harmonic_series, real_harmonics
from jax_specialops.legendre._tables import (
    assoc_legendre_p_all,
    legendre_p_all,
    sph_harm_y_all,
    sph_legendre_p_all,
)

__all__ = [
    "assoc_legendre_p",
    "assoc_legendre_p_all",
    "eval_legendre",
    "harmonic_series",
    "legendre_p",
    "legendre_p_all",
    "real_harmonics",
    "sph_harm_y",
    "sph_harm_y_all",
    "sph_legendre_p",
    "sph_legendre_p_all",
]


def eval_legendre(n: ArrayLike, x: ArrayLike) -> Array:
    """Legendre's polynomial of degree `n`.

    Definition:
        DLMF 18.5.5. A negative `n` gives the polynomial of degree `-n - 1`.

    Domain:
        An integer degree up to 20,000, and any real `x`. The time grows with the degree.

    Edge values:
        - `eval_legendre(n, 1) = 1` and `eval_legendre(n, -1) = (-1)**n`
        - `eval_legendre(0, x) = 1` and `eval_legendre(1, x) = x`
        - `eval_legendre(3, ±inf) = ±inf`
        - `eval_legendre(20_001, x) = nan`

    Derivatives:
        Up to order 16 in `x`, and none in `n`. At 1 and -1 they are finite.
        `d/dx = n * (eval_legendre(n - 1, x) - x * eval_legendre(n, x)) / (1 - x**2)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.eval_legendre(3, 0.5):.4f}")
        -0.4375
    """
    return call(_declarations.eval_legendre, n, x)


def sph_harm_y(
    n: ArrayLike,
    m: ArrayLike,
    theta: ArrayLike,
    phi: ArrayLike,
    diff_n: None = None,
    n_max: int | None = None,
) -> Array:
    """The spherical harmonic of degree `n` and order `m`, which is complex.

    Definition:
        DLMF 14.30.1, with the Condon-Shortley phase. As in SciPy, `theta` is the polar angle and
        `phi` the azimuth.

    Domain:
        Integers with `0 <= n <= 20_000`, and finite angles. Outside `0 <= theta <= pi` it goes on
        smoothly over the poles. The time grows with the degree. `diff_n` and `n_max` are JAX's: the
        first must be None, and the second is ignored, since a traced degree needs no bound here.

    Edge values:
        - `sph_harm_y(0, 0, theta, phi) = 1 / sqrt(4 * pi)`
        - `sph_harm_y(n, 0, 0, phi) = sqrt((2 * n + 1) / (4 * pi))`
        - `sph_harm_y(n, 1, 0, phi) = 0`
        - `sph_harm_y(n, m, theta, phi) = 0` for `abs(m) > n >= 0`
        - `sph_harm_y(n, m, theta, phi) = nan` for `n < 0`

    Derivatives:
        Up to order 16 in `theta`, at the poles too, and any order in `phi`.
        `d/dphi = 1j * m * sph_harm_y(n, m, theta, phi)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.sph_harm_y(1, 1, 1.0, 0.5):.5f}")
        -0.25513-0.13938j
    """
    if diff_n is not None:
        raise ValueError(f"sph_harm_y: diff_n must be None; got {diff_n!r}. Use jax.jacfwd")
    return call(_declarations.sph_harm_y, n, m, theta, phi)
