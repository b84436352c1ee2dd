"""Bessel functions of the first and second kind, and their spherical and disk forms."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call, closed_at
from jax_specialops.bessel import _declarations
from jax_specialops.bessel._hankel import (
    hankel1,
    hankel1_ratio,
    hankel1e,
    hankel2,
    hankel2_ratio,
    hankel2e,
    jv_ratio,
    jve,
    spherical_hankel1,
    spherical_hankel2,
    yve,
)

__all__ = [
    "hankel1",
    "hankel1_ratio",
    "hankel1e",
    "hankel2",
    "hankel2_ratio",
    "hankel2e",
    "j0",
    "j1",
    "jinc",
    "jn",
    "jv",
    "jv_ratio",
    "jv_zero",
    "jve",
    "spherical_hankel1",
    "spherical_hankel2",
    "spherical_jn",
    "spherical_yn",
    "y0",
    "y1",
    "yn",
    "yv",
    "yve",
]


def j0(x: ArrayLike) -> Array:
    """The Bessel function of the first kind of order 0.

    Definition:
        `jv(0, x)`, an even function.

    Domain:
        Any real `x`.

    Edge values:
        - `j0(0) = 1` and `j0(±inf) = 0`

    Derivatives:
        Any order. `d/dx = -j1(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.j0(1.0):.5f}")
        0.76520
    """
    return call(_declarations.j0, x)


def j1(x: ArrayLike) -> Array:
    """The Bessel function of the first kind of order 1.

    Definition:
        `jv(1, x)`, an odd function.

    Domain:
        Any real `x`.

    Edge values:
        - `j1(0) = 0` and `j1(±inf) = 0`

    Derivatives:
        Any order. `d/dx = j0(x) - j1(x) / x`, which is 1/2 at 0.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.j1(1.0):.5f}")
        0.44005
    """
    return call(_declarations.j1, x)


def y0(x: ArrayLike) -> Array:
    """The Bessel function of the second kind of order 0.

    Definition:
        `yv(0, x)`.

    Domain:
        `x >= 0`.

    Edge values:
        - `y0(0) = -inf` and `y0(inf) = 0`
        - `y0(x) = nan` for `x < 0`

    Derivatives:
        Any order. `d/dx = -y1(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.y0(1.0):.5f}")
        0.08826
    """
    return call(_declarations.y0, x)


def y1(x: ArrayLike) -> Array:
    """The Bessel function of the second kind of order 1.

    Definition:
        `yv(1, x)`.

    Domain:
        `x >= 0`.

    Edge values:
        - `y1(0) = -inf` and `y1(inf) = 0`
        - `y1(x) = nan` for `x < 0`

    Derivatives:
        Any order. `d/dx = y0(x) - y1(x) / x`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.y1(1.0):.5f}")
        -0.78121
    """
    return call(_declarations.y1, x)


def jn(n: ArrayLike, x: ArrayLike) -> Array:
    """The Bessel function of the first kind of integer order.

    Definition:
        `jv(n, x)`. Negating `n` or `x` multiplies it by `(-1)**n`.

    Domain:
        An integer `n` with `|n| <= 1e6`, and any real `x`. `x` may also be complex.

    Edge values:
        - `jn(0, 0) = 1`, and `jn(n, 0) = 0` for `n != 0`
        - `jn(n, ±inf) = 0`
        - `jn(±1_000_001, x) = 0` and `jn(±1_000_001, 1e6) = nan`

    Derivatives:
        Any order in `x`, and none in `n`. `d/dx = (jn(n - 1, x) - jn(n + 1, x)) / 2`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.jn(3, 2.5):.5f}")
        0.21660
    """
    return call(_declarations.jn, n, x)


def yn(n: ArrayLike, x: ArrayLike) -> Array:
    """The Bessel function of the second kind of integer order.

    Definition:
        `yv(n, x)`. Negating `n` multiplies it by `(-1)**n`.

    Domain:
        An integer `n` with `|n| <= 1e6`, and `x >= 0`. `x` may also be complex, with a cut along
        the negative real axis.

    Edge values:
        - `yn(n, 0) = -inf` for `n >= 0 or even(n)`
        - `yn(n, 0) = inf` for `n < 0 and odd(n)`
        - `yn(n, inf) = 0`
        - `yn(n, x) = nan` for `x < 0`
        - `yn(±1_000_001, x) = ∓inf` and `yn(±1_000_001, 1e6) = nan`

    Derivatives:
        Any order in `x`, and none in `n`. `d/dx = (yn(n - 1, x) - yn(n + 1, x)) / 2`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.yn(3, 2.5):.5f}")
        -0.75606
    """
    return call(_declarations.yn, n, x)


def jv(v: ArrayLike, x: ArrayLike) -> Array:
    """The Bessel function of the first kind of real order.

    Definition:
        The sum over `k >= 0` of `(-1)**k * (x / 2)**(v + 2 * k) / (k! * gamma(v + k + 1))`.

    Domain:
        `|v| <= 1e6` and `x >= 0`, or any real `x` if `v` is an integer. `x` may also be complex,
        with a cut along the negative real axis.

    Edge values:
        - `jv(0, 0) = 1`, and `jv(v, 0) = 0` for `v > 0 or v < 0 and integer(v)`
        - At other negative orders it is infinite at 0: `jv(-0.5, 0) = inf`, `jv(-1.5, 0) = -inf`
        - `jv(v, inf) = 0`
        - `jv(v, x) = nan` for `x < 0 and not integer(v)`
        - `jv(±2e6, x) = 0` and `jv(±2e6, 2e6) = nan`
        - `jv(inf, x) = 0`

    Derivatives:
        Any order in `x`, each with up to three more in `v`.
        `d/dx = (jv(v - 1, x) - jv(v + 1, x)) / 2`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.jv(2.5, 3.0):.5f}")
        0.41271
    """
    return call(_declarations.jv, v, x)


def yv(v: ArrayLike, x: ArrayLike) -> Array:
    """The Bessel function of the second kind of real order.

    Definition:
        `(jv(v, x) * cos(pi * v) - jv(-v, x)) / sin(pi * v)`, or its limit at an integer `v`.

    Domain:
        `|v| <= 1e6` and `x >= 0`. `x` may also be complex, with a cut along the negative real axis.

    Edge values:
        - `yv(v, 0) = -inf` for `v >= 0`
        - `yv(v, 0) = 0` for `v < 0 and integer(v + 0.5)`
        - At other negative orders it is infinite at 0: `yv(-1, 0) = inf`, `yv(-2, 0) = -inf`
        - `yv(v, inf) = 0`
        - `yv(v, x) = nan` for `x < 0`
        - `yv(±2e6, x) = -inf` and `yv(±2e6, 2e6) = nan`
        - `yv(inf, x) = -inf`

    Derivatives:
        Any order in `x`, each with up to three more in `v`.
        `d/dx = (yv(v - 1, x) - yv(v + 1, x)) / 2`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.yv(2.5, 3.0):.5f}")
        -0.36904
    """
    return call(_declarations.yv, v, x)


def spherical_jn(n: ArrayLike, x: ArrayLike, derivative: bool = False) -> Array:
    """The spherical Bessel function of the first kind.

    Definition:
        `sqrt(pi / (2 * x)) * jv(n + 1/2, x)`, which is `sin(x) / x` at order 0. Negating `x`
        multiplies it by `(-1)**n`.

    Domain:
        An integer `n` with `0 <= n <= 1e6`, and any real `x`. `x` may also be complex.

    Edge values:
        - `spherical_jn(0, 0) = 1`, and `spherical_jn(n, 0) = 0` for `n > 0`
        - `spherical_jn(n, ±inf) = 0`
        - `spherical_jn(n, x) = nan` for `n < 0`

    Derivatives:
        Up to order 16 in `x`, and none in `n`.
        `d/dx = n / x * spherical_jn(n, x) - spherical_jn(n + 1, x)`, which
        `derivative=True` returns.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.spherical_jn(2, 3.0):.5f}")
        0.29864
    """
    options = closed_at(_declarations.spherical_jn, n)
    return call(_declarations.spherical_jn, n, x, derivative=derivative, **options)


def spherical_yn(n: ArrayLike, x: ArrayLike, derivative: bool = False) -> Array:
    """The spherical Bessel function of the second kind.

    Definition:
        `sqrt(pi / (2 * x)) * yv(n + 1/2, x)`, which is `-cos(x) / x` at order 0. Negating `x`
        multiplies it by `(-1)**(n + 1)`.

    Domain:
        An integer `n` with `0 <= n <= 1e6`, and any real `x`. `x` may also be complex.

    Edge values:
        - `spherical_yn(n, 0) = -inf` for `n >= 0`
        - `spherical_yn(n, ±inf) = 0`
        - `spherical_yn(n, x) = nan` for `n < 0`

    Derivatives:
        Up to order 16 in `x`, and none in `n`.
        `d/dx = n / x * spherical_yn(n, x) - spherical_yn(n + 1, x)`, which
        `derivative=True` returns.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.spherical_yn(2, 3.0):.5f}")
        -0.26704
    """
    options = closed_at(_declarations.spherical_yn, n)
    return call(_declarations.spherical_yn, n, x, derivative=derivative, **options)


def jinc(x: ArrayLike) -> Array:
    """The amplitude of the Airy pattern, which is its square.

    Definition:
        `2 * j1(x) / x`, an even function.

    Domain:
        Any real `x`.

    Edge values:
        - `jinc(0) = 1` and `jinc(±inf) = 0`

    Derivatives:
        Any order, at 0 too. `d/dx = -2 * jn(2, x) / x`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.jinc(1.0):.5f}")
        0.88010
    """
    return call(_declarations.jinc, x)


def jv_zero(v: ArrayLike, k: ArrayLike) -> Array:
    """The `k`-th positive zero of `jv`.

    Definition:
        DLMF 10.21(i). The zeros of `spherical_jn(n, x)` are `jv_zero(n + 0.5, k)`.

    Domain:
        `0 <= v <= 1e6`, and an integer `k` with `1 <= k < 2**30`.

    Edge values:
        - `jv_zero(0.5, k) = k * pi`
        - `jv_zero(v, k) = nan` for `v < 0 or k < 1`

    Derivatives:
        Up to the third in `v`, and none in `k`.

    Example:
        >>> import jax.numpy as jnp
        >>> import jax_specialops as so
        >>> print(*(f"{x:.4f}" for x in so.jv_zero(0.0, jnp.arange(1, 4))))
        2.4048 5.5201 8.6537
    """
    return call(_declarations.jv_zero, v, k)
