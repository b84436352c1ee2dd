"""The cdfs, interval probabilities and quantiles of the gamma, beta and Student distributions."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.incomplete import _declarations
from jax_specialops.incomplete._intervals import log_betainc_diff, log_gammainc_diff, log_stdtr_diff
from jax_specialops.incomplete._quantiles_of_logs import (
    betaincinv_exp,
    gammainccinv_exp,
    gammaincinv_exp,
    stdtrit_exp,
)

__all__ = [
    "betainc",
    "betaincc",
    "betainccinv",
    "betaincinv",
    "betaincinv_exp",
    "gammainc",
    "gammaincc",
    "gammainccinv",
    "gammainccinv_exp",
    "gammaincinv",
    "gammaincinv_exp",
    "log_betainc",
    "log_betainc_diff",
    "log_betaincc",
    "log_gammainc",
    "log_gammainc_diff",
    "log_gammaincc",
    "log_stdtr",
    "log_stdtr_diff",
    "stdtr",
    "stdtrit",
    "stdtrit_exp",
]


def gammainc(a: ArrayLike, x: ArrayLike) -> Array:
    """The regularised lower incomplete gamma function P: the cdf of Gamma(a).

    Definition:
        The integral of `t**(a - 1) * exp(-t) / gamma(a)` from 0 to `x`.

    Domain:
        `a >= 0` and `x >= 0`.

    Edge values:
        - `gammainc(a, 0) = 0` and `gammainc(a, inf) = 1`
        - `gammainc(0, x) = 1` and `gammainc(inf, x) = 0`
        - `gammainc(0, 0) = nan` and `gammainc(inf, inf) = nan`
        - `gammainc(a, x) = nan` for `a < 0 or x < 0`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `a`.
        `d/dx = x**(a - 1) * exp(-x) / gamma(a)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.gammainc(2.5, 3.0):.5f}")
        0.69378
    """
    return call(_declarations.gammainc, a, x)


def gammaincc(a: ArrayLike, x: ArrayLike) -> Array:
    """The regularised upper incomplete gamma function Q: the upper tail of Gamma(a).

    Definition:
        `1 - gammainc(a, x)`, accurate where it is small.

    Domain:
        `a >= 0` and `x >= 0`.

    Edge values:
        - `gammaincc(a, 0) = 1` and `gammaincc(a, inf) = 0`
        - `gammaincc(0, x) = 0` and `gammaincc(inf, x) = 1`
        - `gammaincc(0, 0) = nan` and `gammaincc(inf, inf) = nan`
        - `gammaincc(a, x) = nan` for `a < 0 or x < 0`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `a`.
        `d/dx = -x**(a - 1) * exp(-x) / gamma(a)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.gammaincc(2.0, 50.0):.3e}")
        9.837e-21
    """
    return call(_declarations.gammaincc, a, x)


def log_gammainc(a: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of `gammainc`, finite where that underflows.

    Definition:
        `log(gammainc(a, x))`.

    Domain:
        `a >= 0` and `x >= 0`.

    Edge values:
        - `log_gammainc(a, 0) = -inf` and `log_gammainc(a, inf) = 0`
        - `log_gammainc(0, x) = 0` and `log_gammainc(inf, x) = -inf`
        - `log_gammainc(0, 0) = nan` and `log_gammainc(inf, inf) = nan`
        - `log_gammainc(a, x) = nan` for `a < 0 or x < 0`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `a`.
        `d/dx = x**(a - 1) * exp(-x) / gamma(a) / gammainc(a, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_gammainc(500.0, 1.0):.1f}")
        -2612.3
    """
    return call(_declarations.log_gammainc, a, x)


