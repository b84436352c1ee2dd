"""Taylor series about x = v for Olver's expansion of J and Y in Airy functions (DLMF 10.20)."""

from collections.abc import Iterator
from fractions import Fraction

from fits.bessel.debye import next_polynomial
from fitting import emit
from mpmath import mp, mpf

TERMS = 15
# The formulas cancel at z = 1, so they are interpolated just beside it, with digits to spare.
_STEP, _DIGITS = mpf(10) ** -30, 900


def _debye(p: mpf) -> tuple[list[mpf], list[mpf]]:
    """U_k(p) and V_k(p) for k < 4 (DLMF 10.41.11)."""
    polynomials = [{0: Fraction(1)}]
    while len(polynomials) < 4:
        polynomials.append(next_polynomial(polynomials[-1]))
    u = [mp.fsum(c * p**n for n, c in each.items()) for each in polynomials]
    slopes = [mp.fsum(c * p**n * (n + 0.5) for n, c in each.items()) for each in polynomials]
    return u, [u[0], *(u[k] - p * (1 - p * p) * slopes[k - 1] for k in (1, 2, 3))]


def _functions(s: mpf) -> list[mpf]:
    """The rows of the table, at s = 1 - x / v > 0."""
    z, root = 1 - s, mp.sqrt(s * (2 - s))
    xi = mp.atanh(root) - root
    zeta, cbrt2 = mp.cbrt(1.5 * xi) ** 2, mp.cbrt(2)
    debye_u, debye_v = _debye(1 / root)
    airy_u = [mp.rf(j + 0.5, 2 * j) / (54 * xi) ** j / mp.factorial(j) for j in range(4)]  # 9.7.2
    airy_v = [u * (6 * j + 1) / (1 - 6 * j) for j, u in enumerate(airy_u)]

    def pair(scale: mpf, airy: list[mpf], debye: list[mpf], first: int) -> list[mpf]:
        return [scale * mp.fdot(airy[: n + 1], debye[n::-1]) for n in (first, first + 2)]

    phi = mp.root(4 * zeta / root**2, 4)
    of_value, of_slope = phi / cbrt2, 2 / z / phi / cbrt2**2
    return [
        zeta / cbrt2 / s,
        *pair(of_value, airy_v, debye_u, 0),
        *pair(-of_value / mp.sqrt(zeta) / cbrt2**4, airy_u, debye_u, 1),
        *pair(-of_slope * mp.sqrt(zeta) / cbrt2**2, airy_v, debye_v, 1),
        *pair(of_slope, airy_u, debye_v, 0),
    ]


def sections() -> Iterator[str]:
    with mp.workdps(_DIGITS):
        nodes = [_STEP * (i + 1) for i in range(TERMS)]
        powers = mp.matrix([[mpf(i + 1) ** n for n in range(TERMS)] for i in range(TERMS)])
        series = powers**-1 * mp.matrix([_functions(s) for s in nodes])
        values = [series[n, j] / _STEP**n for n in range(TERMS) for j in range(series.cols)]
    yield f"constexpr int kTurningTerms = {TERMS};\n"
    yield emit.double_table(
        "turning_series",
        "Entry 9 n + j is the coefficient of s^n in g, a0, a1, b0, b1, c0, c1, d0, d1.",
        values,
    )
