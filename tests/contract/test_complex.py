"""Every function of a complex variable: accuracy, derivatives, symmetry and hostile inputs."""

from dataclasses import replace
from functools import cache, partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special
from jax.test_util import check_grads
from support import complex_errors
from support.catalog import WIDE_DTYPES
from support.checks import assert_within
from support.complex_entry import COMPLEX
from support.complex_errors import COMPLEX_ENTRIES, compiled, excess, first_partials
from support.hostile import special_values

import jax_specialops as so

for_each_entry = pytest.mark.parametrize("entry", COMPLEX_ENTRIES, ids=lambda entry: entry.label)
# Every test that needs many points takes this many, so that they share compilations.
MANY = 2**14


def value(entry, arguments):
    return np.asarray(compiled(entry, (0,) * len(arguments))(*arguments))


def ordinary(entry, size, dtype="float64"):
    rng = np.random.default_rng(0)
    z = rng.uniform(0.5, 4, size) * np.exp(
        1j * rng.choice([-1, 1], size) * rng.uniform(0.1, 1.4, size)
    )
    *orders, _ = entry.arguments(1, dtype)
    return entry.cast(
        [*(rng.uniform(0, 5, size) for _ in orders), z * rng.choice([-1, 1], size)], dtype
    )


@for_each_entry
def test_values_and_first_partials(entry):
    arguments = entry.arguments(64, "float32")
    wanted = first_partials(entry, arguments)
    known = complex_errors.references(entry, arguments, wanted)
    assert np.isfinite(known[wanted[0]][0]).mean() > 0.5
    for dtype in WIDE_DTYPES:
        cast = entry.cast(arguments, dtype)
        for counts in wanted:
            assert_within(excess(entry, cast, counts, known, dtype), *arguments)


def test_a_wrong_function_is_noticed():
    entry = complex_errors.COMPLEX_ENTRY["erf"]
    wrong = replace(entry, formula=lambda z: z.erf() * (1 + 1e-13))
    arguments = ordinary(entry, 4)
    known = complex_errors.references(wrong, arguments, [(0,)])
    assert excess(wrong, arguments, (0,), known, "float64").min() > 1


@for_each_entry
def test_float32_on_many_points(entry):
    arguments = entry.arguments(MANY, "float32")
    known = complex_errors.in_float64(entry, arguments)
    assert_within(excess(entry, arguments, (0,) * len(arguments), known, "float32"), *arguments)


@for_each_entry
def test_higher_derivatives(entry):
    arguments = entry.arguments(8, "float32", seed=1)
    wanted = [(2,), (3,), (7,)]
    if len(arguments) > 1:
        wanted = [(0, 2), (0, 5), *[(1, 1), (2, 0), (3, 1)] * (not entry.has_integer_order)]
    # Of several parameters, the last and the first take turns.
    others = (0,) * (len(arguments) - 2)
    wanted = [(*others, *c) if sum(c) % 2 else (*c[:-1], *others, c[-1]) for c in wanted]
    known = complex_errors.references(entry, arguments, wanted)
    wide = entry.cast(arguments, "float64")
    for counts in wanted:
        assert_within(excess(entry, wide, counts, known, "float64"), *arguments)


@for_each_entry
def test_second_order_in_both_modes_and_every_direction(entry):
    arguments = ordinary(entry, 5)
    fixed, moving = arguments[: entry.has_integer_order], arguments[entry.has_integer_order :]
    # One operation at a time, which all functions can share.
    with jax.disable_jit():
        check_grads(partial(entry, *fixed), moving, order=2, modes=("fwd", "rev"), eps=1e-5)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize(
    "entry", [entry for entry in COMPLEX_ENTRIES if entry.mirror != ()], ids=lambda e: e.label
)
def test_conjugate_symmetry_on_the_cuts_too(entry, dtype):
    name, options = entry.mirror or (entry.name, entry.options)
    *orders, z = entry.arguments(MANY, dtype)
    image = getattr(so, name)(*orders, z.conj(), **options)
    np.testing.assert_array_equal(value(entry, [*orders, z]), np.conj(image))


@cache
def hostile(entry, dtype):
    """Special values and random bits in each part, mixed with ordinary ones."""
    rng = np.random.default_rng(0)

    def spoiled(usual):
        bits = np.frombuffer(rng.bytes(MANY * np.dtype(dtype).itemsize), dtype)
        return np.choose(
            rng.integers(0, 3, MANY), [usual, bits, rng.choice(special_values(dtype), MANY)]
        )

    *orders, z = entry.arguments(MANY, dtype)
    z.real, z.imag = spoiled(z.real), spoiled(z.imag)
    if entry.has_integer_order:
        return [rng.integers(-(2**31), 2**31, MANY, "i4") >> rng.integers(0, 32, MANY, "i4"), z]
    return [*map(spoiled, orders), z]


