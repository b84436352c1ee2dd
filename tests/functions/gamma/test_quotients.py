"""The gamma function, its quotients and the zeta functions: poles, exact values and identities."""

import math

import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mpmath import mp, mpf
from numpy.testing import assert_allclose, assert_array_equal
from support.catalog import ENTRY, LABELLED, WIDE_DTYPES
from support.checks import differentiated
from support.one_partial import exact, one_partial

import jax_specialops as so


@pytest.mark.parametrize(("dtype", "last"), [("float32", 9), ("float64", 17)])
def test_small_factorials_are_exact(dtype, last):
    n = np.arange(last + 1)
    factorials = [math.factorial(k) for k in n]
    assert_array_equal(so.gamma((n + 1).astype(dtype)), factorials)
    assert_array_equal(so.poch(1, n.astype(dtype)), factorials)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_a_negative_binomial_at_a_vast_count(dtype):
    def log_mass(size, count, mean):
        coefficient = so.log_poch(count + 1, size - 1) - so.gammaln(size)
        return (
            coefficient - size * jax.numpy.log1p(mean / size) - count * jax.numpy.log1p(size / mean)
        )

    size, count = mpf(5), mpf(10**7)
    exact = mp.log(
        mp.binomial(count + 4, 4) * size**5 * count**count / (size + count) ** (count + 5)
    )
    got = log_mass(*np.array([5, 1e7, 1e7], dtype))
    assert_allclose(got, float(exact), rtol=16 * np.finfo(dtype).eps)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_derivatives_where_poles_cancel(dtype):
    def derivatives(function, *point):
        orders = (differentiated(function, [0] * k) for k in (1, 2, 3))
        return [float(order(*np.array(point, dtype))) for order in orders]

    tolerance = {"rtol": 100 * np.finfo(dtype).eps, "atol": 1e-13}
    assert_allclose(derivatives(so.poch, -1, 2), [-1, 2, 0], **tolerance)  # x (x + 1)
    assert_allclose(derivatives(so.poch, -2, 1), [1, 0, 0], **tolerance)
    assert_allclose(derivatives(so.beta, -2, 1), [-1 / 4, -1 / 4, -3 / 8], **tolerance)  # 1 / a
    assert_allclose(derivatives(so.betaln, -2, 1), [1 / 2, 1 / 4, 1 / 4], **tolerance)
    exact = [float(mp.diff(mp.rgamma, -3, k)) for k in (1, 2, 3)]
    assert_allclose(derivatives(so.rgamma, -3), exact, **tolerance)


@pytest.mark.parametrize(
    ("label", "point"),
    [
        ("gamma", [0.3]),
        ("gamma", [-4.6]),
        ("rgamma", [-2.0]),
        ("rgamma", [7.5]),
        ("beta", [2.5, 0.7]),
        ("betaln", [1e-3, 40.0]),
        ("poch", [-2.3, 4.1]),
        ("zeta", [2.5, 0.7]),
        ("zeta-riemann", [0.2]),
        ("zeta-riemann", [-7.3]),
    ],
)
def test_the_tenth_derivative(label, point):
    entry = LABELLED[label]
    got = entry
    for _ in range(10):
        got = jax.grad(got, entry.variable)
    assert_allclose(jax.jit(got)(*point), float(entry.exact(*point, order=10)), rtol=1e-9)


@pytest.mark.parametrize("counts", [(0, 2), (0, 3), (1, 2), (3, 8)], ids=str)
def test_a_derivative_of_beta_that_removes_the_residue_of_a_pole(counts):
    points = [(-1 + 1e-8, 2.5), (-1 - 1e-12, 40.2), (-1 + 1e-8, 1e-9), (-1 + 1e-8, -1 + 1e-5)]
    true = [exact(mp.beta, point, counts) for point in points]
    a, b = np.transpose(points)
    assert_allclose(one_partial(ENTRY["beta"].declaration, counts, a, b), true, rtol=1e-10)
    if counts[1] <= 3:
        got = one_partial(ENTRY["beta"].declaration, counts[::-1], b, a)
        assert_allclose(got, true, rtol=1e-10)


@pytest.mark.parametrize(
    ("s", "q"), [(2, -9.5), (3, -0.25), (3, -4.5), (7, -1e6 - 0.3), (4, -1e-9)]
)
def test_zeta_left_of_zero(s, q):
    value, slope = jax.value_and_grad(so.zeta, 1)(float(s), q)
    exact = [float(ENTRY["zeta"].exact(s, q, order=order)) for order in (0, 1)]
    assert_allclose([value, slope], exact, rtol=1e-13)
    assert np.isnan(jax.grad(so.zeta)(float(s), q))


_SIZES = st.floats(-6, 9).map(lambda power: 10.0**power)


@given(_SIZES, _SIZES, _SIZES)
def test_rising_in_two_steps(x, m, n):
    parts = np.array([so.log_poch(x, m), so.log_poch(x + m, n)])
    assert_allclose(so.log_poch(x, m + n), parts.sum(), atol=1e-14 * (abs(parts).sum() + m + n))


@given(_SIZES, _SIZES)
def test_beta_is_symmetric_and_splits(a, b):
    assert so.betaln(a, b) == so.betaln(b, a)
    halves = np.logaddexp(so.betaln(a + 1, b), so.betaln(a, b + 1))
    assert_allclose(so.betaln(a, b), halves, rtol=1e-13, atol=1e-13)


@given(st.floats(1.01, 30), _SIZES)
def test_zeta_halves(s, q):
    halves = (so.zeta(s, q / 2) + so.zeta(s, (q + 1) / 2)) * 2.0**-s
    assert_allclose(so.zeta(s, q), halves, rtol=2e-14)
    assert_allclose(so.zeta(s), so.zeta(s, 1.0), rtol=1e-14)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_single_factor_keeps_its_digits_beside_one(dtype):
    x = 1 + np.finfo(dtype).eps * np.array([0, 1, -1, 300, -5000], dtype)
    for got in -so.betaln(1, x), -so.betaln(x, 1), so.log_poch(x, 1):
        np.testing.assert_allclose(got, np.log(x), rtol=4 * np.finfo(dtype).eps)
