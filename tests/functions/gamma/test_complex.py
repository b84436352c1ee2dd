"""The identities, poles and zeros of the gamma functions of a complex variable."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mpmath import mp
from support.catalog import WIDE_DTYPES
from support.complex_entry import COMPLEX, plane
from support.complex_errors import COMPLEX_ENTRY, compiled

import jax_specialops as so


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@given(st.integers(0, 2**32 - 1))
def test_reflection_and_recurrence(dtype, seed):
    """DLMF 5.5.1-4. The recurrence of loggamma holds with no multiple of 2 pi i."""
    z = plane(np.random.default_rng(seed), 256, 1e-2, 20)
    # So that 1 - z and z + 1 are exact, and none is a pole.
    z.real = (np.round(z.real * 2**12) + 0.5) / 2**12
    x, eps = z.astype(COMPLEX[dtype]), np.finfo(dtype).eps
    z = x.astype(complex)
    condition = 32 + abs(z * so.digamma(z)) + abs((1 - z) * so.digamma(1 - z))
    whole = np.round(z.real)
    product = so.gamma(x) * so.gamma(1 - x) * (-1) ** whole * np.sin(np.pi * (z - whole)) / np.pi
    np.testing.assert_array_less(abs(product - 1), 4 * eps * condition)
    np.testing.assert_array_less(abs(so.gamma(x) * so.rgamma(x) - 1), 4 * eps * condition)
    after = x.copy()
    after.real += 1  # A sum would lose the sign of a zero.
    step = so.loggamma(after) - so.loggamma(x) - np.log(z)
    np.testing.assert_array_less(abs(step), 64 * eps * (condition + abs(so.loggamma(z))))
    step = so.digamma(after) - so.digamma(x) - 1 / z
    np.testing.assert_array_less(abs(step), 64 * eps * (4 + abs(so.digamma(z))))


def test_poles_and_zeros():
    poles = np.array([0, -1, -4, -1e20], complex)
    for function in (so.gamma, so.loggamma, so.digamma):
        assert np.isnan(function(poles)).all()
    np.testing.assert_array_equal(so.rgamma(poles), 0)
    np.testing.assert_allclose(compiled(COMPLEX_ENTRY["rgamma"], (1,))(poles[:3]), [1, -1, 24])
    np.testing.assert_array_equal(so.loggamma(np.array([1, 2], np.complex64)), 0)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize(
    ("name", "zero"), [("loggamma", 1), ("loggamma", 2), ("digamma", 1.4616321449683622)]
)
def test_the_relative_accuracy_beside_a_zero(name, zero, dtype):
    eps = np.finfo(dtype).eps
    turns = np.array([1, -1, 1j, -1j, 0.6 + 0.8j, -0.8 - 0.6j])
    z = (zero + np.outer(np.geomspace(2 * eps, 0.4, 40), turns).ravel()).astype(COMPLEX[dtype])
    with mp.workdps(60):
        expected = [complex(getattr(mp, name)(complex(each))) for each in z]
    np.testing.assert_allclose(getattr(so, name)(z), expected, rtol=32 * eps)
