"""Holds a fused function to the same function unfused."""

import jax
import jax.numpy as jnp
import numpy as np
from fuse.host import ON_GPU, fusing_everything, in_kernels
from support.bundles import assert_all_close

import jax_specialops as so


def normal(*shapes, dtype=np.float64):
    rng = np.random.default_rng(0)
    return [np.array(rng.uniform(0.3, 2, shape), dtype) for shape in shapes]


def assert_same(transform, function, *arguments, rtol=1e-12):
    with fusing_everything():
        got = jax.jit(transform(so.fuse(function)))(*arguments)
    assert_all_close(got, jax.jit(transform(function))(*arguments), rtol)
    return got


def with_gradient(function):
    def transformed(*arguments):
        values, pull_back = jax.vjp(function, *arguments)
        return values, pull_back(values)

    return transformed


def summed(function):
    return lambda *arguments: sum(map(jnp.sum, jax.tree.leaves(function(*arguments))))


def assert_same_everywhere(transform, function, *arguments, rtol=1e-12):
    """Without a GPU, both in the CPU's loops and in the CUDA source. It returns the sources."""
    expected = jax.jit(transform(function))(*arguments)
    if not ON_GPU:
        with fusing_everything():
            assert_all_close(jax.jit(transform(so.fuse(function)))(*arguments), expected, rtol)
    with in_kernels() as sources:
        assert_all_close(jax.jit(transform(so.fuse(function)))(*arguments), expected, rtol)
    return sources


def kernel_product(nu, scale, x, y, w):
    r = jnp.sqrt((((x[:, None] - y[None]) / scale) ** 2).sum(-1) + 1e-12)
    return so.matern(nu, r) @ w


def logistic(w, b, x):
    return -so.softplus(-(w * x + b)).sum()
