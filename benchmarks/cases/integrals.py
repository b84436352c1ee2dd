"""The rows for the exponential integrals."""

from harness.case import Case, ahead_of_peers, of_complex, same_name

# JAX's loops have no cap and wait for the slowest element, so a GPU's array can stall.
_JAX_ELEMENTS = {"cpu": 2**11, "gpu": 0}


def _exponential_integral(name: str) -> Case:
    peers = same_name(name, "JAX", "CuPy", "SciPy")
    return Case(name, ((0.01, 30),), peers, ahead_of_peers(15, 6), jax_elements=_JAX_ELEMENTS)


CASES = [_exponential_integral("exp1"), _exponential_integral("expi")]
CASES.append(of_complex("exp1", (-20 - 20j, 20 + 20j)))
