"""Parameters with no weight, degrees in the thousands, the ends, and derivatives of high order."""

import jax
import numpy as np
import pytest
from functions.polynomials import references
from mpmath import mpf
from numpy.testing import assert_allclose
from support.catalog import ENTRY, WIDE_DTYPES
from support.checks import differentiated
from support.errors import assert_meets_the_contract

import jax_specialops as so
from jax_specialops._core import registry


def exact(name, *columns, order=0):
    reference = getattr(references, name)
    points = zip(*np.broadcast_arrays(*columns), strict=True)
    return np.array([float(reference(*(mpf(float(x)) for x in p), order=order)) for p in points])


@pytest.mark.parametrize("name", ["eval_jacobi", "eval_gegenbauer"])
def test_a_parameter_with_no_weight_gives_the_value_and_its_slopes_or_nan(name):
    rng, count = np.random.default_rng(0), len(ENTRY[name].ranges) - 2
    n, x = rng.integers(0, 12, 60) ** 2, rng.uniform(-1.2, 1.2, 60)
    parameters = np.round(rng.uniform(-30, [[-1], [9]], (2, 60)) * 4)[:count] / 4
    value, slope = jax.jvp(lambda x: getattr(so, name)(n, *parameters, x), (x,), (np.ones(60),))
    for order, got in enumerate([value, slope]):
        is_given = ~np.isnan(got)
        assert is_given[n < 30].all()
        assert_allclose(
            got[is_given], exact(name, n, *parameters, x, order=order)[is_given], rtol=1e-12
        )


def test_higher_derivatives_in_a_parameter_with_no_weight():
    got = differentiated(so.eval_gegenbauer, [1, 1, 2])(3, -2.0, 0.5)
    # C_3 = 4/3 a (a + 1) (a + 2) x^3 - 2 a (a + 1) x
    assert_allclose(got, 4 * (6 * -2 + 6) * 0.25 - 4, rtol=1e-14)


@pytest.mark.parametrize(
    ("name", "ends"),
    [
        ("eval_jacobi", (-1, 1)),
        ("eval_gegenbauer", (-1, 1)),
        ("eval_chebyt", (-1, 1)),
        ("eval_genlaguerre", (0, 100)),
        ("hermite_function", (0, 100)),
        ("laguerre_function", (0, 9000)),
        ("zernike_radial", (0, 1)),
        ("wigner_d", (0, np.pi)),
    ],
)
def test_degrees_in_the_thousands_from_end_to_end(name, ends):
    rng, entry = np.random.default_rng(0), ENTRY[name]
    arguments = list(map(np.asarray, entry.arguments(3000)))
    arguments[0] = rng.integers(100, 3000, 3000, np.int32)
    for i in set(range(1, len(arguments))) - set(entry.reals):
        arguments[i] = np.int32(arguments[0] * rng.uniform(-1, 1, 3000) ** 3)
    share = np.sin(np.pi / 2 * rng.beta(0.3, 0.3, 3000)) ** 2
    arguments[-1] = np.float32(ends[0] + (ends[1] - ends[0]) * share)
    assert_meets_the_contract(entry, arguments, 2000)


@pytest.mark.parametrize(
    ("name", "point"),
    [
        ("hermite_function", (300, 24.5)),
        ("laguerre_function", (40, 100.0, 31.0)),
        ("laguerre_function", (20, 4.0, 2.0**-12)),
        ("zernike_radial", (40, 2, 0.0)),
        ("wigner_d", (60.5, 59.5, 0.5, 1.5)),
        ("eval_jacobi", (30, 0.5, 2.0, 1.0)),
    ],
)
def test_the_sixteenth_derivative(name, point):
    integers = [i for i in range(len(point)) if isinstance(point[i], int)]
    operands = [np.array(x, np.int32 if i in integers else float) for i, x in enumerate(point)]
    got = registry.FUNCTIONS[name].derivative(16, *operands)
    assert_allclose(got, exact(name, *np.array([point]).T, order=16), rtol=1e-10)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_half_whole_rotations_are_orthogonal_and_compose(dtype):
    m = np.arange(-40.5, 41)
    first, second, both = so.wigner_d(
        40.5, m[:, None], m, np.array([0.25, 2, 2.25], dtype)[:, None, None]
    )
    assert first.dtype == dtype
    assert_allclose(np.float64(first) @ np.float64(second), both, atol=30 * np.finfo(dtype).eps)
    assert_allclose(
        np.float64(first) @ np.float64(first).T, np.eye(82), atol=60 * np.finfo(dtype).eps
    )
