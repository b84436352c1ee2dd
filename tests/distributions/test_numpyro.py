"""The NumPyro distributions as NumPyro uses them: methods, shapes, draws, NUTS and SVI."""

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
import pytest
from distributions.exact import exact
from numpy import inf
from numpyro.infer import MCMC, NUTS, SVI, Trace_ELBO
from scipy import stats
from support.programs import run_python

from jax_specialops import numpyro as ours
from jax_specialops.numpyro import Beta, Gamma, Normal, StudentT, Truncated

KEY = jax.random.key(3)
# The parameters, SciPy's distribution, and a point whose upper tail underflows.
FAMILIES = {
    "Normal": ((0.5, 2.0), stats.norm(0.5, 2), 100.0),
    "Gamma": ((2.5, 1.5), stats.gamma(2.5, scale=1 / 1.5), 900.0),
    "Beta": ((2.5, 300.0), stats.beta(2.5, 300), 0.99),
    "StudentT": ((40.0, 0.5, 2.0), stats.t(40, 0.5, 2), 1e10),
}


@pytest.mark.parametrize("name", FAMILIES)
def test_methods_are_scipys_inside_the_support_and_outside(name):
    parameters, theirs, _ = FAMILIES[name]
    q = np.array([0, 1e-9, 0.3, 0.9, 1])
    x = np.array([-inf, -1, 0, *theirs.ppf(q[1:-1]), 1.5, 3, inf])

    @jax.jit
    def methods(d):
        tails = d.cdf(x), d.logcdf(x), d.log_sf(x), jnp.exp(d.log_interval(x[:, None], x))
        return *tails, d.icdf(q), d.sample(KEY, (5000,))

    distribution = getattr(ours, name)(*parameters)
    assert isinstance(distribution, getattr(dist, name))
    assert distribution.has_rsample
    cdf, log_cdf, log_sf, masses, icdf, draws = methods(distribution)
    np.testing.assert_allclose(cdf, theirs.cdf(x), rtol=1e-11)
    np.testing.assert_allclose(log_cdf, theirs.logcdf(x), rtol=1e-11)
    np.testing.assert_allclose(log_sf, theirs.logsf(x), rtol=1e-11)
    expected = np.where(x[:, None] <= x, theirs.cdf(x) - theirs.cdf(x[:, None]), np.nan)
    np.testing.assert_allclose(masses, expected, rtol=1e-11, atol=1e-15)
    np.testing.assert_allclose(icdf, theirs.ppf(q), rtol=1e-10)
    assert stats.kstest(draws, theirs.cdf).pvalue > 1e-3


@pytest.mark.parametrize("name", FAMILIES)
def test_a_far_tail_and_its_gradient_with_an_infinite_bound(name):
    parameters, theirs, far = FAMILIES[name]

    def tails(p):
        d = getattr(ours, name)(*p)
        return jnp.stack([d.log_sf(far), d.log_interval(far, inf)])

    values, partials = jax.jit(lambda p: (tails(p), jax.jacrev(tails)(p)))(np.array(parameters))
    true, true_partials = exact(name, [*parameters, *theirs.support()], [far])
    assert true[0, 2] < -750
    np.testing.assert_allclose(values, true[0, 2], rtol=1e-12)
    np.testing.assert_allclose(partials, [true_partials[0, :-2, 2]] * 2, rtol=1e-11)


def test_draws_at_tiny_shapes_have_a_finite_density():
    for d in Gamma(1e-4), Beta(1e-4, 1e-4):
        assert np.isfinite(jax.jit(lambda d: d.log_prob(d.sample(KEY, (100,))))(d)).all()