def is_ordinary_enough(entry, arguments):
    """Finite, within the limit on the order, off the poles, and with a phase that is in range."""
    *orders, z = arguments
    info = np.finfo(z.dtype)
    with np.errstate(all="ignore"):
        parts = abs(np.array([z.real, z.imag]))
        usable = np.isfinite(z) & (parts.max(0) >= info.tiny) & entry.is_defined(*orders, z)
        for part in [*parts, *(abs(v.astype("f8")) for v in orders)]:
            usable &= (part == 0) | (part >= info.tiny)
        return usable & np.all([abs(v.astype("f8")) <= 1e6 for v in orders], 0)


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@for_each_entry
def test_hostile_inputs(entry, dtype):
    arguments = hostile(entry, dtype)
    results, usable = value(entry, arguments), is_ordinary_enough(entry, arguments)
    assert usable.mean() > 0.1
    assert_within(2 * (usable & np.isnan(results)), *arguments)
    assert np.isnan(results[np.isnan(arguments[-1]) | np.isnan(arguments[0])]).all()
    order = np.random.default_rng(1).permutation(MANY)
    np.testing.assert_array_equal(value(entry, [a[order] for a in arguments]), results[order])
    if dtype == "float32":
        with np.errstate(invalid="ignore"):
            known = complex_errors.in_float64(entry, arguments)
        shares = excess(entry, arguments, (0,) * len(arguments), known, dtype)
        assert_within(np.where(usable, shares, 0), *arguments)


@pytest.mark.parametrize(
    "entry", [e for e in COMPLEX_ENTRIES if hasattr(scipy.special, e.name)], ids=lambda e: e.label
)
def test_scipys_name_means_scipys_function_and_cut(entry):
    *orders, z = ordinary(entry, 40)
    z[:8] = -abs(z[:8]) + 0j
    theirs = {"jn": scipy.special.jv, "yn": scipy.special.yv}.get(entry.name)
    expected = (theirs or getattr(scipy.special, entry.name))(*orders, z, **entry.options)
    np.testing.assert_allclose(entry(*orders, z), expected, rtol=1e-11)


@for_each_entry
def test_types_and_shapes(entry):
    *orders, z = ordinary(entry, 3, "float32")

    def result(orders, z):
        return jax.eval_shape(entry, *orders, z)

    column = [v[:, None] for v in orders]
    assert result(column, z).shape == ((3, 3) if orders else (3,))
    for dtype, expected in COMPLEX.items():
        assert result(ordinary(entry, 3, dtype)[:-1], z.astype(expected)).dtype == expected
    with jax.numpy_dtype_promotion("strict"):
        assert result([2] * len(orders), z).dtype == np.complex64
    assert result([2] * len(orders), 1j).weak_type
    if orders and not entry.has_integer_order:
        assert result([v.astype(jnp.bfloat16) for v in orders], 1j).dtype == np.complex64
        with pytest.raises(TypeError, match=f"{entry.name}: [va] must be a real number"):
            entry(1j, *orders[1:], z)


def test_every_function_mapped_masked_and_exported():
    def total(arguments):
        terms = []
        for entry in COMPLEX_ENTRIES:
            *orders, z = arguments[entry.label]
            f = jax.vmap(entry)(*orders, z)
            terms.append(jnp.where(jnp.isnan(z), 0, f).imag.sum())
        return sum(terms)

    arguments = {entry.label: ordinary(entry, 4) for entry in COMPLEX_ENTRIES}
    for *_, z in arguments.values():
        z[0] = np.nan

    def gradient(variables):
        moved = {label: [*arguments[label][:-1], z] for label, z in variables.items()}
        return total(moved)

    variables = {label: operands[-1] for label, operands in arguments.items()}
    function = jax.jit(jax.grad(gradient))
    exported = jax.export.export(function, disabled_checks=so.custom_call_checks())(variables)
    for label, g in jax.export.deserialize(exported.serialize()).call(variables).items():
        assert g[0] == 0, label
        assert np.all(abs(g[1:]) > 0), label


def test_a_derivative_past_the_limit_is_refused():
    with pytest.raises(NotImplementedError, match="jv: derivatives in v go up to the third"):
        compiled(complex_errors.COMPLEX_ENTRY["jv"], (4, 0)).trace(1.5, 1j)
