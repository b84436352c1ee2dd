"""What `fuse` refuses, on every platform, and what it says."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax

import jax_specialops as so
from jax_specialops._cuda import nvrtc

X = np.ones((40, 40), np.float32)


@jax.custom_jvp
def centred(x):
    return x - x.mean()


centred.defjvps(lambda tangent, *_: tangent)


@pytest.mark.parametrize(
    ("function", "operation"),
    [
        (lambda x: x - x.max(1), "reduce_max.*32 terms"),
        (jnp.prod, "reduce_prod"),
        (lambda x: x @ x, "dot_general.*32 columns"),
        (lambda x: jnp.stack([x, -x]), "(stack|concatenate)"),
        (lambda x: x[::-1], "rev"),
        (lambda x: x * x[(x[0, 0] > 0) * 1], "dynamic_slice.*not a constant"),
        (lambda x: x.reshape(-1), "reshape"),
        (lambda x: jnp.cumsum(x, 0), "cumsum"),
        (lambda x: jnp.sort(x), "sort"),
        (jax.jit(centred), "reduce_sum"),
        (lambda x: lax.fori_loop(0, 129, lambda _, x: x * x, x), "scan.*128 steps"),
        (lambda x: lax.while_loop(lambda x: x[0, 0] < 9, lambda x: x + 1, x), "while"),
        (lambda x: lax.bitcast_convert_type(x, np.int8), "bitcast_convert_type"),
        (lambda x: jax.debug.print("{}", x) or x, "debug_\\w+"),
        (lambda x: abs(jnp.arcsin(x * 1j)), "asin.*for complex numbers"),
        (lambda x: jax.scipy.special.gammainc(x, x), "igamma.*use jax_specialops.gammainc"),
    ],
)
def test_an_operation_that_is_not_elementwise_is_named_while_tracing(function, operation):
    with pytest.raises(TypeError, match=f"fuse: the operation `{operation}"):
        jax.eval_shape(so.fuse(function), X)


def test_a_derivative_rule_that_is_not_elementwise():
    identity = jax.custom_jvp(lambda x: x)
    identity.defjvps(lambda tangent, _, x: tangent / x.sum())
    fused = so.fuse(identity)
    np.testing.assert_array_equal(fused(X), X)
    with pytest.raises(TypeError, match="fuse: the operation `reduce_sum`"):
        jax.jvp(fused, [X], [X])


def test_a_refusal_names_the_users_line_and_the_cure():
    jnp.cumsum(X, 0)  # JAX keeps this trace, with this line in it.

    @jax.jit
    def helper(x):
        return jnp.cumsum(x, 0)

    line = helper.__wrapped__.__code__.co_firstlineno + 2
    with pytest.raises(TypeError, match=rf"Move it outside.* at \S*test_refusals.py:{line}\b"):
        so.fuse(lambda x: helper(x + 1) * 2)(X)


def test_what_is_not_a_function():
    with pytest.raises(TypeError, match="fuse: fn must be a function; got int"):
        so.fuse(3)


def lower_for_cuda():
    return jax.jit(so.fuse(lambda x: x + 1)).trace(X).lower(lowering_platforms=("cuda",))


def test_a_missing_nvrtc_names_the_cure(monkeypatch):
    monkeypatch.setattr(nvrtc, "_directories", list)
    monkeypatch.setattr(nvrtc, "library_path", nvrtc.library_path.__wrapped__)
    with pytest.raises(RuntimeError, match=r"needs NVRTC.*jax_specialops\[cuda1[23]\]"):
        lower_for_cuda()
    assert so.fuse(jnp.negative)(jax.device_put(1.0, jax.devices("cpu")[0])) == -1
