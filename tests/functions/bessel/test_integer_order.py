"""J and Y of integer order against mpmath, up to order 100,000."""

import numpy as np
import pytest
from functions.bessel import references
from mpmath import mpf
from support.catalog import ENTRY, WIDE_DTYPES
from support.checks import assert_order_and_x, assert_within, differentiated
from support.contract import error_in_ulps

import jax_specialops as so


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize("name", ["jn", "yn"])
@pytest.mark.parametrize("orders", [(-18, 19), (19, 127), (127, 131), (131, 1500)], ids=str)
def test_bessel_orders(name, orders, dtype):
    rng = np.random.default_rng(3)
    n = rng.integers(*orders, (4, 12))
    size = abs(n) + 1.0
    x = [
        abs(size[0] + np.cbrt(size[0]) * rng.uniform(-12, 12, 12)),
        size[1] + np.cbrt(size[1]) * rng.uniform(-1, 1, 12),
        size[2] * rng.uniform(0.01, 2.5, 12),
        size[3] * 10 ** rng.uniform(-4, 16, 12),
    ]
    assert_order_and_x(ENTRY[name], n.ravel(), np.ravel(x) * rng.choice([1, 1, 1, -1], 48), dtype)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize("name", ["jn", "yn"])
def test_bessel_order_100000_across_the_turning_point(name, dtype):
    x = [99400, 99900, 100000, 100037.5, 100500, 3e5]
    assert_order_and_x(ENTRY[name], [100000] * len(x), x, dtype)


@pytest.mark.parametrize(
    ("name", "n", "x", "dtype"),
    [
        ("jn", 124, 0.3235810836533663, "float64"),  # J_(n+1) underflows, but counts in J'.
        ("jn", 127, 126.0333251953125, "float64"),  # The downward recurrence's largest numbers.
        ("yn", 2, 1.99e-13, "float32"),  # Y_(n+1) overflows, but Y' does not.
        ("yn", 200, 4.25, "float64"),
        ("jn", 2, 1e-18, "float32"),  # The downward recurrence at its smallest x.
        ("jn", 16, 2.4048256, "float32"),  # J0 is no use as a scale.
    ],
)
def test_hard_cases(name, n, x, dtype):
    assert_order_and_x(ENTRY[name], [n], [x], dtype)


@pytest.mark.parametrize("name", ["j0", "j1", "y0", "y1"])
def test_float32_beside_zeros(name):
    """At the float32 numbers nearest the first 60,000 zeros, and near zeros at any size."""
    entry, order = ENTRY[name], int(name[1])
    phase = (np.arange(1, 60_000) + order / 2 - (0.25 if name[0] == "j" else 0.75)) * np.pi
    huge = 2.0 ** np.random.default_rng(5).uniform(18, 127, 400_000)
    x = np.concatenate([phase - (4 * order**2 - 1) / (8 * phase), huge]).astype(np.float32)
    wide = np.asarray(entry(x.astype(np.float64)))
    got = np.asarray(entry(x), np.float64)
    assert_within(error_in_ulps(got, wide, "float32") / 4, x)
    nearest = np.argsort(abs(wide) * np.sqrt(x))[:30]
    true = np.array([float(entry.exact(point)) for point in x[nearest]])
    assert_within(error_in_ulps(got[nearest], true, "float32") / 4, x[nearest])


@pytest.mark.parametrize("name", ["jn", "yn"])
def test_higher_derivatives_at_a_turning_point(name):
    for order in (2, 3):
        expected = float(getattr(references, name)(5000, mpf(5001), order))
        got = differentiated(getattr(so, name), [1] * order)(5000, 5001.0)
        np.testing.assert_allclose(got, expected, rtol=1e-12)


@pytest.mark.parametrize(
    ("name", "n", "x"), [("jn", 170, 81.581), ("yn", 170, 78.2), ("spherical_jn", 170, 83.091)]
)
def test_a_third_derivative_at_the_end_of_float32(name, n, x):
    got = differentiated(ENTRY[name], [1, 1, 1])(n, np.float32(x))
    np.testing.assert_allclose(got, float(ENTRY[name].exact(n, np.float32(x), order=3)), rtol=1e-4)
