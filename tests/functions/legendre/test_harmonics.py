"""The spherical harmonics: accuracy up to high degrees, the poles, and the addition theorem."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special
from flint import acb, arb, ctx
from hypothesis import given
from hypothesis import strategies as st
from jax.test_util import check_grads
from support.catalog import WIDE_DTYPES
from support.checks import assert_within
from support.complex_entry import log_uniform
from support.complex_errors import along_real_axis
from support.contract import PARTIAL_EPSILONS, allowed_with_several_arguments
from support.hostile import special_values

import jax_specialops as so

in_theta = along_real_axis(so.sph_harm_y, 2)


def exact(n, m, theta, phi):
    """The value, and two derivatives in theta by differences."""
    ctx.prec = 400 + 3 * int(n)
    step = arb(2) ** -80
    below, here, above = (
        acb.spherical_y(int(n), int(m), arb(float(theta)) + k * step, float(phi))
        for k in (-1, 0, 1)
    )
    balls = here, (above - below) / (2 * step), (above - 2 * here + below) / step**2
    return [complex(ball.mid()) for ball in balls]


def test_values_and_slopes():
    rng, size = np.random.default_rng(0), 120
    n = np.int32([*log_uniform(rng, 1, 1000, size - 3), 3000, 3000, 10_000])
    m = np.int32(np.round(n * rng.uniform(-1, 1, size) ** rng.choice([1, 5], size)))
    beside = rng.choice([0, np.pi / 2], size) + log_uniform(rng, 1e-5, 1.5, size)
    theta = np.float32(np.where(rng.random(size) < 0.5, beside, rng.uniform(0, np.pi, size)))
    phi = np.float32(rng.uniform(-7, 7, size) * rng.choice([1e-4, 1], size))
    value, slope, bend = np.array(list(map(exact, n, m, theta, phi))).T
    for dtype in WIDE_DTYPES:
        arguments, info = (n, m, theta.astype(dtype), phi.astype(dtype)), np.finfo(dtype)
        sensitivity = abs(theta * slope) + abs(m * phi * value)
        allowed = allowed_with_several_arguments(abs(value), sensitivity, dtype)
        error = abs(so.sph_harm_y(*arguments) - value)
        assert_within(error / (2 * allowed + 2 * info.tiny), *arguments)
        allowed = (
            PARTIAL_EPSILONS[dtype]
            * info.eps
            * (abs(slope) * (1 + abs(m * phi)) + abs(theta * bend))
        )
        error = abs(in_theta(*arguments) - slope)
        assert_within(error / (2 * allowed + 2 * info.tiny), *arguments)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_derivatives_at_the_poles(dtype):
    n, zero, tolerance = np.arange(1, 200), np.array(0, dtype), 32 * np.finfo(dtype).eps
    height = np.sqrt((2 * n + 1) / (4 * np.pi))
    slope = -height * np.sqrt(n * (n + 1)) / 2
    np.testing.assert_allclose(in_theta(n, 1, zero, zero), slope, rtol=tolerance)
    np.testing.assert_allclose(
        in_theta(n, -1, zero + np.pi, zero), -slope * (-1) ** n, rtol=tolerance
    )
    np.testing.assert_array_equal(in_theta(n, np.array([[0], [2]]), zero, zero), 0)
    bend = along_real_axis(in_theta, 2)(n, 0, zero, zero)
    np.testing.assert_allclose(bend, -height * n * (n + 1) / 2, rtol=tolerance)


@given(st.integers(0, 2**32 - 1), st.sampled_from([1, 7, 60, 700]))
def test_the_addition_theorem(seed, n):
    """DLMF 14.30.9."""
    theta, phi = np.random.default_rng(seed).uniform(-4, 4, (2, 2, 1))
    first, second = so.sph_harm_y(n, np.arange(-700, 701), theta, phi)
    cosine = np.cos(theta).prod() + np.sin(theta).prod() * np.cos(phi[0, 0] - phi[1, 0])
    total = (first * second.conj()).sum() * 4 * np.pi / (2 * n + 1)
    np.testing.assert_allclose(
        total, so.eval_legendre(n, cosine), rtol=0, atol=1e-15 * (n + 4) ** 2
    )


def test_it_is_scipys_function():
    n, m = np.arange(9)[:, None], np.arange(-9, 10)
    expected = scipy.special.sph_harm_y(n, m, 0.7, 2.1)
    np.testing.assert_allclose(
        jax.vmap(so.sph_harm_y, (0, None, None, None))(n, m, 0.7, 2.1), expected, atol=1e-15
    )


def test_third_order_in_both_modes():
    def function(theta, phi):
        return so.sph_harm_y(np.array([0, 3, 12]), np.array([0, -2, 5]), theta, phi)

    angles = jnp.array([0.4, 0.0, 2.0]), jnp.array([1.0, -0.3, 4.0])
    check_grads(jax.jit(function), angles, order=3, modes=("fwd", "rev"), eps=1e-5, rtol=1e-4)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_hostile_inputs(dtype):
    orders = np.int32([0, 1, 5, 300, 20_001, -1, 2**31 - 1, -(2**31)])
    n, m, theta, phi = np.meshgrid(
        orders, orders, special_values(dtype), np.array([0, 3, np.inf], dtype)
    )
    y = np.asarray(so.sph_harm_y(n, m, theta, phi))
    is_defined = (n >= 0) & (n <= 20_000) & np.isfinite(theta) & np.isfinite(phi)
    np.testing.assert_array_equal(np.isnan(y), ~is_defined)
    bound = np.sqrt((2.0 * n[is_defined] + 1) / (4 * np.pi))
    np.testing.assert_array_less(abs(y[is_defined]), bound * (1 + 1e-6))
