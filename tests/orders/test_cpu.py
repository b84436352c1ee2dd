"""Each way that the CPU moves a pack's entries, beside the portable loops' one at a time."""

from functools import partial

import jax
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from support.instruction_sets import instruction_set

import jax_specialops as so
from jax_specialops._core import backends

RNG = np.random.default_rng(0)
# Two of the longest packs, and part of a third.
X, XYZ = RNG.uniform(0.1, 9, 37), RNG.normal(size=(37, 3))


@pytest.mark.parametrize(
    ("table", "x"),
    [
        (partial(so.all_orders(so.eval_laguerre, 3), 0), np.float32(X)),
        (partial(so.all_orders(so.eval_laguerre, 3), 0), X),
        (partial(so.all_orders(so.jv, 35), 0.5), np.complex64(X * (1 + 0.1j))),
        (partial(so.all_orders(so.hermite_function, 35, axis=0), 0), np.float32(X)),
        (partial(so.real_harmonics, 2), np.float32(XYZ)),
        (partial(so.real_harmonics, 6), XYZ),
        (partial(so.real_harmonics, 256), np.float32(XYZ[:17])),
    ],
    ids=["3 in float32", "3", "complex", "orders first", "degree 2", "degree 6", "degree 256"],
)
def test_entries_and_sums_do_not_depend_on_the_place_or_the_instruction_set(table, x):
    @jax.jit
    def job(x):
        values, pull_back = jax.vjp(table, x)
        return values, jax.jvp(table, (x,), (x,))[1], pull_back(values)[0]

    def results(shift):
        found = job(jax.device_put(np.roll(x, shift, 0), jax.devices("cpu")[0]))
        return [np.roll(y, -shift, y.shape.index(len(x))) for y in found]

    expected = results(0)
    assert all(np.isfinite(y).all() and y.any() for y in expected)
    for name in backends.cpu.instruction_sets():
        with instruction_set(name):
            for got, wanted in zip(results(5), expected, strict=True):
                assert_array_equal(got, wanted, name)
