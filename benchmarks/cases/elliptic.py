"""The rows for the elliptic integrals."""

from typing import Any

from harness.case import Case, ahead_of_peers, in_scipy, same_name

_PARAMETER = ((0, 0.999),)


def _ellippi(_: Any, special: Any, n: Any, m: Any) -> Any:
    return special.ellipk(m) + n / 3 * special.elliprj(0, 1 - m, 1, 1 - n)


CASES = [
    Case("ellipk", _PARAMETER, same_name("ellipk", "CuPy", "SciPy"), ahead_of_peers(3, 1.5)),
    Case("ellipe", _PARAMETER, same_name("ellipe", "SciPy")),
]

_LIBRARIES, _POSITIVE = ("CuPy", "SciPy"), (0.01, 10)
CASES += [
    Case("ellipkm1", ((0, 1),), same_name("ellipkm1", *_LIBRARIES)),
    *(
        Case(name, ((-3, 3), (0, 1)), same_name(name, *_LIBRARIES), ahead_of_peers(8, 2.5))
        for name in ("ellipkinc", "ellipeinc")
    ),
    Case("ellipj", ((-10, 10), (0, 1)), same_name("ellipj", *_LIBRARIES), ahead_of_peers(3, 1.2)),
    *(
        Case(f"ellipr{kind}", (_POSITIVE,) * count, same_name(f"ellipr{kind}", "SciPy"))
        for kind, count in zip("cfdgj", (2, 3, 3, 3, 4), strict=True)
    ),
    Case("ellippi", ((-3, 0.99), (0, 0.999)), in_scipy(_ellippi)),
    Case("ellippiinc", ((-3, 0.99), (-3, 3), (0, 0.999))),
    Case("cel", ((0.01, 1), _POSITIVE, (-1, 1), (-1, 1))),
]
