"""What the generic tests leave out for the exponential integrals."""

import math

import pytest
from functions.integrals.entries import EI_ZERO
from support import unary
from support.catalog import LABELLED, WIDE_DTYPES

inf, nan = math.inf, math.nan


VALUES = {
    "exp1": [(0.0, inf), (-0.0, inf), (inf, 0), (6e4, 0), (-1e-4, nan), (-inf, nan)],
    "expi": [(0.0, -inf), (-0.0, -inf), (inf, inf), (6e4, inf), (-inf, -0.0)],
}


# Per x, the first three derivatives.
LIMITS = {
    "exp1": {0.0: (-inf, inf, -inf), inf: (0, 0, 0), -1.0: (nan,) * 3},
    "expi": {0.0: (inf, -inf, inf), inf: (inf,) * 3, -inf: (0, 0, 0)},
}


test_special_values, test_limits_of_the_derivatives = unary.tests_of(VALUES, LIMITS)


@pytest.mark.parametrize(
    ("label", "x"),
    [
        ("exp1", [1e-20, 0.5, 30, 680]),
        ("expi", [-30, 1e-20, 0.3, 3, 30, 715]),
    ],
)
def test_the_first_six_derivatives(label, x):
    unary.assert_six_derivatives(LABELLED[label], x)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_the_numbers_beside_the_zero_of_expi(dtype):
    unary.assert_accurate_beside(LABELLED["expi"], EI_ZERO, dtype)
