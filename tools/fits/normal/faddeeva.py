"""The weights of the trapezoidal rule for Faddeeva's function."""

from collections.abc import Iterator

from fitting import emit
from fitting.polynomials import DOUBLE, SINGLE
from mpmath import mp, mpf

# Every node and its square are exact.
STEP = {SINGLE: mpf(5) / 8, DOUBLE: mpf(1) / 2}
NODES = {SINGLE: 8, DOUBLE: 14}


def _weights(bits: int) -> Iterator[mpf]:
    for j in range(2 * NODES[bits]):
        yield (2 if j else 1) * STEP[bits] / mp.pi * mp.exp(-((j * STEP[bits] / 2) ** 2))


def sections() -> Iterator[str]:
    yield emit.constant("kFaddeevaStep", STEP.__getitem__)
    yield (
        "template <class V>\n"
        f"constexpr int kFaddeevaNodes = kIsSingle<V> ? {NODES[SINGLE]} : {NODES[DOUBLE]};\n"
    )
    for name, bits in [("single", SINGLE), ("double", DOUBLE)]:
        meaning = "2 h exp(-t^2) / pi at t = index h / 2, and half that at 0"
        yield emit.double_table(f"{name}_faddeeva_weight", meaning, _weights(bits))
    yield emit.constant("kHalfRootPi", lambda _: mp.sqrt(mp.pi) / 2)
