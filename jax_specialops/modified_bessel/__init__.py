"""Modified Bessel functions, plain, scaled and as logarithms, and the Matern correlation."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call, closed_at
from jax_specialops.modified_bessel import _declarations
from jax_specialops.modified_bessel._spherical import spherical_in, spherical_kn

__all__ = [
    "i0",
    "i0e",
    "i1",
    "i1e",
    "iv",
    "iv_ratio",
    "ive",
    "k0",
    "k0e",
    "k1",
    "k1e",
    "kv",
    "kve",
    "log_hyp0f1",
    "log_iv",
    "log_ive",
    "log_kv",
    "matern",
    "matern_sqdist",
    "spherical_in",
    "spherical_kn",
]


def i0(x: ArrayLike) -> Array:
    """The modified Bessel function of the first kind of order 0.

    Definition:
        `iv(0, x)`, an even function.

    Domain:
        Any real `x`.

    Edge values:
        - `i0(0) = 1` and `i0(±inf) = inf`

    Derivatives:
        Any order. `d/dx = i1(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.i0(2.0):.4f}")
        2.2796
    """
    return call(_declarations.i0, x)


def i1(x: ArrayLike) -> Array:
    """The modified Bessel function of the first kind of order 1.

    Definition:
        `iv(1, x)`, an odd function.

    Domain:
        Any real `x`.

    Edge values:
        - `i1(0) = 0` and `i1(±inf) = ±inf`

    Derivatives:
        Any order. `d/dx = i0(x) - i1(x) / x`, which is 1/2 at 0.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.i1(2.0):.4f}")
        1.5906
    """
    return call(_declarations.i1, x)


def i0e(x: ArrayLike) -> Array:
    """`i0`, scaled so that it never overflows.

    Definition:
        `i0(x) * exp(-|x|)`, an even function.

    Domain:
        Any real `x`.

    Edge values:
        - `i0e(0) = 1` and `i0e(±inf) = 0`

    Derivatives:
        Up to order 16, and from the right at the cusp at 0. `d/dx = i1e(x) - sign(x) * i0e(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.i0e(2.0):.4f}")
        0.3085
    """
    return call(_declarations.i0e, x)


def i1e(x: ArrayLike) -> Array:
    """`i1`, scaled so that it never overflows.

    Definition:
        `i1(x) * exp(-|x|)`, an odd function.

    Domain:
        Any real `x`.

    Edge values:
        - `i1e(0) = 0` and `i1e(±inf) = 0`

    Derivatives:
        Up to order 16, and from the right at 0. `d/dx = i0e(x) - (1 / x + sign(x)) * i1e(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.i1e(2.0):.4f}")
        0.2153
    """
    return call(_declarations.i1e, x)


def k0(x: ArrayLike) -> Array:
    """The modified Bessel function of the second kind of order 0.

    Definition:
        `kv(0, x)`.

    Domain:
        `x >= 0`.

    Edge values:
        - `k0(0) = inf` and `k0(inf) = 0`
        - `k0(x) = nan` for `x < 0`

    Derivatives:
        Any order. `d/dx = -k1(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.k0(2.0):.4f}")
        0.1139
    """
    return call(_declarations.k0, x)


def k1(x: ArrayLike) -> Array:
    """The modified Bessel function of the second kind of order 1.

    Definition:
        `kv(1, x)`.

    Domain:
        `x >= 0`.

    Edge values:
        - `k1(0) = inf` and `k1(inf) = 0`
        - `k1(x) = nan` for `x < 0`

    Derivatives:
        Any order. `d/dx = -k0(x) - k1(x) / x`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.k1(2.0):.4f}")
        0.1399
    """
    return call(_declarations.k1, x)


def k0e(x: ArrayLike) -> Array:
    """`k0`, scaled so that it never underflows.

    Definition:
        `k0(x) * exp(x)`.

    Domain:
        `x >= 0`.

    Edge values:
        - `k0e(0) = inf` and `k0e(inf) = 0`
        - `k0e(x) = nan` for `x < 0`

    Derivatives:
        Up to order 16. `d/dx = k0e(x) - k1e(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.k0e(2.0):.4f}")
        0.8416
    """
    return call(_declarations.k0e, x)


def k1e(x: ArrayLike) -> Array:
    """`k1`, scaled so that it never underflows.

    Definition:
        `k1(x) * exp(x)`.

    Domain:
        `x >= 0`.

    Edge values:
        - `k1e(0) = inf` and `k1e(inf) = 0`
        - `k1e(x) = nan` for `x < 0`

    Derivatives:
        Up to order 16. `d/dx = (1 - 1 / x) * k1e(x) - k0e(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.k1e(2.0):.4f}")
        1.0335
    """
    return call(_declarations.k1e, x)


def iv(v: ArrayLike, x: ArrayLike) -> Array:
    """The modified Bessel function of the first kind of real order.

    Definition:
        The sum over `k >= 0` of `(x / 2)**(v + 2 * k) / (k! * gamma(v + k + 1))`.

    Domain:
        `|v| <= 1e15` and `x >= 0`, or any real `x` if `v` is an integer. For `|v| <= 1e6`, `x` may
        also be complex, with a cut along the negative real axis.

    Edge values:
        - `iv(0, 0) = 1`, and `iv(v, 0) = 0` for `v > 0 or v < 0 and integer(v)`
        - At other negative orders it is infinite at 0: `iv(-0.5, 0) = inf`, `iv(-1.5, 0) = -inf`
        - `iv(v, inf) = inf`
        - `iv(v, x) = nan` for `x < 0 and not integer(v)`
        - `iv(±2e15, x) = 0` and `iv(±2e15, 1.325e15) = nan`
        - `iv(inf, x) = 0`

    Derivatives:
        Any order in `x`, each with up to three more in `v`.
        `d/dx = (iv(v - 1, x) + iv(v + 1, x)) / 2`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.iv(2.5, 3.0):.4f}")
        1.5153
    """
    return call(_declarations.iv, v, x)


def ive(v: ArrayLike, x: ArrayLike) -> Array:
    """`iv`, scaled so that it never overflows for `v >= 0`.

    Definition:
        `iv(v, x) * exp(-abs(x.real))`.

    Domain:
        `|v| <= 1e15` and `x >= 0`, or any real `x` if `v` is an integer. For `|v| <= 1e6`, `x` may
        also be complex, with a cut along the negative real axis.

    Edge values:
        - `ive(v, 0) = iv(v, 0)`
        - `ive(v, inf) = 0`
        - `ive(v, x) = nan` for `x < 0 and not integer(v)`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `v`.
        `d/dx = ive(v + 1, x) + (v / x - sign(x)) * ive(v, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ive(2.5, 3.0):.4f}")
        0.0754
    """
    return call(_declarations.ive, v, x)


def log_iv(v: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of `iv`, finite where `iv` overflows or underflows.

    Definition:
        `log(iv(v, x))`.

    Domain:
        That of `iv`, where `iv` is not negative. It can be for `v < -1`, and is for `x < 0` at an
        odd order.

    Edge values:
        - `log_iv(0, 0) = 0`, and `log_iv(v, 0) = -inf` for `v > 0`
        - `log_iv(v, inf) = inf`
        - `log_iv(v, x) = nan` for `x < 0 and not even(v)`
        - `log_iv(-1.5, 0.5) = nan`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `v`.
        `d/dx = v / x + iv(v + 1, x) / iv(v, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_iv(255.0, 10.0):.2f}")
        -751.21
    """
    return call(_declarations.log_iv, v, x)


def log_ive(v: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of `ive`, which keeps the digits that `log_iv(v, x) - x` loses at large `x`.

    Definition:
        `log(iv(v, x)) - |x|`.

    Domain:
        That of `log_iv`.

    Edge values:
        - `log_ive(0, 0) = 0`, and `log_ive(v, 0) = -inf` for `v > 0`
        - `log_ive(v, inf) = -inf`
        - `log_ive(v, x) = nan` for `x < 0 and not even(v)`
        - `log_ive(-1.5, 0.5) = nan`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `v`.
        `d/dx = v / x + iv_ratio(v, x) - sign(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_ive(2.0, 1e9):.4f}")
        -11.2806
    """
    return call(_declarations.log_ive, v, x)


