"""The declarations of I, K and the Matern correlation."""

import math

from jax import Array, lax

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula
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
