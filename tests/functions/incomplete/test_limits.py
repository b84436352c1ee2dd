"""The incomplete functions at the ends of their domains, and their higher derivatives."""

import itertools
import math

import jax
import numpy as np
import pytest
import scipy.special
from functions.incomplete.references import REFERENCES
from mpmath import mp, mpf
from support import higher
from support.catalog import ENTRY, WIDE_DTYPES
from support.checks import differentiated
from support.hlo import our_calls

import jax_specialops as so

inf, nan, pi = math.inf, math.nan, math.pi
SHAPES = [-1, 0, 0.5, 1, 2, inf, nan]
EULER, E1_OF_2 = float(mp.euler), float(mp.e1(2))


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize("name", REFERENCES)
def test_edges_are_scipys(name, dtype):
    shapes = [SHAPES] * (2 if "beta" in name else 1)
    grid = itertools.product(*shapes, [-inf, -2, -0.0, 0, 0.25, 0.5, 1, 2, inf, nan])
    arguments = np.array(list(grid)).T
    with np.errstate(all="ignore"):
        expected = getattr(scipy.special, name.removeprefix("log_"))(*arguments)
        expected = np.log(expected) if name.startswith("log_") else expected
    # Where SciPy is not consistent with itself.
    if name == "stdtrit":
        expected[(arguments[1] == 0) & np.isinf(expected)] = -inf
    if "gammainc" in name:
        expected[(arguments[0] < 0) | np.isnan(arguments[0])] = nan
    if name == "betaincinv":  # SciPy gives this NaN too, unless the other shape is 1.
        expected[np.isinf(arguments[:2]).any(0) & (arguments[2] > 0) & (arguments[2] < 1)] = nan
    got = getattr(so, name)(*arguments.astype(dtype))
    # The tolerance in float64 is for SciPy, which errs by 3e-14 here.
    np.testing.assert_allclose(got, expected, rtol=2e-6 if dtype == "float32" else 1e-13)


