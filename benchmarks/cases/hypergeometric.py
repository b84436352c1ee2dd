"""The rows for the hypergeometric functions."""

from typing import Any

from harness.case import Case, ahead_of_peers, of_complex, same_name

_LOWER, _GAUSS = (0.5, 10), ((-5, 5), (-5, 5), (0.5, 10))
_SMALL: dict[str, Any] = {"log2_size": 20, "note": "small parameters"}
# JAX's own take seconds for more.
_JAX_ELEMENTS = {"cpu": 2**14}


def _case(name: str, *arguments: tuple[float, float], float32: float, float64: float) -> Case:
    peers, targets = same_name(name, "JAX", "SciPy"), ahead_of_peers(float32, float64, "JAX")
    return Case(name, arguments, peers, targets, **_SMALL, jax_elements=_JAX_ELEMENTS)


CASES = [
    Case("hyp0f1", (_LOWER, (-100, 100)), same_name("hyp0f1", "SciPy"), **_SMALL),
    _case("hyp1f1", (-5, 10), _LOWER, (-30, 30), float32=30, float64=20),
    _case("hyp2f1", *_GAUSS, (-1, 1), float32=100, float64=100),
    of_complex("hyp2f1", *_GAUSS, (-3 - 3j, 3 + 3j), log2_size=20),
    Case(
        "hyp2f1",
        (1 / 3, 1.0, 11 / 6, (-3, 0)),
        same_name("hyp2f1", "SciPy"),
        log2_size=20,
        note="the growth factor",
    ),
    *(
        Case(name, arguments, same_name(name, "SciPy"), log2_size=16, note="the whole range")
        for name, arguments in [
            ("hyp1f1", ((-100, 100), (-100, 100), (-400, 400))),
            ("hyp2f1", ((-30, 30), (-30, 30), (-30, 30), (-9, 1))),
        ]
    ),
]
