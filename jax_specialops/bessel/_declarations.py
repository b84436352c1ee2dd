"""The declarations of J, Y and their relatives, and the derivatives that no kernel gives."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import COMPLEX_FUNCTIONS, Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula, is_16_bit
from jax_specialops.bessel._runs import Cylinder, Form
from jax_specialops.bessel._scalings import by_imaginary_part

_family = Family("bessel")


def _scaled(plain: Function) -> Function:
    """On the real axis the scale is 1, so there it has the plain function's rows."""
    name, poles = f"{plain.name}e", plain.singularities.poles
    function = _family.declare_form(name, "v z", rows_of=plain.name, poles=poles)
    _family.extend(function, scaling=by_imaginary_part)
    return function


def _on_the_axis(name: str, is_real: bool) -> Formula:
    """A real variable's higher partials are those of the function of a complex one."""

    def compute(wanted: Partial, v: Array, x: Array) -> Array:
        f = COMPLEX_FUNCTIONS[name].partial_of(
            wanted, v.astype(x.dtype), lax.complex(x, jnp.zeros_like(x))
        )
        return f.real if is_real else f

    def is_given(wanted: Partial) -> bool:
        other = COMPLEX_FUNCTIONS[name]
        return any(source.gives(other.signature, wanted) for source in other.sources)

    return Formula(compute, lowest=2, only=is_given)


def _hankel(name: str, arguments: str = "v z") -> Function:
    """Its form for a real variable, which is faster than the main one."""
    return _family.declare_form(name, arguments, _on_the_axis(name, is_real=False), rows_of=name)


def _of_one_argument(name: str, higher: Callable[[Partial, Array], Array]) -> Function:
    return _family.declare(name, "x", Formula(higher, lowest=2))


def _at_order(function: Function, n: int, wanted: Partial, x: Array) -> Array:
    return function.derivative(wanted.order, jnp.int32(n), x)


def _jinc_derivative(wanted: Partial, x: Array) -> Array:
    """Near 0 from jinc = J0 + J2, which cancels further out; there from x jinc = 2 J1."""
    near = _at_order(jn, 0, wanted, x) + _at_order(jn, 2, wanted, x)
    far = jinc(x)
    for i in range(1, wanted.order + 1):
        far = (2 * jn.derivative(i, jnp.int32(1), x) - i * far) / x
    return jnp.where(jnp.abs(x) < wanted.order + 1, near, far)


jn = _family.declare("jn", "n x")
yn = _family.declare("yn", "n x")
j0 = _of_one_argument("j0", partial(_at_order, jn, 0))
j1 = _of_one_argument("j1", partial(_at_order, jn, 1))
y0 = _of_one_argument("y0", partial(_at_order, yn, 0))
y1 = _of_one_argument("y1", partial(_at_order, yn, 1))
jinc = _of_one_argument("jinc", _jinc_derivative)
# At these negative orders, the part that is vast near x = 0 drops out.
jv = _family.declare("jv", "v x", poles=lambda v, x: [v + 1])
yv = _family.declare("yv", "v x", poles=lambda v, x: [v + 0.5])
spherical_jn = _family.declare("spherical_jn", "n x")
spherical_yn = _family.declare("spherical_yn", "n x")
jve = _scaled(jv)
yve = _scaled(yv)
jv_ratio = _family.declare(
    "jv_ratio",
    "v z",
    _on_the_axis("jv_ratio", is_real=True),
    when={"jv_ratio_in_float64": is_16_bit},
    poles=lambda v, z: [v + 1],
)
hankel1 = _hankel("hankel1")
hankel2 = _hankel("hankel2")
hankel1e = _family.declare("hankel1e", "v z")
hankel2e = _family.declare("hankel2e", "v z")
hankel1_ratio = _family.declare("hankel1_ratio", "v z")
hankel2_ratio = _family.declare("hankel2_ratio", "v z")
spherical_hankel1 = _hankel("spherical_hankel1", "n z")
spherical_hankel2 = _hankel("spherical_hankel2", "n z")
jv_zero = _family.declare("jv_zero", "v k")

_HANKELS = hankel1, hankel2, spherical_hankel1, spherical_hankel2
for _real in jn, yn, jv, yv, spherical_jn, spherical_yn, jv_ratio, *_HANKELS:
    _family.extend(_real)


def _ratio(v: Array, x: Array) -> Array:
    return (COMPLEX_FUNCTIONS["jv_ratio"] if jnp.iscomplexobj(x) else jv_ratio)(v, x)


# Off the real axis Y, and on one side of it each Hankel function, first decays with the order.
_J = Cylinder(-1, _ratio, falls=True)
_Y = Cylinder(-1, is_unstable=lambda z: jnp.abs(z.imag) > 1)
_H1 = Cylinder(-1, is_unstable=lambda z: z.imag < -1)
_H2 = Cylinder(-1, is_unstable=lambda z: z.imag > 1)
for _cylinder, _functions in [
    (_J, (jn, jv, jve)),
    (_Y, (yn, yv, yve)),
    (replace(_J, is_spherical=True), (spherical_jn,)),
    (replace(_Y, is_spherical=True), (spherical_yn,)),
    (replace(_J, form=Form.RATIOS), (jv_ratio,)),
    (_H1, (hankel1,)),
    (_H2, (hankel2,)),
    (replace(_H1, is_spherical=True), (spherical_hankel1,)),
    (replace(_H2, is_spherical=True), (spherical_hankel2,)),
    (replace(_H1, ratio=hankel1_ratio, form=Form.RATIOS), (hankel1_ratio,)),
    (replace(_H2, ratio=hankel2_ratio, form=Form.RATIOS), (hankel2_ratio,)),
    (replace(_H1, drift=-1j), (hankel1e,)),
    (replace(_H2, drift=1j), (hankel2e,)),
]:
    _cylinder.declare(*_functions, *(function.of_complex for function in _functions))