LIMITS = [
    ("gammainc", (0.5, 0), [1], inf), ("gammainc", (1, 0), [1], 1), ("gammainc", (2, 0), [1], 0),
    ("gammainc", (0.001, 0), [0], 0), ("gammainc", (2, inf), [0], 0),
    ("gammainc", (2, inf), [1], 0), ("gammainc", (1, 0), [1, 1], -1),
    ("gammainc", (2, 0), [1, 1], 1), ("gammainc", (1.5, 0), [1, 1], inf),
    ("gammainc", (0.5, 0), [1, 1], -inf), ("gammainc", (2, 0), [1, 1, 1], -2),
    ("gammainc", (2, 0), [0, 1], 0), ("gammainc", (1, 0), [0, 1], -inf),
    ("gammainc", (2, 0), [0, 0], 0), ("gammainc", (2, inf), [0, 1], 0),
    ("gammainc", (inf, 2), [0], 0), ("gammainc", (2, 2e-38), [1], 2e-38),
    ("gammainc", (3, 1e-30), [1, 1], 1e-30), ("gammainc", (1, 1e-30), [1, 1, 1], 1),
    ("gammainc", (-1, 1), [0, 1], nan), ("gammaincc", (0, 2), [0], E1_OF_2),
    ("gammaincc", (2e-38, 2), [0], E1_OF_2), ("log_gammainc", (2, 0), [0], 0),
    ("log_gammainc", (2, 0), [1], inf), ("log_gammainc", (2, inf), [0], 0),
    ("log_gammaincc", (1, 0), [1], -1), ("log_gammaincc", (2, 0), [1, 1], -1),
    ("log_gammaincc", (2, inf), [1], -1), ("log_gammaincc", (2, inf), [0], 0),
    ("log_gammaincc", (2, 1e10), [1, 1], -(1e10 + 1) ** -2),
    ("log_gammaincc", (1, 2.0**126), [0], 126 * math.log(2) + EULER),
    ("gammaincinv", (0.5, 0), [1], 0), ("gammaincinv", (1, 0), [1], 1),
    ("gammaincinv", (2, 0), [1], inf), ("gammaincinv", (2, 0), [0], 0),
    ("gammaincinv", (2, 1), [1], inf), ("gammaincinv", (1, 0), [1, 1], 1),
    ("gammaincinv", (0.5, 0), [1, 1], pi / 2), ("gammaincinv", (0.25, 0), [0, 1], 0),
    ("gammaincinv", (2, 0), [0, 0], 0), ("gammaincinv", (0.5, 1e-30), [1], pi / 2 * 1e-30),
    ("gammaincinv", (1e-5, 0.5), [0], 0), ("gammainccinv", (1, 1), [1], -1),
    ("betainc", (1, 3, 0), [2], 3), ("betainc", (3, 1, 1), [2], 3),
    ("betainc", (2, 0.5, 1), [2], inf), ("betainc", (2, 3, 0), [0], 0),
    ("betainc", (2, 3, 1), [1], 0), ("betainc", (2, 3, 1), [0, 1], 0),
    ("betainc", (1, 3, 0), [2, 1], 1), ("betainc", (2, 2, 0), [2, 2], 6),
    ("betainc", (2, 2, 1), [2, 2], -6), ("betainc", (2, 2, 1), [2, 2, 2], -12),
    ("betaincc", (0, 1, 0.5), [0], math.log(2)), ("log_betainc", (1, 4, 0), [1], 0),
    ("log_betainc", (3, 1, 1), [2], 3), ("log_betainc", (3, 1, 1), [2, 2], -3),
    ("log_betaincc", (2, 3, 1), [1], 0), ("log_betaincc", (2, 3, 1), [2], -inf),
    ("betaincinv", (1, 4, 0), [2], 0.25), ("betaincinv", (4, 1, 1), [2], 0.25),
    ("betaincinv", (2, 3, 1), [0], 0), ("betaincinv", (2, 3, 1), [2], inf),
    ("betaincinv", (0.5, 0.5, 1), [2, 2], -pi**2 / 2), ("betaincinv", (2, 2, 0.5), [2], 2 / 3),
    ("stdtr", (1, 0), [1], 1 / pi), ("stdtr", (1, 0), [0], 0), ("stdtr", (1, 0), [1, 1], 0),
    ("stdtr", (1, 0), [1, 1, 1], -2 / pi), ("stdtr", (1, 0), [0, 1], (math.log(2) - 0.5) / pi),
    ("stdtr", (1e12, 0), [1, 0], 0.25e-24 / math.sqrt(2 * pi)), ("stdtr", (3, inf), [0], 0),
    ("stdtr", (3, -inf), [1], 0), ("stdtr", (inf, 0), [1], 1 / math.sqrt(2 * pi)),
    ("stdtr", (inf, 1), [0], 0), ("stdtrit", (1, 0.5), [1], pi), ("stdtrit", (1, 0.5), [0], 0),
    ("stdtrit", (1, 0.5), [1, 1], 0), ("stdtrit", (1, 0.5), [1, 1, 1], 2 * pi**3),
    ("stdtrit", (1, 0.5), [0, 1], pi * (0.5 - math.log(2))), ("stdtrit", (1, 0.5), [0, 0], 0),
    ("stdtrit", (3, 0), [1], inf), ("stdtrit", (3, 1), [0], 0),
    ("stdtrit", (3, 0), [1, 1], -inf), ("gammaincinv", (2, 1), [1, 1], inf),
    ("log_gammainc", (2, 0), [1, 1], -inf), ("log_betaincc", (2, 3, 1), [2, 2], -inf),
    ("log_gammaincc", (2, inf), [1, 1], 0), ("log_betaincc", (0, 3, 0.5), [1], 0),
]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "positions"), sorted({(row[0], tuple(row[2])) for row in LIMITS}), ids=str
)
def test_limits(name, positions):
    rows = [row for row in LIMITS if (row[0], tuple(row[2])) == (name, positions)]
    derivative = jax.vmap(differentiated(getattr(so, name), positions))
    for dtype, tolerance in [("float32", 1e-5), ("float64", 2e-12)]:
        got = derivative(*np.array([row[1] for row in rows], dtype).T)
        np.testing.assert_allclose(got, [row[3] for row in rows], rtol=tolerance, atol=1e-300)


def by_differences(name, point, orders, step_digits):
    # mp.diff would multiply the digits for each argument, far beyond what the differences lose.
    with_digits = mp.workdps(step_digits * sum(orders) + 150)
    with mp.workdps(step_digits + 100):
        step = mpf(10) ** -step_digits
        return float(mp.diff(with_digits(REFERENCES[name]), point, orders, h=step))


