"""The classical orthogonal polynomials, and their weighted forms."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.polynomials import _declarations

__all__ = [
    "eval_chebyt",
    "eval_chebyu",
    "eval_gegenbauer",
    "eval_genlaguerre",
    "eval_hermite",
    "eval_hermitenorm",
    "eval_jacobi",
    "eval_laguerre",
    "hermite_function",
    "laguerre_function",
    "wigner_d",
    "zernike_radial",
]


def eval_jacobi(n: ArrayLike, alpha: ArrayLike, beta: ArrayLike, x: ArrayLike) -> Array:
    """Jacobi's polynomial of degree `n`.

    Definition:
        DLMF 18.5.8. A negative `n` gives 0.

    Domain:
        An integer degree up to 20,000, parameters up to 1e6 in size, and any real `x`. With a
        parameter of -1 or less it is much slower, and NaN where its sums cancel too far.

    Edge values:
        - `eval_jacobi(0, alpha, beta, x) = 1`
        - `eval_jacobi(1, alpha, beta, 1) = alpha + 1`
        - `eval_jacobi(3, alpha, beta, ±inf) = ±inf`

    Derivatives:
        Up to order 16 in `x`, and the third in the parameters, mixed ones too.
        `d/dx = (n + alpha + beta + 1) / 2 * eval_jacobi(n - 1, alpha + 1, beta + 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.eval_jacobi(3, 0.5, 1.5, 0.5):.4f}")
        -0.6562
    """
    return call(_declarations.eval_jacobi, n, alpha, beta, x)


def eval_gegenbauer(n: ArrayLike, alpha: ArrayLike, x: ArrayLike) -> Array:
    """Gegenbauer's, or the ultraspherical, polynomial of degree `n`.

    Definition:
        DLMF 18.5.10. A negative `n` gives 0.

    Domain:
        An integer degree up to 20,000, `alpha` up to 1e6 in size, and any real `x`. With `alpha <=
        -1/2` it is much slower, and NaN where its sums cancel too far.

    Edge values:
        - `eval_gegenbauer(0, alpha, x) = 1` and `eval_gegenbauer(1, alpha, x) = 2 * alpha * x`
        - `eval_gegenbauer(0, 0, x) = 1` and `eval_gegenbauer(3, 0, x) = 0`
        - `eval_gegenbauer(3, alpha, ±inf) = ±inf`

    Derivatives:
        Up to order 16 in `x`, and the third in `alpha`, mixed ones too.
        `d/dx = 2 * alpha * eval_gegenbauer(n - 1, alpha + 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.eval_gegenbauer(3, 1.5, 0.3):.4f}")
        -1.7775
    """
    return call(_declarations.eval_gegenbauer, n, alpha, x)


def eval_genlaguerre(n: ArrayLike, alpha: ArrayLike, x: ArrayLike) -> Array:
    """The generalised Laguerre polynomial of degree `n`.

    Definition:
        DLMF 18.5.12. A negative `n` gives 0.

    Domain:
        An integer degree up to 20,000, `-1 < alpha <= 1e6`, and any real `x`.

    Edge values:
        - `eval_genlaguerre(0, alpha, x) = 1` and `eval_genlaguerre(1, alpha, 0) = alpha + 1`
        - `eval_genlaguerre(3, alpha, inf) = -inf`
        - `eval_genlaguerre(n, alpha, x) = nan` for `alpha <= -1`

    Derivatives:
        Up to order 16 in `x`, and the third in `alpha`, mixed ones too.
        `d/dx = -eval_genlaguerre(n - 1, alpha + 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.eval_genlaguerre(3, 1.5, 0.3):.4f}")
        4.3980
    """
    return call(_declarations.eval_genlaguerre, n, alpha, x)


def eval_laguerre(n: ArrayLike, x: ArrayLike) -> Array:
    """Laguerre's polynomial of degree `n`.

    Definition:
        `eval_genlaguerre(n, 0, x)`.

    Domain:
        An integer degree up to 20,000, and any real `x`.

    Edge values:
        - `eval_laguerre(n, 0) = 1` and `eval_laguerre(1, x) = 1 - x`
        - `eval_laguerre(3, inf) = -inf`
        - `eval_laguerre(n, x) = 0` for `n < 0`

    Derivatives:
        Up to order 16 in `x`.
        `d/dx = -eval_genlaguerre(n - 1, 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.eval_laguerre(3, 0.3):.4f}")
        0.2305
    """
    return call(_declarations.eval_laguerre, n, x)


def eval_hermite(n: ArrayLike, x: ArrayLike) -> Array:
    """The physicists' Hermite polynomial of degree `n`.

    Definition:
        H of DLMF 18.5.13, orthogonal under the weight `exp(-x**2)`.

    Domain:
        An integer degree from 0 to 20,000, and any real `x`. Where it overflows, use
        `hermite_function`.

    Edge values:
        - `eval_hermite(0, x) = 1` and `eval_hermite(1, x) = 2 * x`
        - `eval_hermite(3, ±inf) = ±inf`
        - `eval_hermite(n, x) = nan` for `n < 0`

    Derivatives:
        Up to order 16 in `x`.
        `d/dx = 2 * n * eval_hermite(n - 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.eval_hermite(3, 0.3):.4f}")
        -3.3840
    """
    return call(_declarations.eval_hermite, n, x)


def eval_hermitenorm(n: ArrayLike, x: ArrayLike) -> Array:
    """The probabilists' Hermite polynomial of degree `n`.

    Definition:
        He of DLMF 18.7.12, orthogonal under the weight `exp(-x**2 / 2)`.

    Domain:
        An integer degree from 0 to 20,000, and any real `x`.

    Edge values:
        - `eval_hermitenorm(0, x) = 1` and `eval_hermitenorm(1, x) = x`
        - `eval_hermitenorm(3, ±inf) = ±inf`
        - `eval_hermitenorm(n, x) = nan` for `n < 0`

    Derivatives:
        Up to order 16 in `x`.
        `d/dx = n * eval_hermitenorm(n - 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.eval_hermitenorm(3, 0.3):.4f}")
        -0.8730
    """
    return call(_declarations.eval_hermitenorm, n, x)


def eval_chebyt(n: ArrayLike, x: ArrayLike) -> Array:
    """Chebyshev's polynomial of the first kind.

    Definition:
        `cos(n * t)` at `x = cos(t)` (DLMF 18.5.1).

    Domain:
        An integer degree up to 20,000 in size, and any real `x`.

    Edge values:
        - `eval_chebyt(n, 1) = 1` and `eval_chebyt(n, -1) = (-1)**n`
        - `eval_chebyt(0, x) = 1` and `eval_chebyt(-1, x) = x`
        - `eval_chebyt(3, ±inf) = ±inf`

    Derivatives:
        Up to order 16 in `x`.
        `d/dx = n * eval_chebyu(n - 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.eval_chebyt(3, 0.3):.4f}")
        -0.7920
    """
    return call(_declarations.eval_chebyt, n, x)


def eval_chebyu(n: ArrayLike, x: ArrayLike) -> Array:
    """Chebyshev's polynomial of the second kind.

    Definition:
        `sin((n + 1) * t) / sin(t)` at `x = cos(t)` (DLMF 18.5.2).

    Domain:
        An integer degree up to 20,000 in size, and any real `x`.

    Edge values:
        - `eval_chebyu(n, 1) = n + 1`
        - `eval_chebyu(-1, x) = 0` and `eval_chebyu(-2, x) = -1`
        - `eval_chebyu(3, ±inf) = ±inf`

    Derivatives:
        Up to order 16 in `x`.
        `d/dx = 2 * eval_gegenbauer(n - 1, 2, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.eval_chebyu(3, 0.3):.4f}")
        -0.9840
    """
    return call(_declarations.eval_chebyu, n, x)


def hermite_function(n: ArrayLike, x: ArrayLike) -> Array:
    """The orthonormal Hermite function, a state of the quantum harmonic oscillator.

    Definition:
        `eval_hermite(n, x) * exp(-x**2 / 2) / sqrt(2**n * factorial(n) * sqrt(pi))`, in range
        wherever the product is.

    Domain:
        An integer degree from 0 to 20,000, and any real `x`.

    Edge values:
        - `hermite_function(0, 0) = pi**-0.25`
        - `hermite_function(n, ±inf) = 0`
        - `hermite_function(n, x) = nan` for `n < 0`

    Derivatives:
        Up to order 16 in `x`.
        `d/dx = sqrt(2 * n) * hermite_function(n - 1, x) - x * hermite_function(n, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hermite_function(1000, 30.0):.4f}")
        -0.0139
    """
    return call(_declarations.hermite_function, n, x)


def laguerre_function(n: ArrayLike, alpha: ArrayLike, x: ArrayLike) -> Array:
    """The orthonormal Laguerre function, from which hydrogen's radial states come.

    Definition:
        `sqrt(factorial(n) / gamma(n + alpha + 1) * x**alpha * exp(-x))` times `eval_genlaguerre(n,
        alpha, x)`, in range wherever the product is.

    Domain:
        An integer degree from 0 to 20,000, `-1 < alpha <= 1e6` and `x >= 0`.

    Edge values:
        - `laguerre_function(n, 0, 0) = 1` and `laguerre_function(n, alpha, 0) = 0`
        - `laguerre_function(n, -0.5, 0) = inf`
        - `laguerre_function(n, alpha, inf) = 0`
        - `laguerre_function(n, alpha, x) = nan` for `n < 0 or alpha <= -1 or x < 0`

    Derivatives:
        Up to order 16 in `x`. One that includes `alpha` goes up to the third order in all.
        They hold at `x = 0` wherever they are finite.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.laguerre_function(49, 21.0, 100.0):.4f}")
        -0.0553
    """
    return call(_declarations.laguerre_function, n, alpha, x)


def zernike_radial(n: ArrayLike, m: ArrayLike, r: ArrayLike) -> Array:
    """Zernike's radial polynomial, of degree `n` and azimuthal order `m`.

    Definition:
        `r**abs(m) * eval_jacobi((n - abs(m)) // 2, 0, abs(m), 2 * r**2 - 1)`. It is 0 if `n -
        abs(m)` is odd or negative.

    Domain:
        Integers with `0 <= n <= 20_000`, and any real `r`.

    Edge values:
        - `zernike_radial(4, 2, 1) = 1` and `zernike_radial(2, 0, 0) = -1`
        - `zernike_radial(n, m, r) = 0` for `n >= 0 and (odd(n - m) or abs(m) > n)`
        - `zernike_radial(n, m, r) = nan` for `n < 0`

    Derivatives:
        Up to order 16 in `r`, at 0 and 1 too.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.zernike_radial(4, 2, 0.5):.4f}")
        -0.5000
    """
    return call(_declarations.zernike_radial, n, m, r)


def wigner_d(j: ArrayLike, m1: ArrayLike, m2: ArrayLike, beta: ArrayLike) -> Array:
    """Wigner's small d, an element of the matrix of a rotation about the y axis.

    Definition:
        The element of `exp(-1j * beta * J_y)` in the row `m1` and the column `m2`, with Condon and
        Shortley's phases.

    Domain:
        `j`, `m1` and `m2` all whole or all half-whole, with `0 <= j <= 20_000`, and a finite
        `beta`. The result's type is that of `beta`.

    Edge values:
        - `wigner_d(2.5, 0.5, 0.5, 0) = 1` and `wigner_d(2.5, 1.5, 0.5, 0) = 0`
        - `wigner_d(0.5, 0.5, -0.5, beta) = -sin(beta / 2)`
        - `wigner_d(1, 2, 0, beta) = 0` and `wigner_d(1, 0.5, 0, beta) = nan`

    Derivatives:
        Up to order 16 in `beta`, at 0 and pi too, and none in the others.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.wigner_d(1, 0, 0, 1.0):.4f}")
        0.5403
    """
    return call(_declarations.wigner_d, j, m1, m2, beta)
