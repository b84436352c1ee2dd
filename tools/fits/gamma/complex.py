"""Stirling's series, and the constants at the point to which a complex argument is moved."""

from collections.abc import Iterator

from fitting import emit
from fitting.polynomials import DOUBLE, SINGLE, round_to
from mpmath import mp, mpf

ANCHOR = {SINGLE: 4, DOUBLE: 8}
TERMS = 12
# Within this distance of a zero, so many terms of Taylor's series reach each precision.
ZERO_RADIUS, ZERO_TERMS = mpf(1) / 4, {SINGLE: 12, DOUBLE: 26}


def _split(name: str, values: dict[int, mpf]) -> str:
    return emit.constant(name, values.__getitem__) + emit.constant(
        f"{name}Low", lambda bits: values[bits] - round_to(values[bits], bits)
    )


def _series_at_zeros() -> Iterator[mpf]:
    for order, zero in (0, 1), (0, 2), (1, mp.findroot(mp.digamma, 1.5)):
        for k in range(1, ZERO_TERMS[DOUBLE] + 1):
            yield mp.psi(order + k - 1, zero) / mp.factorial(k)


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
    yield emit.constant("kZeroRadius", lambda _: ZERO_RADIUS)
    yield (
        "template <class V>\n"
        f"constexpr int kZeroTerms = kIsSingle<V> ? {ZERO_TERMS[SINGLE]} : {ZERO_TERMS[DOUBLE]};\n"
    )
    yield emit.double_table(
        "coefficient_at_zero",
        "Taylor's series from the first power: of log gamma at 1 and 2, then digamma at its zero",
        _series_at_zeros(),
    )
