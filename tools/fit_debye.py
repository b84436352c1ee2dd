"""Debye's polynomials, exactly, from the recurrences DLMF 10.41.9 and 10.41.11."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

import emit
from mpmath import mpf

TERMS = 17
ATANH_TERMS = 33  # Enough for h^2 <= 1/3.
Polynomial = dict[int, Fraction]


def _next_pair(u: Polynomial) -> tuple[Polynomial, Polynomial]:
    """U_{k+1} and V_{k+1} from U_k, each a map from power to coefficient."""
    next_u: Polynomial = defaultdict(Fraction)
    for power, c in u.items():
        next_u[power + 1] += c * (Fraction(power, 2) + Fraction(1, 8 * (power + 1)))
        next_u[power + 3] -= c * (Fraction(power, 2) + Fraction(5, 8 * (power + 3)))
    next_v = dict(next_u)
    for power, c in u.items():
        next_v[power + 1] -= c * (power + Fraction(1, 2))
        next_v[power + 3] += c * (power + Fraction(1, 2))
    return next_u, next_v


def sections() -> Iterator[str]:
    pairs = [({0: Fraction(1)}, {0: Fraction(1)})]
    while len(pairs) < TERMS:
        pairs.append(_next_pair(pairs[-1][0]))
    yield f"constexpr int kDebyeTerms = {TERMS};\n"
    yield f"constexpr int kAtanhTerms = {ATANH_TERMS};\n"
    yield emit.double_table(
        "atanh_coefficient",
        "Entry k is the coefficient of h^(2 k) in (atanh(h) - h) / h^3.",
        (mpf(1) / (2 * k + 3) for k in range(ATANH_TERMS)),
    )
    for side, letter in enumerate("UV"):
        exact = [c for pair in pairs for _, c in sorted(pair[side].items())]
        yield emit.double_table(
            f"debye_{letter.lower()}",
            f"Entry k (k + 1) / 2 + j is the coefficient of p^(k + 2 j) in {letter}_k(p).",
            (mpf(c.numerator) / c.denominator for c in exact),
        )
