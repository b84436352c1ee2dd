"""What the generic tests leave out for the Airy functions."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from support import unary
from support.catalog import LABELLED, WIDE_DTYPES
from support.checks import assert_value, assert_within
from support.contract import excess, ulp

import jax_specialops as so

inf, nan, pi = math.inf, math.nan, math.pi


VALUES = {
    "airy_ai": [(inf, 0), (6e4, 0), (-inf, 0)],
    "airy_aip": [(inf, -0.0), (-inf, nan)],
    "airy_bi": [(inf, inf), (6e4, inf), (-inf, 0)],
    "airy_bip": [(inf, inf), (-inf, nan)],
}


# Per x, the first three derivatives.
LIMITS = {
    "airy_ai": {inf: (0, 0, 0), 1e30: (0, 0, 0)},
    "airy_bi": {inf: (inf,) * 3},
}


test_special_values, test_limits_of_the_derivatives = unary.tests_of(VALUES, LIMITS)


@pytest.mark.parametrize(
    ("label", "x"),
    [
        ("airy_aip", [-40, 0.1, 90]),
        ("airy_bi", [-40, 0.1, 90]),
    ],
)
def test_the_first_six_derivatives(label, x):
    unary.assert_six_derivatives(LABELLED[label], x)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_airy_far_below_zero(dtype):
    """Its phase is good long after rounding x would have spoiled it."""
    rng = np.random.default_rng(6)
    x = -np.array(10 ** np.r_[rng.uniform(3, 14, 12), rng.uniform(14, 38, 12)], dtype)
    labels = ["airy_ai", "airy_aip", "airy_bi", "airy_bip"]
    for label, got in zip(labels, np.asarray(so.airy(x), np.float64), strict=True):
        entry = LABELLED[label]
        true = unary.exact(entry, x)
        assert_value(got, true, abs(x * unary.exact(entry, x, 1)), dtype, x)
        envelope = entry.envelope(x.astype(np.float64))
        allowed = 8 * ulp(envelope, dtype) + 2.0**-100 * (-x.astype(np.float64)) ** 1.5 * envelope
        assert_within(excess(got, true, allowed, dtype), x)


@given(st.floats(max_value=100, allow_infinity=False))
def test_airy_wronskian(x):
    ai, ai_slope, bi, bi_slope = so.airy(x)
    assert_allclose(ai * bi_slope - ai_slope * bi, 1 / pi, rtol=1e-14)
