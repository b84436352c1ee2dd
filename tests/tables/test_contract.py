"""Every function that has parameters stays within its contract through a table."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.host import ON_GPU, compile_with_nvrtc, in_kernels
from support.catalog import ENTRIES, ENTRY, WIDE_DTYPES
from support.checks import assert_within
from support.contract import error_in_ulps
from tables.trials import compare, draw, from_tables

import jax_specialops as so
from jax_specialops._core import backends

WITH_PARAMETERS = [entry for entry in ENTRIES if len(entry.ranges) > 1]
# Their bound is the tightest, beside a zero too.
WITHOUT = [ENTRY[name] for name in ("digamma", "j0", "ndtri", "erfc")]
# Float64 is measured from the function itself, which may already be one allowance from the truth.
MULTIPLES = {"float32": 1, "float64": 3}


def assert_meets_the_contract(entry, arguments, results):
    dtype, size = arguments[entry.variable].dtype.name, results.shape[-1]
    flat, shares, is_own = compare(entry, arguments, results)
    assert_within(shares.max(0) / MULTIPLES[dtype], *flat)
    # A table answered, since it rounds otherwise.
    assert (~is_own[0, :size]).sum() >= (0 if entry.name == "maximum" else size // 50)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize("entry", WITH_PARAMETERS + WITHOUT)
def test_random_parameters_and_hostile_inputs(entry, dtype, bundled):
    arguments = partial(draw, dtype=dtype, sets=8, size=1024)
    results = bundled(lambda entry: (from_tables(entry), arguments(entry)))
    assert_meets_the_contract(entry, arguments(entry), results)


@pytest.mark.skipif(ON_GPU, reason="there every test runs the CUDA source")
@pytest.mark.parametrize(("name", "dtype"), [("stdtrit", "float32"), ("kv", "float64")])
def test_the_cuda_source(name, dtype):
    entry = ENTRY[name]
    arguments = draw(entry, dtype, sets=2, size=512)
    with in_kernels() as sources:
        assert_meets_the_contract(entry, arguments, from_tables(entry)(*arguments))
    assert all("polynomial(" in source for source in sources)
    compile_with_nvrtc(sources[:1])


@pytest.mark.skipif(ON_GPU, reason="it is about the CPU's loops")
@pytest.mark.parametrize("dtype", WIDE_DTYPES)
def test_every_instruction_set_reads_alike(dtype):
    table, x = so.tabulate(lambda x: jnp.exp(-x)), np.linspace(0.1, 9, 1001, dtype=dtype)
    fastest, results = backends.cpu.instruction_set(), []
    try:
        for name in backends.cpu.instruction_sets():
            backends.cpu.use_instruction_set(name)
            results.append(np.asarray(table(x)))
    finally:
        backends.cpu.use_instruction_set(fastest)
    for result in results:
        np.testing.assert_array_equal(result, results[0])
    np.testing.assert_allclose(results[0], np.exp(-x.astype("f8")), rtol=8 * np.finfo(dtype).eps)


@pytest.mark.parametrize("dtype", [jnp.float16, jnp.bfloat16])
def test_every_16_bit_input(dtype):
    x = np.random.default_rng(0).permutation(2**16).astype(np.uint16).view(dtype)
    a = np.array([0.7, 30], dtype)

    def with_slopes(function):
        both = lambda a, x: jax.jvp(function, (a, x), (jnp.ones_like(a), jnp.ones_like(x)))  # noqa: E731
        return jax.jit(jax.vmap(both, (0, None)))(a, x)

    expected = with_slopes(so.gammainc)
    results = [with_slopes(so.tabulate(so.gammainc))]
    with in_kernels() as sources:
        results.append(with_slopes(so.tabulate(so.gammainc)))
    assert all("entry(" in source for source in sources)
    for value, slope in results:
        np.testing.assert_array_equal(np.float32(value), np.float32(expected[0]))
        assert error_in_ulps(np.float64(slope), np.float64(expected[1]), dtype).max() <= 1


def test_a_pole_that_is_too_faint_for_the_samples():
    m, x = np.float32(2e-10), np.float32(-70) + np.arange(-64, 64, dtype="f4") / 2**17
    np.testing.assert_array_equal(so.tabulate(so.poch, argnum=0)(x, m), so.poch(x, m))


def test_a_probability_is_never_more_than_one():
    x = np.geomspace(1, 2000, 2**14, dtype="f4")
    p = jax.vmap(so.tabulate(so.gammainc), (0, None))(np.geomspace(1, 1000, 24, dtype="f4"), x)
    assert p.max() == 1
    assert not np.signbit(p).any()
