"""I, K and the Matérn kernel and their derivatives against Arb, region by region."""

import jax
import numpy as np
import pytest
from functions.bessel import checks
from mpmath import mp, mpf
from support.catalog import ENTRY, WIDE_DTYPES
from support.checks import differentiated
from support.errors import assert_float64_meets_the_contract
from support.one_partial import one_partial

import jax_specialops as so

REAL_ORDER = ["iv", "kv", "ive", "kve", "log_iv", "log_kv", "matern"]


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize("name", REAL_ORDER)
def test_value_and_first_partials(name, dtype):
    v, x = checks.sample(dtype)
    if name == "matern":
        v, x = abs(v) + 0.01, x / np.sqrt(2 * abs(v) + 1)
    if name == "log_iv":
        v = np.where(v < -1, -v, v)
    checks.assert_contract(ENTRY[name], v, x, dtype)


@pytest.mark.parametrize(
    ("name", "v", "x", "dtype"),
    [
        ("iv", 1, 713.5, "float64"),  # exp(x) overflows, but not the result.
        ("iv", 2, 1e-25, "float32"),  # The value underflows, but not its slope.
        ("kv", 0.499, 2e-38, "float32"),
        ("log_iv", 0, 1e-3, "float32"),  # The logarithm of a number near 1.
        ("log_iv", -20.5, 1e-30, "float64"),
        ("log_kv", 0, 0.4569, "float32"),  # The logarithm crosses zero.
        ("matern", 24.7, 1.6e-307, "float64"),
        ("matern", 1e-30, 1e-300, "float64"),  # z underflows, and the result is far from 1.
    ],
)
def test_hard_cases(name, v, x, dtype):
    checks.assert_contract(ENTRY[name], [v], [x], dtype)


def test_log_iv_just_above_underflow():
    arguments = list(np.array([[0, 1e-153], [3e-308, 1e-153]]).T)
    assert_float64_meets_the_contract(ENTRY["log_iv"], arguments, least_checked=2)


@pytest.mark.parametrize("name", REAL_ORDER)
def test_higher_and_mixed_derivatives(name):
    v, x = checks.ORDERS, checks.POINTS
    if name == "matern":
        v, x = abs(v) + 1.3 * (v == 1e-10), np.where(x > 6, x / 60, x)
    checks.assert_higher_and_mixed_derivatives(ENTRY[name], v, x, name.startswith("log"))


@pytest.mark.parametrize("order", [2, 3])
def test_materns_derivatives_in_the_smoothness_at_a_small_distance(order):
    def exact(nu, r):
        z = mp.sqrt(2 * nu) * r
        return 2 * (z / 2) ** nu * mp.besselk(nu, z) / mp.gamma(nu)

    points = [(2.5, 1e-6), (0.7, 1e-9), (1, 1e-5), (3, 1e-7), (8.3, 1e-4), (40, 1e-6)]
    with mp.workdps(60):
        true = [float(mp.diff(exact, (nu, r), (order, 0), h=1e-9)) for nu, r in points]
    nu, r = np.transpose(points)
    for function, distance in (so.matern, r), (so.matern_sqdist, r * r):
        got = jax.vmap(differentiated(function, [0] * order))(nu, distance)
        np.testing.assert_allclose(got, true, rtol=1e-8)


@pytest.mark.parametrize("name", ["iv", "ive"])
def test_a_mixed_derivative_where_a_term_of_the_reflection_vanishes(name):
    checks.assert_mixed_derivative_where_a_term_of_the_reflection_vanishes(ENTRY[name])


@pytest.mark.parametrize(
    ("name", "v", "x"),
    [
        *[("kv", 1, 3.2e-103), ("kve", 0.31, 4.4e-134), ("iv", 200, 4.2), ("ive", 200, 4.3)],
        *[
            ("spherical_kn", 1, 1.6731e-77),
            ("spherical_kn", 1, 701.88),
            ("spherical_in", 100, 0.058),
        ],
    ],
)
def test_a_second_derivative_beside_overflow_or_underflow(name, v, x):
    checks.assert_second_derivative_at_the_end_of_the_range(ENTRY[name], v, x)


@pytest.mark.parametrize("name", REAL_ORDER)
def test_float32_agrees_with_float64_on_many_points(name):
    checks.assert_float32_agrees_with_float64(ENTRY[name])


def assert_partial_at(name, counts, points, rtol):
    entry = ENTRY[name]
    true = [float(entry.reference(*map(mpf, point), *counts[::-1])) for point in points]
    got = one_partial(entry.declaration, counts, *np.transpose(points))
    np.testing.assert_allclose(got, true, rtol=rtol)


@pytest.mark.parametrize("counts", [(0, 16), (1, 6)], ids=str)
@pytest.mark.parametrize("name", ["ive", "kve", "log_iv", "log_kv"])
def test_high_derivatives_on_both_sides_of_each_seam_of_the_riccati_series(name, counts):
    points = [(2.2, 20.9), (0.3, 9), (0.3, 47.9), (2.2, 55), (35.1, 9), (20.3, 1.9), (20.3, 5.4)]
    # Where I has a part of K that is slight, like its own, or far the larger.
    points += [(-0.7, 25), (-18.47, 11.9), (-18.47, 7.25), (-100.3, 150)]
    assert_partial_at(name, counts, points, 1e-10)


@pytest.mark.parametrize(
    ("name", "counts"), [("matern", (2, 1)), ("matern", (2, 4)), ("matern_sqdist", (3, 2))], ids=str
)
def test_materns_mixed_derivatives_at_a_tiny_smoothness(name, counts):
    points = [(1e-5, 299), (1e-14, 301), (1e-30, 1e18 if name != "matern" else 1e9), (1e-60, 3)]
    with mp.workprec(800):
        assert_partial_at(name, counts, points, 1e-12)


def test_materns_second_derivative_in_a_smoothness_whose_square_underflows():
    nu = np.array([1e-160, 1e-250])
    np.testing.assert_allclose(one_partial(ENTRY["matern"].declaration, (2, 0), nu, nu**0), -1 / nu)


def test_a_second_derivative_at_the_smallest_order():
    got = one_partial(ENTRY["iv"].declaration, (0, 2), np.float64(3e-308), np.float64(1e-200))
    np.testing.assert_allclose(got, -3e-308 / 1e-200 / 1e-200, rtol=1e-12)


@pytest.mark.parametrize("name", ["log_ive", "iv_ratio", "log_hyp0f1", "matern_sqdist"])
def test_the_eighth_derivative_on_both_sides_of_the_series_in_inverse_powers(name):
    v, x = np.array([[0.1, 0.3], [2, 21], [0.1, 47], [2, 49], [9, 53], [35, 220]]).T
    x = x * x / 4 if name == "log_hyp0f1" else x
    true = [float(ENTRY[name].exact(*point, order=8)) for point in zip(v, x, strict=True)]
    got = jax.jit(jax.vmap(differentiated(getattr(so, name), [1] * 8)))(v, x)
    np.testing.assert_allclose(got, true, rtol=1e-11)
