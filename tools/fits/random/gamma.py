"""The gamma quantile as a function of its shape, for normal scores z up to 4 in size.

A value may err by a relative 1e-5 of its nearer tail, or by 4 eps. A slope may err by 1e-5.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from fitting import emit
from fitting.scattered import Sample, fit_scattered
from flint import arb
from scipy.special import gammainccinv

SEAM, REACH, SHIFT = 2, 4, 8
TOLERANCE, FOUR_EPS = arb(10) ** -5, arb(2) ** -21
LEAST_TAIL = (REACH / arb(2).sqrt()).erfc() / 2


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


def _quantile(a: arb, below: arb) -> Quantile:
    x = arb(gammainccinv(float(a), float(1 - below)))
    for _ in range(2):
        density = (a * x.log() - x - a.lgamma()).exp()
        x = (x * (1 - (_cdf(a, x) - below) / density)).mid()
    step = arb(2) ** -100
    elasticity = (_cdf(a, x) - _cdf((a * (1 + step)).mid(), x)) / step / density
    tolerance = (TOLERANCE * below.min(1 - below) / density).max(FOUR_EPS)
    return Quantile(x, density, elasticity, tolerance)


def _nodes(count: int, low: arb | float, high: arb | float) -> list[arb]:
    shares = ((1 - (arb(k) / (count - 1)).cos_pi()) / 2 for k in range(count))
    return [(low + (high - low) * share).mid() for share in shares]


def _large_shapes() -> Iterator[str]:
    roots, slopes = [], []
    for s, z in product(_nodes(10, 0.04, arb(SEAM).rsqrt()), _nodes(30, -REACH, REACH)):
        a = (s**-2).mid()
        quantile = _quantile(a, (-z / arb(2).sqrt()).erfc() / 2)
        root, excess = (quantile.x / a).root(3), quantile.elasticity - 1
        roots.append(Sample(s * s, s * z, root - 1, quantile.relative_tolerance * root / 3))
        slopes.append(Sample(s * s, s * z, excess * root, TOLERANCE * (abs(excess) + s) * root))
    # Wilson and Hilferty's terms are exact, so that the error falls as the shape grows.
    limit = {(0, 0): arb(0), (0, 1): arb(1) / 3, (0, 2): arb(0)}
    yield emit.scattered(
        "gamma_cube_root_rise",
        "cbrt(x / a) - 1, at m = 1 / a and t = z / sqrt(a)",
        fit_scattered(roots, [14, 12, 12, 5, 2], limit),
    )
    yield emit.scattered(
        "gamma_cube_root_slope",
        "cbrt(x / a) times the slope of log(x / a) in log(a), likewise",
        fit_scattered(slopes, [13, 12, 6, 6], {(0, 0): arb(0)}),
    )


def _small_shapes() -> Iterator[str]:
    ratios, in_y, in_shape = [], [], []
    for a, share in product(_nodes(13, 2**-10, SEAM), _nodes(22, 0, 1)):
        ends = (-(-(p ** (1 / a))).log1p() for p in (1 - LEAST_TAIL, LEAST_TAIL))
        low, high = (SHIFT / (y.max(arb(2) ** -30) + SHIFT) for y in ends)
        t = (low + (high - low) * share).mid()
        y = SHIFT / t - SHIFT
        depth = -(-(-y).expm1()).log()
        below = (-a * depth).exp()
        x, density, elasticity, tolerance = _quantile(a, below)
        of_y, slope = depth * y.expm1() / y, a * below * y / y.expm1() / density
        at = a - 1, t - 0.75
        ratios.append(Sample(*at, x / y, tolerance.min(TOLERANCE) * x / y))
        in_y.append(Sample(*at, slope, TOLERANCE * elasticity / of_y))
        rest = (elasticity - of_y * slope) / a
        in_shape.append(Sample(*at, rest, TOLERANCE * elasticity / a.max(arb(1) / 8)))
    yield emit.scattered(
        "gamma_over_exponential",
        f"x / y, at m = a - 1 and t = {SHIFT} / (y + {SHIFT}) - 3/4. The cdf is (1 - exp(-y))^a",
        fit_scattered(ratios, [9, 9, 7, 5, 5, 3, 3, 3, 1], {}),
    )
    yield emit.scattered(
        "gamma_slope_in_exponential",
        "The slope of log(x) in log(y), likewise",
        fit_scattered(in_y, [8, 8, 6, 6, 5, 3, 2], {}),
    )
    yield emit.scattered(
        "gamma_slope_in_shape",
        "The slope of log(x) in a at a fixed y, likewise",
        fit_scattered(in_shape, [7, 6, 6, 4, 4, 4, 3, 2, 2], {}),
    )


def sections() -> Iterator[str]:
    yield f"constexpr double kGammaFitSeam = {SEAM}, kGammaFitShift = {SHIFT};\n"
    yield f"constexpr double kGammaFitLeastTail = {float(LEAST_TAIL):.3e};\n"
    yield from _large_shapes()
    yield from _small_shapes()
