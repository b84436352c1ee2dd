"""The declarations of the classical integrals, and their derivatives."""

import math
from functools import partial

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.arguments import LARGEST_ORDER
from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula
from jax_specialops._orders.neighbours import from_neighbours
from jax_specialops._orders.runs import Start, declare_run
from jax_specialops.bessel._declarations import spherical_jn, spherical_yn

_family = Family("integrals")

# Past this, the exponential has overflowed. Stopping there avoids 0 * inf.
_SATURATED = 1000.0
_MOST_BELOW_A_PIVOT = 64
# The k-th derivative's sum by Leibniz's rule loses up to k / 4 digits.
_HIGHEST_BY_LEIBNIZ_ALONE = 6


def _by_leibniz(wanted: Partial, x: Array) -> Array:
    """From exp(x) / x. The exponential is split, since it leaves the range first."""
    factor = inverse = 1 / x
    for k in range(1, wanted.order):
        factor = inverse * (1 - k * factor)
    root = jnp.exp(x / 2)
    if wanted.order <= _HIGHEST_BY_LEIBNIZ_ALONE:
        return root * factor * root
    n = wanted.order - 1
    return jnp.where(jnp.abs(x) < n, _with_its_pole_apart(n, x, root), root * factor * root)


def _with_its_pole_apart(n: int, x: Array, root: Array) -> Array:
    """The n-th derivative of 1 / x plus expm1(x) / x. For |x| < n that recurs stably downward."""
    pole = inverse = 1 / x
    for k in range(1, n + 1):
        pole *= -k * inverse
    rest = jnp.zeros_like(x)
    for k in range(n + 12 + math.isqrt(80 * n), n, -1):
        rest = (1 - x * rest) / k
    return pole + root * rest * root


def _expi_derivative(wanted: Partial, x: Array) -> Array:
    return _by_leibniz(wanted, jnp.minimum(x, _SATURATED))


def _complex_exp1_derivative(wanted: Partial, z: Array) -> Array:
    return _by_leibniz(wanted, -z) if wanted.order % 2 else -_by_leibniz(wanted, -z)


def _exp1_derivative(wanted: Partial, x: Array) -> Array:
    derivative = (-1) ** (wanted.order + 1) * _expi_derivative(wanted, -jnp.abs(x))
    return jnp.where(x < 0, jnp.nan, derivative)


def _sici_derivative(wanted: Partial, x: Array) -> Array:
    """The slopes are the spherical Bessel functions of order 0, and cheap by themselves."""
    if wanted.order > 1:
        function = spherical_yn if wanted.result else spherical_jn
        derivative = function.derivative(wanted.order - 1, jnp.int32(0), x)
        return -derivative if wanted.result else derivative
    slope = jnp.cos(x) / x if wanted.result else jnp.where(abs(x) < 1e-10, 1, jnp.sin(x) / x)
    return jnp.where(jnp.isinf(x), 0, slope)


def _fresnel_derivative(wanted: Partial, x: Array, sine: Array, cosine: Array) -> Array:
    """The n-th derivative of exp(i pi x^2 / 2) is that times a polynomial, p + i q."""
    zero = jnp.zeros_like(x)
    (p, q), (p_before, q_before) = (zero + 1, zero), (zero, zero)
    for n in range(wanted.order - 1):
        following = -math.pi * (x * q + n * q_before), math.pi * (x * p + n * p_before)
        (p, q), (p_before, q_before) = following, (p, q)
    # So far out, the phase is a multiple of a quarter turn, and a polynomial may have overflowed.
    first, second = (cosine, -sine) if wanted.result else (sine, cosine)
    return jnp.where(first == 0, 0, p * first) + jnp.where(second == 0, 0, q * second)


exp1 = _family.declare("exp1", "x", Formula(_exp1_derivative))
expi = _family.declare("expi", "x", Formula(_expi_derivative))
_family.extend(exp1, Formula(_complex_exp1_derivative))
expn = _family.declare("expn", "n x")
real_expn = _family.declare_form("expn", "n x", rows_of="real_expn")
sici = _family.declare("sici", "x", Formula(_sici_derivative, highest=HIGHEST_DERIVATIVE))
fresnel = _family.declare(
    "fresnel",
    "x",
    Formula(_fresnel_derivative, lowest=2, needs=lambda _: [Partial(0, (1,)), Partial(1, (1,))]),
)
spence = _family.declare("spence", "x")


def _from_a_pivot(function: Function, count: int, n: Array, x: Array) -> Start:
    """See kernels/functions/integrals/orders.h. An order that may have been clamped gives NaN."""
    is_easy = (n >= 0) & (x > 2.0**-40) & (x < -0.75 * math.log(jnp.finfo(x.dtype).tiny))
    whole = jnp.clip(n, 0, LARGEST_ORDER).astype(jnp.int32)
    place = jnp.clip(jnp.ceil(jnp.where(is_easy, x, 1)).astype(jnp.int32) - whole, 0, count - 1)
    is_clamped = (n == LARGEST_ORDER) & (function is expn)
    pivot = jnp.where(is_clamped, -1, n + place.astype(n.dtype))
    operands = n, place, function(pivot, x), -function.derivative(1, pivot, x), x
    is_easy &= (place <= _MOST_BELOW_A_PIVOT) & (n < LARGEST_ORDER)
    return Start(operands, {}, ~(is_easy | is_clamped))


for _form, _rows in (expn, "expn_orders"), (real_expn, "real_expn_orders"):
    declare_run(
        _form, _rows, start=partial(_from_a_pivot, _form), beyond=from_neighbours(lambda _: (-1, 0))
    )
