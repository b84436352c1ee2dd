"""Gamma, beta, Student and Dirichlet draws: their laws, their errors and their slopes."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from sampling.checks import (
    COUNT,
    KEY,
    SEED,
    TYPES,
    assert_columns_follow,
    assert_follows,
    assert_mean,
    assert_within_contract,
    log_uniform,
    uniforms,
    with_slopes,
)
from scipy import special, stats

import jax_specialops as so
from jax_specialops.random import _declarations as kernels

# The methods meet at a shape of 2, and the far tails' at 1024.
CASES = {
    "gamma": (stats.gamma, [(0.2,), (1.999,), (2.0,), (1e8,)]),
    "loggamma": (stats.loggamma, [(1e-30,), (1e-4,), (0.06,), (40.0,)]),
    "chisquare": (stats.chi2, [(1.0,), (5.0,), (2000.0,), (2100.0,)]),
    "beta": (stats.beta, [(0.15, 7.0), (1.9, 2.1), (40.0, 0.9), (1e4, 3e4)]),
    "t": (stats.t, [(0.3,), (3.9,), (4.1,), (np.inf,)]),
}
# With KEY, these positions have tails below 1e-9.
FAR = [1433862770, 292577961, 1955963488, 1496095113, 825969105, 1875928602, 1319470954, 798480710]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("name", CASES)
def test_law(name, dtype):
    law, cases = CASES[name]
    assert_columns_follow(getattr(so.random, name), cases, law, dtype=dtype)


@pytest.mark.parametrize("alpha", [(0.3, 2.5, 40), (1e10, 1e10, 3e11), (4, 1, 1e30)])
def test_dirichlet(alpha):
    x = np.asarray(so.random.dirichlet(KEY, np.float32(alpha), (COUNT,), np.float32), np.float64)
    np.testing.assert_allclose(x.sum(1), 1, rtol=5e-7)
    a, total = alpha[0], np.float32(alpha).sum(dtype=float)
    # The last two are the limits, to far below what the test can see.
    law = stats.beta(a, total - a) if total < 100 else stats.gamma(a, 0, 1 / total)
    if a > 100:
        law = stats.norm(a / total, (a * (total - a) / total**3) ** 0.5)
        # Float32's steps are a hundredth of a standard deviation here, which the bins would show.
        unrounded = so.random.dirichlet(KEY, np.float32(alpha).astype(float), (COUNT,), np.float64)
        np.testing.assert_array_max_ulp(np.float32(x), np.float32(unrounded), 8)
        x = np.asarray(unrounded)
    assert_follows(x[:, 0], law)


@pytest.mark.parametrize("dtype", TYPES)
def test_a_gamma_draw_is_the_quantile_of_its_bits_in_every_tail(dtype):
    tails, _ = uniforms(np.arange(2**20))
    rare = np.flatnonzero(tails < 1e-4)
    positions = np.r_[np.arange(2**16), np.repeat(rare, 100), np.repeat(FAR, 1000)]
    (tail, is_upper), size = uniforms(positions), len(positions)
    assert tail[is_upper].min() < 1e-9 > tail[~is_upper].min()
    shapes = [log_uniform(*ends, size) for ends in [(1e-11, 1e12), (0.05, 3000), (1, 4)]]
    a = np.choose(np.arange(size) % 3, shapes).astype(float)
    bits = [np.array(x, f"i{np.dtype(dtype).itemsize}") for x in (0, SEED, positions)]

    def draw(a):
        return kernels.gamma(*bits, a, stream=0.0, form=0.0)

    def quantile(a):
        return jnp.where(is_upper, so.gammainccinv(a, tail), so.gammaincinv(a, tail))

    (x, slope), (exact, exact_slope) = (
        np.array(jax.jvp(f, (a.astype(own),), (np.ones(size, own),)), float)
        for f, own in [(draw, dtype), (quantile, float)]
    )
    normal = exact > 1e-37
    assert (x[~normal] < 2e-37).all()
    over_density = tail[normal] / so.stats.gamma.pdf(exact[normal], a[normal])
    assert_within_contract(x[normal], exact[normal], over_density, dtype)
    np.testing.assert_allclose(
        slope[normal], exact_slope[normal], 1e-4 if dtype == np.float32 else 1e-12
    )


@pytest.mark.parametrize("name", ["beta", "t"])
def test_float32_draws_are_float64s_within_the_contract(name):
    size = 2**17
    given = [log_uniform(0.05, 1e5, size, seed) for seed in range(len(CASES[name][1][0]))]
    wide = list(map(np.float64, given))
    sampler, law = getattr(so.random, name), getattr(so.stats, name)
    (x, *slopes), (exact, *exact_slopes) = (with_slopes(sampler, *p) for p in (given, wide))
    inside = (abs(exact) > 1e-30) & (abs(exact) < 1e30) & (exact != 1)
    tail = np.minimum(law.cdf(exact, *wide), law.sf(exact, *wide))
    over_density = (tail / law.pdf(exact, *wide))[inside]
    assert_within_contract(x[inside], exact[inside], over_density, np.float32)
    for slope, expected, p in zip(slopes, exact_slopes, wide, strict=True):
        allowed = 1e-4 * abs(expected) + 2e-5 * (abs(exact) / p**1.5 if name == "t" else 1e-30)
        np.testing.assert_array_less(abs(slope - expected)[inside], allowed[inside])


A, B = np.array([0.05, 0.7, 6.0], np.float32), np.array([2.0, 0.4, 9.0], np.float32)
TINY = np.array([1e-4, 3e-4], np.float32)


def first_component(key, a, b, shape, dtype):
    return so.random.dirichlet(key, jnp.stack([a, b / 2, b / 2], -1), shape, dtype)[..., 0]


def t_square(key, df, shape, dtype):
    return so.random.t(key, df, shape, dtype) ** 2


def beta_mean_and_slopes(a, b):
    return a / (a + b), b / (a + b) ** 2, -a / (a + b) ** 2


@pytest.mark.parametrize(
    ("sampler", "given", "expected"),
    [
        (so.random.gamma, [A], lambda a: (a, 1)),
        (so.random.chisquare, [A], lambda df: (df, 1)),
        (so.random.loggamma, [np.r_[TINY, A]], lambda a: (special.psi(a), special.polygamma(1, a))),
        (so.random.beta, [np.r_[TINY, A], np.r_[TINY[::-1], B]], beta_mean_and_slopes),
        (first_component, [np.r_[TINY, A], np.r_[TINY[::-1], B]], beta_mean_and_slopes),
        (t_square, [A + 8], lambda df: (df / (df - 2), -2 / (df - 2) ** 2)),
    ],
)
def test_expectation_and_that_of_each_gradient(sampler, given, expected):
    shape = (800_000, len(given[0]))

    @jax.jit
    def draws_and_slopes(*given):
        spread = [jnp.broadcast_to(p, shape) for p in given]
        x, pull_back = jax.vjp(lambda *p: sampler(KEY, *p, shape, np.float32), *spread)
        return x, *pull_back(jnp.ones_like(x))

    for draws, mean in zip(draws_and_slopes(*given), expected(*given), strict=True):
        assert_mean(draws, mean)


@pytest.mark.parametrize("dtype", [np.float16, jnp.bfloat16, np.float32])
def test_no_draw_is_infinite(dtype):
    a = np.array([2e-38, 1e-4, 0.02, 1e5, 1e30])
    for name, (_, (case, *_)) in CASES.items():
        x = getattr(so.random, name)(KEY, *[a] * len(case), (20_000, 5), dtype)
        assert x.dtype == dtype
        assert np.isfinite(np.asarray(x, np.float32)).all(), name
    assert np.isfinite(np.asarray(so.random.dirichlet(KEY, a, (20_000,), dtype), np.float32)).all()


def test_shapes_of_zero_and_below():
    a = np.array([0, 1, 1, -1, np.nan])
    assert np.isnan(so.random.dirichlet(KEY, a)).all()
    limits = {"gamma": 0, "chisquare": 0, "loggamma": -np.inf, "beta": np.nan, "t": np.nan}
    for name, limit in limits.items():
        x = getattr(so.random, name)(KEY, *[a] * len(CASES[name][1][0]), (20_000, 5))
        assert np.isnan(x[:, 3:]).all()
        assert np.isfinite(x[:, 1:3]).all()
        np.testing.assert_array_equal(x[:, 0], limit)
    assert jax.grad(so.random.gamma, 1)(KEY, 0.0) == 0
    alpha = np.array([0, 1e-25, 2e-38, 1, 2], np.float32)
    masked, pull_back = jax.vjp(lambda a: so.random.dirichlet(KEY, a, (20_000,), "float32"), alpha)
    assert not masked[:, :3].any()
    assert np.isfinite(pull_back(masked)[0]).all()
