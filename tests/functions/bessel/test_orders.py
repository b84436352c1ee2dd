"""The spherical functions' `derivative`, calls for every order at once, and the zeros of J."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from support.hlo import our_calls
from support.strategies import floats

import jax_specialops as so

SPHERICAL = [so.spherical_jn, so.spherical_yn, so.spherical_in, so.spherical_kn]
N, X = np.arange(6)[:, None], np.array([0.3, 2.0, 17.0])


@pytest.mark.parametrize("function", SPHERICAL)
def test_derivative_true_is_scipys_and_can_be_differentiated(function):
    theirs = getattr(scipy.special, function.__name__)
    assert_allclose(function(N, X, derivative=True), theirs(N, X, derivative=True), rtol=1e-13)
    second = jax.grad(lambda x: function(2, x, True))(1.5)
    assert_allclose(second, jax.hessian(function, 1)(2, 1.5), rtol=1e-14)
    assert function(N, X.astype(jnp.bfloat16), True).dtype == jnp.bfloat16
    assert_allclose(so.fuse(lambda x: function(N, x, True))(X), function(N, X, True), rtol=1e-15)
    with pytest.raises(TypeError, match="derivative must be a plain True or False; got 2"):
        function(1, 1.0, 2)


@pytest.mark.parametrize("name", ["spherical_jn", "spherical_yn"])
def test_derivative_true_of_a_complex_argument(name):
    expected = getattr(scipy.special, name)(N, X + 1j, derivative=True)
    assert_allclose(getattr(so, name)(N, X + 1j, derivative=True), expected, rtol=1e-13)


@pytest.mark.parametrize("function", [*SPHERICAL, so.eval_legendre])
def test_every_order_at_once_allocates_only_the_result(function):
    def every_order(x):
        return function(jnp.arange(64)[:, None], x)

    x = np.linspace(0.1, 0.9, 4096, dtype=np.float32)
    assert our_calls(every_order, x) == [function.__name__]
    memory = jax.jit(every_order).lower(x).compile().memory_analysis()
    assert memory.temp_size_in_bytes < x.nbytes


@pytest.mark.parametrize("function", [so.spherical_in, so.spherical_kn])
def test_high_degrees_do_not_overflow_on_the_way(function):
    n, x = 10_000, 6630.0
    logarithm = (so.log_iv if function is so.spherical_in else so.log_kv)(n + 0.5, x)
    expected = np.exp(logarithm) * np.sqrt(np.pi / (2 * x))
    assert 1e-30 < expected < 1e30
    assert_allclose(function(n, x), expected, rtol=1e-11)
    assert_allclose(function(n, np.float32(x)), expected, rtol=2e-3)


@given(floats(0, 30) | floats(0, 9e5))
def test_zeros_interlace_and_are_zeros(v):
    k = np.array([1, 2, 3, 50, 4095, 4096, 10**6])
    own, above, following = so.jv_zero(v, k), so.jv_zero(v + 1, k), so.jv_zero(v, k + 1)
    assert np.all((v < own) & (own < above) & (above < following))
    np.testing.assert_array_less(abs(so.jv(v, own) / so.jv(v + 1, own)), 1e-15 * own)


def test_no_zero_is_skipped():
    for n in (0, 1, 40):
        assert_allclose(
            so.jv_zero(n, np.arange(1, 301)), scipy.special.jn_zeros(n, 300), rtol=1e-14
        )


def test_a_zero_has_three_derivatives():
    slope = jax.grad(so.jv_zero)
    assert_array_equal(np.isfinite(jax.hessian(slope)(0.0, 1)), True)
    with pytest.raises(NotImplementedError, match="jv_zero: derivatives go up to order 3"):
        jax.hessian(jax.grad(slope))(1.0, 1)
