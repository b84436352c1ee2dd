"""The rows for the gamma family."""

from harness.case import EVERY_LIBRARY, Case, ahead_of_peers, of_complex, same_name

_POLYGAMMA = same_name("polygamma", *EVERY_LIBRARY) | {
    "CuPy": lambda lib, n, x: lib.special.polygamma(lib.array.asarray(n), x)
}
_NOT_TORCH = ("JAX", "CuPy", "SciPy")
_SHAPES = ((0.1, 50), (0.1, 50))

CASES = [
    Case("gammaln", ((0.01, 30),), same_name("gammaln", *EVERY_LIBRARY), ahead_of_peers(1.1, 1.2)),
    Case("digamma", ((0.01, 30),), same_name("digamma", *EVERY_LIBRARY), ahead_of_peers(2, 1.5)),
    Case("polygamma", (1, (0.01, 30)), _POLYGAMMA, ahead_of_peers(1.3, 1)),
    Case("polygamma", (6, (0.01, 30)), _POLYGAMMA),
    Case("gamma", ((-10, 30),), same_name("gamma", *_NOT_TORCH), ahead_of_peers(1.8, 2)),
    Case("rgamma", ((-10, 30),), same_name("rgamma", "CuPy", "SciPy")),
    Case("beta", _SHAPES, same_name("beta", *_NOT_TORCH)),
    Case("betaln", _SHAPES, same_name("betaln", *_NOT_TORCH), ahead_of_peers(3, 2)),
    Case("poch", _SHAPES, same_name("poch", *_NOT_TORCH), ahead_of_peers(2, 1)),
    Case("log_poch", _SHAPES),
    Case(
        "zeta", ((1.1, 20), (0.01, 30)), same_name("zeta", *EVERY_LIBRARY), ahead_of_peers(2, 1.5)
    ),
    Case("zeta", ((-20, 20),), same_name("zeta", "SciPy"), note="Riemann's"),
]

_PLANE = (-10 - 10j, 10 + 10j)
CASES += [
    of_complex(
        "loggamma",
        _PLANE,
        peers=same_name("loggamma", *_NOT_TORCH),
        gpu_targets=ahead_of_peers(15, 6),
    ),
    of_complex(
        "digamma",
        _PLANE,
        peers=same_name("digamma", "CuPy", "SciPy"),
        gpu_targets=ahead_of_peers(30, 12),
    ),
    of_complex("gamma", _PLANE),
]
