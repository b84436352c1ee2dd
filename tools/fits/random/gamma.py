"""The gamma quantile as a function of its shape, for normal scores z up to 4 in size."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from fitting import emit
from fitting.polynomials import DOUBLE, SINGLE
from fitting.scattered import Sample, Scattered
from flint import arb
from scipy.special import gammainccinv

SEAM, REACH, SHIFT = 2, 4, 8
LEAST_TAIL = (REACH / arb(2).sqrt()).erfc() / 2
# A value may err by 4 eps, or by this share of its nearer tail. Then a slope's relative error.
TOLERANCES = {SINGLE: (1e-5, 1e-5), DOUBLE: (1e-14, 2e-13)}
# For each fit, the length of each row of coefficients.
LENGTHS = {
    SINGLE: [
        [14, 12, 12, 5, 2],
        [13, 12, 6, 6],
        [9, 9, 7, 5, 5, 3, 3, 3, 1],
        [8, 8, 6, 6, 5, 3, 2],
        [7, 6, 6, 4, 4, 4, 3, 2, 2],
    ],
    DOUBLE: [
        np.linspace(*taper).round().astype(int).tolist()
        for taper in [(38, 4, 14), (36, 4, 13), (24, 2, 24), (22, 2, 22), (21, 3, 23)]
    ],
}


class Quantile(NamedTuple):
    x: arb
    # The density of log(x), and the slope of log(x) in log(a).
    density: arb
    elasticity: arb
    relative_tolerance: arb


def _cdf(a: arb, x: arb) -> arb:
    """DLMF 8.7.1. Arb's own gives up at some large shapes."""
    total = arb(1)
    for n in range(100 + int(24 * float(x) ** 0.5), 0, -1):
        total = 1 + total * x / (a + n)
    return (total * (a * x.log() - x - (a + 1).lgamma()).exp()).mid()


def _quantile(a: arb, below: arb, bits: int) -> Quantile:
    x, step = arb(gammainccinv(float(a), float(1 - below))), arb(2) ** -100
    for _ in range(2):
        density, cdf = (a * x.log() - x - a.lgamma()).exp(), _cdf(a, x)
        last, x = x, (x * (1 - (cdf - below) / density)).mid()
    elasticity = (cdf - _cdf((a * (1 + step)).mid(), last)) / step / density
    tolerance = TOLERANCES[bits][0] * below.min(1 - below) / density
    return Quantile(x, density, elasticity, tolerance.max(arb(2) ** (3 - bits)))


def _nodes(count: int, low: arb | float, high: arb | float) -> list[arb]:
    shares = ((1 - (arb(k) / (count - 1)).cos_pi()) / 2 for k in range(count))
    return [(low + (high - low) * share).mid() for share in shares]


def _large_shapes(bits: int) -> list[Scattered]:
    roots, slopes, counts = [], [], (10, 30) if bits == SINGLE else (24, 64)
    for s, z in product(
        _nodes(counts[0], 0.012, arb(SEAM).rsqrt()), _nodes(counts[1], -REACH, REACH)
    ):
        a = (s**-2).mid()
        quantile = _quantile(a, (-z / arb(2).sqrt()).erfc() / 2, bits)
        root, excess = (quantile.x / a).root(3), quantile.elasticity - 1
        roots.append(Sample(s * s, s * z, root - 1, quantile.relative_tolerance * root / 3))
        tolerance = TOLERANCES[bits][1] * (abs(excess) + s) * root
        slopes.append(Sample(s * s, s * z, excess * root, tolerance))
    # Wilson and Hilferty's terms are exact, so that the error falls as the shape grows.
    limits = {(0, 0): arb(0), (0, 1): arb(1) / 3, (0, 2): arb(0)}, {(0, 0): arb(0)}
    return list(map(Scattered, (roots, slopes), LENGTHS[bits], limits))


def _small_shapes(bits: int) -> list[Scattered]:
    ratios, in_y, in_shape, counts = [], [], [], (13, 22) if bits == SINGLE else (30, 28)
    of_tail, of_slope = TOLERANCES[bits]
    for a, share in product(_nodes(counts[0], 2**-20, SEAM), _nodes(counts[1], 0, 1)):
        ends = (
            -(-(p ** (1 / b))).log1p() for p, b in ((1 - LEAST_TAIL, a + 0.01), (LEAST_TAIL, a))
        )
        low, high = (SHIFT / (y.max(arb(2) ** -50) + SHIFT) for y in ends)
        t = (low + (high - low) * share).mid()
        y = SHIFT / t - SHIFT
        depth = -(-(-y).expm1()).log()
        below = (-a * depth).exp()
        x, density, elasticity, tolerance = _quantile(a, below, bits)
        of_y, slope = depth * y.expm1() / y, a * below * y / y.expm1() / density
        at = a - 1, t - 0.75
        ratios.append(Sample(*at, x / y, tolerance.min(arb(of_tail)) * x / y))
        in_y.append(Sample(*at, slope, of_slope * elasticity / of_y))
        rest = (elasticity - of_y * slope) / a
        in_shape.append(Sample(*at, rest, of_slope * elasticity / a.max(arb(1) / 8)))
    return list(map(Scattered, (ratios, in_y, in_shape), LENGTHS[bits][2:]))


MEANINGS = {
    "gamma_cube_root_rise": "cbrt(x / a) - 1, at m = 1 / a and t = z / sqrt(a)",
    "gamma_cube_root_slope": "cbrt(x / a) times the slope of log(x / a) in log(a), likewise",
    "gamma_over_exponential": f"x / y, at m = a - 1 and t = {SHIFT} / (y + {SHIFT}) - 3/4. "
    "The cdf is (1 - exp(-y))^a",
    "gamma_slope_in_exponential": "The slope of log(x) in log(y), likewise",
    "gamma_slope_in_shape": "The slope of log(x) in a at a fixed y, likewise",
}


def sections() -> Iterator[str]:
    yield f"constexpr double kGammaFitSeam = {SEAM}, kGammaFitShift = {SHIFT};\n"
    yield f"constexpr double kGammaFitLeastTail = {float(LEAST_TAIL):.3e};\n"
    problems = ([*_large_shapes(bits), *_small_shapes(bits)] for bits in (SINGLE, DOUBLE))
    yield from map(emit.scattered, MEANINGS, MEANINGS.values(), *problems)
