"""What the generic tests leave out for Lambert's W."""

import math

import jax
import jax.numpy as jnp
import pytest
from functions.lambert import references
from hypothesis import given
from hypothesis import strategies as st
from mpmath import mpf
from numpy.testing import assert_allclose
from support import unary
from support.catalog import LABELLED, WIDE_DTYPES

import jax_specialops as so

inf, nan = math.inf, math.nan
LOWER = "lambertw-k=-1"

VALUES = {
    "lambertw": [(0.0, 0), (-0.0, -0.0), (inf, inf), (-0.375, nan), (-inf, nan)],
    LOWER: [(0.0, -inf), (-0.0, -inf), (1e-4, nan), (inf, nan), (-0.375, nan), (-inf, nan)],
}


# Per x, the first three derivatives.
LIMITS = {
    "lambertw": {0.0: (1, -2, 9), inf: (0, 0, 0), -1 / math.e: (inf, -inf, inf), -1.0: (nan,) * 3},
    LOWER: {0.0: (-inf,) * 3, -1 / math.e: (-inf, inf, -inf), 1.0: (nan,) * 3},
}


test_special_values, test_limits_of_the_derivatives = unary.tests_of(VALUES, LIMITS)


@pytest.mark.parametrize(
    ("label", "x"),
    [
        ("lambertw", [-0.36, -1e-9, 1e-30, 1e-9, 2, 1e30]),
        (LOWER, [-0.36, -0.1, -1e-30]),
    ],
)
def test_the_first_six_derivatives(label, x):
    unary.assert_six_derivatives(LABELLED[label], x)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize("label", VALUES)
def test_the_numbers_beside_the_branch_point(label, dtype):
    unary.assert_accurate_beside(LABELLED[label], -1 / math.e, dtype)


@pytest.mark.parametrize("k", [1, -2, 0.5, nan, "0", None, True])
def test_lambertw_has_two_branches(k):
    with pytest.raises((TypeError, ValueError), match=r"lambertw: k must be .*0 or -1"):
        so.lambertw(1.0, k)


@given(st.floats(-700, 700).filter(lambda w: abs(w + 1) > 0.1 and abs(w) > 1e-300))
def test_lambertw_inverts_w_exp_w(w):
    assert_allclose(so.lambertw(w * math.exp(w), -(w < -1)), w, rtol=1e-14)


def test_a_16_bit_slope_of_lambertw_comes_from_a_float32_value():
    x = jnp.bfloat16(-0.3671875)
    slope = float(jax.grad(so.lambertw)(x))
    assert_allclose(slope, float(references.lambertw(mpf(float(x)), order=1)), rtol=2**-8)
