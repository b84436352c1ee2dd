"""Near-minimax polynomial fits whose coefficients are exact floats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mpmath import mp, mpf

mp.dps = 90  # The normal equations of a degree-30 monomial basis lose about 50 digits.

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


@dataclass(frozen=True)
class Fit:
    problem: Problem
    coefficients: list[mpf]
    error: float


def _residuals(
    nodes: Sequence[mpf], values: Sequence[mpf], coefficients: Sequence[mpf]
) -> list[mpf]:
    residuals = []
    for node, value in zip(nodes, values, strict=True):
        total = mpf(0)
        for coefficient in reversed(coefficients):
            total = total * node + coefficient
        residuals.append(value - total)
    return residuals


def _lawson(
    nodes: Sequence[mpf],
    values: Sequence[mpf],
    weights: Sequence[mpf],
    fixed: list[mpf],
    terms: int,
    steps: int,
) -> tuple[list[mpf], mpf]:
    """Lawson's reweighted least squares for the coefficients that follow `fixed`."""
    wanted = _residuals(nodes, values, fixed)
    free = range(len(fixed), terms)
    powers = [[node**k for node in nodes] for k in range(2 * terms - 1)]
    emphasis = [weight**2 for weight in weights]
    candidates = []
    for _ in range(steps):
        moments = [mp.fdot(emphasis, row) for row in powers]
        scaled = [e * w for e, w in zip(emphasis, wanted, strict=True)]
        matrix = mp.matrix([[moments[i + j] for j in free] for i in free])
        solution = mp.lu_solve(matrix, [mp.fdot(scaled, powers[i]) for i in free])
        coefficients = [*fixed, *solution]
        residuals = _residuals(nodes, values, coefficients)
        errors = [abs(r * w) for r, w in zip(residuals, weights, strict=True)]
        worst = max(errors)
        candidates.append((coefficients, worst))
        emphasis = [e * (error / worst + 0.01) for e, error in zip(emphasis, errors, strict=True)]
    return min(candidates, key=lambda candidate: candidate[1])


def fit(problem: Problem, bits: int) -> Fit:
    """The shortest polynomial that meets the tolerance, rounded to `bits` bits."""
    middle, radius = mpf(problem.high + problem.low) / 2, mpf(problem.high - problem.low) / 2
    points = [middle + radius * mp.cospi((i + mpf(0.5)) / _NODES) for i in range(_NODES)]
    nodes = [point - problem.centre for point in points]
    values = [problem.function(point) for point in points]
    weights = [abs(problem.weight(point)) * 2**bits for point in points]
    for terms in range(2, _MAX_TERMS):
        if _lawson(nodes, values, weights, [], terms, 1)[1] > 8 * problem.tolerance:
            continue
        coefficients, error = _lawson(nodes, values, weights, [], terms, _LAWSON_STEPS)
        if error <= problem.tolerance:
            break
    else:
        raise ArithmeticError(f"no polynomial of under {_MAX_TERMS} terms meets the tolerance")
    # Later coefficients absorb most of what rounding the leading ones costs.
    for count in range(1, min(_REFITTED_COEFFICIENTS + 1, terms)):
        fixed = [round_to(c, bits) for c in coefficients[:count]]
        coefficients, _ = _lawson(nodes, values, weights, fixed, terms, _LAWSON_STEPS)
    rounded = [round_to(c, bits) for c in coefficients]
    residuals = _residuals(nodes, values, rounded)
    error = max(abs(r * w) for r, w in zip(residuals, weights, strict=True))
    return Fit(problem, rounded, float(error))
