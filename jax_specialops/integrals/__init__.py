"""The exponential, sine, cosine and Fresnel integrals, and the dilogarithm."""

from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import (
    LARGEST_ORDER,
    call,
    is_clamped,
    is_floating,
    real_argument,
)
from jax_specialops._core.signature import widen
from jax_specialops.integrals import _declarations

__all__ = ["exp1", "expi", "expn", "fresnel", "sici", "spence"]


def exp1(x: ArrayLike) -> Array:
    """The exponential integral E1.

    Definition:
        `E1(x)` is the integral of `exp(-t) / t` from `x` to infinity, DLMF 6.2.1.

    Domain:
        `x >= 0`. `x` may also be complex, with a cut along the negative real axis.

    Edge values:
        - `exp1(±0.0) = inf`
        - `exp1(inf) = 0`
        - `exp1(x) = nan` for `x < 0`

    Derivatives:
        Any order. The first is `-exp(-x) / x`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.exp1(1.0):.5f}")
        0.21938
    """
    return call(_declarations.exp1, x)


def expi(x: ArrayLike) -> Array:
    """The exponential integral Ei.

    Definition:
        `Ei(x)` is the principal value of the integral of `exp(t) / t` from minus infinity to `x`,
        DLMF 6.2.5. Below 0 it is `-exp1(-x)`.

    Domain:
        Every real `x`. Its one zero is near 0.3725.

    Edge values:
        - `expi(±0.0) = -inf`
        - `expi(inf) = inf`
        - `expi(-inf) = -0.0`

    Derivatives:
        Any order. The first is `exp(x) / x`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.expi(1.0):.5f}")
        1.89512
    """
    return call(_declarations.expi, x)


def expn(n: ArrayLike, x: ArrayLike) -> Array:
    """The generalised exponential integral.

    Definition:
        The integral of `exp(-x * t) / t**n` over `t > 1` (DLMF 8.19.3). The upper incomplete
        gamma function is `x**a * expn(1 - a, x)`, for `a <= 0` too.

    Domain:
        `x >= 0`. The order `n` is any real number, or if it has an integer type, at least 0.

    Edge values:
        - `expn(0, x) = exp(-x) / x` and `expn(1, x) = exp1(x)`
        - `expn(n, 0) = 1 / (n - 1)` for `n > 1`
        - `expn(0, 0) = inf` and `expn(1, 0) = inf`
        - `expn(n, inf) = 0`
        - `expn(n, x) = nan` for `n < 0 or x < 0`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in a real `n`.
        `d/dx = -expn(n - 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.expn(3, 0.5):.5f}")
        0.22160
    """
    if is_floating(n):
        return call(_declarations.real_expn, n, x)
    value = call(_declarations.expn, n, x)
    if not is_clamped(n):
        return value
    return _past_the_largest_order(
        value, real_argument("expn", "n", n), real_argument("expn", "x", x)
    )


@jax.jit
def _past_the_largest_order(value: Array, n: Any, x: Any) -> Array:
    """So far out, (x + n - 1) expn(n, x) does not depend on n, to rounding (DLMF 8.20.6)."""
    zero = jnp.zeros_like(widen(value), shape=())  # It keeps a weak type weak.
    n, x = (jnp.full_like(zero, a, shape=jnp.shape(a)) for a in (n, x))
    # Past 1000 the value has underflowed.
    x, excess = jnp.where(abs(x) < 1000, x, 0), jnp.maximum(n - LARGEST_ORDER, 0)
    with jax.numpy_rank_promotion("allow"):
        scaled = widen(value) / (1 + excess / (x + (LARGEST_ORDER - 1)))
    return scaled if scaled.dtype == value.dtype else scaled.astype(value.dtype)


def sici(x: ArrayLike) -> tuple[Array, Array]:
    """The sine and cosine integrals: `(si, ci)`.

    Definition:
        `si` is the integral of `sin(t) / t` from 0 to `x`, and `ci` is minus that of `cos(t) / t`
        from `x` to infinity (DLMF 6.2.9, 6.2.11).

    Domain:
        Any real `x`. As in SciPy, `ci` of a negative `x` is its real part, which is `ci` of `-x`.

    Edge values:
        - `sici(0) = (0, -inf)`
        - `sici(±inf) = (±pi / 2, 0)`

    Derivatives:
        Up to order 16, at 0 too. The first are `sin(x) / x` and `cos(x) / x`.

    Example:
        >>> import jax_specialops as so
        >>> print(*(f"{f:.5f}" for f in so.sici(1.0)))
        0.94608 0.33740
    """
    return call(_declarations.sici, x)


def fresnel(x: ArrayLike) -> tuple[Array, Array]:
    """Fresnel's integrals: `(s, c)`.

    Definition:
        The integrals of `sin(pi * t**2 / 2)` and `cos(pi * t**2 / 2)` from 0 to `x` (DLMF 7.2.7-8).

    Domain:
        Any real `x`.

    Edge values:
        - `fresnel(0) = (0, 0)`
        - `fresnel(±inf) = (±0.5, ±0.5)`

    Derivatives:
        Any order. The first are those integrands, with an exact phase however large `x` is.

    Example:
        >>> import jax_specialops as so
        >>> print(*(f"{f:.5f}" for f in so.fresnel(1.0)))
        0.43826 0.77989
    """
    return call(_declarations.fresnel, x)


def spence(x: ArrayLike) -> Array:
    """Spence's function, which is the dilogarithm of `1 - x`.

    Definition:
        The integral of `log(t) / (1 - t)` from 1 to `x`, as in SciPy. DLMF 25.12.2 has the
        dilogarithm itself.

    Domain:
        `x >= 0`.

    Edge values:
        - `spence(0) = pi**2 / 6` and `spence(1) = 0`
        - `spence(inf) = -inf`
        - `spence(x) = nan` for `x < 0`

    Derivatives:
        Up to order 16, at 1 too. `d/dx = log(x) / (1 - x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.spence(2.0):.5f}")
        -0.82247
    """
    return call(_declarations.spence, x)
