"""The Airy functions."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.airy import _declarations

__all__ = ["airy"]


def airy(x: ArrayLike) -> tuple[Array, Array, Array, Array]:
    """The Airy functions and their slopes: Ai, Ai', Bi and Bi'.

    Definition:
        The solutions of `y'' = x y` of DLMF 9.2. `Ai` decays as `x` grows, and `Bi` grows. Under
        `jax.jit`, a program that uses only `Ai` or `Ai'` does not pay for `Bi`, nor the reverse.

    Domain:
        Every real `x`.

    Edge values:
        - `airy(inf) = (0, -0.0, inf, inf)`
        - `airy(-inf) = (0, nan, 0, nan)`
        - Toward minus infinity the slopes oscillate ever more widely, and have no limit.

    Derivatives:
        Any order, from `y'' = x y`.

    Example:
        >>> import jax_specialops as so
        >>> ai, ai_slope, bi, bi_slope = so.airy(1.0)
        >>> print(f"{ai:.5f} {ai_slope:.5f} {bi:.5f} {bi_slope:.5f}")
        0.13529 -0.15915 1.20742 0.93244
    """
    return call(_declarations.airy, x)
