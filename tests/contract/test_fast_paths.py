"""The cheaper ways to a result: closed forms and negative orders on packs."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from support.catalog import ENTRY, WIDE_DTYPES
from support.errors import assert_float64_meets_the_contract, assert_meets_the_contract
from support.hlo import our_calls
from support.hostile import special_values

import jax_specialops as so

SIZE = 2**12
CLOSED = {
    **dict.fromkeys(["matern", "matern_sqdist"], (0.5, 1.5, 2.5, 3.5)),
    **dict.fromkeys(["spherical_jn", "spherical_yn"], (0, 1, 2, 3)),
}


def mixed(rng, *kinds):
    return np.choose(rng.integers(len(kinds), size=SIZE), kinds)


def positive(rng, widest):
    spread = (10 ** rng.uniform(-k, k, SIZE) for k in (2, widest))
    return mixed(rng, rng.uniform(0, 30, SIZE), rng.uniform(0, 4, SIZE), *spread)


@pytest.mark.parametrize("name", CLOSED)
def test_closed_forms_meet_the_contract(name):
    rng, entry = np.random.default_rng(0), ENTRY[name]
    orders, x = rng.choice(CLOSED[name], SIZE), positive(rng, 30)
    narrow = orders.astype("f4" if 0 in entry.reals else "i4")
    assert_meets_the_contract(entry, [narrow, np.float32(x)], SIZE // 2)
    moderate = np.flatnonzero((x > 1e-6) & (x < 100))[:24]
    assert_float64_meets_the_contract(entry, [orders[moderate], x[moderate]], 24)


@pytest.mark.parametrize("dtype", [*WIDE_DTYPES, jnp.bfloat16])
@pytest.mark.parametrize("name", CLOSED)
def test_an_order_that_is_known_takes_a_closed_form_with_the_same_bits(name, dtype):
    function = getattr(so, name)
    x = np.concatenate([positive(np.random.default_rng(0), 30), special_values("f4")]).astype(dtype)

    def with_slope(order, x):
        return function(order, x), *jax.jvp(partial(function, order), [x], [jnp.ones_like(x)])

    for order in CLOSED[name]:
        known = partial(with_slope, order)
        assert set(our_calls(known, x)) == {f"{name}_closed", f"{name}_closed_with_slope"}
        got, traced = jax.jit(known)(x), jax.jit(with_slope)(order, x)
        np.testing.assert_array_equal(np.float64(got), np.float64(traced))


@pytest.mark.parametrize("name", ["jv", "yv", "iv", "ive", "log_iv"])
def test_negative_orders_in_float32(name):
    rng = np.random.default_rng(0)
    v = -mixed(rng, positive(rng, 5), rng.uniform(0, 1, SIZE), rng.integers(1, 40, SIZE) / 2)
    assert_meets_the_contract(ENTRY[name], list(np.float32([v, positive(rng, 30)])), SIZE // 4)