def log_gammaincc(a: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of `gammaincc`, finite where that underflows.

    Definition:
        `log(gammaincc(a, x))`.

    Domain:
        `a >= 0` and `x >= 0`.

    Edge values:
        - `log_gammaincc(a, 0) = 0` and `log_gammaincc(a, inf) = -inf`
        - `log_gammaincc(0, x) = -inf` and `log_gammaincc(inf, x) = 0`
        - `log_gammaincc(0, 0) = nan` and `log_gammaincc(inf, inf) = nan`
        - `log_gammaincc(a, x) = nan` for `a < 0 or x < 0`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `a`.
        `d/dx = -x**(a - 1) * exp(-x) / gamma(a) / gammaincc(a, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_gammaincc(2.0, 800.0):.2f}")
        -793.31
    """
    return call(_declarations.log_gammaincc, a, x)


def gammaincinv(a: ArrayLike, y: ArrayLike) -> Array:
    """The quantile of Gamma(a).

    Definition:
        The `x` at which `gammainc(a, x)` is `y`.

    Domain:
        `a > 0` and `0 <= y <= 1`.

    Edge values:
        - `gammaincinv(a, 0) = 0` and `gammaincinv(a, 1) = inf`
        - `gammaincinv(0, y) = nan` and `gammaincinv(inf, y) = nan` for `0 < y < 1`
        - `gammaincinv(a, y) = nan` for `a < 0 or y < 0 or y > 1`

    Derivatives:
        Up to order 16 in `y`, each with up to three more in `a`. The first in `y` is one over the
        density at the result.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.gammaincinv(1.0, 0.5):.5f}")
        0.69315
    """
    return call(_declarations.gammaincinv, a, y)


def gammainccinv(a: ArrayLike, y: ArrayLike) -> Array:
    """The quantile of Gamma(a), from its upper tail.

    Definition:
        The `x` at which `gammaincc(a, x)` is `y`.

    Domain:
        `a > 0` and `0 <= y <= 1`.

    Edge values:
        - `gammainccinv(a, 0) = inf` and `gammainccinv(a, 1) = 0`
        - `gammainccinv(0, y) = nan` and `gammainccinv(inf, y) = nan` for `0 < y < 1`
        - `gammainccinv(a, y) = nan` for `a < 0 or y < 0 or y > 1`

    Derivatives:
        Up to order 16 in `y`, each with up to three more in `a`. The first in `y` is minus one over
        the density at the result.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.gammainccinv(1.0, 1e-30):.3f}")
        69.078
    """
    return call(_declarations.gammainccinv, a, y)


def betainc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The regularised incomplete beta function: the cdf of Beta(a, b).

    Definition:
        The integral of `t**(a - 1) * (1 - t)**(b - 1) / B(a, b)` from 0 to `x`, where `B` is the
        beta function.

    Domain:
        `a >= 0`, `b >= 0` and `0 <= x <= 1`.

    Edge values:
        - `betainc(a, b, 0) = 0` and `betainc(a, b, 1) = 1`
        - `betainc(0, b, x) = 1` and `betainc(a, inf, x) = 1`
        - `betainc(a, 0, x) = 0` and `betainc(inf, b, x) = 0`
        - `betainc(0, 0, x) = nan` and `betainc(inf, inf, x) = nan`
        - `betainc(a, b, x) = nan` for `a < 0 or b < 0 or x < 0 or x > 1`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `a` and `b`.
        `d/dx = x**(a - 1) * (1 - x)**(b - 1) / B(a, b)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.betainc(2.0, 3.0, 0.5):.5f}")
        0.68750
    """
    return call(_declarations.betainc, a, b, x)


def betaincc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The upper tail of Beta(a, b).

    Definition:
        `1 - betainc(a, b, x)`, accurate where it is small.

    Domain:
        `a >= 0`, `b >= 0` and `0 <= x <= 1`.

    Edge values:
        - `betaincc(a, b, 0) = 1` and `betaincc(a, b, 1) = 0`
        - `betaincc(0, b, x) = 0` and `betaincc(a, inf, x) = 0`
        - `betaincc(a, 0, x) = 1` and `betaincc(inf, b, x) = 1`
        - `betaincc(0, 0, x) = nan` and `betaincc(inf, inf, x) = nan`
        - `betaincc(a, b, x) = nan` for `a < 0 or b < 0 or x < 0 or x > 1`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `a` and `b`.
        `d/dx = -x**(a - 1) * (1 - x)**(b - 1) / B(a, b)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.betaincc(1.0, 100.0, 0.5):.3e}")
        7.889e-31
    """
    return call(_declarations.betaincc, a, b, x)


