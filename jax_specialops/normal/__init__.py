"""The error function, the normal distribution, and their inverses."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call, option
from jax_specialops.normal import _declarations
from jax_specialops.normal._bivariate import bivariate_ndtr, log_bivariate_ndtr, owens_t
from jax_specialops.normal._faddeeva import voigt_profile, wofz

__all__ = [
    "bivariate_ndtr",
    "dawsn",
    "erf",
    "erfc",
    "erfcinv",
    "erfcx",
    "erfinv",
    "log_bivariate_ndtr",
    "log_ndtr",
    "log_ndtr_diff",
    "ndtr",
    "ndtri",
    "ndtri_exp",
    "owens_t",
    "voigt_profile",
    "wofz",
]


def erf(x: ArrayLike) -> Array:
    """The error function.

    Definition:
        The integral of `2 / sqrt(pi) * exp(-t**2)` from 0 to `x` (DLMF 7.2.1).

    Domain:
        Every real `x`. `x` may also be complex.

    Edge values:
        - `erf(±0.0) = ±0.0`
        - `erf(±inf) = ±1`

    Derivatives:
        Any order. `d/dx = 2 / sqrt(pi) * exp(-x**2)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.erf(0.5):.5f}")
        0.52050
    """
    return call(_declarations.erf, x)


def erfc(x: ArrayLike) -> Array:
    """The complementary error function.

    Definition:
        `1 - erf(x)`, without the cancellation at large `x`.

    Domain:
        Every real `x`. It underflows above 9.19 in float32, and above 26.5 in float64, where
        `erfcx` does not. `x` may also be complex.

    Edge values:
        - `erfc(±0.0) = 1`
        - `erfc(inf) = 0`
        - `erfc(-inf) = 2`

    Derivatives:
        Any order. `d/dx = -2 / sqrt(pi) * exp(-x**2)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.erfc(9.0):.4e}")
        4.1370e-37
    """
    return call(_declarations.erfc, x)


def erfcx(x: ArrayLike) -> Array:
    """The scaled complementary error function.

    Definition:
        `exp(x**2) * erfc(x)`, which falls only as `1 / (sqrt(pi) * x)` where `erfc` underflows.

    Domain:
        Every real `x`. It overflows below -9.38 in float32, and below -26.6 in float64. `x` may
        also be complex.

    Edge values:
        - `erfcx(±0.0) = 1`
        - `erfcx(inf) = 0`
        - `erfcx(-inf) = inf`

    Derivatives:
        Up to order 16. None of them cancels at large `x`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.erfcx(30.0):.5f}")
        0.01880
    """
    return call(_declarations.erfcx, x)


def dawsn(x: ArrayLike) -> Array:
    """Dawson's integral.

    Definition:
        `exp(-x**2)` times the integral of `exp(t**2)` from 0 to `x` (DLMF 7.2.5). It falls as
        `1 / (2 * x)` far out.

    Domain:
        Every real `x`. `x` may also be complex.

    Edge values:
        - `dawsn(±0.0) = ±0.0`
        - `dawsn(±inf) = ±0.0`

    Derivatives:
        Up to order 16. `d/dx = 1 - 2 * x * dawsn(x)`, computed so that it does not cancel at large
        `x`, and nor do the higher ones.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.dawsn(1.0):.5f}")
        0.53808
    """
    return call(_declarations.dawsn, x)


def erfinv(x: ArrayLike) -> Array:
    """The inverse of the error function.

    Definition:
        The `z` at which `erf(z)` is `x`.

    Domain:
        `-1 <= x <= 1`. Near the ends, `erfcinv` takes the distance from them with all its digits.

    Edge values:
        - `erfinv(±0.0) = ±0.0`
        - `erfinv(±1) = ±inf`
        - `erfinv(±1.5) = nan`

    Derivatives:
        Any order. `d/dx = sqrt(pi) / 2 * exp(erfinv(x)**2)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.erfinv(0.5):.5f}")
        0.47694
    """
    return call(_declarations.erfinv, x)


def erfcinv(x: ArrayLike) -> Array:
    """The inverse of the complementary error function.

    Definition:
        The `z` at which `erfc(z)` is `x`.

    Domain:
        `0 <= x <= 2`.

    Edge values:
        - `erfcinv(±0.0) = inf`
        - `erfcinv(1) = 0`
        - `erfcinv(2) = -inf`
        - `erfcinv(-0.5) = nan`

    Derivatives:
        Any order. `d/dx = -sqrt(pi) / 2 * exp(erfcinv(x)**2)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.erfcinv(1e-30):.4f}")
        8.1486
    """
    return call(_declarations.erfcinv, x)


def ndtr(x: ArrayLike) -> Array:
    """The distribution function of the standard normal distribution.

    Definition:
        The probability of a value below `x`, which is `erfc(-x / sqrt(2)) / 2`. The probability of
        one above is `ndtr(-x)`.

    Domain:
        Every real `x`. It underflows below -12.9 in float32, and below -37.5 in float64, where
        `log_ndtr` does not.

    Edge values:
        - `ndtr(±0.0) = 0.5`
        - `ndtr(-inf) = 0`
        - `ndtr(inf) = 1`

    Derivatives:
        Any order. `d/dx = exp(-x**2 / 2) / sqrt(2 * pi)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ndtr(-12.0):.4e}")
        1.7765e-33
    """
    return call(_declarations.ndtr, x)


def log_ndtr(x: ArrayLike, series_order: int = 3) -> Array:
    """The logarithm of the standard normal distribution function.

    Definition:
        `log(ndtr(x))`, accurate both where `ndtr` underflows and where it rounds to 1.

    Domain:
        Every real `x`. JAX's `series_order` is ignored, since every call has the full accuracy.

    Edge values:
        - `log_ndtr(±0.0) = log(0.5)`
        - `log_ndtr(-inf) = -inf`
        - `log_ndtr(inf) = 0`

    Derivatives:
        Up to order 16. `d/dx = exp(-x**2 / 2) / sqrt(2 * pi) / ndtr(x)`. Far down the slope tends
        to `-x` and the curvature to -1, and no order cancels there.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_ndtr(-100.0):.2f}")
        -5005.52
    """
    option("log_ndtr", "series_order", series_order, "at least 0", lambda order: order >= 0)
    return call(_declarations.log_ndtr, x)


def log_ndtr_diff(lo: ArrayLike, hi: ArrayLike) -> Array:
    """The log probability that a standard normal lies between two bounds.

    Definition:
        `log(ndtr(hi) - ndtr(lo))`, accurate for a narrow interval and far out in either tail.

    Domain:
        `lo <= hi`, which may be infinite.

    Edge values:
        - `log_ndtr_diff(-inf, inf) = 0` and `log_ndtr_diff(lo, lo) = -inf`
        - `log_ndtr_diff(-inf, hi) = log_ndtr(hi)` and `log_ndtr_diff(lo, inf) = log_ndtr(-lo)`
        - `log_ndtr_diff(lo, hi) = nan` for `lo > hi`

    Derivatives:
        Up to order 16 in the bounds. They are 0 in an infinite bound.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_ndtr_diff(40.0, 41.0):.2f}")
        -804.61
    """
    return call(_declarations.log_ndtr_diff, lo, hi)


def ndtri(x: ArrayLike) -> Array:
    """The quantile function of the standard normal distribution.

    Definition:
        The `z` at which `ndtr(z)` is `x`.

    Domain:
        `0 <= x <= 1`.

    Edge values:
        - `ndtri(±0.0) = -inf`
        - `ndtri(0.5) = 0`
        - `ndtri(1) = inf`
        - `ndtri(1.5) = nan`

    Derivatives:
        Any order. `d/dx = sqrt(2 * pi) * exp(ndtri(x)**2 / 2)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ndtri(0.975):.4f}")
        1.9600
    """
    return call(_declarations.ndtri, x)


def ndtri_exp(x: ArrayLike) -> Array:
    """The standard normal quantile of a log probability.

    Definition:
        The `z` at which `log_ndtr(z)` is `x`. That is `ndtri(exp(x))`, accurate both where the
        exponential underflows and where it rounds to 1.

    Domain:
        `x <= 0`.

    Edge values:
        - `ndtri_exp(-inf) = -inf`
        - `ndtri_exp(±0.0) = inf`
        - `ndtri_exp(0.5) = nan`

    Derivatives:
        Up to order 16. The slope is `ndtr(z)` over the normal density at `z`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ndtri_exp(-5000.0):.3f}")
        -99.945
    """
    return call(_declarations.ndtri_exp, x)
