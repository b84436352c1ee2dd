"""Log densities and the tail kernels against mpmath, with their first three derivatives."""

from functools import cache
from itertools import combinations_with_replacement

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from mpmath import mp
from numpy import inf
from stats.laws import LAWS, NAMED, log_density, name_of

import jax_specialops as so
from jax_specialops import stats

each_dtype = pytest.mark.parametrize("dtype", [np.float32, np.float64])


def derivatives_at(function, point):
    """Of the operands that it is given, by central differences that share their values."""
    step = mp.mpf(2) ** -120

    @cache
    def difference(offsets, operands):
        if not operands:
            return function(*(x + k * step for x, k in zip(point, offsets, strict=True)))
        moved = np.add(offsets, np.outer([1, -1], np.arange(len(point)) == operands[0])).tolist()
        above, below = (difference(tuple(own), operands[1:]) for own in moved)
        return (above - below) / (2 * step)

    return lambda *operands: float(difference((0,) * len(point), tuple(sorted(operands))))


def moving_in(law):
    return [
        i for i, kind in enumerate(("n" if law.is_discrete else "x") + law.kinds) if kind != "n"
    ]


def points_of(law, count, most, dtype):
    rng = np.random.default_rng(0)
    shapes = law.shapes(rng, count, 0.02, most)
    d, y = law.ours(*shapes), -(10 ** rng.uniform(-0.5, 1.7, count))
    x = np.where(rng.random(count) < 0.5, d.ppf_exp(y), d.isf_exp(y))
    points = np.stack([x, *shapes], 1).astype(dtype)
    low, high = np.broadcast_to(
        np.reshape(law.ours(*np.float64(points.T[1:])).support(), (2, -1)), (2, count)
    )
    high = np.where(law.name == "vonmises", 3.14, high)
    x = points[:, 0]
    is_inside = (abs(x) < 1e9) & (
        law.is_discrete
        | (x > low + 1e-4 * abs(np.nan_to_num(low))) & (x < high * (1 - 1e-4)) & (abs(x) > 1e-9)
    )
    return points[is_inside]


@each_dtype
@pytest.mark.parametrize("law", LAWS, ids=name_of)
def test_log_density_gradient_and_hessian(law, dtype):
    with np.errstate(over="ignore"):
        points = points_of(law, 16, 1e7, dtype)
    moving, eps = moving_in(law), np.finfo(dtype).eps

    def function(p):
        return log_density(law.ours(*p[1:]))(p[0])

    everything = jax.jit(
        jax.vmap(lambda p: (*jax.value_and_grad(function)(p), jax.hessian(function)(p)))
    )
    assert len(points) > 4
    with mp.workdps(180):
        for point, value, gradient, hessian in zip(
            points, *jax.device_get(everything(points)), strict=True
        ):
            p = [mp.mpf(float(x)) for x in point]

            derivative = derivatives_at(law.log_density, p)

            def with_cost(*operands, p=p, derivative=derivative):
                cost = sum(abs(float(p[i]) * derivative(*operands, i)) for i in moving)
                return derivative(*operands), cost

            true, cost = with_cost()
            assert abs(value - true) <= eps * (32 * max(abs(true), 1) + 2 * cost), point
            # These two find a slope in a large df as a difference, as docs/stats.md says.
            size = abs(true) + cost if law.name in ("ncf", "nct") else 0
            scales = [size / max(abs(x), 1) if i else 0 for i, x in enumerate(np.float64(point))]
            for i in moving:
                true, cost = with_cost(i)
                cost += scales[i]
                assert abs(gradient[i] - true) <= 128 * eps * (abs(true) + cost) + 1e-37, (point, i)
            for i, j in combinations_with_replacement(moving, 2):
                true, cost = with_cost(i, j)
                cost += scales[j] / max(abs(point[i]), 1)
                allowed = (
                    (1e-4 if dtype == np.float32 else 1e-9) * abs(true) + 64 * eps * cost + 1e-37
                )
                assert max(abs(hessian[i, j] - true), abs(hessian[j, i] - true)) <= allowed, (
                    point,
                    i,
                    j,
                )


def _skew_normal(x, a):
    wedge = mp.quad(
        lambda t: mp.exp(-x * x * (t * t - a * a) / 2) / (1 + t * t),
        [a, a + 1 / (1 + a * x * x), a + 8, mp.inf],
    )
    return mp.log(wedge / mp.pi) - x * x * (1 + a * a) / 2


