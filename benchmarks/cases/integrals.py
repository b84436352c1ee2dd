"""The rows for the classical integrals."""

from harness.case import Case, ahead_of_peers, of_complex, same_name

# JAX's loops have no cap and wait for the slowest element, so a GPU's array can stall.
_JAX_ELEMENTS = {"cpu": 2**11, "gpu": 0}


def _exponential_integral(name: str) -> Case:
    peers = same_name(name, "JAX", "CuPy", "SciPy")
    return Case(name, ((0.01, 30),), peers, ahead_of_peers(15, 6), jax_elements=_JAX_ELEMENTS)


CASES = [_exponential_integral("exp1"), _exponential_integral("expi")]
CASES.append(of_complex("exp1", (-20 - 20j, 20 + 20j)))

_SHARE_OF_A_COPY = ahead_of_peers(0.7, 0.4, "copy")
CASES += [
    Case("sici", ((0, 50),), same_name("sici", "JAX", "CuPy", "SciPy"), ahead_of_peers(2, 1.2)),
    Case("fresnel", ((-10, 10),), same_name("fresnel", "JAX", "SciPy"), ahead_of_peers(1.5, 3)),
    Case("spence", ((0, 10),), same_name("spence", "JAX", "SciPy"), _SHARE_OF_A_COPY),
    Case("expn", (3, (0.01, 30)), same_name("expn", "CuPy", "SciPy")),
    Case("expn", ((-3, 10), (0.01, 30)), note="a real order"),
]
