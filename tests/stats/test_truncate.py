"""Every law truncated, in the bulk, far out and narrowly, against mpmath's integrals and sums."""

from functools import partial
from itertools import pairwise

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from mpmath import mp
from numpy import inf
from numpy.testing import assert_allclose
from scipy import stats as scipy_stats
from stats.laws import LAWS, NAMED, log_density, name_of

from jax_specialops import stats

# Shapes, and then bounds: in the bulk, far out, and narrow.
CASES = {
    "norm": [(-1, 2), (1e3, 1e3 + 0.125), (0.5, 0.5001)],
    "lognorm": [(0.8, 0.3, 4), (0.1, 50, 51), (3, 2, 2.001)],
    "expon": [(0.1, 3), (1e4, 1e4 + 20), (1e-6, 2e-6)],
    "gamma": [(0.5, 0.01, 3), (2, 5e3, 5030), (900, 900, 900.1)],
    "invgamma": [(3, 0.2, 5), (2, 1e-3, 1.01e-3), (3, 1, 1.001)],
    "chi2": [(3, 1, 9), (4, 2e3, 2050), (5, 3, 3.001)],
    "gengamma": [(2, -1.5, 0.4, 3), (2, 2, 40, 40.3), (3, 0.7, 2, 2.001)],
    "beta": [(2, 3, 0.1, 0.6), (2, 900, 0.5, 0.51), (0.5, 0.5, 0.3, 0.3001)],
    "t": [(3, -2, 7), (500, 100, 130), (4, 1, 1.001)],
    "f": [(3, 8, 0.2, 4), (4, 900, 300, 320), (5, 5, 1, 1.001)],
    "cauchy": [(-3, 40), (1e9, 3e9), (2, 2.001)],
    "laplace": [(0, 2), (-5e3 - 20, -5e3), (1, 1.001)],
    "logistic": [(-1, 4), (3e3, 3020), (0.2, 0.2001)],
    "gumbel_r": [(-1, 3), (-7.03125, -7), (1, 1.001)],
    "weibull_min": [(1.5, 0.2, 2), (2, 40, 40.3), (0.7, 1, 1.001)],
    "genextreme": [(0.2, -1, 3), (0, 500, 520), (-0.3, 1, 1.001)],
    "genpareto": [(0.3, 0.5, 9), (0.001, 900, 930), (-0.2, 1, 1.001)],
    "invgauss": [(1, 0.3, 3), (0.1, 30, 30.5), (2, 1, 1.001)],
    "skewnorm": [(3, -0.3, 2), (4, -10.125, -10), (-2, 0.1, 0.1001)],
    "vonmises": [(2, -1, 2), (900, 1.5, 1.52), (5, 0.3, 0.3001)],
    "poisson": [(3, 1, 40), (3, 5000, 5010), (1e5, 1e5 - 300, 1e5 + 500)],
    "binom": [(20, 0.3, 2, 9), (9000, 0.01, 8990, 9000), (1e6, 0.5, 5e5, 5e5 + 3)],
    "nbinom": [(2.5, 0.3, 1, 30), (2, 0.5, 5000, 5040), (0.5, 1e-3, 0, 700)],
    "nbinom2": [(5, 2, 1, 25), (50, 1, 1e5, 1e5 + 600), (1e4, 30, 1e4, 1e4 + 2)],
    "geom": [(0.3, 2, 9), (0.5, 1e5, 1e5 + 30), (1e-4, 50, 600)],
    "betabinom": [(20, 2, 3, 3, 15), (3000, 900, 900, 2990, 3000), (2000, 0.5, 0.5, 0, 600)],
    "ncx2": [(3, 5, 1, 12), (4, 30, 2e4, 20040), (0.5, 900, 900, 900.1)],
    "ncf": [(3, 8, 4, 0.2, 6), (4, 900, 10, 300, 320), (5, 5, 2, 1, 1.001)],
    "nct": [(3, 1.5, -2, 7), (500, 2, 100, 130), (4, -1, 1, 1.001)],
    "rice": [(2, 0.3, 4), (3, 500, 500.0625), (40, 40, 40.001)],
    "skellam": [(3, 5, -12, 4), (2, 3, -5010, -5000), (2e4, 2e4, -300, 400)],
}


