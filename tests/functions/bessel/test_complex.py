"""Identities over the whole complex plane, and the forms that a real argument takes."""

import jax
import numpy as np
import pytest
from functions.bessel.complex_entries import orders_and_plane
from hypothesis import given
from hypothesis import strategies as st
from support.catalog import WIDE_DTYPES
from support.complex_entry import COMPLEX
from support.complex_errors import COMPLEX_ENTRY, along_real_axis
from support.one_partial import one_partial

import jax_specialops as so
from jax_specialops._core.registry import COMPLEX_FUNCTIONS

SEEDS = st.integers(0, 2**32 - 1)


def drawn(seed, dtype, **limits):
    v, z = orders_and_plane(np.random.default_rng(seed), 256, **limits)
    # So that v + 1 is exact.
    return (np.round(v * 256) / 256).astype(dtype), z.astype(COMPLEX[dtype])


def assert_sum_vanishes(terms, v, z, envelope=0):
    """Each term may err by the contract, whose condition number is below this one."""
    terms, info = np.array(terms, complex), np.finfo(v.dtype)
    size = np.fmax(abs(terms).max(0), envelope)
    kept = np.isfinite(size) & (abs(terms).min(0) > np.sqrt(info.tiny)) & (size < np.sqrt(info.max))
    condition = 32 + abs(z) + abs(v) * (3 + abs(np.log(abs(z) / (1 + abs(v)))))
    assert kept.mean() > 0.2
    np.testing.assert_array_less(
        abs(terms[:, kept].sum(0)), (8 * info.eps * condition * size)[kept]
    )


def wronskian_terms(f, g, v, z, expected):
    f0, f1, g0, g1 = (np.asarray(h(order, z), complex) for h in (f, g) for order in (v, v + 1))
    is_normal = abs(np.array([f0, f1, g0, g1])).min(0) > np.finfo(v.dtype).tiny * 2**24
    return [np.where(is_normal, f1 * g0, np.nan), -f0 * g1, -expected]


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@given(SEEDS)
@np.errstate(all="ignore")
def test_wronskians(dtype, seed):
    """DLMF 10.5.2-5, 10.28.2 and 10.50.3."""
    v, z = drawn(seed, dtype)
    cylinder = 2 / (np.pi * z.astype(complex))
    for f, g, factor in [
        (so.jv, so.yv, 1),
        (so.jv, so.hankel1, 1j),
        (so.jv, so.hankel2, -1j),
        (so.hankel1e, so.hankel2e, -2j),
    ]:
        assert_sum_vanishes(wronskian_terms(f, g, v, z, factor * cylinder), v, z)
    w = z * 1j
    first, second, total = wronskian_terms(so.iv, so.kv, v, w, 1 / w.astype(complex))
    assert_sum_vanishes([first, -second, total], v, w)
    n = np.round(abs(v))
    spherical = (lambda n, z, f=f: f(n.astype(int), z) for f in (so.spherical_jn, so.spherical_yn))
    assert_sum_vanishes(wronskian_terms(*spherical, n, z, z.astype(complex) ** -2), n, z)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@given(SEEDS)
@np.errstate(all="ignore")
def test_reflections_in_the_order_and_the_argument(dtype, seed):
    """DLMF 10.4.3, 10.4.6, 10.11.1, 10.11.5, 10.27.3 and 10.34.2."""
    v, z = drawn(seed, dtype)
    z = np.where(np.signbit(z.imag), z.conj(), z)
    turn = np.exp(1j * np.pi * (v.astype(float) % 2))
    for terms in [
        [so.hankel1(v, z), so.hankel2(v, z), -2 * so.jv(v, z)],
        [so.hankel1(-v, z), -turn * so.hankel1(v, z)],
        [so.jv(v, z), -turn * so.jv(v, -z)],
        [so.hankel1(v, z), so.hankel2(v, -z) / turn],
        [so.kv(-v, z), -so.kv(v, z)],
        [so.kv(v, z), -so.kv(v, -z) / turn, 1j * np.pi * so.iv(v, -z)],
    ]:
        # Where they oscillate, an error counts against the amplitude.
        assert_sum_vanishes(
            terms, v, z, np.where((abs(z) > abs(v)) & (z.imag < 1), abs(z) ** -0.5, 0)
        )


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_scaled_forms_and_the_ratio_stay_finite(dtype):
    far = np.array([3 + 1e4j, -2e3 - 1e20j, 1e30 - 1e30j], COMPLEX[dtype])
    for function in (so.jve, so.yve, so.hankel1e, so.hankel2e):
        size = abs(function(2.5, far)) * np.sqrt(np.pi * abs(far) / 2)
        np.testing.assert_allclose(size, 0.5 if function in (so.jve, so.yve) else 1, rtol=1e-3)
    np.testing.assert_allclose(so.jv_ratio(2.5, far), [1j, -1j, -1j], atol=1e-3)
    small = np.array(1e-3 + 1e-3j, COMPLEX[dtype])
    np.testing.assert_allclose(so.jv_ratio(999, small), small / 2000, rtol=1e-6)