def log_betainc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of `betainc`, finite where that underflows.

    Definition:
        `log(betainc(a, b, x))`.

    Domain:
        `a >= 0`, `b >= 0` and `0 <= x <= 1`.

    Edge values:
        - `log_betainc(a, b, 0) = -inf` and `log_betainc(a, b, 1) = 0`
        - `log_betainc(0, b, x) = 0` and `log_betainc(a, inf, x) = 0`
        - `log_betainc(a, 0, x) = -inf` and `log_betainc(inf, b, x) = -inf`
        - `log_betainc(0, 0, x) = nan` and `log_betainc(inf, inf, x) = nan`
        - `log_betainc(a, b, x) = nan` for `a < 0 or b < 0 or x < 0 or x > 1`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `a` and `b`.
        `d/dx = x**(a - 1) * (1 - x)**(b - 1) / B(a, b) / betainc(a, b, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_betainc(2000.0, 1.0, 0.5):.1f}")
        -1386.3
    """
    return call(_declarations.log_betainc, a, b, x)


def log_betaincc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """The logarithm of `betaincc`, finite where that underflows.

    Definition:
        `log(betaincc(a, b, x))`.

    Domain:
        `a >= 0`, `b >= 0` and `0 <= x <= 1`.

    Edge values:
        - `log_betaincc(a, b, 0) = 0` and `log_betaincc(a, b, 1) = -inf`
        - `log_betaincc(0, b, x) = -inf` and `log_betaincc(a, inf, x) = -inf`
        - `log_betaincc(a, 0, x) = 0` and `log_betaincc(inf, b, x) = 0`
        - `log_betaincc(0, 0, x) = nan` and `log_betaincc(inf, inf, x) = nan`
        - `log_betaincc(a, b, x) = nan` for `a < 0 or b < 0 or x < 0 or x > 1`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `a` and `b`.
        `d/dx = -x**(a - 1) * (1 - x)**(b - 1) / B(a, b) / betaincc(a, b, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_betaincc(1.0, 2000.0, 0.5):.1f}")
        -1386.3
    """
    return call(_declarations.log_betaincc, a, b, x)


def betaincinv(a: ArrayLike, b: ArrayLike, y: ArrayLike) -> Array:
    """The quantile of Beta(a, b).

    Definition:
        The `x` at which `betainc(a, b, x)` is `y`.

    Domain:
        `a > 0`, `b > 0` and `0 <= y <= 1`.

    Edge values:
        - `betaincinv(a, b, 0) = 0` and `betaincinv(a, b, 1) = 1`
        - `betaincinv(inf, b, y) = nan` and `betaincinv(a, inf, y) = nan` for `0 < y < 1`
        - `betaincinv(a, b, y) = nan` for `a <= 0 or b <= 0 or y < 0 or y > 1`

    Derivatives:
        Up to order 16 in `y`, each with up to three more in `a` and `b`. The first in `y` is one
        over the density at the result.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.betaincinv(2.0, 3.0, 0.6875):.5f}")
        0.50000
    """
    return call(_declarations.betaincinv, a, b, y)


def betainccinv(a: ArrayLike, b: ArrayLike, y: ArrayLike) -> Array:
    """The upper quantile of Beta(a, b).

    Definition:
        The `x` at which `betaincc(a, b, x)` is `y`.

    Domain:
        `a > 0`, `b > 0` and `0 <= y <= 1`.

    Edge values:
        - `betainccinv(a, b, 0) = 1` and `betainccinv(a, b, 1) = 0`
        - `betainccinv(a, b, y) = nan` for `a <= 0 or b <= 0 or y < 0 or y > 1`

    Derivatives:
        Up to order 16 in `y`, each with up to three more in `a` and `b`. The first in `y` is minus
        one over the density at the result.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.betainccinv(1.0, 100.0, 1e-30):.5f}")
        0.49881
    """
    return call(_declarations.betainccinv, a, b, y)


def stdtr(df: ArrayLike, t: ArrayLike) -> Array:
    """The cdf of Student's t distribution.

    Definition:
        The integral of `(1 + s**2 / df)**(-(df + 1) / 2) / (sqrt(df) * B(df / 2, 1 / 2))` over
        `s <= t`, where `B` is the beta function. For an accurate upper tail, call `stdtr(df, -t)`.

    Domain:
        `df > 0` degrees of freedom, inf included, and any real `t`.

    Edge values:
        - `stdtr(df, -inf) = 0`, `stdtr(df, 0) = 0.5` and `stdtr(df, inf) = 1`
        - `stdtr(inf, t) = erfc(-t / sqrt(2)) / 2`, the normal cdf
        - `stdtr(df, t) = nan` for `df <= 0`

    Derivatives:
        Up to order 16 in `t`, each with up to three more in `df`.
        `d/dt = (1 + t**2 / df)**(-(df + 1) / 2) / (sqrt(df) * B(df / 2, 1 / 2))`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.stdtr(1.0, 1.0):.5f}")
        0.75000
    """
    return call(_declarations.stdtr, df, t)


def log_stdtr(df: ArrayLike, t: ArrayLike) -> Array:
    """The logarithm of `stdtr`, finite where that underflows.

    Definition:
        `log(stdtr(df, t))`. For the upper tail, call `log_stdtr(df, -t)`.

    Domain:
        `df > 0` degrees of freedom, inf included, and any real `t`.

    Edge values:
        - `log_stdtr(df, -inf) = -inf`, `log_stdtr(df, 0) = -log(2)` and `log_stdtr(df, inf) = 0`
        - `log_stdtr(inf, t) = log_ndtr(t)`
        - `log_stdtr(df, t) = nan` for `df <= 0`

    Derivatives:
        Up to order 16 in `t`, each with up to three more in `df`.
        `d/dt = (1 + t**2 / df)**(-(df + 1) / 2) / (sqrt(df) * B(df / 2, 1 / 2) * stdtr(df, t))`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_stdtr(100.0, -25.0):.3f}")
        -102.201
    """
    return call(_declarations.log_stdtr, df, t)


def stdtrit(df: ArrayLike, p: ArrayLike) -> Array:
    """The quantile of Student's t distribution.

    Definition:
        The `t` at which `stdtr(df, t)` is `p`.

    Domain:
        `df > 0` degrees of freedom, inf included, and `0 <= p <= 1`.

    Edge values:
        - `stdtrit(df, 0) = -inf`, `stdtrit(df, 0.5) = 0` and `stdtrit(df, 1) = inf`
        - `stdtrit(df, p) = nan` for `df <= 0 or p < 0 or p > 1`

    Derivatives:
        Up to order 16 in `p`, each with up to three more in `df`. The first in `p` is one over the
        density at the result.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.stdtrit(5.0, 0.975):.4f}")
        2.5706
    """
    return call(_declarations.stdtrit, df, p)
