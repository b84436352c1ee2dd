"""The declarations of I, K and the Matern correlation."""

import math
from dataclasses import replace

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import COMPLEX_FUNCTIONS, Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula
from jax_specialops.bessel._runs import Cylinder, Form
from jax_specialops.bessel._scalings import by_real_part

_family = Family("modified_bessel")


def _poles_of_i(v: Array, _: Array) -> list[Array]:
    """At these negative orders I has no part of K, which is vast near x = 0."""
    return [v + 1]


def _at_order(name: str, function: Function, v: int, highest: float = math.inf) -> Function:
    def higher(wanted: Partial, x: Array) -> Array:
        return function.derivative(wanted.order, lax.full((), v, x.dtype), x)

    return _family.declare(name, "x", Formula(higher, 2, highest))


iv = _family.declare("iv", "v x", poles=_poles_of_i)
ive = _family.declare("ive", "v x", poles=_poles_of_i)
log_iv = _family.declare("log_iv", "v x", poles=_poles_of_i)
log_ive = _family.declare("log_ive", "v x", poles=_poles_of_i)
kv = _family.declare("kv", "v x")
kve = _family.declare("kve", "v x")
log_kv = _family.declare("log_kv", "v x")
i0 = _at_order("i0", iv, 0)
i1 = _at_order("i1", iv, 1)
k0 = _at_order("k0", kv, 0)
k1 = _at_order("k1", kv, 1)
i0e = _at_order("i0e", ive, 0, HIGHEST_DERIVATIVE)
i1e = _at_order("i1e", ive, 1, HIGHEST_DERIVATIVE)
k0e = _at_order("k0e", kve, 0, HIGHEST_DERIVATIVE)
k1e = _at_order("k1e", kve, 1, HIGHEST_DERIVATIVE)
iv_ratio = _family.declare("iv_ratio", "v x")
log_hyp0f1 = _family.declare("log_hyp0f1", "b x")
matern = _family.declare("matern", "nu r")
matern_sqdist = _family.declare("matern_sqdist", "nu r2")
spherical_in = _family.declare("spherical_in", "n x")
spherical_kn = _family.declare("spherical_kn", "n x")

_family.extend(iv)
_family.extend(kv)
_family.extend(ive, scaling=by_real_part)
_family.extend(kve)


def _ratio_of_i(v: Array, x: Array) -> Array:
    if jnp.iscomplexobj(x):
        turned = COMPLEX_FUNCTIONS["jv_ratio"](v, lax.complex(-x.imag, x.real))
        return lax.complex(turned.imag, -turned.real)
    return jnp.sign(x) * iv_ratio(v, jnp.abs(x))


# Left of the imaginary axis K first decays with the order.
_I = Cylinder(1, _ratio_of_i, falls=True)
_K = Cylinder(1, is_unstable=lambda z: z.real < -1)
_SCALED_I = replace(_I, drift=-1, is_unstable=lambda x: x < 0)
_I.declare(iv, iv.of_complex, ive.of_complex)
_K.declare(kv, kv.of_complex)
_SCALED_I.declare(ive)
replace(_K, drift=1).declare(kve, kve.of_complex)
replace(_I, is_spherical=True).declare(spherical_in)
replace(_K, is_spherical=True).declare(spherical_kn)
replace(_I, form=Form.RATIOS).declare(iv_ratio)
replace(_SCALED_I, form=Form.LOGARITHMS, drift=0).declare(log_iv)
replace(_SCALED_I, form=Form.LOGARITHMS).declare(log_ive)
replace(_K, form=Form.LOGARITHMS, ratio=lambda v, x: kve(v + 1, x) / kve(v, x)).declare(log_kv)
