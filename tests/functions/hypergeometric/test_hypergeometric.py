"""Hard places, limits, polynomials and identities of the hypergeometric functions."""

import jax
import numpy as np
import pytest
from functions.hypergeometric import partials_verdict, verdict
from functions.hypergeometric.references import hypergeometric
from mpmath import mpf
from numpy.testing import assert_allclose, assert_array_equal
from support import higher
from support.catalog import ENTRY, WIDE_DTYPES
from support.checks import assert_within, differentiated
from support.errors import assert_float64_meets_the_contract, with_partials
from support.one_partial import one_partial

import jax_specialops as so

inf, nan = np.inf, np.nan


def results(name, *points):
    """Rows of the value and then of each partial."""
    return with_partials(ENTRY[name], list(np.transpose(points).astype(float)))


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize("name", verdict.NAMES)
def test_right_in_the_promised_range_and_right_or_nan_beyond(name, dtype):
    inside, beyond = (verdict.judge(name, verdict.draw(name, 400, dtype, k)) for k in (1, 10))
    for arguments, shares, is_nan, has_reference in (inside, beyond):
        assert_within(shares, *arguments)
        assert (has_reference & ~is_nan).mean() > 2 / 3
    assert not (inside.is_nan & inside.has_reference).any()


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("name", verdict.NAMES)
def test_partials_in_the_promised_range_are_right(name, order):
    found, _ = partials_verdict.judge(name, verdict.draw(name, 80, "float64", 1), order)
    assert_within(found.shares, *found.arguments)
    assert found.has_reference.mean() > 2 / 3
    assert not (found.is_nan & found.has_reference).any()


def test_a_mixed_partial_whose_pole_and_zero_cancel():
    mixed = differentiated(ENTRY["hyp1f1"], [1, 2])
    for point in (12, -2e-6, -7660), (3, 1e-9, -900), (7, -1e-12, -1e5), (15, -6e-9, -157):
        assert_allclose(mixed(*np.float64(point)), partials_verdict.exact(point, (1, 2))[0].real)


def test_a_second_partial_in_a_tiny_lower_parameter_is_right_or_nan():
    point = 1.852189179627687e-08, 5.816295665799068, 1e-30, -1.2e10
    got = differentiated(ENTRY["hyp2f1"], [1, 2])(*np.float64(point))
    assert not abs(got / partials_verdict.exact(point, (1, 2))[0].real - 1) > 1e-9


def test_a_large_lower_parameter_and_gausss_sum_at_any_size():
    far = (1, 1, 500, -5), (2.5, -0.75, 1e4, -300), (40, 300, 900, -2), (0.5, 3, 1e9, 0.999)
    at_one = (300, 200, 900, 1), (-400.5, 250, 700, 1), (1e3, 2e3, 1e6, 1)
    arguments = list(np.transpose([*far, (6041, -2495, 6042, 0.1), *at_one]))
    partials = (partials_verdict.judge("hyp2f1", arguments, 1, seed)[0] for seed in range(3))
    for found in (verdict.judge("hyp2f1", arguments), *partials):
        assert_within(found.shares, *arguments)
        assert not found.is_nan.any()
        assert found.has_reference[:4].all()
    (a, b, c, _), (value, in_a, *_) = np.transpose(at_one), results("hyp2f1", *at_one)
    assert_allclose(in_a, value * (so.digamma(c - a) - so.digamma(c - a - b)), rtol=1e-11)
    assert_allclose(so.hyp2f1(1, 1, 500, -5.0), 0.99019, rtol=1e-5)


def test_the_search_tells_a_wrong_number_from_an_overflow():
    def share(point, got):
        return verdict.share_in_arb(point, complex(got), "float32")

    assert share((1, 1, 2), np.exp(2)) < 1 < share((1, 1, 2), np.exp(2.0001))
    assert share((1, 1, 100), inf) == 0
    assert min(share((1, 1, 100), -inf), share((1, 1, 80), inf)) > 1


def test_a_sum_that_cancels_past_every_precision_is_nan():
    assert np.isnan(results("hyp2f1", (10, -900, 10.5, 0.99), (6041, -2495, 3000, 0.9))[0]).all()
    assert np.isnan(results("hyp1f1", (-3000.5, 2, 500))).all()


