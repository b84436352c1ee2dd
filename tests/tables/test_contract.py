"""Every function that has parameters stays within its contract through a table."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.host import ON_GPU, compile_with_nvrtc, in_kernels
from scipy import special
from support.catalog import BY_FAMILY, ENTRIES, ENTRY, FUNCTIONS, WIDE_DTYPES
from support.checks import assert_within
from support.contract import error_in_ulps
from support.instruction_sets import instruction_set
from tables.trials import compare, draw, from_tables, has_table

import jax_specialops as so
from jax_specialops._core import backends, registry

WITH_PARAMETERS = [
    entry for entry in ENTRIES if len(entry.ranges) > 1 and entry.family != "activations"
]
# Their bound is the tightest, beside a zero too.
WITHOUT = [ENTRY[name] for name in ("digamma", "j0", "ndtri", "erfc")]
# Float64 is measured from the function itself, which may already be one allowance from the truth.
MULTIPLES = {"float32": 1, "float64": 3}


def assert_meets_the_contract(entry, arguments, results):
    dtype, size = arguments[entry.variable].dtype.name, results.shape[-1]
    flat, shares, is_own = compare(entry, arguments, results)
    assert_within(shares.max(0) / MULTIPLES[dtype], *flat)
    # A table answered, since it rounds otherwise.
    assert (~is_own[0, :size]).sum() >= size // 50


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
    table, x = so.tabulate(so.erfcx), np.linspace(0.1, 9, 1001, dtype=dtype)
    results = []
    for name in backends.cpu.instruction_sets():
        with instruction_set(name):
            results.append(np.asarray(table(x)))
    for result in results:
        np.testing.assert_array_equal(result, results[0])
    np.testing.assert_allclose(
        results[0], special.erfcx(x.astype("f8")), rtol=8 * np.finfo(dtype).eps
    )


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


@pytest.mark.parametrize("entry", BY_FAMILY["activations"])
def test_an_activation_is_faster_than_a_table_and_has_none(entry):
    *parameters, x = entry.arguments([()] * (len(entry.ranges) - 1) + [1024])
    assert not has_table(so.tabulate(lambda *a: entry(*a)), *parameters, x)


def has_poles(entry, position):
    declared = registry.FUNCTIONS[entry.name].singularities
    return declared.move_with(position, len(registry.FUNCTIONS[entry.name].arguments))


OVER_POLES = [(e, i) for e in FUNCTIONS for i in e.reals if has_poles(e, i)]
# Each of these changes in a narrow range of that argument.
OVER_STEPS = [(ENTRY[name], 0) for name in ("gammainc", "betainc", "voigt_profile", "ellipj")]


@pytest.mark.parametrize(("entry", "position"), OVER_POLES + OVER_STEPS)
def test_over_any_argument_it_is_as_right_as_the_function(entry, position):
    rng, eps, sets = np.random.default_rng(0), np.finfo("f4").eps, 4
    others = np.float32(
        [[1, 60, 1e-9, -2.5], [1, 3.15e4, 2, 1e-12], [60, 0.3, 1, -4], [0.5, 1, 1e-9, -9]]
    )
    given = [np.roll(others, position, 0)[i] for i in range(len(entry.ranges))]
    given = [a if i in entry.reals else np.int32([0, 1, 2, 5]) for i, a in enumerate(given)]
    whole = np.r_[-np.arange(-8, 200) / 2, -np.round(10 ** rng.uniform(2, 9, 48))]
    shifts = np.array([np.zeros(sets), *(s * a for a in given for s in (1, -1))]).T
    x = np.float32(shifts[..., None] + whole).reshape(sets, -1)
    given[position] = np.hstack([x, x * np.float32(1 + eps), x * np.float32(1.003)])

    table = so.tabulate(lambda *a: entry(*a), argnum=position)
    got = np.float64(jax.vmap(table)(*given))
    columns = [a if a.ndim > 1 else a[:, None] for a in given]
    own = np.float64(entry(*columns))
    true = np.asarray(entry(*(a if a.dtype.kind == "i" else np.float64(a) for a in columns)))
    with np.errstate(invalid="ignore"):
        is_right = abs(got - true) <= 8 * eps * abs(true) + np.finfo("f4").tiny
    wrong = ~(is_right | (got == own) | (np.isnan(got) & np.isnan(own)))
    assert not wrong.any(), [np.broadcast_to(a, got.shape)[wrong][0] for a in (*columns, got, true)]


def test_exact_zeros_amid_vast_values():
    ones = np.ones(64, "f4")
    np.testing.assert_allclose(so.tabulate(so.jv, argnum=0)(-19 * ones, 1), -1.548478e-23, 1e-5)
    np.testing.assert_allclose(so.tabulate(so.hyp1f1, argnum=0)(-3 * ones, 1, 60), -30779, 1e-6)
