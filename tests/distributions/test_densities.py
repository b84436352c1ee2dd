"""The four distributions' densities, intervals, entropies and divergences, against mpmath."""

import jax
import jax.numpy as jnp
import numpy as np
import numpyro.distributions as dist
import pytest
from distributions import draws, exact
from numpy import inf

import jax_specialops as so
from jax_specialops import numpyro as ours
from jax_specialops.numpyro import Beta, Gamma, Normal, StudentT

COUNT = 40
each_dtype = pytest.mark.parametrize("dtype", [np.float32, np.float64])


def assert_matches(function, reference, points, dtype, least_size=1):
    """The value and, in both modes, each partial times its argument.

    They may err by 64 eps of their own size, and by what rounding the arguments costs.
    """
    points, eps = np.array(points, dtype), np.finfo(dtype).eps
    both = jax.vmap(lambda p: (jax.value_and_grad(function)(p), jax.jacfwd(function)(p)))
    (values, reverse), forward = jax.device_get(jax.jit(both)(points))
    assert values.dtype == dtype
    for point, value, *modes in zip(np.float64(points), values, reverse, forward, strict=True):
        true, *partials = exact.with_partials(reference, point)
        terms = abs(partials * point)
        assert abs(value - true) <= 64 * eps * max(abs(true), least_size) + 2 * eps * terms.sum(), (
            point
        )
        moved = point * (1 + 1e-9 * np.arange(1, len(point) + 1) ** 2)
        change = abs(exact.with_partials(reference, moved)[1:] - partials) * abs(point) * 1e9
        allowed = 256 * eps * (terms + max(least_size, terms.max() / 64)) + 4 * eps * change
        for got in modes:
            assert (abs((got - partials) * point) <= allowed).all(), (point, got, partials)


@each_dtype
@pytest.mark.parametrize("name", draws.NAMES)
def test_log_prob(name, dtype):
    rng = np.random.default_rng(0)
    given = (draws.parameters(rng, name, 1e12) for _ in range(COUNT))
    assert_matches(
        lambda p: getattr(ours, name)(*p[:-1]).log_prob(p[-1]),
        lambda *p: exact.log_density(name, p[:-1], p[-1]),
        [[*p, draws.point(rng, name, p)] for p in given],
        dtype,
    )


@each_dtype
@pytest.mark.parametrize("name", draws.NAMES)
def test_log_interval(name, dtype):
    rng = np.random.default_rng(1)
    given = (draws.parameters(rng, name, 300) for _ in range(COUNT // 2))
    assert_matches(
        lambda p: getattr(ours, name)(*p[:-2]).log_interval(*p[-2:]),
        lambda *p: exact.log_interval(name, p[:-2], *p[-2:]),
        [[*p, *draws.interval(rng, name, p)] for p in given],
        dtype,
    )


@pytest.mark.parametrize("name", draws.NAMES)
def test_entropy(name):
    rng = np.random.default_rng(2)
    assert_matches(
        lambda p: getattr(ours, name)(*p).entropy(),
        lambda *p: exact.entropy(name, p),
        [draws.parameters(rng, name, 1e12) for _ in range(COUNT)],
        np.float32,
    )


@pytest.mark.parametrize("name", ["Normal", "Gamma", "Beta"])
def test_kl_divergence(name):
    rng = np.random.default_rng(3)
    first = [draws.parameters(rng, name, 1e9) for _ in range(COUNT)]
    assert_matches(
        lambda p: dist.kl_divergence(getattr(ours, name)(*p[:2]), getattr(dist, name)(*p[2:])),
        lambda *p: exact.divergence(name, p[:2], p[2:]),
        [[*p, *p * np.exp(rng.normal(size=2) * 10 ** rng.uniform(-4, 1))] for p in first],
        np.float32,
    )


def in_rate(method, x):
    return jax.grad(lambda rate: getattr(Gamma(0.5, rate), method)(x))(2.0)


HARD_CASES = {
    "Gamma(1e6).log_prob(1.001e6)": -8.327360,
    "Gamma(3e7, 3.0).log_prob(1.0002e7)": -9.028800,
    "Gamma(1.0, 2.0).log_prob(0.0)": np.log(2),
    "Gamma(np.array([0.5, 2.0])).log_prob(np.zeros(2))": [inf, -inf],
    "Beta(1e7, 1e7).log_prob(0.5)": 8.179830,
    "Beta(1.0, 3.0).log_prob(np.array([0.0, 1.0]))": [np.log(3), -inf],
    "jax.grad(Beta(1.0, 3.0).log_prob)(1e-30)": -2,
    "StudentT(np.array([1e7, inf])).log_prob(1.0)": -1.4189386,
    "jax.grad(lambda df: StudentT(df).log_prob(1.0))(1e4)": 4.999833e-9,
    "jax.grad(lambda df: StudentT(df).log_prob(1.0))(inf)": 0,
    "dist.kl_divergence(Beta(1e6, 1e6), Beta(1.001e6, 1e6))": 0.24987526,
    "[in_rate(m, x) for m in ('cdf', 'log_sf') for x in (-1.0, 0.0)] + [in_rate('cdf', inf)]": 0,
    "Gamma(1e-3, 1e-3).cdf(1e-36)": 0.9146403,
    "Gamma(1e-3, 1e-3).log_sf(1e-36)": -2.460881,
    "Gamma(1e-3, 1e-3).log_interval(1e-37, np.array([2e-37, 1e3]))": [-7.365449, -2.439050],
    "jnp.log(Gamma(1e-3, 1e-3).icdf(0.9146403))": np.log(1e-36),
    "StudentT(0.01, 0.0, 1e-10).cdf(np.array([-1e35, 1e35]))": [0.1721776, 0.8278224],
    "StudentT(0.01, 0.0, 1e-10).log_interval(np.array([-1e35, 1e34]), 1e35)": [
        -0.422137,
        -5.518830,
    ],
    "jnp.log(StudentT(0.01, 0.0, 1e-10).icdf(0.8278224))": np.log(1e35),
    "Normal(5e4, 2e4).log_interval(10.0, 10.01)": -18.551323,
    "Normal(1e3, 1e3).log_interval(0.0, 1e-5)": -19.839619,
    "Normal(1e6, 1.0).log_interval(0.0, 0.01)": -4.9999999e11,
}


@pytest.mark.parametrize("call", HARD_CASES)
def test_hard_case_in_float32(call):
    with jax.enable_x64(False):
        np.testing.assert_allclose(eval(call), HARD_CASES[call], rtol=3e-6)


def test_the_laws_still_fuse():
    def likelihood(p, x):
        terms = Gamma(*p).log_prob(x), Gamma(*p).log_sf(x), Beta(*p).log_prob(x / 9)
        return sum(terms, StudentT(*p).log_prob(x) + Normal(*p).log_interval(x, 1.1 * x)).sum()

    p, x = (2.5, 1.5), jnp.linspace(0.1, 8, 100)
    np.testing.assert_allclose(so.fuse(likelihood)(p, x), jax.jit(likelihood)(p, x), rtol=1e-12)
