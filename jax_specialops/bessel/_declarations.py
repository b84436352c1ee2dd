"""The kernels of J and Y, and which of them gives each derivative."""

from collections.abc import Callable
from functools import partial

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import COMPLEX_FUNCTIONS, Family
from jax_specialops._core.signature import Kind, Partial, Signature
from jax_specialops._core.singularities import Quantities
from jax_specialops._core.sources import Formula, Row, closed_rows, in_float64_for_16_bits
from jax_specialops.bessel._complex import Form, Solution, by_imaginary_part, rows

_family = Family("bessel")

_V_AND_X = {"v": Kind.REAL, "x": Kind.REAL}
_V_AND_Z = {"v": Kind.REAL, "z": Kind.REAL}
# As in kernels/functions/bessel/spherical_closed.h.
CLOSED_ORDERS = range(4)


def _of_real_order(name: str, kind: Solution, poles: Quantities) -> Function:
    parts = "with_slope", "with_partials", "hessian", "derivative", "third_derivative"
    shared = (Row(f"cylinder_{part}", function=kind) for part in parts)
    function = _family.declare(name, _V_AND_X, Row(name), *shared, poles=poles)
    _family.extend(function, *rows(kind))
    return function


def _scaled(plain: Function, kind: Solution) -> Function:
    """On the real axis the scale is 1, so there it is not a function of its own."""
    signature = Signature(f"{plain.name}e", _V_AND_Z, (Kind.REAL,))
    function = Function(_family.name, signature, plain.sources, None, plain.singularities)
    _family.extend(function, *rows(kind, Form.SCALED), scaling=by_imaginary_part)
    return function


def _on_the_axis(name: str, is_real: bool) -> Formula:
    """A real variable's higher partials are those of the function of a complex one."""

    def compute(wanted: Partial, v: Array, x: Array) -> Array:
        f = COMPLEX_FUNCTIONS[name].partial_of(wanted, v, lax.complex(x, jnp.zeros_like(x)))
        return f.real if is_real else f

    def is_given(wanted: Partial) -> bool:
        other = COMPLEX_FUNCTIONS[name]
        return any(source.gives(other.signature, wanted) for source in other.sources)

    return Formula(compute, lowest=2, only=is_given)


def _hankel(name: str, kind: Solution, sign: int) -> Function:
    own = (Row(f"hankel{part}", sign=sign) for part in ("", "_with_slope", "_with_partials"))
    signature = Signature(name, _V_AND_Z, (Kind.COMPLEX,))
    function = Function(_family.name, signature, [*own, _on_the_axis(name, is_real=False)])
    _family.extend(function, *rows(kind))
    return function


def _ratio() -> Function:
    own = Row("jv_ratio"), Row("jv_ratio_with_partials"), _on_the_axis("jv_ratio", is_real=True)
    function = _family.declare(
        "jv_ratio", _V_AND_Z, in_float64_for_16_bits("jv_ratio"), *own, poles=lambda v, z: [v + 1]
    )
    parts = "", "_with_partials", "_derivative", "_third_derivative"
    _family.extend(
        function, *(Row(f"complex_jv_ratio{part}", highest=HIGHEST_DERIVATIVE) for part in parts)
    )
    return function


def _spherical(name: str, kind: Solution) -> Function:
    function = _family.declare(
        name,
        {"n": Kind.INTEGER, "x": Kind.REAL},
        *closed_rows(name),
        Row(name),
        Row("spherical_with_slope", function=kind),
        Row("spherical_derivative", highest=HIGHEST_DERIVATIVE, function=kind),
    )
    _family.extend(function, *rows(kind, Form.SPHERICAL))
    return function


def _of_integer_order(name: str, kind: Solution) -> Function:
    function = _family.declare(name, {"n": Kind.INTEGER, "x": Kind.REAL}, Row(name))
    _family.extend(function, *rows(kind))
    return function


def _of_one_argument(name: str, higher: Callable[[Partial, Array], Array]) -> Function:
    sources = Row(name), Row(f"{name}_with_slope"), Formula(higher, lowest=2)
    return _family.declare(name, {"x": Kind.REAL}, *sources)


def _at_order(function: Function, n: int, wanted: Partial, x: Array) -> Array:
    return function.derivative(wanted.order, jnp.int32(n), x)


def _jinc_derivative(wanted: Partial, x: Array) -> Array:
    """Near 0 from jinc = J0 + J2, which cancels further out; there from x jinc = 2 J1."""
    near = _at_order(jn, 0, wanted, x) + _at_order(jn, 2, wanted, x)
    far = jinc(x)
    for i in range(1, wanted.order + 1):
        far = (2 * jn.derivative(i, jnp.int32(1), x) - i * far) / x
    return jnp.where(jnp.abs(x) < wanted.order + 1, near, far)


jn = _of_integer_order("jn", Solution.J)
yn = _of_integer_order("yn", Solution.Y)
j0 = _of_one_argument("j0", partial(_at_order, jn, 0))
j1 = _of_one_argument("j1", partial(_at_order, jn, 1))
y0 = _of_one_argument("y0", partial(_at_order, yn, 0))
y1 = _of_one_argument("y1", partial(_at_order, yn, 1))
jinc = _of_one_argument("jinc", _jinc_derivative)
# At these negative orders, the part that is vast near x = 0 drops out.
jv = _of_real_order("jv", Solution.J, lambda v, x: [v + 1])
yv = _of_real_order("yv", Solution.Y, lambda v, x: [v + 0.5])
spherical_jn = _spherical("spherical_jn", Solution.J)
spherical_yn = _spherical("spherical_yn", Solution.Y)
jve = _scaled(jv, Solution.J)
yve = _scaled(yv, Solution.Y)
jv_ratio = _ratio()
hankel1 = _hankel("hankel1", Solution.H1, 1)
hankel2 = _hankel("hankel2", Solution.H2, -1)
hankel1e = _family.declare_complex("hankel1e", "v z", *rows(Solution.H1, Form.SCALED))
hankel2e = _family.declare_complex("hankel2e", "v z", *rows(Solution.H2, Form.SCALED))
jv_zero = _family.declare(
    "jv_zero",
    {"v": Kind.REAL, "k": Kind.INTEGER},
    Row("jv_zero"),
    Row("jv_zero_with_slope"),
    Row("jv_zero_derivative", lowest=2, highest=3),
)
