"""What the generic tests leave out for the exponential integrals."""

import math

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from functions.integrals.entries import EI_ZERO
from support import unary
from support.catalog import LABELLED, WIDE_DTYPES
from support.one_partial import one_partial

import jax_specialops as so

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


@pytest.mark.parametrize(("dtype", "order"), [("float32", 21), ("float64", 41)])
def test_a_high_derivative_of_expi_where_the_sum_by_leibniz_cancels(dtype, order):
    x = (order * np.array([-0.5, 0.1, 0.25, 0.28, 0.4, 0.9, 1.1])).astype(dtype)
    got = one_partial(LABELLED["expi"].declaration, (order,), x)
    true = unary.exact(LABELLED["expi"], x, order)
    np.testing.assert_allclose(got, true, rtol=100 * np.finfo(dtype).eps)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_the_numbers_beside_the_zero_of_expi(dtype):
    unary.assert_accurate_beside(LABELLED["expi"], EI_ZERO, dtype)


@pytest.mark.parametrize("x64", [False, True])
def test_expn_at_an_order_that_int32_does_not_hold(x64):
    with jax.enable_x64(x64):
        for n in 2**40, 10**30, np.array([2**30 + 1, 2**62]), jnp.uint32(2**32 - 1):
            size = np.array(n, float)
            value, slope = jax.jvp(lambda x, n=n: so.expn(n, x), [3.0], [1.0])
            rtol = 1e-14 if x64 else 1e-6
            np.testing.assert_allclose(value, math.exp(-3) / (size + 2), rtol=rtol)
            np.testing.assert_allclose(slope, -math.exp(-3) / (size + 1), rtol=rtol)
        assert so.expn(jnp.uint32(3), 0.5) == so.expn(3, 0.5)
        assert so.expn(2**40, jnp.bfloat16(1)) == jnp.bfloat16(3.3458e-13)
        assert so.expn(2**40, inf) == 0
