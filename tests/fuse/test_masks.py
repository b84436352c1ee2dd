"""A fused sum's slope is a number in each mode in which the unfused one's is."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.generated import assert_no_worse, generated, in_both_modes
from fuse.host import in_kernels
from numpy import inf

import jax_specialops as so

X = np.r_[0, -1, np.linspace(0.1, 3, 98)]


@pytest.mark.parametrize("seed", range(16))
def test_generated_sums(seed):
    function, arguments = generated(seed, np.float64)

    def total(a, c, x):
        return function(a, c, x).sum()

    plain = in_both_modes(total)(*arguments)
    assert_no_worse(in_both_modes(so.fuse(total))(*arguments), plain, 1e-10)


@pytest.mark.parametrize(
    "total",
    [
        lambda b, x: jnp.where(x > 0, b * jnp.log(x), 0).sum(),
        lambda b, x: jnp.nansum(b * jnp.sqrt(x)),
        lambda b, x: so.gammainc(0.5, b * abs(x)).sum(),
    ],
)
def test_forward_mode_past_a_mask(total):
    def slopes(f):
        mapped = jax.vmap(jax.jacfwd(f), (0, None))(jnp.array([2.0, 3.0]), X)
        return (
            mapped,
            jax.linearize(lambda b: f(b, X), 2.0)[1](1.0),
            jax.jacfwd(jax.jacfwd(f))(2.0, X),
        )

    expected = jax.jit(lambda: slopes(total))()
    assert all(np.isfinite(x).all() for x in expected)
    with in_kernels():
        assert_no_worse(jax.jit(lambda: slopes(so.fuse(total)))(), expected, 1e-12)


@pytest.mark.parametrize(
    ("function", "at", "expected"),
    [
        (lambda b, x: (x * jnp.sqrt(b)).sum(), 0.0, inf),
        (lambda b, x: x * jnp.arccos(b), 1.0, -inf),
        (lambda b, x: jnp.where(x > 1, jnp.log(b), 0).sum(), 0.0, inf),
        (lambda b, x: (x * so.gammainc(0.5, b)).sum(), 0.0, inf),
        (lambda b, x: (x * b[:, None] ** 0.5).sum(1), np.array([0.0, 0.25]), [inf, X.sum()]),
    ],
)
def test_an_infinite_slope_meets_the_sum_of_its_cotangents(function, at, expected):
    with in_kernels():
        slope = jax.grad(lambda b: so.fuse(function)(b, X).sum())(at)
    np.testing.assert_allclose(slope, expected)


def test_second_derivatives_through_such_a_step():
    def total(p, x):
        return jnp.sin(x * jnp.sqrt(p[0]) + jnp.log(p[1] * p[0]) * x * x).sum()

    got, expected = (
        jax.jit(jax.hessian(f))(jnp.array([2.0, 0.7]), X) for f in (so.fuse(total), total)
    )
    np.testing.assert_allclose(got, expected, rtol=1e-11)