def test_a_scaled_slope_does_not_cancel_far_out():
    z = np.array([1e6, 1e6 + 1e5j], np.complex64)
    for function in (so.kve, so.hankel1e, so.hankel2e):
        slope = along_real_axis(function, 1)(np.float32(1.5), z)
        np.testing.assert_allclose(slope, -function(1.5, z) / (2 * z), rtol=1e-5)


@pytest.mark.parametrize("counts", [(0, 2), (0, 12), (1, 4)], ids=str)
@pytest.mark.parametrize("name", ["kve", "hankel1e", "hankel2e", "jv_ratio"])
def test_higher_derivatives_do_not_cancel_far_out(name, counts):
    # Every quadrant, both sides of the cut, and where a second solution is small but counts.
    v = np.array([0.3, 2.2, 1.4, 7.3, 0.3, 30.2, 80.9, 2.2])
    z = np.array(
        [3e5 + 4e5j, -300 + 20j, -300 - 20j, -40 - 0.5j, 25 - 21j, -9 + 45j, 131 + 32j, -1e9j]
    )
    true = [COMPLEX_ENTRY[name].exact(point, [counts])[0] for point in zip(v, z, strict=True)]
    got = one_partial(COMPLEX_FUNCTIONS[name], counts, v, z)
    # Far out, the slope in the order is that much smaller than what it is a slope of.
    np.testing.assert_array_less(abs(got / true - 1), 1e-10 + 1e-13 * counts[0] * abs(z))


def test_on_the_positive_axis_a_real_function_is_real():
    x = np.linspace(0.1, 90, 50)
    for function in (so.jv, so.yv, so.iv, so.kv, so.jv_ratio):
        np.testing.assert_array_equal(function(1.3, x + 0j).imag, 0)
        np.testing.assert_allclose(function(1.3, x + 0j).real, function(1.3, x), rtol=1e-11)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_a_real_argument_uses_the_real_kernels(dtype):
    v, x = np.array([[-2.3], [0], [40]], dtype), np.linspace(0.5, 60, 20, dtype=dtype)
    j, y = so.jv(v, x), so.yv(v, x)
    np.testing.assert_array_equal(so.hankel1(v, x), jax.lax.complex(j, y), strict=True)
    np.testing.assert_array_equal(so.hankel2(v, x), jax.lax.complex(j, -y), strict=True)
    np.testing.assert_array_equal(so.jve(v, x), j, strict=True)
    np.testing.assert_array_equal(so.yve(v, x), y, strict=True)


@pytest.mark.parametrize("function", [so.hankel1, so.hankel2])
def test_hankel_of_a_real_argument_has_the_complex_ones_derivatives(function):
    v, x = np.array([-2.3, 0, 1.5, 4.2, -0.7, 3]), np.array([-3, -0.5, -20, 6, 2, 0.7])
    in_v, in_x = along_real_axis(function, 0), along_real_axis(function, 1)
    for f in (function, in_v, in_x, along_real_axis(in_v, 1), along_real_axis(in_x, 1)):
        np.testing.assert_allclose(jax.jit(f)(v, x), jax.jit(f)(v, x + 0j), rtol=1e-12)
    assert jax.grad(lambda x: abs(function(1.5, x)))(2.0).dtype == np.float64


def test_limits_at_zero():
    zero = np.complex128(0)
    np.testing.assert_array_equal(so.jn(np.arange(-1, 3), zero), [0, 1, 0, 0])
    slopes = along_real_axis(so.spherical_jn, 1)
    np.testing.assert_allclose(slopes(np.arange(3), zero), [0, 1 / 3, 0])
    np.testing.assert_allclose(along_real_axis(slopes, 1)(np.arange(3), zero), [-1 / 3, 0, 2 / 15])
    assert so.kv(1.5, zero) == np.inf
    assert so.yv(0.0, zero) == -np.inf
    assert along_real_axis(so.jv_ratio, 1)(1.5, zero) == pytest.approx(0.2)
