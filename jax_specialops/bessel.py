"""Bessel functions of the first and second kind, of integer order."""

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jax_specialops._arguments import call
from jax_specialops._primitive import Elementwise


def _any_order(name: str) -> Elementwise:
    """The kernel gives any derivative in x, so the primitive is its own derivative rule."""
    primitive: Elementwise = Elementwise(
        name,
        partials=[None, lambda _, n, x, derivative: primitive(n, x, derivative=derivative + 1)],
    )
    return primitive


def _fixed_order(name: str, order: int, any_order: Elementwise) -> Elementwise:
    def slopes(value_and_slope: tuple[Array, Array], x: Array) -> tuple[Array, Array]:
        return value_and_slope[1], any_order(jnp.int32(order), x, derivative=2.0)

    with_slope = Elementwise(f"{name}_with_slope", partials=[slopes], outputs=2)

    def linearize(_: list[int], x: Array) -> tuple[Array, list[Array]]:
        value, slope = with_slope(x)
        return value, [slope]

    return Elementwise(name, linearize=linearize)


_jn = _any_order("jn")
_yn = _any_order("yn")
_j0 = _fixed_order("j0", 0, _jn)
_j1 = _fixed_order("j1", 1, _jn)
_y0 = _fixed_order("y0", 0, _yn)
_y1 = _fixed_order("y1", 1, _yn)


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
