"""log1mexp and the inverse of softplus in plain JAX, with their derivatives of any order.

With L = log1mexp and z = beta y, the inverse is y + L(z) / beta.
"""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.polynomials import IDENTITY, horner
from jax_specialops._core.signature import Partial

_LN2 = math.log(2)
# Past this z, L(z) rounds to -exp(-z).
_LINEAR_FROM = 40


def _log1mexp_slope(x: Array) -> Array:
    return 1 / jnp.expm1(jnp.where(x < 0, jnp.nan, jnp.abs(x)))


def _numerator(order: int, e: Array) -> Array:
    """L's derivative is this Eulerian polynomial in e = exp(-z), times e / (1 - e)^order."""
    polynomial = IDENTITY
    for k in range(1, order):
        polynomial = -IDENTITY * (polynomial.deriv() * (1 - IDENTITY) + k * polynomial)
    return horner(polynomial.coef[1:], e)


def log1mexp(x: Array) -> Array:
    return -jnp.log1p(_log1mexp_slope(x))


def log1mexp_derivative(wanted: Partial, x: Array) -> Array:
    slope = _log1mexp_slope(x)
    if wanted.order == 1:
        return slope
    return _numerator(wanted.order, jnp.exp(-x)) * slope * (1 + slope) ** (wanted.order - 1)


class _Sizes:
    """|y|, |beta| and z. Outside the domain, the first and the last are NaN."""

    def __init__(self, y: Array, beta: Array) -> None:
        self.side = jnp.copysign(jnp.ones_like(beta), beta)
        self.y, self.beta = jnp.where(y * self.side < 0, jnp.nan, jnp.abs(y)), jnp.abs(beta)
        # An infinite y stays infinite at beta = 0, and a zero y stays zero at beta = inf.
        self.is_at_end = ((self.y == 0) | jnp.isinf(self.y)) & ~jnp.isnan(beta)
        self.z = jnp.minimum(jnp.where(self.is_at_end, self.y, self.y * self.beta), 1e5)
        self.underflows = self.z < jnp.finfo(y.dtype).tiny

    def log_z(self) -> Array:
        return jnp.log(self.y) + jnp.log(self.beta)


class _Decay:
    """exp(-z) and the gap between it and 1, from one exponential and one logarithm.

    As in _softplus.py, each slope spells the exponent its own way, so that XLA stores nothing.
    """

    def __init__(self, sizes: _Sizes, negate_last: bool = False) -> None:
        z, underflows = sizes.z, sizes.underflows
        # The decay is split, so that it does not underflow before a result does.
        self.fourth_root = jnp.exp(-(z * 0.25) if negate_last else z * -0.25)
        is_short, terms = (z < 0.5, 8) if z.dtype == jnp.float32 else (z < 0.25, 12)
        series = horner([(-1) ** k / math.factorial(k + 1) for k in range(terms)], z)
        decay = jnp.square(jnp.square(self.fourth_root + self.fourth_root)) / 16
        gap = jnp.where(is_short, z * series, 1 - decay)
        inverse = 1 / jnp.where(underflows, sizes.y, gap)
        self.over_gap = jnp.where(underflows, inverse * (1 / sizes.beta), inverse)
        self.z_over_gap = jnp.where(underflows, 1, z * inverse)
        # The gap's rounding cancels from this quotient (Kahan).
        logarithm = jnp.log(jnp.where(underflows, sizes.y, gap))
        inside = jnp.where(gap == 1, -1, logarithm / (1 - gap))
        self.log_gap_over_decay = jnp.where(underflows, logarithm + jnp.log(sizes.beta), inside)


def inverse(y: Array, beta: Array) -> Array:
    sizes = _Sizes(y, beta)
    z, short = sizes.z, float(y.dtype.type(_LN2))
    lost = (_LN2 - short) + 2.3190468138462996e-17
    # Beside the zero at log 2, the logarithm's argument is kept as its distance from 1.
    large = jnp.log1p(2 * (jnp.expm1(z - short) - lost))
    small = jnp.where(sizes.underflows, sizes.log_z(), jnp.log(jnp.expm1(z)))
    value = jnp.where(z > _LINEAR_FROM, y, jnp.where(z < 0.5, small, large) / beta)
    return jnp.where(sizes.is_at_end & (y == 0), -sizes.side * jnp.inf, value)


def _in_range_product(factor: Array, z: Array, powers: list[tuple[Array, int]]) -> Array:
    """factor exp(-z) times each base to its power, with the powers of two applied last."""
    halvings = jnp.round(z / _LN2)
    total, exponent = factor * jnp.exp(halvings * _LN2 - z), -halvings
    for base, power in powers:
        fraction, own = jnp.frexp(base)
        total, exponent = total * fraction**power, exponent + own.astype(z.dtype) * power
    return jnp.ldexp(total, exponent.astype(jnp.int32))


def _higher_partial(in_y: int, in_beta: int, sizes: _Sizes) -> Array:
    """Leibniz's rule, on beta^(in_y - 1) times a derivative of L."""
    decay = _Decay(sizes)
    order, ratio, e = in_y + in_beta, decay.z_over_gap, jnp.exp(-sizes.z)
    total = jnp.zeros_like(e)
    for k in range(in_beta + 1):
        if weight := math.comb(in_beta, k) * math.prod(range(in_y - k, in_y)):
            term = _numerator(order - k, e) if k < order else decay.log_gap_over_decay
            total += float(weight) * term / ratio**k
    powers = [(ratio, order), (sizes.y, -in_y), (sizes.beta, -in_beta - 1)]
    return _in_range_product(total, sizes.z, powers)


def inverse_derivative(wanted: Partial, y: Array, beta: Array) -> Array:
    (in_y, in_beta), sizes = wanted.counts, _Sizes(y, beta)
    if wanted.counts == (1, 0):
        return jnp.where(sizes.y == 0, jnp.inf, _Decay(sizes, negate_last=True).over_gap)
    if wanted.counts == (0, 1):
        decay = _Decay(sizes)
        scaled_root = decay.fourth_root * (1 / sizes.beta) * decay.fourth_root
        result = scaled_root * (decay.z_over_gap - decay.log_gap_over_decay) * scaled_root
    else:
        result = _higher_partial(in_y, in_beta, sizes) * sizes.side ** (wanted.order - 1)
    return jnp.where(sizes.is_at_end if in_beta else sizes.is_at_end & (y != 0), 0, result)
