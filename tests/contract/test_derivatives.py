"""Higher derivatives of every function, in both modes."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.test_util import check_grads
from mpmath import mp, mpf
from support.catalog import ENTRIES, FUNCTIONS
from support.checks import differentiated

import jax_specialops as so

OF_ANY_ORDER = [entry for entry in FUNCTIONS if not entry.is_variable_an_order]


@pytest.mark.parametrize("entry", ENTRIES)
def test_second_order_in_both_modes(entry):
    arguments = entry.arguments(5, jnp.float64)

    def function(*reals):
        moved = dict(zip(entry.reals, reals, strict=True))
        return entry(*(moved.get(i, a) for i, a in enumerate(arguments)))

    # One operation at a time, which all functions can share.
    with jax.disable_jit():
        check_grads(
            function, [arguments[i] for i in entry.reals], order=2, modes=("fwd", "rev"), eps=1e-5
        )


@pytest.mark.parametrize("entry", OF_ANY_ORDER)
def test_fourth_derivative_in_x(entry):
    arguments = entry.arguments((), jnp.float64)
    position = entry.variable
    point = [mpf(float(a)) for a in arguments]

    def slope(x):
        return entry.reference(*point[:position], x, *point[position + 1 :], order=1)

    expected = float(mp.diff(slope, point[position], 3, h=mpf("1e-10")))
    got = differentiated(entry, [position] * 4)(*arguments)
    np.testing.assert_allclose(got, expected, rtol=1e-11)


def test_an_order_has_no_gradient():
    with pytest.raises(TypeError, match="int"):
        jax.grad(so.jn)(2, 1.0)
    assert jax.grad(so.jn, allow_int=True)(2, 1.0).dtype == jax.dtypes.float0


@pytest.mark.parametrize("entry", OF_ANY_ORDER)
def test_the_launches_grow_no_faster_than_the_order(entry):
    lowered = differentiated(entry, [entry.variable] * 7).lower(*entry.arguments(()))
    assert lowered.as_text().count("stablehlo.custom_call") <= 10


@pytest.mark.parametrize("entry", FUNCTIONS)
def test_a_16_bit_gradient_is_rounded_once(entry, bundled):
    """A slope meets its cotangent, and a broadcast parameter's shares are summed, in float32."""
    shapes = [(4096, 2) if i == entry.variable else (2,) for i in range(len(entry.ranges))]

    def in_both_dtypes(entry):
        narrow = entry.arguments(shapes, jnp.bfloat16)
        wide = [a.astype(jnp.float32) if i in entry.reals else a for i, a in enumerate(narrow)]
        gradient = jax.grad(lambda *a: entry(*a).astype(jnp.float32).sum() * 3, entry.reals)
        return lambda *calls: [gradient(*a) for a in calls], (narrow, wide)

    for got, expected in zip(*bundled(in_both_dtypes), strict=True):
        np.testing.assert_allclose(np.float32(got), expected, rtol=1.01 * 2**-8, atol=1e-37)


def test_a_float16_slope_out_of_range_meets_its_cotangent_first():
    y = jnp.full(1000, 1e-3, jnp.float16)
    np.testing.assert_allclose(jax.grad(lambda y: so.digamma(y).mean())(y), 999.2, rtol=1e-3)
