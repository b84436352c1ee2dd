"""SciPy's tables of Legendre's functions and the harmonics, which have the degrees first."""

from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import ArrayLike

from jax_specialops._core.arguments import check_shapes, real_argument, whole_number
from jax_specialops._core.broadcast import standard_promotion
from jax_specialops._core.signature import widen
from jax_specialops._orders import MOST_ORDERS, all_orders
from jax_specialops.legendre._associated import assoc_legendre_p, legendre_p, sph_legendre_p


def _degrees(name: str, function: Callable[..., Array], n: int) -> Callable[..., Array]:
    return all_orders(function, whole_number(name, "n", n, MOST_ORDERS - 1) + 1, axis=1)


def _orders(name: str, m: int, rank: int) -> np.ndarray:
    """0 to m and then -m to -1, so that a negative index gives its order."""
    m = whole_number(name, "m", m, MOST_ORDERS - 1)
    return np.r_[: m + 1, -m:0].astype(np.int32).reshape(-1, *[1] * rank)


def _table(
    name: str, function: Any, n: int, m: int, argument: str, x: Any, **options: Any
) -> Array:
    x = jnp.asarray(real_argument(name, argument, x))
    return _degrees(name, function, n)(0, _orders(name, m, x.ndim), x[None], **options)


def legendre_p_all(n: int, z: ArrayLike, *, diff_n: int = 0) -> Array:
    """`legendre_p` at every degree up to `n`, with the shape `(diff_n + 1, n + 1, *z.shape)`.

    Example:
        >>> import jax_specialops as so
        >>> print(so.legendre_p_all(2, 0.5))
        [[ 1.     0.5   -0.125]]
    """
    return _degrees("legendre_p_all", legendre_p, n)(0, z, diff_n=diff_n)


def assoc_legendre_p_all(
    n: int, m: int, z: ArrayLike, *, branch_cut: int = 2, norm: bool = False, diff_n: int = 0
) -> Array:
    """`assoc_legendre_p` at every degree up to `n`, and every order from `-m` to `m`.

    The shape is `(diff_n + 1, n + 1, 2 * m + 1, *z.shape)`. A negative index gives its order.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.assoc_legendre_p_all(3, 2, 0.3)[0, 3, 2]:.4f}")
        4.0950
    """
    options = {"branch_cut": branch_cut, "norm": norm, "diff_n": diff_n}
    return _table("assoc_legendre_p_all", assoc_legendre_p, n, m, "z", z, **options)


def sph_legendre_p_all(n: int, m: int, theta: ArrayLike, *, diff_n: int = 0) -> Array:
    """`sph_legendre_p` at every degree and order, laid out as `assoc_legendre_p_all` is.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.sph_legendre_p_all(1, 1, 1.0)[0, 1, -1]:.4f}")
        0.2907
    """
    return _table("sph_legendre_p_all", sph_legendre_p, n, m, "theta", theta, diff_n=diff_n)


def sph_harm_y_all(n: int, m: int, theta: ArrayLike, phi: ArrayLike, *, diff_n: int = 0) -> Any:
    """`sph_harm_y` at every degree and order, with the shape `(n + 1, 2 * m + 1, ...)`.

    A negative index gives a negative order. With `diff_n` of 1 or 2 it returns a tuple, which goes
    on with the gradient in `(theta, phi)` along a last axis, and the Hessian along two.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.sph_harm_y_all(1, 1, 1.0, 0.5)[1, 1]:.5f}")
        -0.25513-0.13938j
    """
    name = "sph_harm_y_all"
    given = {"theta": theta, "phi": phi}
    angles = {key: jnp.asarray(real_argument(name, key, x)) for key, x in given.items()}
    rank, dtype = len(check_shapes(name, angles)), jnp.result_type(*angles.values(), float)
    theta, phi = (
        lax.expand_dims(widen(x.astype(dtype)), range(rank - x.ndim)) for x in angles.values()
    )
    polar = _table(name, sph_legendre_p, n, m, "theta", theta, diff_n=diff_n)
    with standard_promotion():
        orders = _orders(name, m, rank).astype(phi.dtype)
        turn = lax.complex(jnp.cos(orders * phi), jnp.sin(orders * phi))

        def derivatives(left: int, in_theta: int = 0, factor: Any = turn) -> Array:
            if not left:
                return polar[in_theta] * factor
            both = (in_theta + 1, factor), (in_theta, factor * (1j * orders))
            return jnp.stack([derivatives(left - 1, *each) for each in both], -1)

        return tuple(map(derivatives, range(diff_n + 1))) if diff_n else derivatives(0)
