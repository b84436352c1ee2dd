"""The activations' kernels, their derivatives, and their formulas for other platforms.

The derivatives are cheap, so they stay in plain JAX, where XLA fuses them into the backward pass.
"""

import math
from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula, Request, fallback
from jax_specialops.activations import _gates, _gelu, _log_expm1, _softplus
from jax_specialops.activations._bounds import exceeds, is_below
from jax_specialops.activations._sigmoids import logistic_derivative, tanh_derivative

_family = Family("activations")


def _log_derivative(order: int, x: Array) -> Array:
    """Each factor in turn, so that it leaves the range only if the result does."""
    result = inverse = 1 / x
    for k in range(1, order):
        result = result * (-k * inverse)
    return result


def _logit_is_clamped(x: Array, eps: float) -> Array:
    return is_below(x, eps) | is_below(1 - x, eps)


def _logit_formula(x: Array, eps: float) -> Array:
    nearer = jnp.minimum(x, 1 - x)
    size = jnp.log1p((1 - 2 * nearer) / jnp.where(nearer < 0, jnp.nan, jnp.abs(nearer)))
    if eps:
        limit = 2 * math.atanh(1 - 2 * eps) if eps > 0.25 else math.log1p(-eps) - math.log(eps)
        size = jnp.where(_logit_is_clamped(x, eps), limit, size)
    return jnp.where(x < 0.5, -size, size)


def _logit_derivative(wanted: Partial, x: Array, eps: float) -> Array:
    order = wanted.order
    inside = _log_derivative(order, jnp.abs(x)) - (-1) ** order * _log_derivative(order, 1 - x)
    if eps:
        return jnp.where(_logit_is_clamped(x, eps), 0, inside)
    return jnp.where((x < 0) | (x > 1), jnp.nan, inside)


def _clamped(x: Array, clip: float, inside: Array, at_low: float, at_high: float) -> Array:
    if clip == math.inf:
        return inside
    with np.errstate(over="ignore"):
        low, high = inside.dtype.type(at_low), inside.dtype.type(at_high)
    return jnp.where(exceeds(jnp.abs(x), clip), jnp.where(x < 0, low, high), inside)


def _clipped_exp_formula(x: Array, clip: float) -> Array:
    with np.errstate(over="ignore"):
        return _clamped(x, clip, jnp.exp(x), math.exp(-clip), np.exp(clip))


def _clipped_sigmoid_formula(x: Array, clip: float) -> Array:
    decay = math.exp(-clip)
    return _clamped(x, clip, lax.logistic(x), decay / (1 + decay), 1 / (1 + decay))


def _clipped_exp_derivative(_: Partial, x: Array, clip: float) -> Array:
    # XLA's float64 exp costs more than reading the value, whose launch it merges with this one.
    value = clipped_exp.derivative(0, x, clip=clip) if x.dtype == jnp.float64 else jnp.exp(x)
    return _clamped(x, clip, value, 0, 0)


def _clipped_sigmoid_derivative(wanted: Partial, x: Array, clip: float) -> Array:
    return _clamped(x, clip, logistic_derivative(wanted.order, x), 0, 0)


def _clipped_log_formula(x: Array, floor: float) -> Array:
    return jnp.where(is_below(x, floor), math.log(floor), jnp.log(x))


def _clipped_log_derivative(wanted: Partial, x: Array, floor: float) -> Array:
    return jnp.where(is_below(x, floor), 0, _log_derivative(wanted.order, x))


def _log_expit_formula(x: Array) -> Array:
    return jnp.where(x > 0, -0.0, x) - jnp.log1p(jnp.exp(-jnp.abs(x)))


def _log_expit_derivative(wanted: Partial, x: Array) -> Array:
    return lax.logistic(-x) if wanted.order == 1 else -logistic_derivative(wanted.order - 1, x)


def _maximum_derivative(wanted: Partial, x: Array, y: Array) -> Array:
    if wanted.order > 1:
        return jnp.zeros_like(x)
    own, other = (x, y) if wanted.counts[0] else (y, x)
    return jnp.where(own == other, 0.5, jnp.where(own > other, 1.0, 0.0))


def _declare(
    name: str,
    value: Callable[..., Array],
    derivative: Callable[..., Array],
    arguments: str = "x",
    **more: Any,
) -> Function:
    return _family.declare(name, arguments, fallback(value), Formula(derivative), **more)


def _gains_from_one_exponential(request: Request) -> bool:
    """On a CPU, XLA writes out the steps of the slope in beta before it sums them."""
    site = request.site
    return site == "fuse" or (site == "cpu" and Partial(0, (0, 1)) in request.wanted)


softplus = _declare(
    "softplus",
    _softplus.value,
    _softplus.derivative,
    "x beta",
    when={"softplus_with_partials": _gains_from_one_exponential},
)
logit = _declare("logit", _logit_formula, _logit_derivative)
clipped_exp = _declare("clipped_exp", _clipped_exp_formula, _clipped_exp_derivative)
clipped_log = _declare("clipped_log", _clipped_log_formula, _clipped_log_derivative)
clipped_sigmoid = _declare("clipped_sigmoid", _clipped_sigmoid_formula, _clipped_sigmoid_derivative)
tanh = _declare("tanh", jnp.tanh, lambda wanted, x: tanh_derivative(wanted.order, x))
maximum = _declare("maximum", jnp.maximum, _maximum_derivative, "x y")
expit = _declare("expit", lax.logistic, lambda wanted, x: logistic_derivative(wanted.order, x))
log_expit = _declare("log_expit", _log_expit_formula, _log_expit_derivative)
log1mexp = _declare("log1mexp", _log_expm1.log1mexp, _log_expm1.log1mexp_derivative)
softplus_inverse = _declare(
    "softplus_inverse", _log_expm1.inverse, _log_expm1.inverse_derivative, "y beta"
)
silu = _declare("silu", _gates.silu, _gates.silu_derivative)
mish = _declare("mish", _gates.mish, _gates.mish_derivative)
gelu = _declare("gelu", _gelu.value, _gelu.derivative)