def exact(law, given, x):
    """The log density and the cdf at x, the mean, the variance and the entropy."""
    *shapes, low, high = (mp.mpf(float(v)) for v in given)
    shapes = [shape or mp.mpf(10) ** -20 for shape in shapes]
    x = mp.mpf(float(x))
    level = law.log_density(x, *shapes)
    if law.is_discrete:
        nodes = [(mp.mpf(k), 1) for k in range(int(low), int(high) + 1)]
    else:
        rule = list(zip(*np.polynomial.legendre.leggauss(16), strict=True))
        edges = sorted(
            {*mp.linspace(low, high, 9), x, low + (high - low) / 64, low + (high - low) / 512}
        )
        nodes = [
            ((a + b + (b - a) * t) / 2, (b - a) * w / 2)
            for a, b in pairwise(edges)
            for t, w in rule
        ]
    logs = [law.log_density(t, *shapes) - level for t, _ in nodes]
    masses = [w * mp.exp(each) for (_, w), each in zip(nodes, logs, strict=True)]
    total = sum(masses)

    def mean_of(values):
        return mp.fdot(masses, values) / total

    mean = mean_of([t for t, _ in nodes])
    results = -mp.log(total), mean_of([int(t <= x) for t, _ in nodes]), mean
    return [
        float(r)
        for r in (
            *results,
            mean_of([(t - mean) ** 2 for t, _ in nodes]),
            mp.log(total) - mean_of(logs),
        )
    ]


@pytest.mark.parametrize("law", LAWS, ids=name_of)
def test_every_law_in_float32(law):
    given = np.float32(CASES[law.name])

    @jax.jit
    def methods(*given):
        d = stats.truncate(law.ours(*given[:-2]), *given[-2:])
        x = d.ppf(0.6)
        return x, log_density(d)(x), d.cdf(x), d.mean(), d.var(), d.entropy()

    with jax.enable_x64(False), mp.workdps(60):
        for case, x, *got in zip(given, *jax.device_get(methods(*given.T)), strict=True):
            log_p, cdf, mean, variance, entropy = exact(law, case, x)
            # The log step of a law of counts is rounded, and is summed over the whole width.
            rtol = 3e-5 + (1e-7 * np.ptp(case[-2:]) if law.is_discrete else 0)
            assert_allclose(got[0], log_p, rtol=rtol, atol=rtol, err_msg=str(case))
            assert_allclose(got[1:4], [cdf, mean, variance], rtol=rtol, err_msg=str(case))
            assert_allclose(got[4], entropy, rtol=rtol, atol=rtol, err_msg=str(case))
            if law.is_discrete:
                assert cdf - np.exp(log_p) < 0.6 <= cdf
            else:
                assert abs(cdf - 0.6) < 3e-5 + np.exp(log_p) * np.spacing(abs(x))


@pytest.mark.parametrize("flushes", [True, False], ids=["flushed", "kept, as on a GPU"])
def test_a_tail_beside_the_smallest_normal_number(flushes):
    x = np.float32(np.geomspace(1.2e-38, 1e-35, 30))
    law = stats.truncate(stats.gamma(np.float32(0.75)), high=np.float32(1e-18))
    got = jax.jit(law.logcdf, compiler_options={"xla_cpu_ftz": flushes})(x)
    assert_allclose(got, 0.75 * np.log(np.float64(x) / 1e-18), rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "shapes"),
    [
        ("t", [[2.2, 2.0, 0.8, 30]]),
        ("gamma", [[1e-3, 0.5, 1e6]]),
        ("beta", [[0.01, 3, 1e5], [0.02, 0.1, 2e5]]),
        ("lognorm", [[0.01, 4.0]]),
        ("invgauss", [[1e-4, 1e3]]),
        ("skewnorm", [[-1e5, 0.3]]),
        ("genextreme", [[-0.4, 1.5, 1e-9]]),
        ("nbinom2", [[3, 1e7, 1e9], [0.01, 0.7, 1e12]]),
        ("betabinom", [[10, 1e8], [0.1, 0.5], [0.2, 3]]),
        ("skellam", [[0.3, 1e6, 40, 0], [2, 1.1e6, 0, 900]]),
    ],
)
def test_quadrature_over_the_whole_support_gives_the_closed_moments(name, shapes):
    whole = NAMED[name].ours(*np.float64(shapes))
    closed, summed = jax.jit(lambda *laws: [[d.mean(), d.var()] for d in laws])(
        whole, stats.truncate(whole, -inf, inf)
    )
    is_known = np.isfinite(closed[0])
    for got, expected in zip(summed, closed, strict=True):
        assert_allclose(
            got[is_known],
            np.nan_to_num(expected, nan=inf, posinf=inf)[is_known],
            rtol=1e-9,
            atol=1e-13,
        )


