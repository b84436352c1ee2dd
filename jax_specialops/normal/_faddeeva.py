"""Faddeeva's function, and the line shape that is its real part."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.normal import _declarations


def wofz(z: ArrayLike) -> Array:
    """Faddeeva's function.

    Definition:
        `exp(-z**2) * erfc(-1j * z)` (DLMF 7.2.3). The result is complex, for a real `z` too.

    Domain:
        Any real or complex `z`. On and above the real axis, its real part has a relative accuracy
        of its own, however small it is.

    Edge values:
        - `wofz(0) = 1`
        - `wofz(±inf) = 0` and `wofz(complex(1, inf)) = 0`
        - `wofz(complex(0, -inf)) = inf`

    Derivatives:
        Up to order 16. `d/dz = 2j / sqrt(pi) - 2 * z * wofz(z)`, computed so that it does not
        cancel at large `z`, and nor do the higher ones.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.wofz(1 + 2j):.5f}")
        0.21849+0.09300j
    """
    return call(_declarations.wofz, z)


def voigt_profile(x: ArrayLike, sigma: ArrayLike, gamma: ArrayLike) -> Array:
    """The Voigt profile, the shape of a spectral line.

    Definition:
        The convolution of a normal density of standard deviation `sigma` with a Cauchy density of
        half width `gamma`.

    Domain:
        Any real `x`, `sigma >= 0` and `gamma >= 0`.

    Edge values:
        - `voigt_profile(x, 0, gamma) = gamma / (pi * (x**2 + gamma**2))`
        - `voigt_profile(x, 1, 0) = exp(-x**2 / 2) / sqrt(2 * pi)`
        - `voigt_profile(0, 0, 0) = inf` and `voigt_profile(x, 0, 0) = 0`
        - `voigt_profile(±inf, sigma, gamma) = 0`
        - `voigt_profile(x, inf, gamma) = 0` and `voigt_profile(x, sigma, inf) = 0`
        - `voigt_profile(x, sigma, gamma) = nan` for `sigma < 0 or gamma < 0`

    Derivatives:
        Up to order 16 in `x` and `sigma` together, each with up to 16 more in `gamma`. They keep
        their relative accuracy in the wings.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> slope = jax.grad(so.voigt_profile, 1)(100.0, 1.0, 0.5)
        >>> print(f"{so.voigt_profile(1.0, 1.0, 0.5):.5f} {slope:.4e}")
        0.20018 9.5581e-09
    """
    return call(_declarations.voigt_profile, x, sigma, gamma)