@pytest.mark.parametrize("offset", [0, 1e-15, -1e-9, 1e-4])
def test_whole_differences_between_the_parameters(offset):
    whole = np.repeat([-3, 0, 1, 6], 2) + offset
    a, b, one = np.full(8, 1.25), np.full(8, 2.5), np.ones(8)
    at_one = [a, b, a + b + whole, np.resize([0.9, 1 - 1e-12], 8)]
    at_infinity = [a, a + whole, 3.125 * one, np.resize([-7, -1e15], 8)]
    assert_float64_meets_the_contract(ENTRY["hyp2f1"], list(np.hstack([at_one, at_infinity])), 16)


def test_a_polynomial_ends_before_a_pole():
    value, in_a, in_b, in_c, slope = results("hyp2f1", (2, -2, -2, 0.7), (-1, 2.34, -1, 5))
    assert_allclose(value, [1 + 2 * 0.7 + 3 * 0.7**2, 1 + 2.34 * 5], rtol=1e-15)
    assert_allclose(slope, [2 + 6 * 0.7, 2.34], rtol=1e-15)
    assert_allclose([in_a[0], in_b[1], in_c[1]], [0.7 + 2.5 * 0.7**2, 5, 2.34 * 5], rtol=1e-14)
    # Beside the degree, it is infinite.
    assert np.isnan([in_b[0], in_a[1]]).all()
    assert_allclose(results("hyp1f1", (-2, -4, 2.5))[0], 1 + 2.5 / 2 + 2.5**2 / 12, rtol=1e-15)


def test_a_polynomial_has_a_slope_in_its_degree_however_far_out():
    gauss = [(-2, -20.5, 3, -1e10), (-2, -5, 1.5, -40), (3, 0.75, 1, 1 - 1e-9), (0, 2, 3, -1e30)]
    assert_float64_meets_the_contract(ENTRY["hyp2f1"], list(np.transpose(gauss)), 4)
    kummer = [(-3, 2, 600), (-3, 2, -1e9), (4, 1, -600), (4, 1, -1e6)]
    assert_float64_meets_the_contract(ENTRY["hyp1f1"], list(np.transpose(kummer) * 1.0), 4)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_the_largest_lower_parameter(dtype):
    b = np.finfo(dtype).max / np.array([8, 1e3, 1e9, 1e20], dtype)
    for ratio in (-3, 0.125, 5):
        assert_allclose(so.hyp0f1(b, b * ratio), np.exp(ratio), rtol=32 * np.finfo(dtype).eps)
    # Past the promised range.
    for value in (so.hyp1f1(b, b, 1), so.hyp2f1(1, b, b, np.array(0.0625, dtype)) * np.e * 15 / 16):
        assert_allclose(np.nan_to_num(value, nan=np.e), np.e, rtol=32 * np.finfo(dtype).eps)


def test_exact_zeros():
    assert_allclose(results("hyp1f1", (-1, 3, 3), (-2, 3, 2), (-2, 3, 6))[0], 0, atol=1e-20)
    assert_allclose(results("hyp2f1", (-2, 0.3, 0.3, 1), (-1, 6, 3, 0.5))[0], 0, atol=1e-20)


def test_gausss_sum_and_the_pole_at_one():
    a, b, c = np.transpose([(0.5, 0.25, 2), (1, 1, 3), (-2.5, 7, 4.75), (3, 4, 7 + 1e-9)])
    s = c - a - b
    value, _, _, in_c, _ = results("hyp2f1", *zip(a, b, c, np.ones(4), strict=True))
    assert_allclose(value, so.poch(c - a, a) / so.poch(s, a), rtol=1e-13)
    rate = so.digamma(c) + so.digamma(s) - so.digamma(c - a) - so.digamma(c - b)
    assert_allclose(in_c, value * rate, rtol=1e-11)
    poles = results("hyp2f1", (1, 1, 2, 1), (-0.5, 3, 1, 1), (2, 3, 2, 1))
    assert_array_equal(poles[[0, 4]], [[inf, -inf, inf]] * 2)
    assert_array_equal(poles[1:4], 0)


