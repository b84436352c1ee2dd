"""The associated functions and SciPy's tables."""

from functools import partial

import jax
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special
from support.checks import differentiated
from support.from_arb import to_working_precision

import jax_specialops as so

X = np.array([[-0.999, -0.3, 0.0], [0.2, 0.7, 0.95]])


@pytest.mark.parametrize(
    ("name", "arguments", "options"),
    [
        ("legendre_p", (np.arange(9)[:, None, None], X), {}),
        ("assoc_legendre_p", (7, np.arange(-8, 9)[:, None, None], X), {}),
        ("sph_legendre_p", (7, np.arange(-8, 9)[:, None, None], X + 1), {}),
        ("legendre_p_all", (9, X), {}),
        ("assoc_legendre_p_all", (6, 7, X), {}),
        ("assoc_legendre_p_all", (6, 3, X), {"norm": True}),
        ("assoc_legendre_p_all", (6, 3, X + 2.5), {"branch_cut": 3}),
        ("sph_legendre_p_all", (6, 4, X + 1), {}),
        ("sph_harm_y_all", (4, 3, X + 1, X[0] * 5), {}),
    ],
)
def test_scipys_results_and_layout(name, arguments, options):
    got = jax.jit(partial(getattr(so, name), *arguments, diff_n=2, **options))()
    expected = getattr(special, name)(*arguments, diff_n=2, **options)
    for ours, theirs in zip(got, expected, strict=True):
        assert_allclose(ours, theirs, rtol=1e-10, atol=1e-12, strict=True)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_high_degrees_against_the_harmonics_in_more_digits(dtype):
    rng = np.random.default_rng(0)
    n = rng.integers(0, 3000, 500)
    m = (n * rng.uniform(-1, 1, 500) ** 3).astype(int)
    theta = (rng.uniform(0, 1, 500) ** 3 * np.pi).astype(dtype)
    true, slope = jax.jvp(
        lambda t: so.sph_harm_y(n, m, t, 0.0).real, (np.float64(theta),), (np.float64(theta),)
    )
    allowed = (
        np.finfo(dtype).eps * ((64 + n / 2) * abs(true) + 4 * abs(slope)) + np.finfo(dtype).tiny
    )
    assert (abs(so.sph_legendre_p(n, m, theta)[0] - true) / allowed).max() <= 1


def test_a_plain_function_is_in_range_wherever_its_value_is():
    n, m, x = np.array([40, 60, 40]), np.array([35, 50, -20]), np.float32([0.999, 1 - 2**-23, 0.5])
    expected = [
        float(to_working_precision(lambda x, a=a, b=b: x.legendre_p(a, b), float(c)))
        for a, b, c in zip(n.tolist(), m.tolist(), x, strict=True)
    ]
    assert_allclose(so.assoc_legendre_p(n, m, x)[0], np.float32(expected), rtol=2e-5)


def test_slopes_at_the_ends_are_finite_where_they_should_be():
    got = so.assoc_legendre_p(3, np.arange(5), 1.0, diff_n=2)
    expected = [[1, 0, 0, 0, 0], [6, np.inf, -30, 0, 0], [15, np.inf, -90, -np.inf, 0]]
    assert_allclose(got, expected, rtol=1e-12)


@pytest.mark.parametrize("theta", [0.0, 1e-9, 1.0])
def test_a_fifth_derivative(theta):
    got = differentiated(lambda t: so.sph_legendre_p(9, -3, t)[0], [0] * 5)(theta)
    expected = differentiated(lambda t: so.sph_harm_y(9, -3, t, 0.0).real, [0] * 5)(theta)
    assert_allclose(got, expected, rtol=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: so.legendre_p(2, 0.5, diff_n=3), "diff_n must be a whole number from 0 to 2"),
        (lambda: so.assoc_legendre_p(2, 1, 0.5, branch_cut=1), "branch_cut must be 2 or 3"),
        (lambda: so.sph_harm_y_all(-1, 0, 0.5, 0.5), "sph_harm_y_all: n must be a whole number"),
        (lambda: so.sph_legendre_p_all(2, 10**5, 0.5), "m must be a whole number from 0 to 20,000"),
    ],
)
def test_a_bad_call_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
