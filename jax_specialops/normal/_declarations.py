"""The kernels of the error function and the normal distribution, and their derivatives."""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Kind, Partial
from jax_specialops._core.singularities import UNIT_INTERVAL, first
from jax_specialops._core.sources import Formula, Row
from jax_specialops.normal import _formulas

_family = Family("normal")
_X = {"x": Kind.REAL}
_VALUE, _SLOPE = Partial(0, (0,)), Partial(0, (1,))
_ERF_PEAK, _NORMAL_PEAK = 2 / math.sqrt(math.pi), 1 / math.sqrt(2 * math.pi)
# NormalDerivative's codes, in kernels/functions/normal/derivatives.h.
_DAWSN, _LOG_NDTR, _NDTRI_EXP = range(3)


def _erf_derivative(wanted: Partial, x: Array) -> Array:
    return _formulas.of_integral(wanted.order, x, 2, _ERF_PEAK)


def _erfc_derivative(wanted: Partial, x: Array) -> Array:
    return -_erf_derivative(wanted, x)


def _ndtr_derivative(wanted: Partial, x: Array) -> Array:
    return _formulas.of_integral(wanted.order, x, 1, _NORMAL_PEAK)


def _erfinv_derivative(wanted: Partial, _: Array, z: Array) -> Array:
    return _formulas.of_inverse(wanted.order, z, jnp.exp(z * z) * (1 / _ERF_PEAK), 2)


def _beyond_the_slope(rate: float) -> Formula:
    return Formula(
        lambda wanted, _, z, slope: _formulas.of_inverse(wanted.order, z, slope, rate),
        lowest=2,
        needs=lambda _: [_VALUE, _SLOPE],
    )


def _in_float64(function: int, lowest: int) -> Row:
    return Row("normal_derivative", lowest=lowest, highest=HIGHEST_DERIVATIVE, function=function)


def _with_partials(name: str, arguments: str, higher: str, is_log: bool = False) -> Function:
    return _family.declare(
        name,
        dict.fromkeys(arguments.split(), Kind.REAL),
        Row(name),
        Row(f"{name}_with_partials"),
        Row(higher, highest=HIGHEST_DERIVATIVE, is_log=is_log),
    )


erf = _family.declare("erf", _X, Row("erf"), Formula(_erf_derivative))
erfc = _family.declare("erfc", _X, Row("erfc"), Formula(_erfc_derivative))
erfcx = _family.declare(
    "erfcx",
    {"x": Kind.REAL},
    Row("erfcx"),
    Row("erfcx_with_slope"),
    Row("erfcx_derivative", lowest=1, highest=HIGHEST_DERIVATIVE),
)
dawsn = _family.declare("dawsn", _X, Row("dawsn"), Row("dawsn_with_slope"), _in_float64(_DAWSN, 2))
erfinv = _family.declare(
    "erfinv", _X, Row("erfinv"), Formula(_erfinv_derivative, needs=lambda _: [_VALUE])
)
erfcinv = _family.declare(
    "erfcinv", _X, Row("erfcinv"), Row("erfcinv_with_slope"), _beyond_the_slope(2)
)
ndtr = _family.declare("ndtr", _X, Row("ndtr"), Formula(_ndtr_derivative))
log_ndtr = _family.declare(
    "log_ndtr",
    _X,
    Row("log_ndtr"),
    Row("log_ndtr_with_slope"),
    Row("log_ndtr_with_hessian"),
    _in_float64(_LOG_NDTR, 3),
)
ndtri = _family.declare(
    "ndtri", _X, Row("ndtri"), Row("ndtri_with_slope"), _beyond_the_slope(1), domain=UNIT_INTERVAL
)
ndtri_exp = _family.declare(
    "ndtri_exp", _X, Row("ndtri_exp"), Row("ndtri_exp_with_slope"), _in_float64(_NDTRI_EXP, 2)
)
log_ndtr_diff = _family.declare(
    "log_ndtr_diff",
    {"lo": Kind.REAL, "hi": Kind.REAL},
    Row("log_ndtr_diff"),
    Row("log_ndtr_diff_with_slopes"),
    Row("log_ndtr_diff_derivative", highest=HIGHEST_DERIVATIVE),
)
owens_t = _with_partials("owens_t", "h a", "owens_t_derivative")
bivariate_ndtr = _with_partials("bivariate_ndtr", "h k rho", "bivariate_derivative")
log_bivariate_ndtr = _with_partials(
    "log_bivariate_ndtr", "h k rho", "bivariate_derivative", is_log=True
)
voigt_profile = _family.declare(
    "voigt_profile",
    dict.fromkeys(("x", "sigma", "gamma"), Kind.REAL),
    Row("voigt_profile"),
    Row("voigt_profile_with_partials"),
    Row("voigt_profile_derivative", highest=HIGHEST_DERIVATIVE),
    breaks=first,
)


def _complex_rows(code: int) -> list[Row]:
    """`code` is the ErrorFunction, in kernels/functions/normal/complex.h."""
    return [
        Row(f"complex_erf{part}", lowest=2, highest=HIGHEST_DERIVATIVE, function=code)
        for part in ("", "_with_slope", "_derivative")
    ]


wofz = _family.declare_complex("wofz", "z", Row("wofz"), *_complex_rows(0))
for _code, _function in enumerate([erfcx, dawsn, erfc, erf], 1):
    _family.extend(_function, *_complex_rows(_code))
