"""Modified Bessel functions, plain, scaled and as logarithms, and the Matern correlation."""

from jax import Array, lax
from jax.typing import ArrayLike

from jax_specialops._arguments import call
from jax_specialops._bessel_primitives import Family, with_slope
from jax_specialops._primitive import Elementwise

_modified = Family("modified", {2: "iv", 3: "kv", 6: "ive", 7: "kve", 10: "log_iv", 11: "log_kv"})


def _fixed_order(name: str, order: int, any_order: str) -> Elementwise:
    def second_derivative(x: Array) -> Array:
        v = lax.full((), order, x.dtype)
        return _modified.derivative(v, x, 0, 2, **_modified.attributes(any_order))

    return with_slope(name, second_derivative)


_iv = _modified.primitive("iv")
_ive = _modified.primitive("ive")
_log_iv = _modified.primitive("log_iv")
_kv = _modified.primitive("kv")
_kve = _modified.primitive("kve")
_log_kv = _modified.primitive("log_kv")
_i0 = _fixed_order("i0", 0, "iv")
_i1 = _fixed_order("i1", 1, "iv")
_i0e = _fixed_order("i0e", 0, "ive")
_i1e = _fixed_order("i1e", 1, "ive")
_k0 = _fixed_order("k0", 0, "kv")
_k1 = _fixed_order("k1", 1, "kv")
_k0e = _fixed_order("k0e", 0, "kve")
_k1e = _fixed_order("k1e", 1, "kve")
_matern = Family("matern", {0: "matern"}, order="nu").primitive("matern")


def i0(x: ArrayLike) -> Array:
    """The modified Bessel function of the first kind of order 0: even, 1 at 0, inf at infinity.

    >>> print(f"{i0(2.0):.4f}")
    2.2796
    """
    return call(_i0, {"x": x})


def i1(x: ArrayLike) -> Array:
    """The modified Bessel function of the first kind of order 1: odd, 0 at 0, inf at infinity.

    >>> print(f"{i1(2.0):.4f}")
    1.5906
    """
    return call(_i1, {"x": x})


def i0e(x: ArrayLike) -> Array:
    """i0(x) exp(-|x|): even, 1 at 0, and 0 at infinity. Its derivatives at 0 are from the right.

    >>> print(f"{i0e(2.0):.4f}")
    0.3085
    """
    return call(_i0e, {"x": x})


def i1e(x: ArrayLike) -> Array:
    """i1(x) exp(-|x|): odd, and 0 at 0 and at infinity. Its derivatives at 0 are from the right.

    >>> print(f"{i1e(2.0):.4f}")
    0.2153
    """
    return call(_i1e, {"x": x})


def k0(x: ArrayLike) -> Array:
    """The modified Bessel function of the second kind of order 0: inf at 0, NaN for x < 0.

    >>> print(f"{k0(2.0):.4f}")
    0.1139
    """
    return call(_k0, {"x": x})


def k1(x: ArrayLike) -> Array:
    """The modified Bessel function of the second kind of order 1: inf at 0, NaN for x < 0.

    >>> print(f"{k1(2.0):.4f}")
    0.1399
    """
    return call(_k1, {"x": x})


def k0e(x: ArrayLike) -> Array:
    """k0(x) exp(x): inf at 0, 0 at infinity, NaN for x < 0.

    >>> print(f"{k0e(2.0):.4f}")
    0.8416
    """
    return call(_k0e, {"x": x})


def k1e(x: ArrayLike) -> Array:
    """k1(x) exp(x): inf at 0, 0 at infinity, NaN for x < 0.

    >>> print(f"{k1e(2.0):.4f}")
    1.0335
    """
    return call(_k1e, {"x": x})


def iv(v: ArrayLike, x: ArrayLike) -> Array:
    """The modified Bessel function of the first kind of real order, differentiable in v and in x.

    It is inf at infinity. At x = 0 it is 1 for v = 0, infinite for a negative v that is not an
    integer, and otherwise 0.

    Args:
        v: any real number or array. The result is NaN where |v| > 1e15.
        x: a real number or array. For x < 0 the result is NaN unless v is an integer.

    >>> print(f"{iv(2.5, 3.0):.4f}")
    1.5153
    """
    return call(_iv, {"v": v, "x": x})


def ive(v: ArrayLike, x: ArrayLike) -> Array:
    """iv(v, x) exp(-|x|), which is 0 at infinity and never overflows for v >= 0.

    Args:
        v: any real number or array. The result is NaN where |v| > 1e15.
        x: a real number or array. For x < 0 the result is NaN unless v is an integer.

    >>> print(f"{ive(2.5, 3.0):.4f}")
    0.0754
    """
    return call(_ive, {"v": v, "x": x})


def log_iv(v: ArrayLike, x: ArrayLike) -> Array:
    """log(iv(v, x)), finite wherever iv is positive and finite in exact arithmetic.

    It is NaN where iv is negative, as it can be for v < -1.

    Args:
        v: any real number or array. The result is NaN where |v| > 1e15.
        x: a real number or array. For x < 0 the result is NaN unless v is an even integer.

    >>> print(f"{log_iv(255.0, 10.0):.2f}")
    -751.21
    """
    return call(_log_iv, {"v": v, "x": x})


def kv(v: ArrayLike, x: ArrayLike) -> Array:
    """The modified Bessel function of the second kind of real order, differentiable in v and in x.

    It is even in v, inf at x = 0, and 0 at infinity.

    Args:
        v: any real number or array. The result is NaN where |v| > 1e15.
        x: a real number or array. The result is NaN for x < 0.

    >>> print(f"{kv(2.5, 3.0):.4f}")
    0.0841
    """
    return call(_kv, {"v": v, "x": x})


def kve(v: ArrayLike, x: ArrayLike) -> Array:
    """kv(v, x) exp(x): inf at x = 0, and 0 at infinity.

    Args:
        v: any real number or array. The result is NaN where |v| > 1e15.
        x: a real number or array. The result is NaN for x < 0.

    >>> print(f"{kve(2.5, 3.0):.4f}")
    1.6884
    """
    return call(_kve, {"v": v, "x": x})


def log_kv(v: ArrayLike, x: ArrayLike) -> Array:
    """log(kv(v, x)), finite for every finite x > 0.

    Args:
        v: any real number or array. The result is NaN where |v| > 1e15.
        x: a real number or array. The result is NaN for x < 0.

    >>> print(f"{log_kv(2.5, 1000.0):.2f}")
    -1003.23
    """
    return call(_log_kv, {"v": v, "x": x})


def matern(nu: ArrayLike, r: ArrayLike) -> Array:
    """The Matern correlation 2^(1 - nu) / gamma(nu) z^nu kv(nu, z), with z = sqrt(2 nu) r.

    It falls from 1 at r = 0 to 0 at infinity, and is differentiable in nu and in r. At r = 0 its
    derivatives are from the right, and those that would be infinite (the k-th in r, for
    nu <= k / 2 unless nu is a half-integer) are 0: a distance matrix's diagonal needs no mask.

    Args:
        nu: the smoothness, at least 1e-300 or else the result is NaN. inf gives exp(-r^2 / 2).
        r: distance over length scale, at least 0 or else the result is NaN.

    >>> print(f"{matern(0.5, 2.0):.5f}")
    0.13534
    """
    return call(_matern, {"nu": nu, "r": r})
