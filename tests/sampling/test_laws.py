"""The draws of the laws that join several samplers."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from sampling.checks import COUNT, KEY, assert_columns_follow, assert_follows, assert_mean
from scipy import stats

import jax_specialops as so


def sampler_of(name):
    def draw(key, *given):
        return getattr(so.stats, name).rvs(key, *map(np.float32, given[:-1]), size=given[-1])

    return draw


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        ("ncx2", [(0.5, 2.0), (1.0, 30.0), (1.0625, 0.25), (4.0, 1e4), (3.0, 0.0)]),
        ("ncf", [(0.75, 9.0, 2.0), (6.0, 1.5, 40.0)]),
        ("nct", [(0.75, -2.0), (30.0, 8.0)]),
        ("rice", [(0.0,), (1.5,), (100.0,)]),
        ("skellam", [(0.5, 3.0), (1000.0, 40.0)]),
        ("f", [(0.5, 7.0), (40.0, 2.0)]),
        ("betabinom", [(20, 0.5, 0.25), (1000, 30.0, 4.0)]),
    ],
)
def test_draws_follow_their_law(name, cases):
    assert_columns_follow(sampler_of(name), cases, getattr(stats, name))


def test_a_difference_of_counts_that_the_type_cannot_hold():
    with jax.enable_x64(False):
        k = so.stats.skellam.rvs(KEY, 2.0**32, 2.0**32 - 2**20, size=COUNT)
    assert k.dtype == np.int32
    assert_follows(k, stats.norm(2**20 - 0.5, (2**33 - 2**20) ** 0.5))


def test_the_gradient_of_a_noncentral_draw_has_no_bias():
    df, nc = np.array([0.5, 1, 1.25, 5, 5]), np.array([2, 2, 2, 3, 0.0])

    def of_draws(df, nc):
        return jnp.exp(-so.stats.ncx2.rvs(KEY, df, nc, size=(2**16, 5)) / 4)

    def exact(df, nc):
        return 1.5 ** (-df / 2) * jnp.exp(-nc / 6)

    slopes = jax.jit(lambda along: jax.jvp(of_draws, (df, nc), along)[1])
    for along in (np.ones(5), np.zeros(5)), (np.zeros(5), np.ones(5)):
        assert_mean(slopes(along), jax.jvp(exact, (df, nc), along)[1], 0.01)
