"""The kernels of I, K and the Matern correlation, and which of them gives each derivative."""

import math

from jax import Array, lax

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Kind, Partial
from jax_specialops._core.sources import Formula, Row, closed_rows
from jax_specialops.bessel._complex import Form, Solution, by_real_part, rows

_family = Family("modified_bessel")

# As in kernels/functions/modified_bessel/matern_closed.h.
CLOSED_ORDERS = 0.5, 1.5, 2.5, 3.5


def _of_real_order(name: str, code: int, highest: float = HIGHEST_DERIVATIVE) -> Function:
    """`code` is the option of ModifiedFunction, in kernels/functions/modified_bessel/."""
    return _family.declare(
        name,
        {"v": Kind.REAL, "x": Kind.REAL},
        Row(name),
        Row("modified_with_slope", function=code),
        Row("modified_with_partials", function=code),
        Row("modified_hessian", function=code),
        Row("modified_derivative", highest=highest, function=code),
        Row("modified_third_derivative", highest=highest, function=code),
        # At these negative orders I has no part of K, which is vast near x = 0.
        poles=lambda v, x: [] if code % 2 else [v + 1],
    )


def _with_own_rows(name: str, parameter: str, variable: str, *faster: Row) -> Function:
    return _family.declare(
        name,
        {parameter: Kind.REAL, variable: Kind.REAL},
        *faster,
        Row(name),
        Row(f"{name}_with_slope"),
        Row(f"{name}_with_partials"),
        Row(f"{name}_derivative", highest=HIGHEST_DERIVATIVE),
        Row(f"{name}_third_derivative", highest=HIGHEST_DERIVATIVE),
    )


def _matern(name: str, variable: str) -> Function:
    return _with_own_rows(name, "nu", variable, *closed_rows(name), Row(f"{name}_hessian"))


def _at_order(name: str, function: Function, v: int, highest: float = math.inf) -> Function:
    def higher(wanted: Partial, x: Array) -> Array:
        return function.derivative(wanted.order, lax.full((), v, x.dtype), x)

    sources = Row(name), Row(f"{name}_with_slope"), Formula(higher, 2, highest)
    return _family.declare(name, {"x": Kind.REAL}, *sources)


iv = _of_real_order("iv", 2, math.inf)
kv = _of_real_order("kv", 3, math.inf)
ive = _of_real_order("ive", 6)
kve = _of_real_order("kve", 7)
log_iv = _of_real_order("log_iv", 10)
log_kv = _of_real_order("log_kv", 11)
log_ive = _of_real_order("log_ive", 14)
i0 = _at_order("i0", iv, 0)
i1 = _at_order("i1", iv, 1)
k0 = _at_order("k0", kv, 0)
k1 = _at_order("k1", kv, 1)
i0e = _at_order("i0e", ive, 0, HIGHEST_DERIVATIVE)
i1e = _at_order("i1e", ive, 1, HIGHEST_DERIVATIVE)
k0e = _at_order("k0e", kve, 0, HIGHEST_DERIVATIVE)
k1e = _at_order("k1e", kve, 1, HIGHEST_DERIVATIVE)
iv_ratio = _with_own_rows("iv_ratio", "v", "x")
log_hyp0f1 = _with_own_rows("log_hyp0f1", "b", "x")
matern = _matern("matern", "r")
matern_sqdist = _matern("matern_sqdist", "r2")

_family.extend(iv, *rows(Solution.MODIFIED_I))
_family.extend(kv, *rows(Solution.MODIFIED_K))
_family.extend(ive, *rows(Solution.MODIFIED_I, Form.SCALED), scaling=by_real_part)
_family.extend(kve, *rows(Solution.MODIFIED_K, Form.SCALED))


def _spherical(name: str, kind: Solution) -> Function:
    return _family.declare(
        name,
        {"n": Kind.INTEGER, "x": Kind.REAL},
        Row(name),
        Row("modified_spherical_with_slope", function=kind),
        Row("modified_spherical_derivative", highest=HIGHEST_DERIVATIVE, function=kind),
    )


spherical_in = _spherical("spherical_in", Solution.MODIFIED_I)
spherical_kn = _spherical("spherical_kn", Solution.MODIFIED_K)
