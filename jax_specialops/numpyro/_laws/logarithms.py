"""Logarithms of ratios, and the deviance, in forms that neither cancel nor leave the range.

An argument that a branch does not use is replaced, so that the branch adds no NaN to a gradient.
"""

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.quotient import quotient


def log1p_deficit(t: Array) -> Array:
    """`1 - log1p(t) / t` for -1/2 <= t <= 1, by the series of atanh (DLMF 4.6.4)."""
    inverse = 1 / (2 + t)
    s = t * inverse
    series = jnp.zeros_like(t)
    for k in reversed(range(1, 18 if t.dtype == jnp.float64 else 9)):
        series = series * (s * s) + 2 / (2 * k + 1)
    return s * (1 - s * series * inverse)


def _relative(gap: Array, mean: Array) -> tuple[Array, Array]:
    """`gap / mean` where `log1p_deficit` takes it, and where that is."""
    is_near = (gap > -mean / 2) & (gap < mean)
    return quotient(jnp.where(is_near, gap, 0), mean), is_near


def deviance(mean: Array, gap: Array, log_ratio: Array) -> Array:
    """`gap - mean * log_ratio`, where `log_ratio = log1p(gap / mean)` (Loader, 2000)."""
    t, is_near = _relative(gap, mean)
    return jnp.where(is_near, mean * t * log1p_deficit(t), gap - mean * log_ratio)


def fall_from_mean(shape: Array, gap: Array, log_ratio: Array) -> Array:
    """The log density of a standard gamma variable at `shape + gap`, less that at `shape`."""
    t, is_near = _relative(gap, shape)
    return jnp.where(
        is_near, -t * (1 + (shape - 1) * log1p_deficit(t)), (shape - 1) * log_ratio - gap
    )


def _leading_half(x: Array) -> Array:
    """Its leading bits, so few that the product of two such numbers is exact."""
    info, x = jnp.finfo(x.dtype), lax.stop_gradient(x)
    bits = lax.bitcast_convert_type(x, f"int{info.bits}")
    leading = lax.bitcast_convert_type(bits & -(2 << info.nmant // 2), x.dtype)
    # The other half would underflow.
    return jnp.where(abs(x) < info.tiny / info.eps, x, leading)


def product_less(x: Array, y: Array, z: Array) -> Array:
    """`x * y - z` for finite numbers, without the product's rounding (Dekker, 1971)."""
    x_high, y_high = _leading_half(x), _leading_half(y)
    x_low, y_low = x - x_high, y - y_high
    return (x_high * y_high - z) + (x_high * y_low + x_low * y_high) + x_low * y_low


def scaled_less(x: Array, top: Array, bottom: Array, z: Array) -> Array:
    """`x * top / bottom - z`, by exact differences if `top` is near `bottom`."""
    t, is_near = _relative(top - bottom, bottom)
    return jnp.where(is_near, (x - z) + x * t, x * quotient(top, bottom) - z)


def log_scaled(x: Array, top: Array | float, bottom: Array | float) -> Array:
    """`log(x * top / bottom)` for positive finite numbers, though that may be out of range."""
    total = jnp.log(x) + jnp.log(top) - jnp.log(bottom)
    # The sum has the right derivatives, and the product the more digits.
    direct = jnp.log(lax.stop_gradient(x * (top / bottom)))
    return total + lax.stop_gradient(jnp.where(jnp.isfinite(direct), direct - total, 0))


def log_quotient(start: Array, step: Array, end: Array) -> Array:
    """`log(end / start)`, where `end = start + step`."""
    is_near = abs(step) < start / 2
    near = jnp.log1p(quotient(jnp.where(is_near, step, 0), start))
    return jnp.where(is_near, near, jnp.log(jnp.where(is_near, 1, end)) - jnp.log(start))


def times_log_of_zero(power: Array) -> Array:
    """The limit of `power * log(x)`, which has no gradient."""
    return jnp.where(power == 0, 0, jnp.where(power > 0, -np.inf, np.inf)).astype(power.dtype)


def times_log(power: Array, start: Array, step: Array, end: Array | None) -> Array:
    """`power * log_quotient(...)`, or at `end = 0` its limit."""
    end = start + step if end is None else end
    is_zero = end == 0
    inside = power * log_quotient(start, step, jnp.where(is_zero, 1, end))
    return jnp.where(is_zero, times_log_of_zero(power), inside)


def log_complement(log_p: Array) -> Array:
    """`log(1 - exp(log_p))`. It is `log1mexp` in plain JAX, which XLA fuses with its neighbours."""
    is_large = log_p > -np.log(2)
    large = jnp.log(-jnp.expm1(jnp.where(is_large, log_p, -1)))
    return jnp.where(is_large, large, jnp.log1p(-jnp.exp(jnp.where(is_large, -1, log_p))))
