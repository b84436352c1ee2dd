"""Identities, and derivatives of high order."""

import jax
import numpy as np
import pytest
from functions.polylog import references
from mpmath import mp, mpf
from support.complex_errors import along_real_axis

import jax_specialops as so


def derivative(function, order):
    for _ in range(order):
        function = along_real_axis(function, 1)
    return jax.jit(function)


@pytest.mark.parametrize("order", [3, 8])
def test_a_derivative_of_fermi_dirac_is_its_lower_order(order):
    j, x = np.reshape(
        np.meshgrid([-1, -0.5, 0, 1e-9, 2.3, 7.5], [-9, -2, 1e-12, 3, 9, 60]), (2, -1)
    )
    true = [float(references.fermi_dirac(mpf(a), mpf(b), order)) for a, b in zip(j, x, strict=True)]
    np.testing.assert_allclose(derivative(so.fermi_dirac, order)(j, x), true, rtol=1e-9)


def test_high_derivatives_of_polylog_where_its_neighbours_would_cancel():
    s, x = np.reshape(np.meshgrid([0, 0.5, 3, 25], [-1e6, -0.2, -1e-9, 0, 0.1, 0.999]), (2, -1))
    true = [float(references.polylog(mpf(a), mpf(b), 6)) for a, b in zip(s, x, strict=True)]
    np.testing.assert_allclose(derivative(so.polylog, 6)(s, x), true, rtol=1e-9)


def test_at_one_its_slopes_are_those_of_zeta():
    in_s, in_x = jax.grad(so.polylog, (0, 1))(3.0, 1.0)
    np.testing.assert_allclose([in_s, in_x], [float(mp.zeta(3, 1, 1)), np.pi**2 / 6], rtol=1e-13)
    assert jax.grad(so.polylog, (0, 1))(0.5, 1.0) == (0, np.inf)
