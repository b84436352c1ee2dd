"""The rows for the error function, the normal distribution, and their inverses."""

import math
from typing import Any

from harness.case import EVERY_LIBRARY, Case, ahead_of_peers, interval_of, of_complex, same_name


def _voigt_in_jax(lib: Any, x: Any, sigma: Any, gamma: Any) -> Any:
    z = (x + 1j * gamma) / (sigma * math.sqrt(2))
    return lib.special.wofz(z).real / (sigma * math.sqrt(2 * math.pi))


_LEVEL = {"float32": (0.9, "copy"), "float64": (1.0, "peers")}
# In float64 the peers of these are near a copy's speed too.
_NEARLY_LEVEL = _LEVEL | {"float64": (0.9, "peers")}
_CORNERS = ((-4, 4), (-4, 4), (-1, 1))
_LOG_NDTR = Case(
    "log_ndtr", ((-40, 10),), same_name("log_ndtr", *EVERY_LIBRARY), ahead_of_peers(1.5, 1.5)
)

CASES = [
    Case("erf", ((-5, 9),), same_name("erf", *EVERY_LIBRARY), _NEARLY_LEVEL),
    Case("erfc", ((-5, 9),), same_name("erfc", *EVERY_LIBRARY), _NEARLY_LEVEL),
    Case("erfcx", ((-5, 30),), same_name("erfcx", *EVERY_LIBRARY), _LEVEL),
    Case("dawsn", ((-20, 20),), same_name("dawsn", "JAX", "SciPy"), _LEVEL),
    Case("erfinv", ((-1, 1),), same_name("erfinv", *EVERY_LIBRARY), _NEARLY_LEVEL),
    Case("erfcinv", ((0, 2),), same_name("erfcinv", "CuPy", "SciPy"), _NEARLY_LEVEL),
    Case("ndtr", ((-12, 6),), same_name("ndtr", *EVERY_LIBRARY), _NEARLY_LEVEL),
    _LOG_NDTR,
    interval_of(_LOG_NDTR, "log_ndtr_diff"),
    Case("ndtri", ((0, 1),), same_name("ndtri", *EVERY_LIBRARY), _NEARLY_LEVEL),
    Case("ndtri_exp", ((-40, 0),), same_name("ndtri_exp", "SciPy")),
    Case("owens_t", ((-6, 6), (-5, 5)), same_name("owens_t", "JAX", "SciPy"), ahead_of_peers(4, 3)),
    Case("bivariate_ndtr", _CORNERS, {}, {"float32": (0.08, "copy"), "float64": (0.03, "copy")}),
    Case("log_bivariate_ndtr", _CORNERS),
]

_UPPER_HALF = (-10 + 0j, 10 + 10j)
_VOIGT = same_name("voigt_profile", "SciPy") | {"JAX": _voigt_in_jax}
CASES += [
    of_complex(
        "wofz",
        _UPPER_HALF,
        peers=same_name("wofz", "JAX", "SciPy"),
        gpu_targets=ahead_of_peers(3, 2.5),
    ),
    of_complex("erf", (-4 - 4j, 4 + 4j)),
    Case("voigt_profile", ((-10, 10), (0.5, 2), (0, 2)), _VOIGT),
]