def test_truncated_draws_shapes_and_edges():
    low, high = np.array([-1, 40, -inf, 0.5]), np.array([2, inf, -1e3, 0.5 + 1e-4])
    theirs, x = stats.truncnorm(low, high), np.array([[-inf], [-2e3], [0.5], [50], [inf]])

    @jax.jit
    def methods(d):
        outside = jax.value_and_grad(lambda d: jnp.exp(d.log_prob(x)).sum())(d)[1]
        return d.sample(KEY, (5000,)), d.log_prob(x), d.cdf(x), d.icdf(np.c_[0, 1, 2].T), outside

    draws, density, cdf, ends, gradient = methods(
        Truncated(Normal(), low, high, validate_args=False)
    )
    assert draws.shape == (5000, 4)
    for column in theirs.cdf(draws).T:
        assert stats.kstest(column, "uniform").pvalue > 1e-3
    np.testing.assert_allclose(density, theirs.logpdf(x), rtol=1e-9)
    np.testing.assert_allclose(cdf, theirs.cdf(x), rtol=1e-9)
    np.testing.assert_array_equal(ends, [low, high, np.full(4, np.nan)])
    assert all(np.isfinite(leaf).all() for leaf in jax.tree.leaves(gradient))


@pytest.mark.parametrize(
    ("make", "image"),
    [
        (lambda: Truncated(Normal()), (-inf, inf)),
        (lambda: Truncated(Normal(), 2, inf), (2, inf)),
        (lambda: Truncated(StudentT(3), high=-1), (-inf, -1)),
        (lambda: Truncated(Gamma(2), -1, 5), (0, 5)),
        (lambda: Truncated(Beta(2, 3), 0.5), (0.5, 1)),
    ],
)
def test_support_maps_onto_the_interval_under_jit(make, image):
    got = jax.jit(lambda: dist.biject_to(make().support)(np.array([-inf, inf])))()
    np.testing.assert_allclose(np.sort(got), image, atol=1e-12)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Truncated(dist.Gamma(2.0), 1), TypeError, "got numpyro.distributions"),
        (lambda: Truncated(Normal(), 2, 2), ValueError, "low must be below high"),
        (lambda: Truncated(Beta(1, 1), 2), ValueError, "some of the support"),
        (lambda: Truncated(Normal(np.ones(2)), np.ones(3)), ValueError, r"base \(2,\), low \(3,\)"),
    ],
)
def test_bad_call(call, error, message):
    with pytest.raises(error, match=message):
        jax.jit(call)()


def test_nuts_recovers_a_gamma_seen_only_above_150():
    low = np.repeat([0.0, 150.0], 300)
    # Far out only the rate matters. These are drawn by rejection from an exponential.
    rng = np.random.default_rng(0)
    proposals = 150 + rng.exponential(1 / (1.5 - 0.01), 400)
    log_ratio = 1.5 * np.log(proposals / 150) - 0.01 * (proposals - 150)
    far = proposals[np.log(rng.random(400)) < log_ratio][:300]
    data = np.r_[rng.gamma(2.5, 1 / 1.5, 300), far].astype(np.float32)

    def model():
        shape = numpyro.sample("shape", dist.LogNormal(0, 1.5))
        rate = numpyro.sample("rate", dist.LogNormal(0, 1.5))
        with numpyro.plate("units", len(data)):
            numpyro.sample("age", Truncated(Gamma(shape, rate), low), obs=data)

    @jax.jit
    def infer():
        sampler = MCMC(NUTS(model), num_warmup=150, num_samples=250, progress_bar=False)
        sampler.run(KEY)
        return sampler.get_samples(), sampler.get_extra_fields()["diverging"]

    with jax.enable_x64(False):
        draws, diverging = jax.device_get(infer())
    assert not diverging.any()
    for name, true in {"shape": 2.5, "rate": 1.5}.items():
        assert abs(draws[name].mean() - true) < 3 * draws[name].std() < 0.25 * true


