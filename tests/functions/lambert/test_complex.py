"""Which branch of Lambert's W a complex argument gets."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.complex_entry import plane

import jax_specialops as so


@given(st.integers(0, 2**32 - 1), st.sampled_from([0, 1, -1, 7]))
def test_the_branch_is_the_unwinding_number(seed, k):
    """Jeffrey, Hare and Corless (1996). It fails only where a branch other than 0 is real."""
    z = plane(np.random.default_rng(seed), 256, 1e-8, 1e8)
    w = np.asarray(so.lambertw(z, k))
    kept = w.imag != 0
    np.testing.assert_allclose(
        (w + np.log(w))[kept], (np.log(z) + 2j * np.pi * k)[kept], atol=1e-13
    )


def test_the_real_branches_lie_on_the_upper_side():
    x = np.linspace(-0.36, -0.01, 9)
    for k in (0, -1):
        np.testing.assert_allclose(so.lambertw(x + 0j, k), so.lambertw(x, k), rtol=1e-14)
        np.testing.assert_array_equal(so.lambertw(x + 0j, k).imag, 0)


def test_limits():
    z = np.array([0, np.inf, -np.inf], complex)
    turns = np.array([0, 0, np.pi])
    np.testing.assert_array_equal(so.lambertw(z), [0, np.inf, complex(np.inf, np.pi)])
    np.testing.assert_array_equal(so.lambertw(z, 2).real, [-np.inf, np.inf, np.inf])
    np.testing.assert_allclose(so.lambertw(z, 2).imag[1:], turns[1:] + 4 * np.pi)


def test_a_branch_that_does_not_exist():
    with pytest.raises(ValueError, match=r"lambertw: k must be an integer; got 0\.5"):
        so.lambertw(1j, 0.5)
    with pytest.raises(ValueError, match="k must be 0 or -1, unless x is complex"):
        so.lambertw(1.0, 1)
