"""Which of JAX's own primitives and types a fused kernel has, and what they are in C++."""

import math
from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core import product
from jax_specialops._core.jax_internals import Primitive
from jax_specialops._core.signature import widen
from jax_specialops.gamma import digamma, polygamma
from jax_specialops.modified_bessel import i0e, i1e

# Stands for jnp.hypot on the way to the source.
hypot = Primitive("hypot")
hypot.def_abstract_eval(lambda x, _: x)
# Older releases of JAX have none.
fma = Primitive("fma")
fma.def_abstract_eval(lambda x, *_: x)

_SAME_NAME = """
    abs acos acosh add and asin asinh atan atan2 atanh cbrt ceil clz cos cosh cospi div eq erf
    erf_inv erfc exp exp2 expm1 floor fma ge gt is_finite le lgamma log1p log2 lt max min mul ne
    neg not or population_count pow rem rsqrt shift_left shift_right_arithmetic shift_right_logical
    sign sin sinh sinpi sub tan tanh xor
"""

# The structs of kernels/fuse/operations.h.
NATIVE = {name: "".join(map(str.capitalize, name.split("_"))) for name in _SAME_NAME.split()} | {
    "add_any": "Add",
    "complex": "FromParts",
    "real": "RealPart",
    "imag": "ImaginaryPart",
    "fmuladd": "Fma",
    "convert_element_type": "Copy",
    "stop_gradient": "Copy",
}
# The functors of kernels/fuse/arithmetic.h and elementary.h: for floats, and for bfloat16.
ON_PACKS = {"div": "Quotient", "sqrt": "Root", "hypot": "Hypot", "log": "Logarithm"}
ROUGH = {
    "cos": "RoughCosine",
    "div": "RoughQuotient",
    "exp": "RoughExp",
    "log1p": "RoughLog1p",
    "sin": "RoughSine",
}
ROUNDING = {
    lax.RoundingMethod.AWAY_FROM_ZERO: "RoundAway",
    lax.RoundingMethod.TO_NEAREST_EVEN: "RoundToEven",
}


def _integer_pow(x: Array, y: int) -> Array:
    if y < 0:
        return 1 / _integer_pow(x, -y)
    if y < 2:
        return x if y else jnp.ones_like(x)
    half = _integer_pow(x * x, y // 2)
    return half * x if y % 2 else half


def _polynomial(x: Array, *coefficients: Array, **_: Any) -> Array:
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total


def _tanpi(x: Array) -> Array:
    return lax.sinpi(x) / lax.cospi(x)  # type: ignore[attr-defined, unused-ignore]


def _exp2m1(x: Array) -> Array:
    return jnp.where(jnp.abs(x) < 1, jnp.expm1(x * math.log(2)), lax.exp2(x) - 1)


def _next_after(x: Array, toward: Array) -> Array:
    bits = lax.bitcast_convert_type(x, f"int{8 * x.dtype.itemsize}")
    neighbour = lax.bitcast_convert_type(
        jnp.where((toward > x) == (x > 0), bits + 1, bits - 1), x.dtype
    )
    beside_zero = jnp.copysign(jnp.finfo(x.dtype).smallest_subnormal, toward)
    moved = jnp.where(x == toward, toward, jnp.where(x == 0, beside_zero, neighbour))
    return jnp.where(jnp.isnan(x) | jnp.isnan(toward), jnp.nan, moved)


def _rounded_once(formula: Callable[..., Array]) -> Callable[..., Array]:
    def rewrite(*operands: Array, **parameters: Any) -> Array:
        parameters.pop("accuracy", None)
        wide = (widen(x) if jnp.issubdtype(x.dtype, jnp.floating) else x for x in operands)
        return formula(*wide, **parameters).astype(operands[-1].dtype)

    return rewrite


# Primitives that are written in terms of others.
_FORMULAS: dict[str, Callable[..., Array]] = {
    "acospi": lambda x: lax.acos(x) / math.pi,
    "asinpi": lambda x: lax.asin(x) / math.pi,
    "atan2pi": lambda y, x: lax.atan2(y, x) / math.pi,
    "atanpi": lambda x: lax.atan(x) / math.pi,
    "bessel_i0e": i0e,
    "bessel_i1e": i1e,
    "clamp": lambda low, x, high: lax.min(lax.max(low, x), high),
    "digamma": digamma,
    "exp2m1": _exp2m1,
    "integer_pow": _integer_pow,
    "log2p1": lambda x: lax.log1p(x) / math.log(2),
    "logistic": lambda x: 1 / (1 + jnp.exp(-x)),
    "one_minus_square": lambda x: (1 + x) * (1 - x),
    "polygamma": lambda n, x: jnp.where(
        n == jnp.floor(n), polygamma(n.astype(jnp.int32), x), jnp.nan
    ),
    "polynomial": _polynomial,
    "square": lambda x: x * x,
    "tanpi": _tanpi,
}
REWRITES = {name: _rounded_once(formula) for name, formula in _FORMULAS.items()}
REWRITES["nextafter"] = _next_after
REWRITES[product.product.name] = product.in_plain_jax

# The primitives of tables/.
TABULATED = "specialops_tabulated"
LOOKUPS = ENTRY, POLYNOMIAL, PATCHED = [
    f"specialops_{name}" for name in ("entry", "polynomial", "patched")
]

FUSABLE = {*NATIVE, *ON_PACKS, *REWRITES, "bitcast_convert_type", "conj", "round", "select_n"}
FUSABLE |= {TABULATED, *LOOKUPS}

# Elementwise primitives that this package has its own function for.
ALTERNATIVES = {
    "igamma": "gammainc",
    "igammac": "gammaincc",
    "regularized_incomplete_beta": "betainc",
}