def test_svi_recovers_conjugate_posteriors_through_the_draws():
    def model():
        rate = numpyro.sample("rate", Gamma(2.0, 1.0))
        numpyro.sample("count", dist.Poisson(3 * rate), obs=10)
        chance = numpyro.sample("chance", Beta(1.0, 1.0))
        numpyro.sample("heads", dist.Binomial(10, chance), obs=3)
        level = numpyro.sample("level", Truncated(Normal(0.0, 1.0), 0.0))
        numpyro.sample("reading", Normal(level, 1.0), obs=2.0)

    def guide():
        p = numpyro.param("p", jnp.ones(6), constraint=dist.constraints.positive)
        numpyro.sample("rate", Gamma(p[0], p[1]))
        numpyro.sample("chance", Beta(p[2], p[3]))
        numpyro.sample("level", Truncated(Normal(p[4], p[5]), 0.0))

    optimiser = numpyro.optim.Adam(lambda step: 0.05 / (1 + step / 200))
    svi = SVI(model, guide, optimiser, Trace_ELBO(32))
    found = jax.jit(lambda: svi.run(KEY, 2000, progress_bar=False).params["p"])()
    np.testing.assert_allclose(found, [12, 4, 4, 8, 1, 0.5**0.5], rtol=0.06)


def test_import_patches_nothing_and_the_package_does_not_need_numpyro():
    run_python(
        "-c",
        """
import sys
import jax_specialops
assert "numpyro" not in sys.modules
import numpyro
modules = [m for name, m in sys.modules.items() if name.startswith("numpyro.")]
classes = [c for c in vars(numpyro.distributions).values() if isinstance(c, type)]
def names():
    return [{key: id(value) for key, value in vars(o).items()} for o in modules + classes]
before = names()
import jax_specialops.numpyro
assert names() == before
""",
    )


def run_nuts(model, key=KEY, draws=500, **options):
    sampler = MCMC(NUTS(model, **options), num_warmup=300, num_samples=draws, progress_bar=False)
    with jax.enable_x64(False):
        sampler.run(key)
        return jax.device_get((sampler.get_samples(), sampler.get_extra_fields()["diverging"]))


def test_nuts_finds_the_spread_of_a_large_shape():
    data = np.random.default_rng(0).gamma(1e4, 1e-4, 200).astype(np.float32)

    def model():
        shape = jnp.exp(numpyro.sample("log_shape", Normal(9.0, 3.0)))
        numpyro.sample("x", Gamma(shape, shape), obs=data)

    found = run_nuts(model)[0]["log_shape"]
    np.testing.assert_allclose([found.mean(), found.std()], [-np.log(data.var()), 0.1], atol=0.025)


def test_nuts_finds_a_small_shape_with_units_censored_at_once():
    rng = np.random.default_rng(0)
    seen, censored = np.float32(rng.gamma(0.6, 1, 400)), np.zeros(10, np.float32)

    def model():
        shape, rate = numpyro.sample("p", dist.LogNormal(0, 1).expand([2]))
        numpyro.sample("seen", Gamma(shape, rate), obs=seen)
        numpyro.factor("censored", Gamma(shape, rate).log_sf(censored).sum())

    found, diverging = run_nuts(model)
    assert not diverging.any()
    assert abs(found["p"][:, 0].mean() - 0.6) < 0.1


def test_nuts_follows_latent_bounds_that_are_infinite_in_places():
    def model():
        h = numpyro.sample("h", Normal(10.0, 3.0))
        low, high = jnp.array([-inf, h, h - 1, -inf]), jnp.array([h, inf, h + 1, inf])
        numpyro.sample("x", Truncated(Normal(h, 1.0), low, high))

    found, _ = run_nuts(model, draws=3000, dense_mass=True)
    shift = (2 / np.pi) ** 0.5
    assert abs(found["h"].mean() - 10) < 0.5
    np.testing.assert_allclose((found["x"].T - found["h"]).mean(1), [-shift, shift, 0, 0], atol=0.1)


# NumPyro first tries arbitrary bounds, and warns if the data lie outside them.
@pytest.mark.filterwarnings("ignore:Out-of-support")
def test_a_model_with_two_latent_bounds_starts_from_any_seed():
    data = np.array([-0.1, 0.1])

    def model():
        low, high = numpyro.sample("bounds", Normal(np.array([-1.0, 1.0]), 1.0))
        numpyro.sample("x", Truncated(Normal(), low, high))
        numpyro.sample("y", Truncated(Normal(np.zeros(2), 1.0), low, high), obs=data)

    for seed in range(4):
        start = numpyro.infer.util.initialize_model(jax.random.key(seed), model).param_info
        assert np.isfinite(start.potential_energy)


