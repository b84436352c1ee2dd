"""The rows for the classical polynomials and their weighted forms. orders.py times their runs."""

from harness.case import Case, same_name

_HALF_A_COPY = {"float32": (0.5, "copy")}
_PARAMETERS: dict[str, tuple[float, ...]] = {
    "eval_chebyt": (),
    "eval_chebyu": (),
    "eval_gegenbauer": (1.5,),
    "eval_genlaguerre": (1.5,),
    "eval_hermite": (),
    "eval_hermitenorm": (),
    "eval_jacobi": (0.5, 1.5),
    "eval_laguerre": (),
}

CASES = [
    *(
        Case(name, (10, *parameters, (-1, 1)), same_name(name, "SciPy"), _HALF_A_COPY)
        for name, parameters in _PARAMETERS.items()
    ),
    Case("hermite_function", (10, (-5, 5))),
    Case("laguerre_function", (10, 1.5, (0, 40))),
    Case("zernike_radial", (10, 2, (0, 1))),
    Case("wigner_d", (10, 3, -2, (0, 3.14))),
]