def test_moments_that_diverge_and_bounds_that_leave_nothing():
    half = stats.truncate(stats.cauchy(), np.array([0, -inf, -inf, 2]), np.array([inf, 0, inf, 1]))
    assert_allclose(half.mean(), [inf, -inf, np.nan, np.nan])
    assert_allclose(half.var(), [inf, inf, inf, np.nan])
    assert np.isnan(stats.truncate(stats.poisson(2.0), 1.2, 1.8).logpmf(1))
    assert stats.truncate(stats.poisson(2.0), 1.2, 2.8).logpmf(2) == pytest.approx(0, abs=1e-14)


def test_moments_have_their_gradients():
    def moments(p):
        d = stats.truncate(stats.gamma(p[0], scale=p[1]), p[2], p[3])
        return jnp.stack([d.mean(), d.var(), stats.truncate(stats.poisson(p[0]), 1).mean()])

    p, steps = np.array([2.5, 1.5, 0.5, 60.0]), 1e-5 * np.eye(4)
    differences = (jax.vmap(moments)(p + steps) - jax.vmap(moments)(p - steps)) / 2e-5
    assert_allclose(jax.jit(jax.jacrev(moments))(p), differences.T, rtol=1e-7, atol=1e-9)


def test_truncating_twice_keeps_the_common_part_and_a_location_moves_counts():
    twice = stats.truncate(stats.truncate(stats.poisson(4.0, loc=10), low=12), high=15)
    masses = scipy_stats.poisson.pmf(np.arange(2, 6), 4)
    assert_allclose(twice.pmf(np.arange(11, 17)), [0, *masses / masses.sum(), 0], rtol=1e-12)
    assert_allclose(twice.support(), [12, 15])
    draws = twice.rvs(jax.random.key(0), 4000)
    assert (
        scipy_stats.chisquare(np.bincount(draws - 12), 4000 * masses / masses.sum()).pvalue > 1e-3
    )


def test_an_elements_result_does_not_depend_on_a_hard_neighbour():
    log_density = jax.jit(lambda low: stats.truncate(stats.norm(), low).logpdf(low + 0.25))
    assert log_density(np.array([0.5, 1.0]))[0] == log_density(np.array([0.5, 900.0]))[0]


def test_everyday_bounds_stay_a_branch_under_vmap_and_store_no_nodes():
    def loss(df, x):
        return jax.vmap(lambda df, x: stats.truncate(stats.t(df), -1.0, 3.0).logpdf(x))(df, x).sum()

    x = jax.ShapeDtypeStruct((1000,), np.float32)
    assert "stablehlo.case" in jax.jit(jax.grad(loss)).lower(x, x).as_text()
    residuals = jax.eval_shape(lambda df, x: jax.vjp(loss, df, x)[1], x, x)
    assert sum(leaf.size for leaf in jax.tree.leaves(residuals)) <= 2 * x.size


def test_hard_elements_of_a_large_array_get_what_they_would_alone():
    low, scale = np.tile([0.5, 900.0, 2.0, 5e3], 900)[:, None], np.array([1.0, 1.5, 2.0])

    def log_density(low, scale):
        return stats.truncate(stats.logistic(scale=scale), low).logpdf(low + 0.25)

    with_slope = jax.jit(lambda low: jax.jvp(partial(log_density, low), (scale,), (np.ones(3),)))
    for whole, few in zip(with_slope(low), with_slope(low[:4]), strict=True):
        assert_allclose(whole, np.tile(few, (900, 1)), rtol=1e-14)


def test_moments_whose_mass_lies_past_the_root_of_the_range():
    def variances(s):
        wide = stats.lognorm(s), stats.cauchy(scale=s)
        return [stats.truncate(wide[0], 0.05).var(), stats.truncate(wide[1], -1e20, 1e34).var()]

    assert_allclose(jax.jit(variances)(np.float32(4.5)), jax.jit(variances)(4.5), rtol=1e-3)