def _von_mises(x, kappa):
    part = mp.quad(
        lambda t: mp.exp(kappa * (mp.cos(t) - mp.cos(x))), [-mp.pi, max(x - 0.3, -3.1), x]
    )
    return mp.log(part) + NAMED["vonmises"].log_density(x, kappa)


def _noncentral_chi_square(x, df, nc):
    def term(j):
        return (nc / 2) ** j / mp.factorial(j) * mp.gammainc(df / 2 + j, 0, x / 2, regularized=True)

    return mp.log(sum(map(term, range(40)))) - nc / 2


def _inverse_gaussian(x, mu):
    u, v = (x / mu - 1) / mp.sqrt(x), (x / mu + 1) / mp.sqrt(x)
    return mp.log(mp.ncdf(-u) - mp.exp(2 / mu) * mp.ncdf(-v))


@pytest.mark.parametrize(
    ("function", "reference", "point"),
    [
        (stats.gamma.logpdf, NAMED["gamma"].log_density, (1e4 + 50, 1e4)),
        (stats.beta.logpdf, NAMED["beta"].log_density, (0.3, 0.2, 40.0)),
        (stats.t.logpdf, NAMED["t"].log_density, (1.7, 1e5)),
        (stats.f.logpdf, NAMED["f"].log_density, (0.7, 3.0, 1e5)),
        (
            lambda *p: stats.nbinom2.logpmf(4, *p),
            lambda *p: NAMED["nbinom2"].log_density(4, *p),
            (2.5, 1e5),
        ),
        (stats.ncx2.logcdf, _noncentral_chi_square, (38.0, 40.0, 2.0)),
        (stats.invgauss.logsf, _inverse_gaussian, (900.0, 2.0)),
        (stats.skewnorm.logcdf, _skew_normal, (-3.0, 4.0)),
        (stats.vonmises.logcdf, _von_mises, (-1.0, 50.0)),
        (
            lambda a, b: stats.betabinom.logcdf(2, 30, a, b),
            lambda a, b: mp.log(
                sum(mp.exp(NAMED["betabinom"].log_density(k, 30, a, b)) for k in range(3))
            ),
            (4.0, 2.5),
        ),
    ],
)
def test_second_and_third_derivatives(function, reference, point):
    hessian = jax.hessian(lambda p: function(*p))
    second, third = jax.jit(lambda p: (hessian(p), jax.jacfwd(hessian)(p)))(np.array(point))
    with mp.workdps(50):
        for got, order in (second, 2), (third, 3):
            for operands in combinations_with_replacement(range(len(point)), order):
                counts = [operands.count(i) for i in range(len(point))]
                with mp.workdps(25):
                    true = float(
                        mp.diff(reference, list(map(mp.mpf, point)), counts, h=mp.mpf(2) ** -30)
                    )
                np.testing.assert_allclose(
                    got[operands], true, rtol=1e-9, atol=1e-40, err_msg=str(operands)
                )


def test_a_density_has_any_order_in_its_variable_and_a_tail_says_where_it_stops():
    def fifth(function):
        for _ in range(5):
            function = jax.grad(function)
        return function

    np.testing.assert_allclose(fifth(stats.gamma(3.0).logpdf)(2.0), 2 * 24 / 2.0**5)
    with pytest.raises(NotImplementedError, match="up to order 3"):
        fifth(stats.skewnorm(3.0).logcdf)(2.0)


