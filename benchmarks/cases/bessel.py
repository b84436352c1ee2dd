"""The rows for the Bessel functions J and Y, and the spherical ones."""

import jax.scipy.special as jsp
from harness.case import (
    Case,
    ahead_of_peers,
    at_negative_orders,
    complex_bessel,
    every_order,
    in_scipy,
    of_complex,
    real_order,
    same_name,
)

# On the whole input, JAX's bessel_jn would take seconds or many gigabytes.
_BESSEL_JN_ELEMENTS = {"cpu": 2**17, "gpu": 2**22}
_JV = same_name("jv", "SciPy")


def _fixed_order(name: str, low: float) -> Case:
    peers = same_name(name, "CuPy", "SciPy") | same_name(f"bessel_{name}", "PyTorch")
    if name[0] == "j":
        peers["JAX"] = lambda _, x: jsp.bessel_jn(x, v=1)[int(name[1])]
    return Case(
        name, ((low, 50),), peers, ahead_of_peers(1.2, 1.2), jax_elements=_BESSEL_JN_ELEMENTS
    )


CASES = [
    _fixed_order("j0", 0),
    _fixed_order("j1", 0),
    _fixed_order("y0", 0.01),
    _fixed_order("y1", 0.01),
    Case(
        "jn",
        (5, (0, 50)),
        same_name("jv", "SciPy") | {"JAX": lambda _, n, x: jsp.bessel_jn(x, v=n)[n]},
        jax_elements=_BESSEL_JN_ELEMENTS,
    ),
    Case("jn", (100, (0, 500)), same_name("jv", "SciPy")),
    Case("jn", (1000, (0, 5000)), same_name("jv", "SciPy")),
    Case("yn", (5, (0.01, 50)), same_name("yn", "CuPy", "SciPy")),
    Case("yn", (100, (50, 500)), same_name("yn", "CuPy", "SciPy")),
    Case("yn", (1000, (900, 5000)), same_name("yn", "CuPy", "SciPy")),
    Case("jinc", ((0.01, 50),), in_scipy(lambda _, special, x: 2 * special.j1(x) / x)),
    *real_order("jv", 50, 3, 2),
    *real_order("yv", 50, 4, 3),
    Case("spherical_jn", (5, (0.01, 50)), same_name("spherical_jn", "SciPy")),
    Case("spherical_yn", (5, (0.01, 50)), same_name("spherical_yn", "SciPy")),
    # The slowest regions.
    Case("jv", ((-60, 0), (0.01, 60)), _JV, note="v < 0"),
    Case("jv", ((990, 1050), (950, 1010)), _JV, log2_size=22, note="v near x near 1e3"),
    Case("jv", ((99_900, 100_000), (99_600, 99_900)), _JV, log2_size=22, note="v near x near 1e5"),
    Case(
        "jv",
        ((-(10**6), -999_900), (999_200, 999_900)),
        _JV,
        log2_size=22,
        note="-v near x near 1e6",
    ),
]

_POSITIVE = next(case for case in CASES if case.label == "jv")
CASES.append(at_negative_orders(_POSITIVE))
_PLANE = (-20 - 20j, 20 + 20j)
_HANKEL_RATIO = in_scipy(lambda _, special, v, z: special.hankel1(v + 1, z) / special.hankel1(v, z))
CASES += [
    complex_bessel("jv", _POSITIVE),
    complex_bessel("hankel1", _POSITIVE),
    Case("hankel1", _POSITIVE.arguments, same_name("hankel1", "SciPy")),
    Case("jv_ratio", _POSITIVE.arguments),
    of_complex("jv_ratio", (0, 10), _PLANE, peers={}),
    of_complex("hankel1_ratio", (0, 10), (-20, 20 + 20j), peers=_HANKEL_RATIO, log2_size=24),
    of_complex("spherical_hankel1", 5, _PLANE, peers={}, log2_size=24),
    of_complex("spherical_jn", 5, _PLANE, log2_size=24),
    Case("jv", ((990, 1050), (950 - 30j, 1010 + 30j)), _JV, log2_size=22, note="complex, near 1e3"),
]
CASES += [every_order("spherical_jn", (0.01, 50)), Case("jv_zero", ((0, 10), 5), note="the fifth")]
