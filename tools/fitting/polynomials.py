"""Near-minimax polynomial fits whose coefficients are exact floats."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flint import arb, arb_mat, ctx
from mpmath import mp, mpf

mp.dps = 90  # The normal equations of a degree-30 monomial basis lose about 50 digits.
ctx.prec = mp.prec

RealFunction = Callable[[mpf], mpf]
SINGLE, DOUBLE = 24, 53
_NODES = 160
_LAWSON_STEPS = 8
_REFITTED_COEFFICIENTS = 4
_MAX_TERMS = 36


def round_to(value: mpf, bits: int) -> mpf:
    """The nearest number with a significand of `bits` bits."""
    with mp.workprec(bits):
        return +mpf(value)


@dataclass(frozen=True)
class Problem:
    """Approximate `function` on an interval by a polynomial in t - centre."""

    function: RealFunction
    low: mpf
    high: mpf
    # What an error of 1 in the polynomial costs the final result, relatively.
    weight: RealFunction
    centre: float = 0.0
    # The weighted error allowed, in units of 2^-bits.
    tolerance: float = 0.25
    # With several, it is the sum of each factor times a polynomial of its own, fitted together.
    factors: tuple[RealFunction, ...] = (lambda _: mpf(1),)
    # Above 1, the nodes crowd toward `low`, to follow a singularity there.
    crowding: int = 1


@dataclass(frozen=True)
class Fit:
    problem: Problem
    # The factors' polynomials take turns.
    coefficients: list[mpf]
    error: float


class _Sample:
    """A problem at Chebyshev's nodes. Arb's linear algebra is far quicker than mpmath's."""

    def __init__(self, problem: Problem, bits: int) -> None:
        nodes = ((1 + mp.cospi((i + mpf(0.5)) / _NODES)) / 2 for i in range(_NODES))
        width = mpf(problem.high - problem.low)
        points = [problem.low + width * node**problem.crowding for node in nodes]
        weights = [arb(mpf(abs(problem.weight(point)) * 2**bits)) for point in points]
        self._rows = []
        for point, weight in zip(points, weights, strict=True):
            t = arb(point - problem.centre)
            factors = [weight * arb(factor(point)) for factor in problem.factors]
            self._rows.append([factor * t**k for k in range(_MAX_TERMS) for factor in factors])
        self._values = arb_mat(
            [[w * arb(mpf(problem.function(p)))] for p, w in zip(points, weights, strict=True)]
        )

    def _columns(self, start: int, stop: int) -> arb_mat:
        return arb_mat([row[start:stop] for row in self._rows])

    def _residuals(self, coefficients: Sequence[mpf]) -> arb_mat:
        if not coefficients:
            return self._values
        column = arb_mat([[arb(c)] for c in coefficients])
        return self._values - self._columns(0, len(coefficients)) * column

    def errors(self, coefficients: Sequence[mpf]) -> list[arb]:
        return [abs(r.mid()) for r in self._residuals(coefficients).entries()]

    def lawson(self, fixed: list[mpf], terms: int, steps: int) -> tuple[list[mpf], mpf]:
        """Lawson's reweighted least squares for the coefficients that follow `fixed`."""
        wanted, basis = self._residuals(fixed), self._columns(len(fixed), terms)
        rows, emphasis = basis.tolist(), [arb(1)] * _NODES
        candidates = []
        for _ in range(steps):
            pairs = zip(emphasis, rows, strict=True)
            scaled = arb_mat([[e * entry for entry in row] for e, row in pairs]).transpose()
            solution = (scaled * basis).solve(scaled * wanted, algorithm="approx")
            coefficients = [*fixed, *map(midpoint, solution.entries())]
            errors = self.errors(coefficients)
            worst = max(errors)
            candidates.append((coefficients, midpoint(worst)))
            emphasis = [
                (e * (error / worst + 0.01)).mid()
                for e, error in zip(emphasis, errors, strict=True)
            ]
        return min(candidates, key=lambda candidate: candidate[1])


def midpoint(ball: arb) -> mpf:
    return mp.ldexp(*map(int, ball.mid().man_exp()))


def fit(problem: Problem, bits: int) -> Fit:
    """The shortest polynomial that meets the tolerance, rounded to `bits` bits."""
    sample = _Sample(problem, bits)
    fewest = bisect_left(
        range(_MAX_TERMS),
        True,
        2,
        key=lambda n: sample.lawson([], n, 1)[1] <= 8 * problem.tolerance,
    )
    for terms in range(fewest, _MAX_TERMS):
        coefficients, error = sample.lawson([], terms, _LAWSON_STEPS)
        if error <= problem.tolerance:
            break
    else:
        raise ArithmeticError(f"no polynomial of under {_MAX_TERMS} terms meets the tolerance")
    # Later coefficients absorb most of what rounding the leading ones costs.
    for count in range(1, min(_REFITTED_COEFFICIENTS + 1, terms)):
        fixed = [round_to(c, bits) for c in coefficients[:count]]
        coefficients, _ = sample.lawson(fixed, terms, _LAWSON_STEPS)
    rounded = [round_to(c, bits) for c in coefficients]
    return Fit(problem, rounded, float(max(sample.errors(rounded))))
