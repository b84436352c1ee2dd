"""The loops around the mathematics: sizes, threads, instruction sets and the FFI boundary."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from support.catalog import DTYPES, FUNCTIONS
from support.instruction_sets import instruction_set

import jax_specialops as so
from jax_specialops._core import backends


def assert_same_numbers(got, expected):
    with np.errstate(invalid="ignore"):
        np.testing.assert_array_equal(np.asarray(got, np.float64), np.asarray(expected, np.float64))


def mixed_arguments(entry, size, dtype):
    """Ordinary arguments, with random bits, which take the rare paths, at every fifth place."""
    arguments = [np.array(a) for a in entry.arguments(size, dtype)]
    rng = np.random.default_rng(1)
    for i in entry.reals:
        arguments[i][i::5] = np.frombuffer(rng.bytes(arguments[i][i::5].nbytes), dtype)
    return arguments


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("entry", FUNCTIONS)
def test_a_result_does_not_depend_on_size_or_place(entry, dtype):
    arguments = mixed_arguments(entry, 70_001, dtype)
    whole = np.asarray(entry(*arguments))
    for start, size in [(5, 0), (3, 1), (1, 33), (7, 2049), (11, 17_001)]:
        part = slice(start, start + size)
        assert_same_numbers(entry(*(a[part] for a in arguments)), whole[part])
    assert_same_numbers(entry(*(a[::-1] for a in arguments)), whole[::-1])


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("function", [so.j0, so.j1, so.y0, so.y1])
def test_two_outputs_do_not_depend_on_size_or_place(function, dtype):
    with_slope = jax.jit(jax.vmap(jax.value_and_grad(function)))
    x = np.linspace(0.1, 50, 20_001).astype(dtype)
    assert_same_numbers(with_slope(x[3:2054]), np.asarray(with_slope(x))[:, 3:2054])


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("entry", [entry for entry in FUNCTIONS if len(entry.ranges) > 1])
def test_a_scalar_operand_acts_as_a_full_one(entry, dtype):
    arguments = mixed_arguments(entry, 4099, dtype)
    for i, array in enumerate(arguments):
        before, after = arguments[:i], arguments[i + 1 :]
        assert_same_numbers(
            entry(*before, array[3], *after), entry(*before, np.full_like(array, array[3]), *after)
        )


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("entry", FUNCTIONS)
def test_every_instruction_set_gives_the_same_numbers(entry, dtype):
    fastest, *slower = backends.cpu.instruction_sets()
    if not slower:
        pytest.skip("this processor has one instruction set")
    assert backends.cpu.instruction_set() == fastest
    arguments = jax.device_put(mixed_arguments(entry, 20_001, dtype), jax.devices("cpu")[0])
    expected = np.asarray(entry(*arguments))
    for name in slower:
        with instruction_set(name):
            assert_same_numbers(entry(*arguments), expected)


@pytest.mark.parametrize(
    ("operands", "result", "attributes", "cause"),
    [
        ([np.ones(4)] * 2, np.ones(4), {"eps": 0.0}, "takes 1 operands"),
        ([np.ones(3)], np.ones(4), {"eps": 0.0}, "rank 0 or the result's size"),
        ([np.ones((2, 1))], np.ones((3, 4)), {"eps": 0.0}, "or broadcast to it"),
        ([np.ones(4, np.complex128)], np.ones(4), {"eps": 0.0}, "operand 0 must be float16"),
        (
            [np.ones(4, np.float32)],
            np.ones(4),
            {"eps": 0.0},
            "float64 if and only if the results are",
        ),
        ([np.ones(4, np.int32)], np.ones(4, np.int32), {"eps": 0.0}, "must be float16"),
        ([np.ones(4)], np.ones(4), {}, "needs the float64 attribute eps"),
    ],
)
def test_a_malformed_ffi_call_is_an_error(operands, result, attributes, cause):
    call = jax.ffi.ffi_call(
        "jax_specialops_logit", jax.ShapeDtypeStruct(result.shape, result.dtype)
    )
    with pytest.raises(jax.errors.JaxRuntimeError, match=f"jax_specialops_logit: .*{cause}"):
        call(*operands, **attributes).block_until_ready()


@pytest.mark.parametrize(
    ("kernel", "outputs", "attribute", "others"),
    [
        ("modified_derivative", 1, "in_x", {"function": 7.0, "in_order": 0.0}),
        ("matern_derivative", 1, "in_x", {"in_order": 0.0}),
        ("gamma_derivatives", 3, "derivative", {"form": 0.0}),
    ],
)
def test_the_kernels_stop_at_the_derivative_where_python_does(kernel, outputs, attribute, others):
    x = np.array([2.5])
    call = jax.ffi.ffi_call(f"jax_specialops_{kernel}", [jax.typeof(x)] * outputs)
    last, past = (
        call(x, x, **others, **{attribute: backends.HIGHEST_DERIVATIVE + more})
        for more in (0.0, 1.0)
    )
    assert np.isfinite(last).all()
    assert np.isnan(past).all()


def test_more_than_2_to_the_31_elements(gpu):
    if gpu.memory_stats()["bytes_limit"] < 20 * 2**30:
        pytest.skip("needs 20 GiB on the card")
    row = jnp.linspace(-9, 9, 65_537).astype(jnp.bfloat16)
    x = jnp.broadcast_to(row, (32_769, row.size))
    assert x.size > 2**31
    for function in (so.softplus, lambda x: so.jn(2, x)):
        assert jax.jit(lambda a, b: (a == b).all())(function(x), function(row))


def test_inside_a_cuda_graph(gpu):
    def chain(x):
        return so.j0(so.softplus(x * 2) + 1)

    options = {"xla_gpu_graph_min_graph_size": 1}
    for seed in range(3):
        x = jax.random.normal(jax.random.key(seed), (5001,))
        np.testing.assert_array_equal(jax.jit(chain, compiler_options=options)(x), chain(x))
