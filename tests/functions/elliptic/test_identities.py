"""Identities of the incomplete integrals, Carlson's and Jacobi's functions."""

import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mpmath import mp
from numpy.testing import assert_allclose
from support.catalog import ENTRY, LABELLED, WIDE_DTYPES
from support.checks import differentiated
from support.errors import assert_float64_meets_the_contract, assert_meets_the_contract

import jax_specialops as so

SEEDS = st.integers(0, 2**32 - 1)


@given(SEEDS)
def test_the_amplitude_inverts_the_first_integral(seed):
    rng = np.random.default_rng(seed)
    phi, m = rng.uniform(-30, 30, 64), 1 - 10 ** rng.uniform(-8, 0, 64)
    sn, cn, dn, amplitude = so.ellipj(so.ellipkinc(phi, m), m)
    assert_allclose(amplitude, phi, rtol=1e-13)
    assert_allclose([sn, cn], [np.sin(phi), np.cos(phi)], rtol=0, atol=1e-12)
    assert_allclose(dn**2, cn**2 + (1 - m) * sn**2, rtol=1e-13)


@given(SEEDS)
def test_carlsons_identities(seed):
    """DLMF 19.21.8, 19.21.10 and 19.21.12."""
    x, y, z, p = 10 ** np.random.default_rng(seed).uniform(-3, 3, (4, 64))
    x, z, y = np.sort([x, y, z], 0)
    rf, rd = so.elliprf(x, y, z), so.elliprd(x, y, z)
    assert_allclose(
        rd + so.elliprd(y, z, x) + so.elliprd(z, x, y), 3 / np.sqrt(x * y * z), rtol=1e-14
    )
    rest = np.sqrt(x * y / z) - (x - z) * (y - z) * rd / 3
    assert_allclose(2 * so.elliprg(x, y, z), z * rf + rest, rtol=1e-14)
    for last in (x + p, -p):
        other = x + (y - x) * (z - x) / (last - x)
        terms = np.array(
            [
                (last - x) * so.elliprj(x, y, z, last),
                (other - x) * so.elliprj(x, y, z, other),
                3 * so.elliprc(y * z / x, last * other / x),
                -3 * rf,
            ]
        )
        np.testing.assert_array_less(abs(terms.sum(0)), 1e-11 * abs(terms).sum(0))


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_slopes_in_m_at_both_ends(dtype):
    """DLMF 22.10.4-9, 22.16.8-9 and 19.5."""
    u, zero, one = np.array([0.5, 3, 11], dtype), np.zeros(3, dtype), np.ones(3, dtype)
    x, tolerance = u.astype(float), 200 * np.finfo(dtype).eps
    sin, cos, sinh, cosh = np.sin(x), np.cos(x), np.sinh(x), np.cosh(x)
    lag, lead = (x - sin * cos) / 4, (sinh * cosh - x) / 4

    def in_m(function, m):
        return jax.jvp(lambda m: function(u, m), (m,), (one,))[1]

    assert_allclose(in_m(so.ellipj, zero), [-lag * cos, lag * sin, -(sin**2) / 2, -lag], tolerance)
    decay = sinh / cosh**2
    expected = [-lead / cosh**2, lead * decay, -(lead + x / 2) * decay, -lead / cosh]
    assert_allclose(in_m(so.ellipj, one), expected, tolerance)
    assert_allclose([in_m(so.ellipkinc, zero), in_m(so.ellipeinc, zero)], [lag, -lag], tolerance)


@pytest.mark.parametrize("name", ["ellipkinc", "ellipeinc"])
def test_m_above_one(name):
    rng = np.random.default_rng(0)
    m = np.float32(1 + 10 ** rng.uniform(-6, 6, 40))
    phi = np.float32(np.arcsin(m**-0.5) * rng.uniform(-0.999, 0.999, 40))
    assert_meets_the_contract(ENTRY[name], [phi, m], 30)
    assert_float64_meets_the_contract(ENTRY[name], list(np.float64([phi, m])), 30)
    assert np.isnan(getattr(so, name)(np.array([0.8, 3.1]), 2.0)).all()


@pytest.mark.parametrize("label", ["ellipj_sn", "ellipj_cn", "ellipj_dn", "ellipj_ph"])
def test_jacobi_in_float32_over_many_periods_and_toward_one(label):
    rng, size = np.random.default_rng(0), 2**16
    m = np.where(
        rng.random(size) < 0.5, rng.uniform(0, 1, size), 1 - 10 ** rng.uniform(-7, -0.5, size)
    )
    assert_meets_the_contract(
        LABELLED[label], list(np.float32([10 ** rng.uniform(-1, 3, size), m])), size // 2
    )


@pytest.mark.parametrize(
    "point", [(0.0, 0.5, 1.0, -1e-3), (0.3, 2.0, 1.0, -2.0), (1.0, 1.0, 1.0, -40.0)]
)
@pytest.mark.parametrize("order", [2, 3, 5])
def test_higher_derivatives_of_a_principal_value_are_right_or_nan(point, order):
    got = differentiated(so.elliprj, [3] * order)(*point)
    with mp.workdps(60):
        expected = float(ENTRY["elliprj"].exact(point[0] or 1e-80, *point[1:], order=order))
    assert got == pytest.approx(expected, rel=1e-9) or (order > 3 and np.isnan(got))


def test_a_zero_argument_has_an_infinite_slope_and_leaves_the_others_finite():
    for function, point in [
        (so.elliprf, (0.0, 1.0, 2.0)),
        (so.elliprd, (1.0, 0.0, 2.0)),
        (so.elliprj, (1.0, 2.0, 0.0, 3.0)),
    ]:
        gradient = jax.grad(function, range(len(point)))
        beside = np.array(gradient(*(x or 1e-40 for x in point)))
        assert_allclose(gradient(*point), np.where(np.array(point) == 0, -np.inf, beside), 1e-14)
    assert_allclose(jax.grad(so.elliprg)(0.0, 1.0, 1.0), np.pi / 8, 1e-15)
