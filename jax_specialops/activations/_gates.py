"""silu and mish in plain JAX, with their derivatives of any order. Each is x times a gate.

In the lower tail a result is an exponential times a factor above 1, so it outlasts the exponential.
That is therefore applied last, as two square roots.
"""

import jax.numpy as jnp
from jax import Array
from numpy.polynomial import Polynomial

from jax_specialops._core.polynomials import IDENTITY, horner
from jax_specialops._core.signature import Partial
from jax_specialops.activations._sigmoids import logistic_derivatives_sum

# Past this, exp(-|x| / 2) is 0.
_FAR = 2000


def _is_open(z: Array) -> Array:
    """Whether a gate and its slope have rounded to 1. Up to there, exp(4 z) is in range."""
    return z > (21 if z.dtype == jnp.float32 else 42)


def _squared(root: Array) -> Array:
    """XLA would turn the plain square of an exponential into a second exponential."""
    return jnp.square(root + root) / 4


def mirrored(x: Array, size: Array, factor: Array, root: Array) -> Array:
    """x times a gate that is factor root^2 at -size and 1 less that at size, the capped |x|."""
    return jnp.where(x < 0, -size * factor * root * root, x * (1 - factor * root * root))


def logistic_gate_derivative(order: int, x: Array, exponent: Polynomial) -> Array:
    """Of x expit(exponent(x))."""
    z, rate = horner(exponent.coef, x), exponent.deriv()
    if order == 1:
        root = jnp.exp(z / 2)
        total = 1 + _squared(root)
        factor = (total + horner((IDENTITY * rate).coef, x)) / jnp.square(total)
        return jnp.where(_is_open(z), 1, factor * root * root)
    # The k-th weight multiplies expit's k-th derivative.
    weights = [IDENTITY]
    for _ in range(order):
        pairs = zip([*weights, 0 * IDENTITY], [0 * IDENTITY, *weights], strict=True)
        weights = [own.deriv() + rate * lower for own, lower in pairs]
    return logistic_derivatives_sum([horner(weight.coef, x) for weight in weights[1:]], z)


def silu(x: Array) -> Array:
    size = jnp.minimum(jnp.abs(x), _FAR)
    root = jnp.exp(size * -0.5)
    return mirrored(x, size, 1 / (1 + _squared(root)), root)


def silu_derivative(wanted: Partial, x: Array) -> Array:
    return logistic_gate_derivative(wanted.order, jnp.clip(x, -_FAR, _FAR), IDENTITY)


def _mish_or_slope(order: int, x: Array) -> Array:
    """The gate is e (e + 2) / (e (e + 2) + 2), with e = exp(x)."""
    x = jnp.maximum(x, -_FAR)
    root = jnp.exp(x / 2)
    e = _squared(root)
    bottom = e * (e + 2) + 2
    if order == 0:
        return x * (e + 2) / bottom * root * root
    return ((e + 2) * bottom + 4 * x * (e + 1)) / jnp.square(bottom) * root * root


def mish(x: Array) -> Array:
    return jnp.where(_is_open(x), x, _mish_or_slope(0, x))


def _tail_derivative(
    order: int, size: Array, power: int, top: Polynomial, bottom: Polynomial
) -> Array:
    """In `size`, of size e^power top(e) / bottom(e), with e = exp(-size)."""
    tops = [top]
    for k in range(1, order + 1):
        top = tops[-1]
        slope = top.deriv() * bottom - k * top * bottom.deriv()
        tops.append(-(power * top * bottom + IDENTITY * slope))
    e, root = jnp.exp(-size), jnp.exp(size * (-power / 2))
    inverse = 1 / horner(bottom.coef, e)
    leibniz = size * horner(tops[-1].coef, e) * inverse + order * horner(tops[-2].coef, e)
    return leibniz * inverse**order * root * root


def mish_derivative(wanted: Partial, x: Array) -> Array:
    order = wanted.order
    if order == 1:
        return jnp.where(_is_open(x), 1, _mish_or_slope(1, x))
    # These are the derivatives of max(x, 0) - mish(x), on each side of 0.
    size = jnp.minimum(jnp.abs(x), _FAR)
    below = _tail_derivative(order, size, 1, Polynomial([1, 0.5]), Polynomial([1, 1, 0.5]))
    above = _tail_derivative(order, size, 2, Polynomial([2]), Polynomial([1, 2, 2]))
    return -jnp.where(x < 0, (-1) ** order * below, above)
