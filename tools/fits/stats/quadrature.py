"""Gauss-Legendre rules, and Gregory's end corrections, for the tails of distributions."""

import math
from collections.abc import Iterator

import numpy as np
from fitting import emit
from mpmath import mp, mpf

NODES = {"Single": 16, "Double": 32}
GREGORY_TERMS = 12


def _gauss_legendre(count: int) -> list[mpf]:
    """Each node on [0, 1], followed by its weight."""
    nodes, weights = mp.gauss_quadrature(count, "legendre01")
    return [x for pair in zip(nodes, weights, strict=True) for x in pair]


def _gregory() -> list[mpf]:
    """They give a polynomial the Euler-Maclaurin terms of one end (DLMF 2.10.1)."""
    orders = range(GREGORY_TERMS)
    powers = mp.matrix([[mpf(j) ** n for j in orders] for n in orders])
    return list(mp.lu_solve(powers, [-mp.bernoulli(n + 1) / (n + 1) for n in orders]))


def sections() -> Iterator[str]:
    for bits, rounded in (32, np.float32), (64, float):
        lost = float(mp.pi - float(rounded(math.pi)))
        yield f"constexpr double kPiLostInFloat{bits} = {lost!r};\n"
    for precision, count in NODES.items():
        yield f"constexpr int k{precision}Nodes = {count};\n"
        yield emit.double_table(
            f"gauss_legendre_{precision.lower()}",
            "Each node on [0, 1], followed by its weight",
            _gauss_legendre(count),
        )
    yield f"constexpr int kGregoryTerms = {GREGORY_TERMS};\n"
    yield emit.double_table(
        "gregory_weight",
        "A sum is its integral, plus these times the terms from each end inward",
        _gregory(),
    )