def test_infinite_arguments():
    assert_array_equal(results("hyp0f1", (-0.5, inf), (0.25, -inf), (inf, 3))[0], [-inf, nan, 1])
    kummer = (-0.5, 1, inf), (-0.5, 1, -inf), (-3, 1, inf), (0, 1, inf), (-1.5, -2.5, -inf)
    assert_array_equal(results("hyp1f1", *kummer)[0], [-inf, inf, -inf, 1, 0])
    gauss = (-0.5, 1, 2, -inf), (-1, 3, 2, inf), (0.5, 1, 2, inf), (inf, 1, 2, 0.5)
    assert_array_equal(results("hyp2f1", *gauss)[0], [inf, -inf, nan, nan])


def test_a_real_argument_past_one_needs_a_rational_function():
    value, *_, slope = results("hyp2f1", (1, 2, 2, 3), (3, 4, 2, 3), (0.5, 2, 2, 3))
    assert_allclose(value, [-0.5, -(1 + 3) / 32, nan], rtol=1e-15)
    assert_allclose(slope[0], 0.25, rtol=1e-15)


def test_a_derivative_in_the_variable_past_the_usual_limit():
    for entry, point in [(ENTRY["hyp1f1"], (0.3, 2.5, -7.0)), (ENTRY["hyp2f1"], (2, 0.5, 3, -9.0))]:
        got = differentiated(entry, [entry.variable] * 18)(*np.float64(point))
        assert_allclose(got, float(hypergeometric(*map(mpf, point), order=18)), rtol=1e-13)


def test_the_cut_has_two_sides():
    x = np.array([1.001, 2, 50])
    above = so.hyp2f1(1, 1, 2, x + 0j)
    assert_allclose(above, (1j * np.pi - np.log(x - 1)) / x, rtol=1e-14)
    assert_array_equal(so.hyp2f1(1, 1, 2, np.conj(x + 0j)), np.conj(above))


def test_they_agree_with_the_functions_that_they_generalise():
    x, v = np.linspace(0.05, 0.95, 19), 2.75

    @jax.jit
    def pairs(x):
        return [
            (so.hyp0f1(v + 1, -100 * x**2), so.gamma(v + 1) * so.jv(v, 20 * x) / (10 * x) ** v),
            (
                so.hyp1f1(v, v + 1, -60 * x),
                so.gamma(v + 1) * so.gammainc(v, 60 * x) / (60 * x) ** v,
            ),
            (so.hyp2f1(0.5, 0.5, 1, x), so.ellipk(x) * 2 / np.pi),
            (so.hyp2f1(v, -3.5, v + 1, x), so.betainc(v, 4.5, x) * so.beta(v, 4.5) * v / x**v),
        ]

    for got, expected in pairs(x):
        assert_allclose(got, expected, rtol=1e-12)


@pytest.mark.parametrize("dtype", ["float32", "float64", "complex128"])
def test_a_polynomial_with_a_multiple_zero_that_ends_before_a_pole(dtype):
    a, b, c = np.float32([[-2, -2, -2], [-3, -4, -5], [-4, -3, -4], [-7, -9, -9]]).T
    z = np.array([[1], [1.5]], dtype)
    expected = [[0] * 4, [0.25, -0.5 * -0.5 * (1 - 0.4 * 1.5), -0.125, -(0.5**7)]]
    np.testing.assert_allclose(so.hyp2f1(a, b, c, z), expected, rtol=1e-6)


def test_third_derivatives_at_a_tiny_lower_parameter_are_right_or_nan():
    entry = ENTRY["hyp2f1"]
    points = [(1.5, 0.5, 1e-30, 0.3), (-2.3, 17.2, -1e-30, -30), (1e-5, 0.5, 1e-30, 0.99)]
    points += [(-2, 0.5, 1e-21, 1e-12), (1e-30, -1, -1e-30, -0.5)]
    exact = np.transpose([higher.exact(entry, point) for point in points])
    true = dict(zip(higher.orders(entry), exact, strict=True))
    for counts in (1, 1, 1, 0), (0, 2, 1, 0), (0, 0, 3, 0):
        got = one_partial(entry.declaration, counts, *np.transpose(points))
        is_given = ~np.isnan(got)
        assert is_given.mean() > 1 / 2
        assert_allclose(got[is_given], true[counts][is_given], rtol=1e-9, atol=1e-300)
