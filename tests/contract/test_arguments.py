"""Types, broadcasting, and the errors for bad calls."""

import inspect
import itertools

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from support.catalog import DTYPES, FUNCTIONS
from support.contract import error_in_ulps

import jax_specialops as so
from jax_specialops._core.registry import COMPLEX_FUNCTIONS

SAMPLES = [
    2.0,
    2,
    np.float32(2),
    np.float64(2),
    *(np.ones(2, dtype) for dtype in [*DTYPES, bool, np.int8, np.uint16, np.int32, np.int64]),
]


def type_of(function, *arguments):
    result = jax.eval_shape(lambda: function(*arguments))
    return result.dtype, result.weak_type


@pytest.mark.parametrize("x64", [False, True])
def test_promotion_follows_jax_numpy(x64):
    with jax.enable_x64(x64):
        for x in SAMPLES:
            assert type_of(so.tanh, x) == type_of(so.jn, 1, x) == type_of(jnp.tanh, x), x
        for x, y in itertools.product(SAMPLES, repeat=2):
            assert type_of(so.softplus, x, y) == type_of(jnp.arctan2, x, y), (x, y)


def test_traced_weak_types_stay_weak():
    assert jax.jit(so.softplus)(1, 2.0).weak_type
    assert jax.jit(so.softplus)(jnp.bfloat16(1), 2).dtype == jnp.bfloat16


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("entry", FUNCTIONS)
def test_strict_promotion_modes_allow_second_derivatives(entry, dtype):
    arguments = entry.arguments(3, dtype)
    with jax.numpy_dtype_promotion("strict"), jax.numpy_rank_promotion("raise"):
        hessian = jax.eval_shape(jax.vmap(jax.hessian(entry, entry.reals)), *arguments)
    assert {leaf.dtype for leaf in jax.tree.leaves(hessian)} == {np.dtype(dtype)}


def test_strict_promotion_modes_refuse_what_jax_numpy_does():
    with jax.numpy_dtype_promotion("strict"):
        assert so.softplus(np.ones(2, np.float16), 2).dtype == np.float16
        with pytest.raises(ValueError, match=r"softplus: .* x \(float16\) and beta \(float32\)"):
            so.softplus(np.ones(2, np.float16), np.float32(2))
    with jax.numpy_rank_promotion("raise"), pytest.raises(ValueError, match=r"maximum: .* rank"):
        so.maximum(np.ones((2, 2)), np.ones(2))
    with jax.numpy_rank_promotion("warn"), pytest.warns(UserWarning, match=r"maximum: .* rank"):
        so.maximum(np.ones((2, 2)), np.ones(2))


@pytest.mark.parametrize("entry", [entry for entry in FUNCTIONS if len(entry.ranges) > 1])
def test_broadcasting(entry):
    count = len(entry.ranges)
    choices = list(itertools.product([(), (1, 1), (3,), (2, 1), (2, 1, 3)], repeat=count))
    # With more arguments, a part of the choices still gives each argument every shape.
    cases = [entry.arguments(list(shapes)) for shapes in choices[:: {3: 7, 4: 37}.get(count, 1)]]
    results = jax.jit(lambda cases: [entry(*arguments) for arguments in cases])(cases)
    for result, arguments in zip(results, cases, strict=True):
        np.testing.assert_array_equal(result, entry(*np.broadcast_arrays(*arguments)), strict=True)
    first, second = entry.parameters[:2]
    with pytest.raises(ValueError, match=rf"{entry.name}: .* {first} \(2,\) and {second} \(3,\)"):
        entry(*entry.arguments([2, 3, 3, 3][:count]))


