"""Activations and clamped elementary functions."""

import math

import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call, exact_integer_type, option
from jax_specialops.activations import _declarations

__all__ = [
    "clipped_exp",
    "clipped_log",
    "clipped_sigmoid",
    "expit",
    "gelu",
    "log1mexp",
    "log_expit",
    "logit",
    "maximum",
    "mish",
    "silu",
    "softplus",
    "softplus_inverse",
    "tanh",
]


def _clip(function: str, clip: float) -> float:
    return option(function, "clip", clip, "above 0 (math.inf for no clamp)", lambda c: c > 0)


def softplus(x: ArrayLike, beta: ArrayLike = 1.0, threshold: float | None = None) -> Array:
    """A smooth `max(x, 0)`, or `min(x, 0)` for a negative `beta`.

    Definition:
        `log(1 + exp(beta * x)) / beta`, without overflow or loss of the tail. With a `threshold`,
        it is `x` wherever `beta * x` exceeds that, as in PyTorch.

    Domain:
        Any real `x` and `beta`. The sharpness `beta` is an array like `x`, and may be learned. The
        option `threshold` is any number but NaN.

    Edge values:
        - `softplus(inf) = inf` and `softplus(-inf) = 0`
        - `softplus(x, ±0.0) = ±inf`
        - `softplus(±x, inf) = max(±x, 0)`

    Derivatives:
        Any order, in `x` and in `beta`. `d/dx = 1 / (1 + exp(-beta * x))`.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.softplus(0.0, beta=100.0):.6f}")
        0.006931
        >>> print(f"{jax.grad(so.softplus, 1)(0.0, 2.0):.5f}")
        -0.17329
    """
    if threshold is None:
        threshold = math.inf
    limit = option("softplus", "threshold", threshold, "not NaN", lambda t: not math.isnan(t))
    return call(_declarations.softplus, x, beta, threshold=limit)


def logit(x: ArrayLike, eps: float | None = None) -> Array:
    """The log odds of a probability, the inverse of the sigmoid.

    Definition:
        `log(x / (1 - x))`. With `eps`, `x` is first clamped to `[eps, 1 - eps]` in exact
        arithmetic, so the result is finite even where `1 - eps` rounds to 1.

    Domain:
        `0 <= x <= 1`, or any real `x` with the option `0 < eps < 0.5`.

    Edge values:
        - `logit(0) = -inf` and `logit(1) = inf`
        - `logit(x) = nan` for `x < 0 or x > 1`
        - `logit(x, eps=0.25) = log(3)` for `x >= 1`

    Derivatives:
        Any order. `d/dx = 1 / (x * (1 - x))`, and 0 where the clamp acts.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.logit(1.0, eps=1e-10):.4f}")
        23.0259
    """
    if eps is not None:
        eps = option("logit", "eps", eps, "between 0 and 0.5, exclusive", lambda e: 0 < e < 0.5)
    return call(_declarations.logit, x, eps=eps or 0.0)


def clipped_exp(x: ArrayLike, clip: float = 16.0) -> Array:
    """The exponential of a clamped argument.

    Definition:
        `exp(min(max(x, -clip), clip))`.

    Domain:
        Any real `x`. The option `clip` is above 0, and `math.inf` switches the clamp off.

    Edge values:
        - `clipped_exp(±inf) = exp(±16)`
        - Float16 ends at 65504, so there it overflows unless `clip` is 11 or less.

    Derivatives:
        Any order. `d/dx = exp(x)`, and 0 where the clamp acts.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.clipped_exp(100.0, clip=1.0):.4f}")
        2.7183
    """
    return call(_declarations.clipped_exp, x, clip=_clip("clipped_exp", clip))


