"""Lambert's W, and Wright's omega."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call, is_complex, option
from jax_specialops.lambert import _declarations

__all__ = ["lambertw", "wrightomega"]


def lambertw(x: ArrayLike, k: int = 0) -> Array:
    """Lambert's W function, on any branch.

    Definition:
        `W(x)` is the root `w` of `w exp(w) = x`, DLMF 4.13.1. Unlike SciPy's, the result is real
        if `x` is.

    Domain:
        `k` is a plain Python number. With `k = 0`, `x >= -1 / e` and `w >= -1`. With `k = -1`,
        `-1 / e <= x <= 0` and `w <= -1`. For a complex `x`, `k` is any integer. Each branch has a
        cut along the negative real axis, which for `k = 0` ends at `-1 / e`.

    Edge values:
        - `lambertw(±0.0) = ±0.0`
        - `lambertw(inf) = inf`
        - `lambertw(0, k=-1) = -inf`
        - `lambertw(-1 / e) = -1`
        - `lambertw(-1 / e, k=-1) = -1`
        - `lambertw(-1) = nan`
        - `lambertw(1, k=-1) = nan`
        - The float32 or float64 number nearest `-1 / e` lies just below it, and counts as it.

    Derivatives:
        Any order. The first is `W / (x (1 + W))`, which is 1 at 0 on the branch `k = 0`, and
        infinite at `-1 / e`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.lambertw(1.0):.5f} {so.lambertw(-0.1, k=-1):.5f}")
        0.56714 -3.57715
    """
    if is_complex(x):
        branch = option(
            "lambertw", "k", k, "an integer", lambda k: k.is_integer() and abs(k) < 2**31
        )
    else:
        accepted = "0 or -1, unless x is complex"
        branch = option("lambertw", "k", k, accepted, lambda k: k in (0, -1))
    return call(_declarations.lambertw, x, k=branch)


def wrightomega(x: ArrayLike) -> Array:
    """Wright's omega function, which is `lambertw(exp(x))` without the overflow.

    Definition:
        The root `w` of `w + log(w) = x` (DLMF 4.13.1_3).

    Domain:
        Any real `x`.

    Edge values:
        - `wrightomega(1) = 1`
        - `wrightomega(-inf) = 0` and `wrightomega(inf) = inf`

    Derivatives:
        Any order. `d/dx = wrightomega(x) / (1 + wrightomega(x))`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.wrightomega(0.0):.5f} {so.wrightomega(1000.0):.2f}")
        0.56714 993.10
    """
    return call(_declarations.wrightomega, x)
