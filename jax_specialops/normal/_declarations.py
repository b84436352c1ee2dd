"""The declarations of the error function and the normal distribution, and their derivatives."""

import math

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.singularities import UNIT_INTERVAL, first
from jax_specialops._core.sources import Formula
from jax_specialops.normal import _formulas

_family = Family("normal")
_VALUE, _SLOPE = Partial(0, (0,)), Partial(0, (1,))
_ERF_PEAK, _NORMAL_PEAK = 2 / math.sqrt(math.pi), 1 / math.sqrt(2 * math.pi)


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


erf = _family.declare("erf", "x", Formula(_erf_derivative))
erfc = _family.declare("erfc", "x", Formula(_erfc_derivative))
erfcx = _family.declare("erfcx", "x")
dawsn = _family.declare("dawsn", "x")
erfinv = _family.declare("erfinv", "x", Formula(_erfinv_derivative, needs=lambda _: [_VALUE]))
erfcinv = _family.declare("erfcinv", "x", _beyond_the_slope(2))
ndtr = _family.declare("ndtr", "x", Formula(_ndtr_derivative))
log_ndtr = _family.declare("log_ndtr", "x")
ndtri = _family.declare("ndtri", "x", _beyond_the_slope(1), domain=UNIT_INTERVAL)
ndtri_exp = _family.declare("ndtri_exp", "x")
log_ndtr_diff = _family.declare("log_ndtr_diff", "lo hi")
owens_t = _family.declare("owens_t", "h a")
bivariate_ndtr = _family.declare("bivariate_ndtr", "h k rho")
log_bivariate_ndtr = _family.declare("log_bivariate_ndtr", "h k rho")
voigt_profile = _family.declare("voigt_profile", "x sigma gamma", breaks=first)
wofz = _family.declare("wofz", "z")

for _real in erfcx, dawsn, erfc, erf:
    _family.extend(_real)
