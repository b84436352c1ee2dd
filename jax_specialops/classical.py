"""The exponential and complete elliptic integrals, Lambert's W and the Airy functions."""

from typing import cast

from jax import Array
from jax.typing import ArrayLike

from jax_specialops import _classical_primitives as primitives
from jax_specialops._arguments import call, option


def exp1(x: ArrayLike) -> Array:
    """The exponential integral E1.

    Definition:
        `E1(x)` is the integral of `exp(-t) / t` from `x` to infinity, DLMF 6.2.1.

    Domain:
        `x >= 0`.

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
    return call(primitives.exp1, {"x": x})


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
    return call(primitives.expi, {"x": x})


def ellipk(m: ArrayLike) -> Array:
    """The complete elliptic integral of the first kind.

    Definition:
        `K(m)` is the integral of `1 / sqrt(1 - m sin(t)^2)` from 0 to `pi / 2`, DLMF 19.2.8. As in
        SciPy, `m` is the square of the modulus `k`.

    Domain:
        `m <= 1`.

    Edge values:
        - `ellipk(0) = pi / 2`
        - `ellipk(1) = inf`
        - `ellipk(-inf) = 0`
        - `ellipk(m) = nan` for `m > 1`

    Derivatives:
        Any order up to 150. The first is `(E - (1 - m) K) / (2 m (1 - m))`, which is `pi / 8` at 0.
        None loses accuracy near `m = 0`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ellipk(0.5):.5f}")
        1.85407
    """
    return call(primitives.ellipk, {"m": m})


def ellipe(m: ArrayLike) -> Array:
    """The complete elliptic integral of the second kind.

    Definition:
        `E(m)` is the integral of `sqrt(1 - m sin(t)^2)` from 0 to `pi / 2`, DLMF 19.2.8. As in
        SciPy, `m` is the square of the modulus `k`.

    Domain:
        `m <= 1`.

    Edge values:
        - `ellipe(0) = pi / 2`
        - `ellipe(1) = 1`
        - `ellipe(-inf) = inf`
        - `ellipe(m) = nan` for `m > 1`

    Derivatives:
        Any order up to 150. The first is `(E - K) / (2 m)`, which is `-pi / 8` at 0 and `-inf`
        at 1. None loses accuracy near `m = 0`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.ellipe(0.5):.5f}")
        1.35064
    """
    return call(primitives.ellipe, {"m": m})


def lambertw(x: ArrayLike, k: int = 0) -> Array:
    """Lambert's W function, on either real branch.

    Definition:
        `W(x)` is the root `w` of `w exp(w) = x`, DLMF 4.13.1. Unlike SciPy's, the result is real.

    Domain:
        `k` is a plain Python number. With `k = 0`, `x >= -1 / e` and `w >= -1`. With `k = -1`,
        `-1 / e <= x <= 0` and `w <= -1`.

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
    branch = option("lambertw", "k", k, "0 or -1", lambda k: k in (0, -1))
    return call(primitives.lambertw, {"x": x}, k=branch)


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
    return cast(tuple[Array, Array, Array, Array], call(primitives.airy, {"x": x}))
