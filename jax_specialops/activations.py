"""Activations and clamped elementary functions."""

import math

from jax import Array
from jax.typing import ArrayLike

from jax_specialops import _activation_primitives as primitives
from jax_specialops._arguments import call, option


def _clip(function: str, clip: float) -> float:
    return option(function, "clip", clip, "above 0 (math.inf for no clamp)", lambda c: c > 0)


def softplus(x: ArrayLike, beta: ArrayLike = 1.0, threshold: float | None = None) -> Array:
    """log(1 + exp(beta * x)) / beta, a smooth max(x, 0), or min(x, 0) for negative beta.

    It neither overflows nor loses its tail, and is infinite at beta = 0.

    Args:
        x: any real number or array.
        beta: the sharpness. It broadcasts against x and has a gradient.
        threshold: if given, the result is x wherever beta * x exceeds it, as in PyTorch.

    >>> print(f"{softplus(0.0, beta=100.0):.6f}")
    0.006931
    """
    if threshold is None:
        threshold = math.inf
    limit = option("softplus", "threshold", threshold, "not NaN", lambda t: not math.isnan(t))
    return call(primitives.softplus, {"x": x, "beta": beta}, threshold=limit)


def logit(x: ArrayLike, eps: float | None = None) -> Array:
    """log(x / (1 - x)): -inf at 0, inf at 1, and NaN outside [0, 1].

    Args:
        x: a probability.
        eps: if given (0 < eps < 0.5), x is first clamped to [eps, 1 - eps] in exact arithmetic, so
            the result is finite even where 1 - eps rounds to 1. The gradient is 0 outside.

    >>> print(f"{logit(1.0, eps=1e-10):.4f}")
    23.0259
    """
    if eps is not None:
        eps = option("logit", "eps", eps, "between 0 and 0.5, exclusive", lambda e: 0 < e < 0.5)
    return call(primitives.logit, {"x": x}, eps=eps or 0.0)


def clipped_exp(x: ArrayLike, clip: float = 16.0) -> Array:
    """exp(x) with x clamped to [-clip, clip]. The gradient is 0 outside; a NaN passes through.

    Args:
        x: any real number or array.
        clip: above 0; math.inf switches the clamp off.

    >>> print(f"{clipped_exp(100.0, clip=1.0):.4f}")
    2.7183
    """
    return call(primitives.clipped_exp, {"x": x}, clip=_clip("clipped_exp", clip))


def clipped_log(x: ArrayLike, floor: float = 1e-9) -> Array:
    """log(max(x, floor)). The gradient is 0 below the floor; a NaN passes through.

    Args:
        x: any real number or array.
        floor: finite and above 0. It need not be representable in x's dtype.

    >>> print(f"{clipped_log(0.0):.4f}")
    -20.7233
    """
    floor = option("clipped_log", "floor", floor, "finite and above 0", lambda f: 0 < f < math.inf)
    return call(primitives.clipped_log, {"x": x}, floor=floor)


def clipped_sigmoid(x: ArrayLike, clip: float = 16.0) -> Array:
    """1 / (1 + exp(-x)) with x clamped to [-clip, clip].

    The gradient is 0 outside, and keeps its relative accuracy inside. A NaN passes through.

    Args:
        x: any real number or array.
        clip: above 0; math.inf switches the clamp off.

    >>> print(f"{clipped_sigmoid(-100.0):.4e}")
    1.1254e-07
    """
    return call(primitives.clipped_sigmoid, {"x": x}, clip=_clip("clipped_sigmoid", clip))


def tanh(x: ArrayLike) -> Array:
    """The hyperbolic tangent. Its gradient stays accurate where the value has rounded to 1.

    >>> import jax
    >>> print(f"{jax.grad(tanh)(12.0):.3e}")
    1.510e-10
    """
    return call(primitives.tanh, {"x": x})


def maximum(x: ArrayLike, y: ArrayLike) -> Array:
    """The larger of x and y. As in jnp.maximum, a NaN propagates and a tie splits the gradient.

    >>> print(maximum(1, 2.5))
    2.5
    """
    return call(primitives.maximum, {"x": x, "y": y})
