"""What the generic tests leave out for the elliptic integrals."""

import math

import jax
import numpy as np
import pytest
from functions.elliptic import references
from hypothesis import given
from hypothesis import strategies as st
from mpmath import mp, mpf
from numpy.testing import assert_allclose
from support import unary
from support.catalog import ENTRY, LABELLED, WIDE_DTYPES

import jax_specialops as so

inf, nan, pi = math.inf, math.nan, math.pi


VALUES = {
    "ellipk": [(0.0, pi / 2), (1.0, inf), (-inf, 0), (1.5, nan), (inf, nan)],
    "ellipe": [(0.0, pi / 2), (1.0, 1), (-inf, inf), (1.5, nan), (inf, nan)],
}


# Per x, the first three derivatives.
LIMITS = {
    "ellipk": {1.0: (inf,) * 3, -inf: (0, 0, 0), 2.0: (nan,) * 3},
    "ellipe": {1.0: (-inf,) * 3, -inf: (0, 0, 0), 2.0: (nan,) * 3},
}


test_special_values, test_limits_of_the_derivatives = unary.tests_of(VALUES, LIMITS)


@pytest.mark.parametrize(
    ("label", "x"),
    [
        ("ellipk", [-1e30, -50, -6.01, -5.99, -2, -1e-9, 0, 1e-9, 0.499, 0.5, 1 - 1e-12]),
        ("ellipe", [-1e30, -50, -6.01, -5.99, -2, -1e-9, 0, 1e-9, 0.499, 0.5, 1 - 1e-12]),
    ],
)
def test_the_first_six_derivatives(label, x):
    unary.assert_six_derivatives(LABELLED[label], x)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize("label", VALUES)
def test_the_numbers_beside_the_singularity(label, dtype):
    unary.assert_accurate_beside(LABELLED[label], 1, dtype)


@pytest.mark.parametrize("name", ["ellipk", "ellipe"])
def test_a_high_elliptic_derivative(name):
    m = np.array([-300, -40.1, -39.9, -1, 0, 0.49, 0.51, 0.9])
    kernel = jax.ffi.ffi_call("jax_specialops_elliptic_derivative", jax.typeof(m))
    kind = 1.0 if name == "ellipk" else 2.0
    assert_allclose(
        kernel(m, kind=kind, derivative=40.0), unary.exact(ENTRY[name], m, 40), rtol=1e-13
    )
    assert np.isnan(kernel(m, kind=kind, derivative=151.0)).all()


@given(st.floats(1e-6, 0.5))
def test_legendres_relation(m):
    m = np.array([1 - (1 - m), 1 - m])
    k, e = so.ellipk(m), so.ellipe(m)
    assert_allclose(e @ k[::-1] - k.prod(), pi / 2, rtol=2e-14)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("elliprf", (0, 2.3e-308, 1), 355.5679441207354),
        ("elliprf", (0, 2.3e-308, 1e300), 7.009557080698422e-148),
        ("elliprc", (2.3e-308, 1), 1.5707963267948966),
        ("elliprd", (0, 2.3e-308, 1), 1063.7038323622062),
        ("elliprd", (1.7e308, 1.7e308, 2.3e-308), 1.1636126001102124e-154),
        ("elliprg", (0, 2.3e-308, 1.7e308), 6.519202405202648e153),
        ("elliprg", (1e-300, 3e306, 3e306), 1.3603495231756635e153),
        ("elliprj", (0, 2.3e-308, 2.3e-308, 1), 3.107257276711147e154),
    ],
)
def test_carlsons_integrals_at_the_ends_of_the_range(name, arguments, expected):
    np.testing.assert_allclose(getattr(so, name)(*map(float, arguments)), expected, rtol=1e-14)


def test_the_third_kind_sums_a_thousand_nodes_without_drift():
    n, m = 0.0007245122909948031, -2.6785878628683275e217
    with mp.workprec(1000):
        true = float(references.ellippi(mpf(n), mpf(m)))
    assert_allclose(so.ellippi(n, m), true, rtol=2e-15)
