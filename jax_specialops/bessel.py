"""Bessel functions of the first and second kind, and their spherical and disk forms."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jax_specialops._arguments import call
from jax_specialops._bessel_primitives import Family, with_slope
from jax_specialops._primitive import Elementwise, widen


def _any_order(name: str) -> Elementwise:
    """The kernel gives any derivative in x, so the primitive is its own derivative rule."""
    primitive: Elementwise = Elementwise(
        name,
        partials=[None, lambda _, n, x, derivative: primitive(n, x, derivative=derivative + 1)],
    )
    return primitive


def _fixed_order(name: str, order: int, any_order: Elementwise) -> Elementwise:
    return with_slope(name, lambda x: any_order(jnp.int32(order), x, derivative=2.0))


def _jinc_derivative_formula(x: Array, k: float) -> Array:
    """Near 0 from jinc = J0 + J2, which cancels further out; there from x jinc = 2 J1."""
    j0, j2 = (_jn(jnp.int32(n), x, derivative=k) for n in (0, 2))
    far = _jinc(x)
    for i in range(1, int(k) + 1):
        far = (2 * _jn(jnp.int32(1), x, derivative=float(i)) - i * far) / x
    return jnp.where(jnp.abs(x) < k + 1, j0 + j2, far)


def _spherical(name: str, function: float) -> Elementwise:
    def linearize(_: list[int], n: Array, x: Array) -> tuple[Array, list[Array]]:
        value, slope = _spherical_with_slope(n, x, function=function)
        return value, [slope]

    return Elementwise(name, linearize=linearize)


def _spherical_slopes(
    value_and_slope: tuple[Array, Array], n: Array, x: Array, function: float
) -> tuple[Array, Array]:
    """DLMF 10.51.2, which has the right limits at 0. A negative order stays negative."""
    lower, upper = (
        _spherical_with_slope(jnp.where(n < 0, n, abs(n + step)), widen(x), function=function)[1]
        for step in (-1, 1)
    )
    share = n.astype(upper.dtype) / (2 * n.astype(upper.dtype) + 1)
    curvature = jnp.where(jnp.isinf(upper), -upper, share * lower - (1 - share) * upper)
    return value_and_slope[1], curvature


_jn = _any_order("jn")
_yn = _any_order("yn")
_j0 = _fixed_order("j0", 0, _jn)
_j1 = _fixed_order("j1", 1, _jn)
_y0 = _fixed_order("y0", 0, _yn)
_y1 = _fixed_order("y1", 1, _yn)
_cylinder = Family("cylinder", {0: "jv", 1: "yv"})
_jv = _cylinder.primitive("jv")
_yv = _cylinder.primitive("yv")
_spherical_with_slope = Elementwise(
    "spherical_with_slope", partials=[None, _spherical_slopes], outputs=2
)
_spherical_jn = _spherical("spherical_jn", 0.0)
_spherical_yn = _spherical("spherical_yn", 1.0)
_jinc_derivative: Elementwise = Elementwise(
    "jinc_derivative",
    formula=_jinc_derivative_formula,
    partials=[lambda _, x, k: _jinc_derivative(x, k=k + 1)],
    kernel=False,
)
_jinc: Elementwise = with_slope("jinc", lambda x: _jinc_derivative(x, k=2.0))


def j0(x: ArrayLike) -> Array:
    """The Bessel function of the first kind of order 0: even, 1 at 0, and 0 at infinity.

    >>> print(f"{j0(1.0):.5f}")
    0.76520
    """
    return call(_j0, {"x": x})


def j1(x: ArrayLike) -> Array:
    """The Bessel function of the first kind of order 1: odd, and 0 at 0 and at infinity.

    >>> print(f"{j1(1.0):.5f}")
    0.44005
    """
    return call(_j1, {"x": x})


def y0(x: ArrayLike) -> Array:
    """The Bessel function of the second kind of order 0: -inf at 0, 0 at infinity, NaN for x < 0.

    >>> print(f"{y0(1.0):.5f}")
    0.08826
    """
    return call(_y0, {"x": x})


def y1(x: ArrayLike) -> Array:
    """The Bessel function of the second kind of order 1: -inf at 0, 0 at infinity, NaN for x < 0.

    >>> print(f"{y1(1.0):.5f}")
    -0.78121
    """
    return call(_y1, {"x": x})


def jn(n: ArrayLike, x: ArrayLike) -> Array:
    """The Bessel function of the first kind of integer order n.

    Args:
        n: an integer or integer array, which may be negative or traced. It has no gradient.
            The result is NaN where |n| > 1,000,000.
        x: any real number or array.

    >>> print(f"{jn(3, 2.5):.5f}")
    0.21660
    """
    return call(_jn, {"n": n, "x": x}, derivative=0.0)


def yn(n: ArrayLike, x: ArrayLike) -> Array:
    """The Bessel function of the second kind of integer order n: infinite at 0, NaN for x < 0.

    Args:
        n: an integer or integer array, which may be negative or traced. It has no gradient.
            The result is NaN where |n| > 1,000,000.
        x: a real number or array, at least 0.

    >>> print(f"{yn(3, 2.5):.5f}")
    -0.75606
    """
    return call(_yn, {"n": n, "x": x}, derivative=0.0)


def jv(v: ArrayLike, x: ArrayLike) -> Array:
    """The Bessel function of the first kind of real order v, differentiable in v and in x.

    It is 0 at infinity. At x = 0 it is 1 for v = 0, infinite for a negative v that is not an
    integer, and otherwise 0.

    Args:
        v: any real number or array. The result is NaN where |v| > 1,000,000.
        x: a real number or array. For x < 0 the result is NaN unless v is an integer.

    >>> print(f"{jv(2.5, 3.0):.5f}")
    0.41271
    """
    return call(_jv, {"v": v, "x": x})


def yv(v: ArrayLike, x: ArrayLike) -> Array:
    """The Bessel function of the second kind of real order v, differentiable in v and in x.

    It is 0 at infinity. At x = 0 it is infinite, but 0 for v = -1/2, -3/2, ...

    Args:
        v: any real number or array. The result is NaN where |v| > 1,000,000.
        x: a real number or array. The result is NaN for x < 0.

    >>> print(f"{yv(2.5, 3.0):.5f}")
    -0.36904
    """
    return call(_yv, {"v": v, "x": x})


def spherical_jn(n: ArrayLike, x: ArrayLike) -> Array:
    """The spherical Bessel function sqrt(pi / 2x) J_(n + 1/2)(x): sin(x) / x for n = 0.

    Args:
        n: an integer or integer array, which may be traced. It has no gradient.
            The result is NaN where n < 0 or n > 1,000,000.
        x: any real number or array.

    >>> print(f"{spherical_jn(2, 3.0):.5f}")
    0.29864
    """
    return call(_spherical_jn, {"n": n, "x": x})


def spherical_yn(n: ArrayLike, x: ArrayLike) -> Array:
    """The spherical Bessel function sqrt(pi / 2x) Y_(n + 1/2)(x): -cos(x) / x for n = 0.

    Args:
        n: an integer or integer array, which may be traced. It has no gradient.
            The result is NaN where n < 0 or n > 1,000,000.
        x: any real number or array. The result is -inf at 0.

    >>> print(f"{spherical_yn(2, 3.0):.5f}")
    -0.26704
    """
    return call(_spherical_yn, {"n": n, "x": x})


def jinc(x: ArrayLike) -> Array:
    """2 J_1(x) / x, whose square is the Airy pattern: even, 1 at 0, and 0 at infinity.

    >>> print(f"{jinc(1.0):.5f}")
    0.88010
    """
    return call(_jinc, {"x": x})
