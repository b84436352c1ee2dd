"""The declarations of the polylogarithm and the Fermi-Dirac integral."""

import math

from jax_specialops._core.registry import Family

_family = Family("polylog")

polylog = _family.declare("polylog", "s x", domain=(-math.inf, 1.0))
fermi_dirac = _family.declare("fermi_dirac", "j x")
