"""Draws of counts: each is the exact quantile of its bits, and the mixtures follow their laws."""

import jax
import numpy as np
import pytest
from sampling.checks import (
    COUNT,
    KEY,
    assert_columns_follow,
    assert_follows,
    assert_mean,
    log_uniform,
    uniforms,
)
from scipy import stats

import jax_specialops as so

SIZE = 2**18


def assert_quantiles(counts, law):
    (tail, is_upper), k = uniforms(np.arange(SIZE)), np.asarray(counts, np.float64)

    def reaches(k):
        return np.where(is_upper, law.sf(k) <= tail, law.cdf(k) >= tail)

    assert (reaches(k) & ~reaches(k - 1)).all()


# The methods meet at a variance of 16.
@pytest.mark.parametrize("ends", [(1e-6, 2e9), (8, 40)])
def test_a_poisson_draw_is_an_exact_quantile_in_either_precision(ends):
    rate = log_uniform(*ends, SIZE)
    counts = so.random.poisson(KEY, rate, dtype=np.int32)
    assert_quantiles(counts, so.stats.poisson(np.float64(rate)))
    np.testing.assert_array_equal(counts, so.random.poisson(KEY, np.float64(rate)))


@pytest.mark.parametrize(("trials", "least"), [((1, 2e9), 1e-9), ((30, 300), 0.1)])
def test_a_binomial_draw_is_an_exact_quantile_in_either_precision(trials, least):
    n, p = np.int32(log_uniform(*trials, SIZE)) | 1, log_uniform(least, 1, SIZE, 1)
    p[::2] = 1 - p[::2]
    counts = so.random.binomial(KEY, n, p, dtype=np.int32)
    assert_quantiles(counts, so.stats.binom(n, np.float64(p)))
    np.testing.assert_array_equal(counts, so.random.binomial(KEY, n, np.float64(p)))
    np.testing.assert_array_equal(np.float32(counts), so.random.binomial(KEY, n, p, dtype="f4"))


@pytest.mark.parametrize(
    ("name", "law", "cases"),
    [
        ("poisson", stats.poisson, [(0.3,), (15.9,), (16.1,), (1e7,)]),
        ("binomial", stats.binom, [(63, 0.5), (65, 0.5), (2e9, 2**-30), (1e7, 0.875)]),
        ("negative_binomial", stats.nbinom, [(0.05, 0.01), (1.9, 0.1), (2.1, 0.9), (1e6, 0.25)]),
    ],
)
def test_law(name, law, cases):
    with jax.enable_x64(False):
        assert_columns_follow(getattr(so.random, name), cases, law)


@pytest.mark.parametrize(("rate", "dtype"), [(2e9, np.int32), (4e9, np.uint32), (9e18, np.int64)])
def test_every_digit_is_drawn_up_to_the_largest_means(rate, dtype):
    with jax.enable_x64(dtype == np.int64):
        k = np.asarray(so.random.poisson(KEY, rate, (COUNT,), dtype), np.int64)
    assert_follows(k - int(rate), stats.norm(0, rate**0.5))
    assert_follows(k % 32, stats.randint(0, 32))


@pytest.mark.parametrize("dtype", [np.int8, np.uint16, np.int32, np.uint64])
def test_a_count_stops_at_its_types_largest(dtype):
    largest = np.iinfo(dtype).max
    rates = np.float32([0, 1e-40, 2.0 * largest + 200, np.inf, -1, np.nan])
    expected = np.r_[np.array([0, 0, largest, largest], dtype), np.array([-1, -1]).astype(dtype)]
    np.testing.assert_array_equal(so.random.poisson(KEY, rates, dtype=dtype), expected)


def test_edges():
    n = np.array([0, 5, 5.9, np.inf, np.inf, -1, 5, 5, np.nan])
    p = np.array([0.5, 0, 1, 0.5, 0, 0.5, 1.5, np.nan, 0.5])
    np.testing.assert_array_equal(
        so.random.binomial(KEY, n, p), [0, 0, 5, np.inf, 0, *[np.nan] * 4]
    )
    largest = np.iinfo(np.int64).max
    np.testing.assert_array_equal(
        so.random.binomial(KEY, n, p, dtype=int), [0, 0, 5, largest, 0, *[-1] * 4]
    )
    np.testing.assert_array_equal(so.random.negative_binomial(KEY, n, p), [0, -1, 0, *[-1] * 6])
    assert_follows(so.random.binomial(KEY, 1e300, 4e-299, (COUNT,)), stats.poisson(40))
    assert jax.grad(lambda p: p * so.random.binomial(KEY, 9, p))(1.0) == 9


@pytest.mark.parametrize(("n", "dtype"), [(30.5, np.float32), (2_000_000_001, np.int32)])
def test_multinomial(n, dtype):
    p = np.float32([0.5, 0, 2**-28, 0.125, 0.375])
    k = np.asarray(so.random.multinomial(KEY, dtype(n), 3 * p, shape=(COUNT, 5), dtype=dtype))
    assert k.dtype == dtype
    assert (k.sum(1) == int(n)).all()
    assert not k[:, 1].any()
    for chosen in [0], [2, 3], [4], [0, 4]:
        assert_follows(k[:, chosen].sum(1), stats.binom(int(n), p[chosen].sum(dtype=float)))
    if n > 1e9:
        assert_mean(k[:, 2], n * 2**-28, 1e-3)


def test_multinomial_broadcasts_and_marks_invalid_draws():
    p = np.array([[1, 0], [0, 0], [-1, 2], [np.nan, 1]])
    k = so.random.multinomial(KEY, np.array([[3], [-1]]), p)
    np.testing.assert_array_equal(k[0, 0], [3, 0])
    assert np.isnan(k.ravel()[2:]).all()
    np.testing.assert_array_equal(
        so.random.multinomial(KEY, 3, np.ones(1), shape=(2, 1)), [[3], [3]]
    )
