"""The polylogarithm and the Fermi-Dirac integral, of any real order."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.polylog import _declarations

__all__ = ["fermi_dirac", "polylog"]


def polylog(s: ArrayLike, x: ArrayLike) -> Array:
    """The polylogarithm.

    Definition:
        The sum of `x**k / k**s` over `k >= 1`, continued to `x < -1` (DLMF 25.12.10). The
        Bose-Einstein integral of order `j` is `polylog(j + 1, exp(x))`.

    Domain:
        `s >= 0` and `x <= 1`.

    Edge values:
        - `polylog(s, 1) = zeta(s)` for `s > 1`, and `polylog(1, 1) = inf`
        - `polylog(s, 0) = 0` for `s >= 0`
        - `polylog(s, -inf) = -inf` for `s > 0`, and `polylog(0, -inf) = -1`
        - `polylog(s, x) = nan` for `s < 0 or x > 1`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `s`. The slope is 1 at `x = 0`,
        and `polylog(s - 1, x) / x` elsewhere.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.polylog(1.5, 0.99):.5f} {so.polylog(3, -1e6):.2f}")
        2.27166 -462.22
    """
    return call(_declarations.polylog, s, x)


def fermi_dirac(j: ArrayLike, x: ArrayLike) -> Array:
    """The complete Fermi-Dirac integral.

    Definition:
        The integral of `t**j / (exp(t - x) + 1)` over `t > 0`, divided by `gamma(j + 1)`
        (DLMF 25.12.14). It is `-polylog(j + 1, -exp(x))`, without that exponential's overflow.

    Domain:
        `j >= -1`, and any real `x`.

    Edge values:
        - `fermi_dirac(-1, x) = expit(x)` and `fermi_dirac(0, x) = softplus(x)`
        - `fermi_dirac(j, -inf) = 0` for `j >= -1`
        - `fermi_dirac(j, inf) = inf` for `j > -1`
        - `fermi_dirac(j, x) = nan` for `j < -1`

    Derivatives:
        Up to order 16 in `x`, each with up to three more in `j`. `d/dx = fermi_dirac(j - 1, x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.fermi_dirac(0.5, 2.0):.5f}")
        2.82372
    """
    return call(_declarations.fermi_dirac, j, x)