def test_the_map_onto_the_support_inverts_and_has_its_slope():
    low, high, x = np.array([-inf, 1, 1, -inf]), np.array([2, inf, 4, inf]), np.full(4, 0.3)
    support = Truncated(Normal(), low, high).support
    onto = jax.jit(lambda transform: transform)(dist.biject_to(support))
    y, slope = jax.jvp(onto, (x,), (np.ones(4),))
    assert support(y).all()
    assert support(support.feasible_like(x)).all()
    np.testing.assert_allclose(onto.inv(y), x, rtol=1e-13)
    np.testing.assert_allclose(onto.sign * np.exp(onto.log_abs_det_jacobian(x, y)), slope)


@pytest.mark.parametrize("name", FAMILIES)
def test_batched_parameters_take_numpy_observations_under_jit(name):
    (first, *rest), _, _ = FAMILIES[name]
    x = np.linspace(0.5, 0.9, 100)

    def log_prob(p, x):
        return Truncated(getattr(ours, name)(p, *rest), low=0.5).log_prob(x)

    got = jax.jit(lambda p: log_prob(p, x))(first + x)
    np.testing.assert_allclose(got, jax.jit(jax.vmap(log_prob))(first + x, x), rtol=1e-12)


def test_numpyros_own_truncation_is_no_worse_on_our_classes():
    with jax.enable_x64(False):
        got = dist.TruncatedDistribution(StudentT(4.0), low=100.0, high=200.0).log_prob(150.0)
    np.testing.assert_allclose(got, -5.1817, rtol=1e-4)


@pytest.mark.parametrize("base", [Gamma(2.5, 1.5), Truncated(Normal(), 0.1)], ids=type)
def test_expand_mask_and_to_event_keep_our_methods(base):
    x, mask = np.array([[0.2, 0.4, 0.7], [0.3, 0.5, 0.9]]), np.array([True, False, True])
    expanded = base.expand([3]).expand_by([2])
    masked, hostile = expanded.mask(mask), np.where(mask, x, np.nan)
    joint = jax.jit(lambda d: d)(masked.to_event(1).expand([4, 2]))
    for method, count in ("logcdf", 1), ("log_sf", 1), ("log_interval", 2):
        plain = getattr(base, method)(*[x, 2 * x][:count])
        np.testing.assert_array_equal(getattr(expanded, method)(*[x, 2 * x][:count]), plain)
        given = [hostile, 2 * hostile][:count]
        np.testing.assert_array_equal(getattr(masked, method)(*given), plain * mask)
        np.testing.assert_allclose(getattr(joint, method)(*given), [plain @ mask] * 4)
    assert expanded.cdf(x[:1]).shape == (2, 3)
    np.testing.assert_allclose(expanded.to_event(1).cdf(x), base.cdf(x).prod(1))
    np.testing.assert_allclose(joint.icdf(x), [base.icdf(x)] * 4)


def test_draws_follow_their_parameters_on_an_explicit_mesh():
    mesh = jax.make_mesh(
        (4,), ("a",), (jax.sharding.AxisType.Explicit,), devices=jax.devices("cpu")
    )

    def draws(key, a):
        return [d.sample(key, (3,)) for d in (StudentT(a), Truncated(Gamma(a), low=0.5))]

    a = np.linspace(1, 5, 8)
    expected = jax.jit(draws)(KEY, a)
    with jax.set_mesh(mesh):
        results = jax.jit(draws)(jax.random.key(3), jax.device_put(a, jax.P("a")))
    for x, true in zip(results, expected, strict=True):
        assert x.sharding.shard_shape(x.shape) == (3, 2)
        np.testing.assert_allclose(x, true, rtol=1e-11)