@pytest.mark.parametrize(
    ("n", "a", "b"), [(20_000, 0.3, 0.6), (50_000, 40.0, 3.0), (30_000, 2.0, 1e-4)]
)
def test_a_wide_beta_binomial_tail_is_its_sum(n, a, b):
    def by_sum(a, b):
        masses = stats.betabinom.pmf(np.arange(n + 1), n, a, b)
        return jnp.stack([masses[: k + 1].sum() for k in counts])

    counts = np.array([4097, n // 2, n - 700, n - 1])
    tails = jax.jit(lambda *p: (stats.betabinom.cdf(counts, n, *p), by_sum(*p)))
    (got, expected), slopes = jax.jvp(tails, (a, b), (a, -b))
    np.testing.assert_allclose(got, expected, rtol=1e-12)
    np.testing.assert_allclose(*slopes, rtol=1e-9, atol=1e-12)


BIG = np.int32(2**31 - 1)
HARD_CASES = {
    "poisson.logpmf(1001000, 1e6)": -8.327027,
    "poisson.logpmf(10**7, 1e7)": -8.977986,
    "binom.logpmf(BIG - np.arange(2, dtype=np.int32), BIG, 1 - 2.0**-24)": [-128.0, -123.147974],
    "binom.logpmf(BIG, BIG - 1, 0.5)": -inf,
    "binom.logsf(BIG - 2, BIG, 1 - 2.0**-24)": -123.140191,
    "betabinom.cdf(2**30, BIG, 1.0, 1.0)": 0.5,
    "nbinom2.logpmf(3, 2.0, inf)": -1.7123179,
    "nbinom2.logsf(3, 2.0, inf)": -1.9457744,
    "f.logsf(3.0, 4.0, inf)": -4.0540899,
    "gamma.logpdf(1e-30, 1.0, scale=1e20)": -46.051702,
    "weibull_min.logcdf(1e-30, 2.0, scale=1e20)": -230.25851,
    "cauchy.logsf(1e30, scale=1e-20)": -116.273985,
    "gamma.normal_score(500.0, 2.0)": 31.286427,
    "beta.isf_exp(-200.0, 2.0, 1e6)": 2.0530804e-4,
    "norm.log_interval(0.0, 1e-5, 1e3, 1e3)": -19.839619,
    "nbinom2.ppf(0.98, 9.3e8, 3e-5)": 0,
    "gamma.log_interval(2.0**-120, 2.0**-120 * (1 + 2.0**-20), 1.0)": -140 * np.log(2),
    "gumbel_r.log_interval(-500.0, -499.0)": -inf,
    "jnp.log(lognorm.mean(14.0, scale=1e-6))": 98 + np.log(1e-6),
    "skewnorm.sf(1e37, -2e4)": 0,
    "jax.grad(lambda scale: norm.logcdf(1e30, scale=scale))(1e-5)": 0,
    "genextreme.var(np.float32([0, 1e-5]))": [1.6449341, 1.6448910],
    "weibull_min.std(1e5)": 1.2825330e-5,
    "jax.grad(lambda c: genextreme.mean(c))(0.0)": -0.989056,
    "jax.grad(expon.cdf)(50.0)": 1.9287499e-22,
    "jax.grad(gumbel_r.logsf)(-100.0)": 0,
    "jax.grad(lambda mu: poisson.cdf(0, mu))(0.0)": -1,
    "jax.grad(lambda p: binom.cdf(0, 5, p))(0.0)": -5,
}


@pytest.mark.parametrize("call", HARD_CASES)
def test_hard_case_in_float32(call):
    with jax.enable_x64(False):
        np.testing.assert_allclose(
            eval(call, vars(so.stats) | globals()), HARD_CASES[call], rtol=3e-6
        )


@pytest.mark.parametrize(
    ("method", "point", "argument"),
    [
        ("beta.logpdf", (1e-9, 1e-6, 0.5), 2),
        ("nbinom2.logpmf", (1.0, 1e-5, 30.0), 2),
        ("t.logcdf", (2e14, 1e-8), 1),
        ("invgamma.logsf", (9e30, 3e8), 0),
        ("beta.cdf", (1e-32, 0.5, 1e30), 1),
        ("genextreme.logsf", (2.4e34, -6.5), 0),
        ("genpareto.ppf_exp", (-0.0063, 17.3), 1),
        ("invgauss.ppf_exp", (-232.0, 1.5e-8), 0),
        ("rice.ppf_exp", (-171.2, 1.3), 1),
    ],
)
def test_a_slope_that_could_cancel_or_leave_the_range_in_float32(method, point, argument):
    function = jax.value_and_grad(eval(method, vars(stats)), argument)
    both = jax.jit(lambda p: (function(*p), function(*p.astype(np.float64))))
    np.testing.assert_allclose(*both(np.float32(point)), rtol=5e-5)


def test_a_far_quantile_of_f_hardly_moves_with_a_vast_first_df():
    x, slope = jax.value_and_grad(stats.f.ppf_exp, 1)(*np.float32([-0.0153, 5e7, 0.1566]))
    assert abs(slope) * 5e7 < 1e-4 * x


def test_neighbouring_counts_near_2_to_the_31_differ_in_float32():
    k, mean = BIG - np.arange(0, 300, 37, dtype=np.int32), np.float32(2**31 - 150_000)
    for method in stats.poisson.logpmf, stats.poisson.logsf, stats.poisson.cdf:
        got = method(k, mean)
        assert got.dtype == np.float32
        np.testing.assert_allclose(got, method(np.float64(k), np.float64(mean)), rtol=1e-6)
    draws = stats.poisson.rvs(jax.random.key(0), np.float32(1e9), size=4000)
    assert abs((draws % 2).mean() - 0.5) < 0.04
    assert abs(draws.var() / 1e9 - 1) < 0.1
