"""Faddeeva's function beside the real axis, and the identities of the complex error functions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.catalog import WIDE_DTYPES
from support.complex_entry import COMPLEX, log_uniform, plane
from support.complex_errors import COMPLEX_ENTRY, compiled

import jax_specialops as so


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_the_real_part_keeps_its_relative_accuracy(dtype):
    rng, entry = np.random.default_rng(0), COMPLEX_ENTRY["wofz"]
    x = np.where(rng.random(100) < 0.7, rng.uniform(-9, 9, 100), log_uniform(rng, 9, 1e5, 100))
    z = (x + 1j * log_uniform(rng, 1e-20, 0.1, 100)).astype(np.complex64)
    true, slope = np.array([entry.exact([point], [(0,), (1,)]) for point in z]).T
    got = compiled(entry, (0,))(z.astype(COMPLEX[dtype])).real
    allowed = np.finfo(dtype).eps * (32 * true.real + 2 * abs(z.real * slope.real))
    np.testing.assert_array_less(abs(got - true.real), allowed)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@given(st.integers(0, 2**32 - 1))
def test_reflections(dtype, seed):
    """DLMF 7.4.1-4."""
    z = plane(np.random.default_rng(seed), 256, 1e-6, 8).astype(COMPLEX[dtype])
    np.testing.assert_array_equal(so.erf(-z), -so.erf(z))
    np.testing.assert_array_equal(so.wofz(-z.conj()), so.wofz(z).conj())
    for a, b, total in [
        (so.erfc(z), so.erfc(-z), 2),
        (so.erf(z), so.erfc(z), 1),
        (so.dawsn(z), so.dawsn(-z), 0),
        (so.wofz(z), so.wofz(-z), 2 * np.exp(-(z.astype(complex) ** 2))),
    ]:
        allowed = np.finfo(dtype).eps * (32 + 4 * abs(z) ** 2) * (abs(a) + abs(b))
        np.testing.assert_array_less(abs(a + b - total), allowed)


def test_on_the_axes_one_part_is_exact():
    x = np.linspace(-6, 6, 25)
    for function in (so.erf, so.erfc, so.erfcx, so.dawsn):
        np.testing.assert_array_equal(function(x + 0j).imag, 0)
    np.testing.assert_array_equal(so.erf(1j * x).real, 0)
    np.testing.assert_array_equal(so.erfc(1j * x).real, 1)


def test_limits_at_infinity():
    z = np.array([complex(np.inf, 1), complex(-np.inf, -1), complex(0, np.inf)])
    np.testing.assert_array_equal(so.erf(z), [1, -1, complex(0, np.inf)])
    np.testing.assert_array_equal(so.erfc(z), [0, 2, complex(1, -np.inf)])
    np.testing.assert_array_equal(so.dawsn(z), [0, 0, complex(0, np.inf)])
