"""Generated functions give through `tabulate` what they give without it, in both modes."""

import jax
import numpy as np
import pytest
from fuse.generated import assert_no_worse, generated

import jax_specialops as so


@pytest.mark.parametrize("seed", range(16))
def test_values_and_slopes(seed):
    function, (a, c, x) = generated(seed, np.float32)

    def results(f, a, c, x):
        ones = jax.numpy.ones_like(x)
        value, pull_back = jax.vjp(f, a, c, x)
        forward = [jax.jvp(f, (a, c, x), (a * i, c * (1 - i), 0 * ones))[1] for i in (0, 1)]
        # A slope in a shape may err by a few roundings of the value.
        return value, value + forward[0], forward[1], pull_back(ones)[2], pull_back(ones)[0]

    got, plain = (
        jax.jit(results, static_argnums=0)(f, a, c, x) for f in (so.tabulate(function), function)
    )
    assert_no_worse(got, plain, 2e-5)
