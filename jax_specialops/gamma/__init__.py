"""The gamma function, its logarithm, derivatives and quotients, and the zeta functions."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.gamma import _declarations
from jax_specialops.gamma._quotients import beta, betaln, log_poch, poch

__all__ = [
    "beta",
    "betaln",
    "digamma",
    "gamma",
    "gammaln",
    "log_poch",
    "loggamma",
    "poch",
    "polygamma",
    "rgamma",
    "zeta",
]


def gamma(x: ArrayLike) -> Array:
    """The gamma function.

    Definition:
        The integral of `t**(x - 1) * exp(-t)` over `t > 0`, continued to negative `x`. At a
        positive integer it is the factorial of `x - 1`.

    Domain:
        Any real `x` but the poles at 0 and the negative integers. `x` may also be complex.

    Edge values:
        - `gamma(±0.0) = ±inf`
        - `gamma(x) = nan` for `x < 0 and integer(x)`
        - `gamma(inf) = inf` and `gamma(-inf) = nan`

    Derivatives:
        Up to order 16. `d/dx = gamma(x) * digamma(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(so.gamma(5.0))
        24.0
    """
    return call(_declarations.gamma, x)


def rgamma(x: ArrayLike) -> Array:
    """The reciprocal of the gamma function, which is smooth at its poles.

    Definition:
        `1 / gamma(x)`.

    Domain:
        Any real `x`. `x` may also be complex.

    Edge values:
        - `rgamma(x) = 0` for `x <= 0 and integer(x)`
        - `rgamma(±inf) = 0`

    Derivatives:
        Up to order 16, at the zeros too. `d/dx = -rgamma(x) * digamma(x)`.

    Example:
        >>> import jax, jax_specialops as so
        >>> print(f"{jax.grad(so.rgamma)(-3.0):.4f}")
        -6.0000
    """
    return call(_declarations.rgamma, x)


def gammaln(x: ArrayLike) -> Array:
    """The logarithm of the size of the gamma function.

    Definition:
        `log(|gamma(x)|)`.

    Domain:
        Any real `x`.

    Edge values:
        - `gammaln(1) = 0` and `gammaln(2) = 0`
        - `gammaln(x) = inf` for `x <= 0 and integer(x)`
        - `gammaln(±inf) = ±inf`

    Derivatives:
        Up to order 171. `d/dx = digamma(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.gammaln(0.5):.5f}")
        0.57236
    """
    return call(_declarations.gammaln, x)


def loggamma(z: ArrayLike) -> Array:
    """The principal branch of the logarithm of the gamma function.

    Definition:
        The logarithm of `gamma(z)` that is real for `z > 0` and has its only cut along the negative
        real axis. Its imaginary part is not reduced to the range of `log`.

    Domain:
        Any complex `z` but the poles at 0 and the negative integers, or a real `z >= 0`, where it
        is `gammaln`.

    Edge values:
        - `loggamma(1) = 0` and `loggamma(2 + 0j) = 0`
        - `loggamma(0) = inf` and `loggamma(inf) = inf`
        - `loggamma(z) = nan` for `z < 0`
        - `loggamma(complex(-0.5, ±0.0)) = complex(log(2 * sqrt(pi)), ∓pi)`
        - `loggamma(-1 + 0j) = nan`

    Derivatives:
        Up to order 16. `d/dz = digamma(z)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.loggamma(5 + 10j):.4f}")
        -4.2855+19.1171j
    """
    return call(_declarations.loggamma, z)


def digamma(x: ArrayLike) -> Array:
    """The digamma function, psi.

    Definition:
        The derivative of `log(gamma(x))`.

    Domain:
        Any real `x` but the poles at 0 and the negative integers. `x` may also be complex.

    Edge values:
        - `digamma(±0.0) = ∓inf`
        - `digamma(x) = nan` for `x < 0 and integer(x)`
        - `digamma(inf) = inf` and `digamma(-inf) = nan`

    Derivatives:
        Up to order 170. `d/dx = polygamma(1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.digamma(1.0):.5f}")
        -0.57722
    """
    return call(_declarations.digamma, x)


def polygamma(n: ArrayLike, x: ArrayLike) -> Array:
    """The derivatives of `digamma`.

    Definition:
        The `n`-th derivative of `digamma(x)`.

    Domain:
        An integer `n` with `0 <= n <= 170`, and any real `x`.

    Edge values:
        - `polygamma(0, x) = digamma(x)`
        - `polygamma(n, x) = (-1)**(n + 1) * inf` for `n > 0 and x <= 0 and integer(x)`
        - `polygamma(n, inf) = 0` for `n > 0`
        - `polygamma(-1, x) = nan`
        - `polygamma(171, x) = inf` and `polygamma(171, 63) = nan`

    Derivatives:
        Up to order `170 - n` in `x`, and none in `n`. Beyond, they are NaN unless they are
        plainly 0 or infinite.
        `d/dx = polygamma(n + 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.polygamma(1, 2.0):.5f}")
        0.64493
    """
    return call(_declarations.polygamma, n, x)


def zeta(s: ArrayLike, q: ArrayLike | None = None) -> Array:
    """Hurwitz's zeta function, or without `q` Riemann's.

    Definition:
        The sum of `(k + q)**-s` over the integers `k >= 0`. Riemann's is that at `q = 1`, continued
        to every `s`.

    Domain:
        Without `q`, any real `s`. With it, `s >= 1`; and for `q < 0`, `s` must be an integer.

    Edge values:
        - `zeta(1) = inf`, `zeta(0) = -0.5` and `zeta(inf) = 1`
        - `zeta(s) = 0` for `s < 0 and even(s)`
        - `zeta(1, q) = inf` and `zeta(0.5, q) = nan`
        - `zeta(2, q) = inf` for `q <= 0 and integer(q)`
        - `zeta(2.5, -0.5) = nan` and `zeta(2, inf) = 0`

    Derivatives:
        With `q`, of any order in `q` and up to the third in `s`, which is NaN for `q < 0`.
        Without it, up to order 16.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.zeta(2.0):.5f} {so.zeta(2.0, 0.5):.5f}")
        1.64493 4.93480
    """
    if q is None:
        return call(_declarations.riemann_zeta, s)
    return call(_declarations.zeta, s, q)