def clipped_log(x: ArrayLike, floor: float = 1e-9) -> Array:
    """The logarithm of an argument that is raised to a floor.

    Definition:
        `log(max(x, floor))`.

    Domain:
        Any real `x`. The option `floor` is finite and above 0; the dtype of `x` need not hold it.

    Edge values:
        - `clipped_log(x) = log(1e-9)` for `x <= 0`
        - `clipped_log(inf) = inf`

    Derivatives:
        Any order. `d/dx = 1 / x`, and 0 below the floor.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.clipped_log(0.0):.4f}")
        -20.7233
    """
    floor = option("clipped_log", "floor", floor, "finite and above 0", lambda f: 0 < f < math.inf)
    return call(_declarations.clipped_log, x, floor=floor)


def clipped_sigmoid(x: ArrayLike, clip: float = 16.0) -> Array:
    """The logistic sigmoid of a clamped argument.

    Definition:
        `1 / (1 + exp(-x))`, with `x` clamped to `[-clip, clip]`.

    Domain:
        Any real `x`. The option `clip` is above 0, and `math.inf` switches the clamp off.

    Edge values:
        - `clipped_sigmoid(±inf) = 1 / (1 + exp(∓16))`
        - `clipped_sigmoid(-inf, clip=inf) = 0`

    Derivatives:
        Any order. `d/dx = exp(-x) / (1 + exp(-x))**2`, accurate in both tails, and 0 where the
        clamp acts.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.clipped_sigmoid(-100.0):.4e}")
        1.1254e-07
    """
    return call(_declarations.clipped_sigmoid, x, clip=_clip("clipped_sigmoid", clip))


def tanh(x: ArrayLike) -> Array:
    """The hyperbolic tangent.

    Definition:
        `(exp(x) - exp(-x)) / (exp(x) + exp(-x))`.

    Domain:
        Any real `x`.

    Edge values:
        - `tanh(0) = 0` and `tanh(±inf) = ±1`

    Derivatives:
        Any order. `d/dx = 1 - tanh(x)**2`, which stays accurate where the value has rounded to 1.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{jax.grad(so.tanh)(12.0):.3e}")
        1.510e-10
    """
    return call(_declarations.tanh, x)


def maximum(x: ArrayLike, y: ArrayLike) -> Array:
    """The larger of two numbers, as in `jnp.maximum`.

    Definition:
        `x` if `x > y`, and otherwise `y`; +0 counts as larger than -0.

    Domain:
        Any real `x` and `y`. Two integers give an integer.

    Edge values:
        - `maximum(nan, y) = nan` and `maximum(x, nan) = nan`
        - `maximum(x, -inf) = x`

    Derivatives:
        Any order. The larger argument has slope 1 and the other 0. At a tie each has 1/2.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(so.maximum(1, 2.5))
        2.5
        >>> print(jax.grad(so.maximum)(3.0, 3.0))
        0.5
    """
    if (dtype := exact_integer_type(x, y)) is not None:
        return jnp.maximum(jnp.asarray(x, dtype), jnp.asarray(y, dtype))
    return call(_declarations.maximum, x, y)


def expit(x: ArrayLike) -> Array:
    """The logistic sigmoid, the inverse of `logit`.

    Definition:
        `1 / (1 + exp(-x))`, as `jax.nn.sigmoid`.

    Domain:
        Any real `x`.

    Edge values:
        - `expit(-inf) = 0`, `expit(0) = 0.5` and `expit(inf) = 1`

    Derivatives:
        Any order. `d/dx = expit(x) * expit(-x)`, which stays accurate where the value has rounded
        to 1.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{jax.grad(so.expit)(40.0):.3e}")
        4.248e-18
    """
    return call(_declarations.expit, x)


def log_expit(x: ArrayLike) -> Array:
    """The logarithm of the logistic sigmoid.

    Definition:
        `-log(1 + exp(-x))`, as `jax.nn.log_sigmoid`, without overflow or loss of the tail.

    Domain:
        Any real `x`.

    Edge values:
        - `log_expit(-inf) = -inf`, `log_expit(0) = -log(2)` and `log_expit(inf) = 0`

    Derivatives:
        Any order. `d/dx = expit(-x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log_expit(-1000.0):.1f} {so.log_expit(40.0):.3e}")
        -1000.0 -4.248e-18
    """
    return call(_declarations.log_expit, x)


