"""Checks of a function of one argument at chosen points."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from support.catalog import DTYPES, LABELLED, WIDE_DTYPES
from support.checks import assert_special_values, assert_within
from support.contract import ONE_ARGUMENT_ULPS, error_in_ulps


def exact(entry, x, order=0):
    return np.array([float(entry.exact(point, order=order)) for point in x])


def first_derivatives(function, count):
    """From one program, in forward mode, which stays small at high orders."""

    def slope_of(f):
        return lambda x: jax.jvp(f, (x,), (jnp.ones_like(x),))[1]

    functions = [slope_of(function)]
    while len(functions) < count:
        functions.append(slope_of(functions[-1]))
    return jax.jit(lambda x: [f(x) for f in functions])


def assert_values(entry, cases, dtype):
    """Each case is (x, value). The sign of a zero counts."""
    assert_special_values(entry, [((x,), value) for x, value in cases], dtype)


def assert_limits_of_derivatives(entry, limits, dtype):
    """`limits` has, per x, the first three derivatives."""
    got = first_derivatives(entry, 3)(np.array(list(limits), dtype))
    assert_array_equal(np.transpose(got), list(limits.values()))


def tests_of(values, limits):
    """The two tests above, for a family's tables by label."""

    @pytest.mark.parametrize("dtype", DTYPES)
    @pytest.mark.parametrize("label", values)
    def test_values(label, dtype):
        assert_values(LABELLED[label], values[label], dtype)

    @pytest.mark.parametrize("dtype", WIDE_DTYPES)
    @pytest.mark.parametrize("label", limits)
    def test_limits(label, dtype):
        assert_limits_of_derivatives(LABELLED[label], limits[label], dtype)

    return test_values, test_limits


def assert_six_derivatives(entry, x):
    for order, got in enumerate(first_derivatives(entry, 6)(np.array(x)), 1):
        assert_allclose(got, exact(entry, x, order), rtol=1e-13, err_msg=f"order {order}")


def assert_accurate_beside(entry, x, dtype):
    """At the numbers nearest x, which is a zero or a singularity."""
    steps = np.array([0, 1, 2, 3, 10, 100, 10**4, 10**6])
    x = np.dtype(dtype).type(x)
    x = x + np.spacing(x) * np.concatenate([steps, -steps]).astype(dtype)
    error = error_in_ulps(np.asarray(entry(x), np.float64), exact(entry, x), dtype)
    assert_within(error / ONE_ARGUMENT_ULPS[dtype], x)
