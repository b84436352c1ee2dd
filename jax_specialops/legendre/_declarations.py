"""The declarations of Legendre's polynomials and the spherical harmonics."""

from jax import Array

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula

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