def log1mexp(x: ArrayLike) -> Array:
    """The logarithm of a probability's complement, given minus its own logarithm.

    Definition:
        `log(1 - exp(-x))`, accurate both beside 0 and in the tail.

    Domain:
        `x >= 0`.

    Edge values:
        - `log1mexp(0) = -inf` and `log1mexp(inf) = 0`
        - `log1mexp(x) = nan` for `x < 0`

    Derivatives:
        Any order. `d/dx = 1 / expm1(x)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.log1mexp(1e-20):.3f} {so.log1mexp(40.0):.3e}")
        -46.052 -4.248e-18
    """
    return call(_declarations.log1mexp, x)


def softplus_inverse(y: ArrayLike, beta: ArrayLike = 1.0) -> Array:
    """The `x` at which `softplus(x, beta)` is `y`.

    Definition:
        `log(exp(beta * y) - 1) / beta`, without overflow for a large `y` or loss for a small one.

    Domain:
        `y >= 0` for a positive `beta`, and `y <= 0` for a negative one. The sharpness `beta` is an
        array like `y`, and may be learned.

    Edge values:
        - `softplus_inverse(0) = -inf` and `softplus_inverse(inf) = inf`
        - `softplus_inverse(y) = nan` for `y < 0`
        - `softplus_inverse(y, inf) = y` and `softplus_inverse(y, 0.0) = -inf`

    Derivatives:
        Any order, in `y` and in `beta`. `d/dy = 1 / (1 - exp(-beta * y))`.

    Example:
        >>> import jax_specialops as so
        >>> raw_scale = so.softplus_inverse(0.01)
        >>> print(f"{raw_scale:.4f} {so.softplus(raw_scale):.4f}")
        -4.6002 0.0100
    """
    return call(_declarations.softplus_inverse, y, beta)


def silu(x: ArrayLike) -> Array:
    """The sigmoid linear unit, also called swish.

    Definition:
        `x / (1 + exp(-x))`.

    Domain:
        Any real `x`.

    Edge values:
        - `silu(-inf) = 0`, `silu(0) = 0` and `silu(inf) = inf`

    Derivatives:
        Any order. `d/dx = expit(x) * (1 + x * expit(-x))`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.silu(1.0):.4f} {so.silu(-90.0):.3e}")
        0.7311 -7.375e-38
    """
    return call(_declarations.silu, x)


def mish(x: ArrayLike) -> Array:
    """The mish activation.

    Definition:
        `x * tanh(softplus(x))`.

    Domain:
        Any real `x`.

    Edge values:
        - `mish(-inf) = 0`, `mish(0) = 0` and `mish(inf) = inf`

    Derivatives:
        Any order. `d/dx = tanh(softplus(x)) + x * expit(x) / cosh(softplus(x))**2`.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.mish(1.0):.4f} {jax.grad(so.mish)(0.0):.4f}")
        0.8651 0.6000
    """
    return call(_declarations.mish, x)


def gelu(x: ArrayLike, approximate: bool = True) -> Array:
    """The Gaussian error linear unit, by default in its tanh form, as in `jax.nn.gelu`.

    Definition:
        `x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x**3))) / 2`. With `approximate=False` it is
        `x * erfc(-x / sqrt(2)) / 2`, which is `x` times the normal cdf. Neither loses its lower
        tail.

    Domain:
        Any real `x`. The option `approximate` is `True` or `False`.

    Edge values:
        - `gelu(-inf) = 0`, `gelu(0) = 0` and `gelu(inf) = inf`
        - `gelu(-inf, approximate=False) = 0` and `gelu(inf, approximate=False) = inf`

    Derivatives:
        Any order.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.gelu(-6.0):.3e} {so.gelu(-6.0, approximate=False):.3e}")
        -8.440e-11 -5.920e-09
    """
    if not isinstance(approximate, bool | np.bool_):
        raise TypeError(
            "gelu: approximate must be True or False, and static under jax.jit; "
            f"got {type(approximate).__name__}"
        )
    return call(_declarations.gelu, x, approximate=float(approximate))
