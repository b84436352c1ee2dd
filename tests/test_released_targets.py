"""Programs saved with jax.export name FFI targets and attributes, so these never change."""

import jax
import numpy as np
import pytest

import jax_specialops as so

X, N = np.array([0.1, 0.6, 30.0]), np.array([0, 2, 5], np.int32)


def with_slope(function):
    return lambda: jax.vmap(jax.value_and_grad(function))(X)


# name: operands, attributes, and the public call that gives the same results.
RELEASED = {
    "softplus": ((X, X), {"threshold": 0.2}, lambda: so.softplus(X, X, 0.2)),
    "logit": ((X,), {"eps": 0.2}, lambda: so.logit(X, 0.2)),
    "clipped_exp": ((X,), {"clip": 0.2}, lambda: so.clipped_exp(X, 0.2)),
    "clipped_log": ((X,), {"floor": 0.2}, lambda: so.clipped_log(X, 0.2)),
    "clipped_sigmoid": ((X,), {"clip": 0.2}, lambda: so.clipped_sigmoid(X, 0.2)),
    "tanh": ((X,), {}, lambda: so.tanh(X)),
    "maximum": ((X, 1 - X), {}, lambda: so.maximum(X, 1 - X)),
    "j0": ((X,), {}, lambda: so.j0(X)),
    "j1": ((X,), {}, lambda: so.j1(X)),
    "y0": ((X,), {}, lambda: so.y0(X)),
    "y1": ((X,), {}, lambda: so.y1(X)),
    "j0_with_slope": ((X,), {}, with_slope(so.j0)),
    "j1_with_slope": ((X,), {}, with_slope(so.j1)),
    "y0_with_slope": ((X,), {}, with_slope(so.y0)),
    "y1_with_slope": ((X,), {}, with_slope(so.y1)),
    "jn": ((N, X), {"derivative": 0.0}, lambda: so.jn(N, X)),
    "yn": ((N, X), {"derivative": 1.0}, lambda: jax.vmap(jax.grad(so.yn, 1))(N, X)),
    "digamma": ((X,), {}, lambda: so.digamma(X)),
    "polygamma": ((N, X), {}, lambda: so.polygamma(N, X)),
}


@pytest.mark.parametrize("name", RELEASED)
def test_target_keeps_its_name_and_attributes(name):
    operands, attributes, public_call = RELEASED[name]
    expected = public_call()
    results = jax.tree.map(lambda a: jax.ShapeDtypeStruct(a.shape, a.dtype), expected)
    got = jax.ffi.ffi_call(f"jax_specialops_{name}", results)(*operands, **attributes)
    np.testing.assert_array_equal(got, expected)
