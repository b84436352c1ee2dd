"""Complex operations in terms of real ones. A kernel itself only splits, joins and moves them."""

import math
from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
from jax import Array, lax


def _divide(a: Array, b: Array) -> Array:
    """Smith's method (1962), which squares nothing."""
    is_flat = abs(b.real) >= abs(b.imag)
    # Multiplying both by -i brings the divisor's larger part to the front.
    p, q = jnp.where(is_flat, a.real, a.imag), jnp.where(is_flat, a.imag, -a.real)
    large, small = jnp.where(is_flat, b.real, b.imag), jnp.where(is_flat, b.imag, -b.real)
    ratio = jnp.where(small == 0, 0, small / large)
    divisor = large + small * ratio
    return lax.complex((p + q * ratio) / divisor, (q - p * ratio) / divisor)


def _exp(z: Array) -> Array:
    # The modulus overflows before the parts do.
    first = jnp.exp(jnp.where(z.real > 64, z.real / 2, z.real))
    second = jnp.where(z.real > 64, first, 1)
    imaginary = jnp.where(z.imag == 0, z.imag, first * jnp.sin(z.imag) * second)
    return lax.complex(first * jnp.cos(z.imag) * second, imaginary)


def _expm1(z: Array) -> Array:
    near = jnp.expm1(z.real) * jnp.cos(z.imag) - 2 * jnp.sin(z.imag / 2) ** 2
    whole = jnp.exp(z)
    return lax.complex(jnp.where(z.real < 1, near, whole.real - 1), whole.imag)


def _log_of(x: Array, y: Array, excess: Array) -> Array:
    """`excess` is x^2 + y^2 - 1, without its cancellation."""
    # The modulus overflows before the parts do.
    is_vast = excess == math.inf
    modulus = jnp.hypot(jnp.where(is_vast, x / 2, x), jnp.where(is_vast, y / 2, y))
    far = jnp.log(modulus) + is_vast.astype(x.dtype) * math.log(2)
    real = jnp.where(abs(excess) < 0.5, jnp.log1p(excess) / 2, far)
    return lax.complex(real, lax.atan2(y, x))


def _log(z: Array) -> Array:
    large, small = jnp.maximum(abs(z.real), abs(z.imag)), jnp.minimum(abs(z.real), abs(z.imag))
    return _log_of(z.real, z.imag, (large - 1) * (large + 1) + small * small)


def _log1p(z: Array) -> Array:
    return _log_of(1 + z.real, z.imag, z.real * (2 + z.real) + z.imag * z.imag)


def _sqrt(z: Array) -> Array:
    scale = jnp.where(jnp.maximum(abs(z.real), abs(z.imag)) > 1, 0.25, 4).astype(z.real.dtype)
    x, y = z.real * (scale * scale), z.imag * (scale * scale)
    large = jnp.sqrt((jnp.hypot(x, y) + abs(x)) / 2) / scale
    small = jnp.where(jnp.isinf(z.imag), large, jnp.where(large == 0, 0, abs(z.imag) / (2 * large)))
    real, size = jnp.where(z.real < 0, small, large), jnp.where(z.real < 0, large, small)
    return lax.complex(real, jnp.copysign(size, z.imag))


def _hyperbolic(along: Array, across: Array, y: Array) -> Array:
    return lax.complex(along * jnp.cos(y), jnp.where(y == 0, 0, across * jnp.sin(y)))


def _sinh(z: Array) -> Array:
    return _hyperbolic(jnp.sinh(z.real), jnp.cosh(z.real), z.imag)


def _cosh(z: Array) -> Array:
    return _hyperbolic(jnp.cosh(z.real), jnp.sinh(z.real), z.imag)


def _turned(z: Array, sign: int) -> Array:
    return lax.complex(-sign * z.imag, sign * z.real)


def _pow(base: Array, exponent: Array) -> Array:
    exponent = exponent.astype(base.dtype)
    at_zero = jnp.where(exponent == 0, 1, jnp.where(exponent.real > 0, 0, math.nan))
    return jnp.where(base == 0, at_zero.astype(base.dtype), jnp.exp(exponent * jnp.log(base)))


def _sign(z: Array) -> Array:
    size = jnp.where(z == 0, 1, abs(z))
    return lax.complex(z.real / size, z.imag / size)


def _convert(x: Array, *, new_dtype: Any, **_: Any) -> Array:
    if jnp.issubdtype(new_dtype, jnp.complexfloating):
        real = jnp.finfo(new_dtype).dtype
        return lax.complex(jnp.real(x).astype(real), jnp.imag(x).astype(real))
    return x != 0 if new_dtype == jnp.bool_ else x.real.astype(new_dtype)


def _add(a: Array, b: Array) -> Array:
    return lax.complex(a.real + b.real, a.imag + b.imag)


def _plain(formula: Callable[..., Array]) -> Callable[..., Array]:
    return lambda *operands, **_: formula(*operands)


_FORMULAS: dict[str, Callable[..., Array]] = {
    "abs": lambda z: jnp.hypot(z.real, z.imag),
    "add": _add,
    "add_any": _add,
    "conj": lambda z: lax.complex(jnp.real(z), -jnp.imag(z)),
    "cos": lambda z: _cosh(_turned(z, 1)),
    "cosh": _cosh,
    "div": _divide,
    "eq": lambda a, b: (a.real == b.real) & (a.imag == b.imag),
    "exp": _exp,
    "expm1": _expm1,
    "log": _log,
    "log1p": _log1p,
    "mul": lambda a, b: lax.complex(
        a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real
    ),
    "ne": lambda a, b: (a.real != b.real) | (a.imag != b.imag),
    "neg": lambda z: lax.complex(-z.real, -z.imag),
    "pow": _pow,
    "rsqrt": lambda z: 1 / jnp.sqrt(z),
    "sign": _sign,
    "sin": lambda z: _turned(_sinh(_turned(z, 1)), -1),
    "sinh": _sinh,
    "sqrt": _sqrt,
    "sub": lambda a, b: lax.complex(a.real - b.real, a.imag - b.imag),
}
REWRITES = {name: _plain(formula) for name, formula in _FORMULAS.items()}
REWRITES["convert_element_type"] = _convert

# With the operations whose usual form in a kernel serves complex numbers too.
FUSABLE = {*REWRITES, "complex", "real", "imag", "select_n", "stop_gradient"}
FUSABLE |= {"integer_pow", "one_minus_square", "square", "specialops_product"}
