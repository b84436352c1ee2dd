"""What the generic tests leave out for the error function and the normal distribution."""

import math

import jax
import numpy as np
import pytest
from functions.normal import references
from mpmath import mp, mpf
from support import unary
from support.catalog import DTYPES, LABELLED, WIDE_DTYPES
from support.checks import differentiated
from support.errors import with_partials
from support.one_partial import assert_exact

import jax_specialops as so

inf = math.inf


@pytest.mark.parametrize("dtype", DTYPES)
def test_special_values(dtype):
    values = [(0.0, 1), (-0.0, 1), (inf, 0), (-inf, inf), (-30.0, inf)]
    unary.assert_values(LABELLED["erfcx"], values, dtype)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_limits_of_the_derivatives(dtype):
    limits = {inf: (0, 0, 0), -inf: (-inf, inf, -inf), -30.0: (-inf, inf, -inf)}
    unary.assert_limits_of_derivatives(LABELLED["erfcx"], limits, dtype)


@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 5e-5), ("float64", 1e-11)])
def test_every_derivative_on_both_sides_of_its_seam(dtype, tolerance):
    x = np.concatenate([[-5, -1e-3, 0, 30, 100], np.geomspace(0.2, 9, 40)]).astype(dtype)
    derivative = jax.ffi.ffi_call("jax_specialops_erfcx_derivative", jax.typeof(x))
    for order in range(1, 17):
        expected = [float(references.erfcx(mpf(float(point)), order)) for point in x]
        np.testing.assert_allclose(derivative(x, in_x=float(order)), expected, rtol=tolerance)


def test_the_slope_does_not_cancel_far_out():
    x = np.float32(1e6)
    np.testing.assert_allclose(jax.grad(so.erfcx)(x), -1e-12 / math.sqrt(math.pi), rtol=1e-6)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_the_slope_and_curvature_of_log_ndtr_far_down(dtype):
    x = np.array([-1e4, -1e10, -inf], dtype)
    slope, curvature = unary.first_derivatives(so.log_ndtr, 2)(x)
    tolerance = 4 * np.finfo(dtype).eps
    np.testing.assert_allclose(slope, [10000.000099999998, 1e10, inf], rtol=tolerance)
    np.testing.assert_allclose(curvature, [-0.9999999900000006, -1, -1], rtol=tolerance)


@pytest.mark.parametrize(
    ("name", "x"),
    [
        ("dawsn", [-0.3, 2.5, 11.0]),
        ("log_ndtr", [-30.0, -0.5, 2.0]),
        ("erfinv", [-0.7, 0.1, 0.999]),
        ("ndtri", [1e-9, 0.3, 0.9]),
        ("ndtri_exp", [-900.0, -2.0, -1e-3]),
    ],
)
def test_the_seventh_derivative(name, x):
    got = jax.vmap(differentiated(LABELLED[name], [0] * 7))(np.array(x))
    np.testing.assert_allclose(got, unary.exact(LABELLED[name], x, 7), rtol=1e-10)


def log_corner_by_quadrature(h, k, rho):
    """Unlike the references, it shares no formula with the kernels."""
    with mp.workdps(25):

        def log_integrand(x):
            return mp.log(mp.npdf(x) * mp.ncdf((k - rho * x) / mp.sqrt(1 - mpf(rho) ** 2)))

        top = log_integrand(mpf(h))
        ends = [h - reach for reach in (12, 3, 0.5, 0.05, 0)]
        return float(top + mp.log(mp.quad(lambda x: mp.exp(log_integrand(x) - top), ends)))


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_the_joint_lower_tail_at_negative_correlation(dtype):
    points = [(-3, -3, -0.5), (-30, -20, -0.5), (-1, 0.5, -0.96875), (-8, 2, -0.25)]
    true = np.array([log_corner_by_quadrature(*point) for point in points])
    arguments, eps = np.array(points, dtype).T, np.finfo(dtype).eps
    np.testing.assert_allclose(so.log_bivariate_ndtr(*arguments), true, rtol=16 * eps)
    np.testing.assert_allclose(so.bivariate_ndtr(*arguments), np.exp(true), rtol=200 * eps)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_slopes_at_perfect_correlation_and_at_infinite_limits(dtype):
    density = math.exp(-0.125) / math.sqrt(2 * math.pi)
    cases = {
        (0.5, 2, 1): (density, 0, 0),
        (0.5, 0.5, -1): (density, density, 0),
        (0.5, -2, -1): (0, 0, 0),
        (inf, 0.5, 0.3): (0, density, 0),
        (0.5, -inf, 0.3): (0, 0, 0),
    }
    results = with_partials(LABELLED["bivariate_ndtr"], np.array(list(cases), dtype).T)
    np.testing.assert_allclose(results[1:].T, list(cases.values()), rtol=16 * np.finfo(dtype).eps)


@pytest.mark.parametrize(
    ("point", "counts"),
    [
        ((0.3, -0.7, 1e-12), (1, 1, 0)),
        ((3, 4, -1e-9), (1, 2, 0)),
        ((-1000, 0.5, 1e-9), (2, 1, 0)),
        ((-30, -20, -0.5), (2, 1, 1)),
        ((-4, -4, -0.5), (0, 0, 10)),
    ],
)
def test_the_log_corner_near_independence_and_at_high_orders_in_a_tail(point, counts):
    entry = LABELLED["log_bivariate_ndtr"]
    assert_exact(entry.declaration, entry.reference, point, counts)


def test_independent_limits_have_no_mixed_derivative():
    h, k = np.random.default_rng(0).normal(0, 4, (2, 32))
    mixed = jax.vmap(differentiated(so.log_bivariate_ndtr, [0, 1]))(h, k, 0 * h)
    np.testing.assert_array_equal(mixed, 0)