def iv_ratio(v: ArrayLike, x: ArrayLike) -> Array:
    """The ratio of `iv` at neighbouring orders, finite where both overflow or underflow.

    Definition:
        `iv(v + 1, x) / iv(v, x)`, an odd function of `x`. It is the mean cosine of a von
        Mises-Fisher distribution in `2 * v + 2` dimensions, with concentration `x`.

    Domain:
        `v >= -1`, however large, and any real `x`.

    Edge values:
        - `iv_ratio(v, 0) = 0` for `v > -1`, and `iv_ratio(-1, 0) = inf`
        - `iv_ratio(v, ±inf) = ±1` for `v >= -1`
        - `iv_ratio(inf, x) = 0` and `iv_ratio(-0.5, x) = tanh(x)`
        - `iv_ratio(v, x) = nan` for `v < -1`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `v`.
        `d/dx = 1 - iv_ratio(v, x) * (iv_ratio(v, x) + (2 * v + 1) / x)`, which is
        `1 / (2 * v + 2)` at 0.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.iv_ratio(383.0, 900.0):.4f}")
        0.6608
    """
    return call(_declarations.iv_ratio, v, x)


def log_hyp0f1(b: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of 0F1, which is `log_iv` without its singularity at 0.

    Definition:
        The logarithm of the sum over `k >= 0` of `x**k * gamma(b) / (k! * gamma(b + k))`. At
        `b = d / 2` and `x = kappa**2 / 4` it normalises a von Mises-Fisher density in `d`
        dimensions, relative to the uniform one.

    Domain:
        `b > 0`, however large, and `x >= 0`.

    Edge values:
        - `log_hyp0f1(b, 0) = 0` and `log_hyp0f1(b, inf) = inf` for `b > 0`
        - `log_hyp0f1(inf, x) = 0` for `x >= 0`
        - `log_hyp0f1(b, x) = nan` for `b <= 0 or x < 0`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `b`.
        `d/dx = iv_ratio(b - 1, 2 * sqrt(x)) / sqrt(x)`, which is `1 / b` at 0.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.log_hyp0f1(0.5, 1.0):.4f}")  # log(cosh(2))
        1.3250
        >>> print(f"{jax.grad(so.log_hyp0f1, 1)(4.0, 0.0):.2f}")
        0.25
    """
    return call(_declarations.log_hyp0f1, b, x)


def kv(v: ArrayLike, x: ArrayLike) -> Array:
    """The modified Bessel function of the second kind of real order.

    Definition:
        The integral of `exp(-x * cosh(t)) * cosh(v * t)` over `t >= 0`. It is even in `v`.

    Domain:
        `|v| <= 1e15` and `x >= 0`. For `|v| <= 1e6`, `x` may also be complex, with a cut along the
        negative real axis.

    Edge values:
        - `kv(v, 0) = inf` and `kv(v, inf) = 0`
        - `kv(v, x) = nan` for `x < 0`
        - `kv(±2e15, x) = inf` and `kv(±2e15, 1.325e15) = nan`
        - `kv(±inf, x) = inf`

    Derivatives:
        Any order in `x`, each with up to three more in `v`.
        `d/dx = -(kv(v - 1, x) + kv(v + 1, x)) / 2`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.kv(2.5, 3.0):.4f}")
        0.0841
    """
    return call(_declarations.kv, v, x)


def kve(v: ArrayLike, x: ArrayLike) -> Array:
    """`kv`, scaled so that it never underflows.

    Definition:
        `kv(v, x) * exp(x)`.

    Domain:
        `|v| <= 1e15` and `x >= 0`. For `|v| <= 1e6`, `x` may also be complex, with a cut along the
        negative real axis.

    Edge values:
        - `kve(v, 0) = inf` and `kve(v, inf) = 0`
        - `kve(v, x) = nan` for `x < 0`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `v`.
        `d/dx = (1 + v / x) * kve(v, x) - kve(v + 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.kve(2.5, 3.0):.4f}")
        1.6884
    """
    return call(_declarations.kve, v, x)


def log_kv(v: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of `kv`, finite where `kv` overflows or underflows.

    Definition:
        `log(kv(v, x))`.

    Domain:
        `|v| <= 1e15` and `x >= 0`.

    Edge values:
        - `log_kv(v, 0) = inf` and `log_kv(v, inf) = -inf`
        - `log_kv(v, x) = nan` for `x < 0`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `v`.
        `d/dx = v / x - kv(v + 1, x) / kv(v, x)`.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.log_kv(2.5, 1000.0):.2f}")
        -1003.23
        >>> print(f"{jax.grad(so.log_kv)(1.3, 0.7):.4f}")
        1.1234
    """
    return call(_declarations.log_kv, v, x)


def matern(nu: ArrayLike, r: ArrayLike) -> Array:
    """The Matern correlation, of any smoothness.

    Definition:
        `2**(1 - nu) / gamma(nu) * z**nu * kv(nu, z)`, with `z = sqrt(2 * nu) * r`.

    Domain:
        The smoothness `nu` is from 1e-300 to inf, and `r >= 0` is a distance over a length scale.

    Edge values:
        - `matern(nu, 0) = 1` and `matern(nu, inf) = 0`
        - `matern(0.5, r) = exp(-r)` and `matern(inf, r) = exp(-r**2 / 2)`
        - `matern(nu, r) = nan` for `nu <= 0 or r < 0`

    Derivatives:
        Up to order 16 in `r`, each with up to three more in `nu`. At `r = 0` they are from the
        right, and those that would be infinite (the k-th in `r`, for `nu <= k / 2` unless `nu` is a
        half-integer) are 0, so a distance matrix's diagonal needs no mask.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.matern(0.5, 2.0):.5f}")
        0.13534
    """
    return call(_declarations.matern, nu, r, **closed_at(_declarations.matern, nu))


def matern_sqdist(nu: ArrayLike, r2: ArrayLike) -> Array:
    """The Matern correlation of a squared distance, for points that may coincide.

    Definition:
        `matern(nu, sqrt(r2))`, without the square root's infinite slope at 0.

    Domain:
        The smoothness `nu` is from 1e-300 to inf, and `r2 >= 0`.

    Edge values:
        - `matern_sqdist(nu, 0) = 1` and `matern_sqdist(nu, inf) = 0`
        - `matern_sqdist(inf, r2) = exp(-r2 / 2)`
        - `matern_sqdist(nu, r2) = nan` for `nu <= 0 or r2 < 0`

    Derivatives:
        Up to order 16 in `r2`, each with up to three more in `nu`. At `r2 = 0` the k-th in `r2` is
        infinite for `nu <= k`, and is given as 0. So if `r2` is a sum of squared differences, every
        derivative in the coordinates or their scales that exists is right, in either mode. At
        coincident points the gradient in the coordinates exists for `nu > 1/2`, and the Hessian
        for `nu > 1`.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{jax.hessian(lambda d: so.matern_sqdist(1.5, d**2))(0.0):.4f}")
        -3.0000
    """
    return call(_declarations.matern_sqdist, nu, r2, **closed_at(_declarations.matern_sqdist, nu))