@pytest.mark.parametrize(
    ("name", "point", "orders"),
    [
        ("gammainc", (2.0, 0.01), (2, 2)),
        ("gammaincc", (400.0, 410.0), (1, 3)),
        ("log_gammainc", (2.5, 4.0), (1, 3)),
        ("log_gammaincc", (2.5, 300.0), (0, 3)),
        ("log_gammaincc", (2.0, 1e-9), (0, 3)),
        ("gammaincinv", (0.5, 0.1), (2, 2)),
        ("gammainccinv", (3.0, 0.2), (2, 1)),
        ("betainc", (2.0, 3.0, 0.95), (1, 1, 2)),
        ("log_betaincc", (2.0, 30.0, 0.5), (0, 2, 2)),
        ("betaincinv", (2.0, 0.7, 0.9), (1, 1, 2)),
        ("stdtr", (4.0, -1.0), (2, 2)),
        ("stdtrit", (4.0, 0.2), (2, 2)),
        ("gammainc", (2.3, 3.0), (3, 1)),
        ("gammaincinv", (2.5, 0.3), (3, 1)),
        ("betaincinv", (2.3, 0.7, 0.2), (1, 2, 1)),
        ("stdtrit", (4.3, 0.3), (3, 1)),
        ("log_gammaincc", (2.5, 1e6), (1, 5)),
        ("log_gammainc", (900.0, 0.01), (2, 2)),
    ],
)
def test_derivatives_beyond_the_second(name, point, orders):
    expected = by_differences(name, point, orders, 20)
    positions = [i for i, order in enumerate(orders) for _ in range(order)]
    got = differentiated(getattr(so, name), positions[::-1])(*point)
    np.testing.assert_allclose(got, expected, rtol=1e-10)


@pytest.mark.parametrize(
    ("name", "point", "counts"),
    [
        ("log_betainc", (0.01, 3, 1e-30), (0, 1, 1)),
        ("log_betainc", (0.02, 1e-25, 0.4), (1, 1, 0)),
        ("log_betaincc", (1e-25, 0.02, 0.9), (1, 1, 0)),
        ("log_betaincc", (3, 0.5, 1 - 2.0**-52), (1, 0, 2)),
        ("log_gammainc", (0.01, 1e-25), (2, 1)),
        ("betainc", (2.0**-90, 2.0**-90, 0.75), (1, 1, 0)),
    ],
)
def test_mixed_derivatives_at_a_small_shape_or_near_an_end(name, point, counts):
    entry = ENTRY[name]
    expected = by_differences(name, point, counts, 90)
    got = higher.ours(entry, np.array([point], float).T)[higher.orders(entry).index(counts)]
    np.testing.assert_allclose(got, expected, rtol=1e-10)


@pytest.mark.parametrize(
    ("name", "point", "positions", "shapes"),
    [
        ("gammainc", (2.0, 1.0), [0, 0, 0, 0], "a"),
        ("betaincinv", (2.0, 3.0, 0.5), [0, 1, 2, 1, 0], "a and b"),
        ("stdtr", (2.0, 1.0), [0, 0, 0, 0], "df"),
    ],
)
def test_a_fourth_derivative_in_the_shapes_is_refused(name, point, positions, shapes):
    with pytest.raises(NotImplementedError, match=f"{name}: derivatives in {shapes} go up to"):
        differentiated(getattr(so, name), positions)(*point)


@pytest.mark.parametrize("function", [so.gammainc, so.stdtrit])
def test_skipped_slopes_do_not_trip_debug_nans(function):
    with jax.debug_nans(True), jax.disable_jit():
        assert jax.grad(function, 1)(2.0, 0.25) > 0


def test_a_value_and_all_its_partials_are_one_launch():
    both = jax.vmap(jax.value_and_grad(so.betainc, (0, 1, 2)))
    assert our_calls(both, *np.full((3, 5), 0.5)) == ["beta_cdf_with_partials"]


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_a_shape_past_the_limit_gives_nan(dtype):
    limit = np.array(2.0 ** (100 if dtype == "float32" else 1000), dtype)
    np.testing.assert_allclose(so.gammainc(limit, limit), 0.5, rtol=1e-6)
    assert so.gammaincinv(limit, np.array(0.5, dtype)) == limit
    assert np.isnan(so.gammainc(2 * limit, limit))
