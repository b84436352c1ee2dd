"""Stirling's series, and the constants at the point to which a complex argument is moved."""

from collections.abc import Iterator

from fitting import emit
from fitting.polynomials import DOUBLE, SINGLE, round_to
from mpmath import mp, mpf

ANCHOR = {SINGLE: 4, DOUBLE: 8}
TERMS = 12


def _split(name: str, values: dict[int, mpf]) -> str:
    return emit.constant(name, values.__getitem__) + emit.constant(
        f"{name}Low", lambda bits: values[bits] - round_to(values[bits], bits)
    )


def sections() -> Iterator[str]:
    yield emit.constant("kAnchor", lambda bits: mpf(ANCHOR[bits]))
    yield _split("kLogAnchorLessOne", {bits: mp.log(n) - 1 for bits, n in ANCHOR.items()})
    yield _split("kLogGammaOfAnchor", {bits: mp.loggamma(n) for bits, n in ANCHOR.items()})
    yield emit.constant("kDigammaOfOne", lambda _: -mp.euler)
    yield emit.constant("kDigammaOfTwo", lambda _: 1 - mp.euler)
    yield emit.constant("kDigammaOfAnchor", lambda bits: mp.digamma(ANCHOR[bits]))
    yield f"constexpr int kStirlingTerms = {TERMS};\n"
    yield emit.double_table(
        "stirling_coefficient",
        "B_2j / (2 j (2 j - 1)), from j = 1 (DLMF 5.11.1)",
        (mp.bernoulli(2 * j) / (2 * j * (2 * j - 1)) for j in range(1, TERMS + 1)),
    )