@pytest.mark.parametrize("entry", FUNCTIONS)
@pytest.mark.parametrize(
    "bad", [1j, np.ones(2, np.complex64), "1", None, [1, 2], np.ones(2, jnp.float8_e5m2)], ids=repr
)
def test_an_argument_of_the_wrong_kind(entry, bad):
    declared = inspect.signature(getattr(so, entry.name)).parameters
    for i, name in enumerate(entry.parameters):
        is_complex = np.iscomplexobj(bad) and entry.name in COMPLEX_FUNCTIONS
        if bad is declared[name].default or (is_complex and name == entry.parameters[-1]):
            continue
        arguments = entry.arguments(2)
        arguments[i] = bad
        with pytest.raises(TypeError, match=rf"^{entry.name}: {name} must be an? (real|integer)"):
            entry(*arguments)


@pytest.mark.parametrize("n", [2.0, True, np.ones(2)], ids=repr)
def test_an_order_must_be_an_integer(n):
    with pytest.raises(TypeError, match="jn: n must be an integer"):
        so.jn(n, 1.0)


@pytest.mark.parametrize("x64", [False, True])
def test_an_integer_never_wraps_around(x64):
    wide = [2**32 + 1, 10**30, np.int64(2**32 + 1), np.array([2**32 - 1], np.uint32)]
    with jax.enable_x64(x64):
        for n in [
            *wide,
            jnp.array(2**32 - 1, jnp.uint32),
            *[jnp.array(2**32 + 1) for _ in range(x64)],
        ]:
            # Wrapped around, it would be a low order.
            assert (so.jn(n, 1.0) == 0).all(), n
            assert np.isnan(so.jn(n, 5e9)).all(), n
        assert so.jn(np.uint8(200), 200.0) == so.jn(jnp.int16(200), 200.0) == so.jn(200, 200.0)
        assert so.digamma(10**20) == so.digamma(1e20)
        assert so.digamma(np.array([2**40])) == so.digamma(np.int64(2**40)) == so.digamma(2.0**40)


def test_an_object_with_jax_array_is_an_array():
    class Parameter:
        def __jax_array__(self):
            return jnp.array(2.0)

    assert so.softplus(0.5, Parameter()) == so.softplus(0.5, 2.0)


@pytest.mark.parametrize("dtype", [jnp.float16, jnp.bfloat16])
@pytest.mark.parametrize("entry", [entry for entry in FUNCTIONS if len(entry.reals) > 1])
def test_a_python_number_beside_16_bits_is_not_rounded_to_them(entry, dtype):
    numbers = [a.item() for a in entry.arguments(())]
    for i in entry.reals:
        x = np.asarray(entry.arguments(64, dtype)[i])
        got, wide = (entry(*numbers[:i], own, *numbers[i + 1 :]) for own in (x, np.float64(x)))
        assert got.dtype == dtype
        assert error_in_ulps(np.float64(got), np.float64(wide), dtype).max() <= 1


def test_a_python_number_or_an_integer_beside_16_bits_under_transformations():
    assert so.stdtrit(jnp.bfloat16(5), 0.999) == jnp.bfloat16(5.893)
    assert so.kv(np.array([257]), jnp.bfloat16(170)) == jnp.bfloat16(so.kv(257.0, 170.0))
    for function in so.kv, so.fuse(so.kv), so.tabulate(so.kv):
        x = jnp.full(2, 60, jnp.bfloat16)
        with jax.numpy_dtype_promotion("strict"):
            value, pull_back = jax.vjp(function, 100.3, x)
            in_order, in_x = pull_back(jnp.ones_like(x))
        np.testing.assert_array_equal(value, jnp.full_like(x, 21841), strict=True)
        assert in_x.dtype == x.dtype
        np.testing.assert_allclose(in_order, 2 * jax.grad(so.kv)(100.3, 60.0), rtol=1e-4)


def test_maximum_of_integers_is_exact():
    odd = np.int32(2**24 + 1)
    for function in so.maximum, jax.jit(so.maximum), so.fuse(so.maximum):
        with jax.enable_x64(False):
            np.testing.assert_array_equal(function(odd, 0), odd, strict=True)
    assert so.maximum(np.int64(2**60 + 1), 2**60).item() == 2**60 + 1
    assert so.maximum(np.int8(1), 300) == jax.jit(so.maximum)(np.int8(1), 300) == 300
