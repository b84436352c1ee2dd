"""The one table of what `fuse` knows about each primitive. One that is not here is left to XLA."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core import product
from jax_specialops._core.jax_internals import Primitive, lower_fun, register_lowering
from jax_specialops._core.launch import describe, launch
from jax_specialops._core.plan import find_source
from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import widen
from jax_specialops._core.sources import Row
from jax_specialops._fuse.graph import Step, formulas, lookups


class Kind(Enum):
    ELEMENTWISE = auto()
    LOOKUP = auto()  # Elementwise, but its first operand is a Table.
    MOVE = auto()  # Each element of its result is one of an operand's, or its own position.
    REDUCTION = auto()


@dataclass(frozen=True)
class Operation:
    """
    Attributes:
        cost: about how many instructions it takes on a float32.
        native: its struct in kernels/fuse/operations.h. For a reduction, how two terms combine.
        on_packs, rough: its functor in kernels/fuse/ for floats, and that for bfloat16.
        formula: it in terms of others, as a function of its operands and parameters.
        takes_complex: whether that form serves complex numbers too. complex_parts.py has the rest.
        can_jump: whether a change in an operand's last digit can move a real result far.
        is_special: whether it is ours, which XLA can join to nothing.
    """

    kind: Kind = Kind.ELEMENTWISE
    cost: int = 1
    native: str = ""
    on_packs: str | None = None
    rough: str | None = None
    formula: Callable[..., Array] | None = None
    takes_complex: bool = False
    can_jump: bool = False
    is_special: bool = False


def _own_primitive(name: str, function: Callable[..., Array]) -> Primitive:
    primitive = Primitive(name)
    primitive.def_abstract_eval(lambda x, *_: x)
    register_lowering(primitive, lower_fun(function, multiple_results=False))
    return primitive


# Their operands have one type. Older releases of JAX have no fma.
hypot = _own_primitive("hypot", jnp.hypot)
fma = _own_primitive("fma", lambda a, b, c: a * b + c)


def _native(names: str, cost: int = 1, **more: Any) -> dict[str, Operation]:
    return {
        name: Operation(cost=cost, native="".join(map(str.capitalize, name.split("_"))), **more)
        for name in names.split()
    }


def _formula(formula: Callable[..., Array], cost: int, **more: Any) -> Operation:
    """It is computed in float32 at least, and rounded once."""

    def rewrite(*operands: Array, **parameters: Any) -> Array:
        parameters.pop("accuracy", None)
        wide = (widen(x) if jnp.issubdtype(x.dtype, jnp.floating) else x for x in operands)
        return formula(*wide, **parameters).astype(operands[-1].dtype)

    return Operation(cost=cost, formula=rewrite, **more)


_MOVE = Operation(Kind.MOVE, 0, takes_complex=True)

OPERATIONS: dict[str, Operation] = {
    **_native("abs add and clz eq fma ge gt is_finite le lt max min mul ne neg not or sub xor"),
    **_native("population_count shift_left shift_right_arithmetic shift_right_logical"),
    **_native("ceil floor sign", can_jump=True),
    **_native("rem", 30, can_jump=True),
    **_native("exp2 log2 rsqrt", 10),
    **_native("acos acosh asin asinh atan atanh cbrt cosh cospi erf expm1 sinh sinpi tanh", 25),
    **_native("atan2 erf_inv erfc pow tan", 50),
    "add_any": Operation(native="Add"),
    "fmuladd": Operation(native="Fma"),
    "convert_element_type": Operation(native="Copy"),
    "complex": Operation(cost=0, native="FromParts", takes_complex=True),
    "real": Operation(cost=0, native="RealPart", takes_complex=True),
    "imag": Operation(cost=0, native="ImaginaryPart", takes_complex=True),
    "conj": Operation(),
    "cos": Operation(cost=25, native="Cos", rough="RoughCosine"),
    "sin": Operation(cost=25, native="Sin", rough="RoughSine"),
    "div": Operation(cost=8, native="Div", on_packs="Quotient", rough="RoughQuotient"),
    "exp": Operation(cost=10, native="Exp", rough="RoughExp"),
    "log": Operation(cost=20, on_packs="Logarithm"),
    "log1p": Operation(cost=25, native="Log1p", rough="RoughLog1p"),
    "sqrt": Operation(cost=8, on_packs="Root"),
    "hypot": Operation(cost=10, on_packs="Hypot"),
    "select_n": Operation(takes_complex=True),
    "round": Operation(can_jump=True),
    "bitcast_convert_type": Operation(cost=0, can_jump=True),
    "acospi": _formula(lambda x: lax.acos(x) / math.pi, 30),
    "asinpi": _formula(lambda x: lax.asin(x) / math.pi, 30),
    "atan2pi": _formula(lambda y, x: lax.atan2(y, x) / math.pi, 50),
    "atanpi": _formula(lambda x: lax.atan(x) / math.pi, 30),
    "clamp": _formula(lambda low, x, high: lax.min(lax.max(low, x), high), 2),
    "exp2m1": _formula(formulas.exp2m1, 35),
    "integer_pow": _formula(formulas.integer_pow, 2, takes_complex=True),
    "log2p1": _formula(lambda x: lax.log1p(x) / math.log(2), 30),
    "logistic": _formula(lambda x: 1 / (1 + jnp.exp(-x)), 18),
    "one_minus_square": _formula(lambda x: (1 + x) * (1 - x), 3, takes_complex=True),
    "polynomial": _formula(formulas.polynomial, 10),
    "square": _formula(lambda x: x * x, 1, takes_complex=True),
    "tanpi": _formula(formulas.tanpi, 50),
    "nextafter": Operation(cost=10, formula=formulas.next_after, can_jump=True),
    product.product.name: Operation(cost=3, formula=product.in_plain_jax, takes_complex=True),
    lookups.entry.name: Operation(Kind.LOOKUP, 8, takes_complex=True),
    lookups.polynomial.name: Operation(Kind.LOOKUP, 40, is_special=True),
    lookups.patched.name: Operation(cost=2, is_special=True),
    **dict.fromkeys(
        ["broadcast_in_dim", "concatenate", "iota", "slice", "stack", "transpose"], _MOVE
    ),
    **dict.fromkeys(
        ["copy", "name", "pvary", "reshape", "reshard", "squeeze", "stop_gradient"], _MOVE
    ),
    "reduce_sum": Operation(Kind.REDUCTION, native="add", takes_complex=True),
    "dot_general": Operation(Kind.REDUCTION, native="add", takes_complex=True),
    "reduce_prod": Operation(Kind.REDUCTION, native="mul"),
    "reduce_max": Operation(Kind.REDUCTION, native="max"),
    "reduce_or": Operation(Kind.REDUCTION, native="max"),
    "reduce_min": Operation(Kind.REDUCTION, native="min"),
    "reduce_and": Operation(Kind.REDUCTION, native="min"),
    "argmin": Operation(Kind.REDUCTION, 4, native="argmin"),
    "argmax": Operation(Kind.REDUCTION, 4, native="argmin"),
}

# From this cost on, a result is better read from memory than computed again.
COSTLY = 100


@cache
def _of_row(name: str, outputs: int) -> Operation:
    row = describe(name)
    cost = 2000 if row.is_seldom else 400 if row.is_costly else COSTLY if row.is_middling else 40
    cost = 20 if row.is_streaming else cost
    return Operation(cost=cost * (1 + outputs) // 2, takes_complex=True, is_special=True)


@cache
def _of_function(function: Function, outputs: int) -> Operation:
    source = find_source(function.signature, function.sources, function.signature.values[0])
    if isinstance(source, Row):
        return _of_row(source.name, outputs)
    return Operation(cost=COSTLY, takes_complex=True, is_special=True)


def operation(step: Step) -> Operation | None:
    if step.primitive is launch:
        return _of_row(step.params["row"], len(step.outputs))
    if function := Function.by_primitive.get(step.primitive):
        return _of_function(function, len(step.outputs))
    return OPERATIONS.get(step.name)
