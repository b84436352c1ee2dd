"""The rows for Legendre's polynomials and the spherical harmonics."""

from harness.case import Case, every_order, same_name

_ANGLES = ((0, 3.14), (-3.14, 3.14))
_HARMONIC = same_name("sph_harm_y", "SciPy")

CASES = [
    Case("eval_legendre", (10, (-1, 1)), same_name("eval_legendre", "SciPy")),
    Case(
        "eval_legendre",
        (1000, (-1, 1)),
        same_name("eval_legendre", "SciPy"),
        log2_size=22,
        note="degree 1000",
    ),
    every_order("eval_legendre", (-1, 1)),
    Case("sph_harm_y", (10, 3, *_ANGLES), _HARMONIC, note="degree 10"),
    Case("sph_harm_y", (300, 100, *_ANGLES), _HARMONIC, log2_size=22, note="degree 300"),
]
