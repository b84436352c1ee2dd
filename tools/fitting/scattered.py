"""Polynomials in two variables on a region of any shape, fitted to a tolerance at each point."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flint import arb, arb_mat
from mpmath import mpf

from fitting.polynomials import DOUBLE, SINGLE, midpoint

# The long fits of float64 would take minutes.
_LAWSON_STEPS = {SINGLE: 6, DOUBLE: 1}


class Sample(NamedTuple):
    m: arb
    t: arb
    value: arb
    tolerance: arb


class Scattered(NamedTuple):
    samples: Sequence[Sample]
    # Of each row of coefficients.
    lengths: Sequence[int]
    # Coefficients that are not fitted.
    known: Mapping[tuple[int, int], arb] = {}


class ScatteredFit(NamedTuple):
    # rows[i][j] multiplies m^i t^j.
    rows: list[list[mpf]]
    # The largest error, over its tolerance.
    error: float


def fit_scattered(problem: Scattered, bits: int) -> ScatteredFit:
    """By least squares, which Lawson's reweighting brings nearer to minimax."""
    samples, lengths, known = problem
    powers = [(i, j) for i, length in enumerate(lengths) for j in range(length)]
    free = [pair for pair in powers if pair not in known]
    terms = [[(s.m**i * s.t**j / s.tolerance).mid() for i, j in free] for s in samples]
    goals = [
        ((s.value - sum(c * s.m**i * s.t**j for (i, j), c in known.items())) / s.tolerance).mid()
        for s in samples
    ]
    matrix, goal, weights = arb_mat(terms), arb_mat([[y] for y in goals]), [arb(1)] * len(samples)
    for _ in range(_LAWSON_STEPS[bits]):
        rows = zip(terms, weights, strict=True)
        weighted = arb_mat([[x * weight for x in row] for row, weight in rows]).transpose()
        solution = (weighted * matrix).solve(weighted * goal, algorithm="approx")
        errors = [abs(error.mid()) for error in (matrix * solution - goal).entries()]
        worst = max(errors)
        weights = [(w * (e + worst / 32)).mid() for w, e in zip(weights, errors, strict=True)]
    found = dict(zip(free, solution.entries(), strict=True)) | dict(known)
    return ScatteredFit(
        [[midpoint(found[i, j]) for j in range(length)] for i, length in enumerate(lengths)],
        float(worst),
    )
