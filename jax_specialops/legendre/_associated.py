"""Legendre's functions in SciPy's newer form, with a first axis of derivatives."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import flag, option, whole_number, with_derivatives
from jax_specialops.legendre import _declarations


def checked_diff_n(function: str, diff_n: object) -> int:
    return whole_number(function, "diff_n", diff_n, 2)


def legendre_p(n: ArrayLike, z: ArrayLike, *, diff_n: int = 0) -> Array:
    """`eval_legendre(n, z)` and its first `diff_n` derivatives, along a new first axis.

    Example:
        >>> import jax_specialops as so
        >>> print(so.legendre_p(2, 0.5, diff_n=2))
        [-0.125  1.5    3.   ]
    """
    return with_derivatives(_declarations.eval_legendre, checked_diff_n("legendre_p", diff_n), n, z)


def assoc_legendre_p(
    n: ArrayLike,
    m: ArrayLike,
    z: ArrayLike,
    *,
    branch_cut: int = 2,
    norm: bool = False,
    diff_n: int = 0,
) -> Array:
    """The associated Legendre function and its first `diff_n` derivatives, along a new first axis.

    It is 0 for `abs(m) > n`, and has derivatives up to order 16, at ±1 too where they are finite.

    Args:
        n, m: integers, with `n` up to 20,000.
        z: real. Unless `m` is 0, it is NaN outside the range that `branch_cut` gives.
        branch_cut: 2 for Ferrers's function on [-1, 1], with the Condon-Shortley phase (DLMF
            14.6.1), or 3 for Legendre's from 1 on (DLMF 14.6.3).
        norm: whether to scale it so that the square of Ferrers's function integrates to 1.
        diff_n: 0, 1 or 2.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.assoc_legendre_p(3, 2, 0.3)[0]:.4f}")
        4.0950
    """
    name = "assoc_legendre_p"
    return with_derivatives(
        _declarations.assoc_legendre_p,
        checked_diff_n(name, diff_n),
        n,
        m,
        z,
        norm=float(flag(name, "norm", norm)),
        branch_cut=option(name, "branch_cut", branch_cut, "2 or 3", lambda cut: cut in (2, 3)),
    )


def sph_legendre_p(n: ArrayLike, m: ArrayLike, theta: ArrayLike, *, diff_n: int = 0) -> Array:
    """`sph_harm_y(n, m, theta, 0)` and its first `diff_n` derivatives, along a new first axis.

    It is real, and 0 for `abs(m) > n`. Its derivatives go up to order 16, and hold at the poles.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.sph_legendre_p(1, 1, 1.0)[0]:.4f}")
        -0.2907
    """
    diff_n = checked_diff_n("sph_legendre_p", diff_n)
    return with_derivatives(_declarations.sph_legendre_p, diff_n, n, m, theta)
