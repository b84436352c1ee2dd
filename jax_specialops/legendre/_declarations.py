"""The declarations of Legendre's polynomials and the spherical harmonics."""

from jax import Array

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula
from jax_specialops._orders.runs import declare_run
from jax_specialops.polynomials._declarations import at_parameter, starts_below_zero

_family = Family("legendre")


def _without_azimuth(wanted: Partial) -> list[Partial]:
    return [wanted._replace(counts=(*wanted.counts[:-1], 0))]


def _in_azimuth(wanted: Partial, _: Array, m: Array, __: Array, phi: Array, y: Array) -> Array:
    for _step in range(wanted.counts[-1]):
        y = y * (1j * m.astype(phi.dtype).astype(y.dtype))
    return y


eval_legendre = _family.declare("eval_legendre", "n x")
sph_harm_y = _family.declare(
    "sph_harm_y",
    "n m theta phi",
    Formula(
        _in_azimuth,
        needs=_without_azimuth,
        only=lambda wanted: wanted.counts[-1] > 0 and wanted.counts[-2] <= HIGHEST_DERIVATIVE,
    ),
)
# Their public functions add an axis of derivatives.
assoc_legendre_p = _family.declare_form("assoc_legendre_p", "n m z", rows_of="assoc_legendre_p")
sph_legendre_p = _family.declare_form("sph_legendre_p", "n m theta", rows_of="sph_legendre_p")

declare_run(
    eval_legendre,
    "gegenbauer_orders",
    family="polynomials",
    start=at_parameter(0.5),
    has_hard_parameters=starts_below_zero,
)
declare_run(assoc_legendre_p, "associated_orders")
declare_run(sph_legendre_p, "spherical_orders")
