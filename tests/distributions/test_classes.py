"""Every NumPyro class beside NumPyro's own, and in NUTS and SVI."""

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
import pytest
from distributions.classes import CHOOSERS, FURTHER, SHARES, SUBCLASSES
from mpmath import mp
from numpy.testing import assert_allclose
from numpyro.infer import MCMC, NUTS, SVI, Trace_ELBO
from scipy import special, stats

from jax_specialops import numpyro as ours

KEY = jax.random.key(0)


def test_every_class_is_tested():
    assert set(ours.__all__) == {*SUBCLASSES, *FURTHER, *CHOOSERS, "Truncated", "Censored"}


@pytest.mark.parametrize("name", SUBCLASSES)
def test_changing_the_import_is_the_whole_change(name):
    own, theirs = (getattr(module, name)(*SUBCLASSES[name]) for module in (ours, dist))
    assert isinstance(own, type(theirs))

    @jax.jit
    def methods(own):
        x = own.sample(KEY, (3000,))
        return (
            x,
            own.log_prob(x),
            theirs.log_prob(x),
            theirs.sample(KEY, (3000,)),
            own.mean,
            own.variance,
        )

    x, log_prob, expected, other, *moments = methods(own)
    assert x.shape == other.shape
    assert x.dtype.kind == "fi"[own.support.is_discrete]
    assert own.support(x).all()
    assert_allclose(log_prob, expected, rtol=1e-6, atol=1e-6)
    assert stats.ks_2samp(x[:, -1], other[:, -1]).pvalue > 1e-4
    if name not in ("Cauchy", "HalfCauchy"):
        assert_allclose(moments, [theirs.mean, theirs.variance], rtol=1e-9)


@pytest.mark.parametrize("name", CHOOSERS)
def test_probs_or_logits(name):
    choose, count = getattr(ours, name), {} if name == "Geometric" else {"total_count": 5}
    assert type(choose(probs=SHARES, **count)) is getattr(ours, f"{name}Probs")
    assert type(choose(logits=SHARES, **count)) is getattr(ours, f"{name}Logits")
    with pytest.raises(ValueError, match="either probs or logits"):
        choose(**count)


@pytest.mark.parametrize("name", FURTHER)
def test_a_law_that_numpyro_lacks(name):
    parameters, theirs = FURTHER[name]
    x = theirs.ppf([0.01, 0.5, 0.99])

    @jax.jit
    def methods(d):
        far = np.array([-9.0, 9.0])
        inside = far if d.support.is_discrete else dist.biject_to(d.support)(far)
        return d.log_prob(x), d.log_sf(x), d.mean, d.support(inside)

    log_prob, log_sf, mean, is_inside = methods(
        getattr(ours, name)(*parameters, validate_args=True)
    )
    density = theirs.logpmf if hasattr(theirs.dist, "pmf") else theirs.logpdf
    assert_allclose(
        [*log_prob, *log_sf, mean], [*density(x), *theirs.logsf(x), theirs.mean()], rtol=1e-10
    )
    assert is_inside.all()


def test_densities_do_not_cancel_in_float32():
    counts, alpha = np.int32([2_000_900, 3_000_100, 4_999_000]), np.float32([1e6, 3e6, 4e6])
    x = np.float32([0.125, 0.375 + 2**-12, 0.5 - 2**-12])
    with jax.enable_x64(False):
        shares = np.float32(SHARES)
        got = [
            ours.Multinomial(10**7, shares).log_prob(counts),
            ours.Dirichlet(alpha).log_prob(x),
            ours.Dirichlet(alpha).entropy(),
            ours.Binomial(10, logits=200.0).log_prob(9),
            ours.NegativeBinomial(3.0, logits=-200.0).log_prob(2),
            ours.Multinomial(3, logits=np.float32([0, -300])).log_prob(np.array([2, 1])),
            ours.LogNormal(100.0, 50.0).log_prob(1.0),
        ]
    wide = stats.dirichlet(np.float64(alpha))
    expected = [
        stats.multinomial.logpmf(counts, 10**7, np.float64(shares) / np.float64(shares).sum()),
        wide.logpdf(np.float64(x)),
        wide.entropy(),
        np.log(10) - 200,
        np.log(6) - 400,
        np.log(3) - 300,
        stats.norm(100, 50).logpdf(0),
    ]
    assert_allclose(got, expected, rtol=1e-5)


def test_divergences_in_float32():
    a, b = np.float32([1e6, 3e6, 0.01]), np.float32([1.002e6, 3e6, 0.02])
    pairs = [
        ("Dirichlet", (a,), (b,)),
        ("Gamma", (1.0, 2.0), (1.0, 2.5)),
        ("InverseGamma", (1e6, 3.0), (1.001e6, 3.0)),
        ("LogNormal", (0.5, 2.0), (1.0, 1.5)),
    ]
    with jax.enable_x64(False):
        got = [
            dist.kl_divergence(getattr(ours, name)(*p), getattr(dist, name)(*q))
            for name, p, q in pairs
        ]
        got.append(dist.kl_divergence(ours.Exponential(2.0), ours.Exponential(2.5)))
    with mp.workdps(40):
        p, q = ([mp.mpf(float(x)) for x in xs] for xs in (a, b))
        terms = (
            mp.loggamma(y) - mp.loggamma(x) + (x - y) * (mp.digamma(x) - mp.digamma(sum(p)))
            for x, y in zip(p, q, strict=True)
        )
        dirichlet = float(sum(terms) + mp.loggamma(sum(p)) - mp.loggamma(sum(q)))
    gamma = dist.kl_divergence(dist.Gamma(1.0, 2.0), dist.Gamma(1.0, 2.5))
    inverse = dist.kl_divergence(dist.Gamma(1e6, 3.0), dist.Gamma(1.001e6, 3.0))
    normal = dist.kl_divergence(dist.Normal(0.5, 2.0), dist.Normal(1.0, 1.5))
    assert_allclose(got, [dirichlet, gamma, inverse, normal, gamma], rtol=1e-5)


@pytest.mark.parametrize(
    ("base", "theirs"),
    [(ours.Gamma(2.5, 1.0), stats.gamma(2.5)), (ours.Poisson(2.5), stats.poisson(2.5))],
    ids=["Gamma", "Poisson"],
)
def test_censored(base, theirs):
    censored, x = ours.Censored(base, 1, 4), np.array([0, 1, 2, 4, 5])
    is_discrete = base.support.is_discrete
    inside = theirs.logpmf(2) if is_discrete else theirs.logpdf(2)
    beyond = theirs.sf(4 - is_discrete)
    log_prob, cdf, draws = jax.jit(lambda d: (d.log_prob(x), d.cdf(x), d.sample(KEY, (4000,))))(
        ours.Censored(base, 1, 4, validate_args=False)
    )
    assert_allclose(
        log_prob, [-np.inf, theirs.logcdf(1), inside, np.log(beyond), -np.inf], rtol=1e-12
    )
    assert_allclose(cdf, [0, theirs.cdf(1), theirs.cdf(2), 1, 1], rtol=1e-12)
    assert censored.support(draws).all()
    assert_allclose([(draws == 1).mean(), (draws == 4).mean()], [theirs.cdf(1), beyond], atol=0.03)


@pytest.mark.parametrize(
    ("make", "shape"),
    [
        (lambda a: ours.Gamma(a), 0.01),
        (lambda a: ours.Gamma(a).expand([2]).to_event(1), 0.01),
        (lambda a: ours.Beta(a, 2 * a), 0.01),
        (lambda a: ours.Dirichlet(a * jnp.ones(3)), 0.05),
    ],
    ids=["Gamma", "joint", "Beta", "Dirichlet"],
)
def test_the_elbo_has_its_true_gradient_at_a_tiny_shape(make, shape):
    def model(_):
        numpyro.sample("x", make(3 * shape))

    def guide(a):
        numpyro.sample("x", make(a))

    def divergence(a):
        p, q = (
            getattr(d, "base_dist", d) if isinstance(d, dist.Independent) else d
            for d in (make(a), make(3 * shape))
        )
        return dist.kl_divergence(p, q).sum()

    with jax.enable_x64(False):
        loss = jax.jit(jax.grad(lambda a: Trace_ELBO(200_000).loss(KEY, {}, model, guide, a)))
        assert_allclose(loss(shape), jax.grad(divergence)(shape), rtol=0.02)


def test_the_slope_of_a_plain_draws_own_log_density():
    def mean_log_density(a):
        return ours.Gamma(a).log_prob(ours.Gamma(a).sample(KEY, (400_000,))).mean()

    with jax.enable_x64(False):
        assert_allclose(
            jax.grad(mean_log_density)(0.01), -1 - 0.99 * special.polygamma(1, 0.01), rtol=0.015
        )


def recovery_problem():
    """A model with a site of each kind, its data, and its true parameters."""
    rng = np.random.default_rng(0)
    counts = rng.negative_binomial(4, 4 / (4 + 2e6), 300)
    visits = rng.poisson(1.2, 900)
    maxima, lives = stats.genextreme(-0.1).rvs(500, rng), np.minimum(rng.weibull(1.5, 400), 1.2)

    def model():
        names = "level", "concentration", "rate", "power"
        level, concentration, rate, power = (
            numpyro.sample(name, ours.LogNormal(0.5, 1.0)) for name in names
        )
        index = numpyro.sample("index", ours.Normal(0.0, 0.02)) + 0.1
        numpyro.sample("counts", ours.NegativeBinomial2(1e6 * level, concentration), obs=counts)
        numpyro.sample("visits", ours.Truncated(ours.Poisson(rate), low=1), obs=visits[visits > 0])
        numpyro.sample("maxima", ours.GeneralizedExtremeValue(0.0, 1.0, index), obs=maxima)
        numpyro.sample("lives", ours.Censored(ours.Weibull(1.0, power), high=1.2), obs=lives)

    return model, {"level": 2, "concentration": 4, "rate": 1.2, "power": 1.5}


# NumPyro first tries arbitrary parameters, and warns if the data lie outside their support.
@pytest.mark.filterwarnings("ignore:Out-of-support")
def test_nuts_and_svi_recover_known_parameters():
    model, true = recovery_problem()

    def guide():
        for name in true:
            mean = numpyro.param(f"{name}_mean", 1.0, constraint=dist.constraints.positive)
            numpyro.sample(name, ours.Gamma(400.0, 400.0 / mean))
        numpyro.sample("index", ours.Normal(numpyro.param("index_mean", 0.0), 0.01))

    with jax.enable_x64(False):
        start = numpyro.infer.init_to_median
        sampler = MCMC(
            NUTS(model, init_strategy=start), num_warmup=150, num_samples=150, progress_bar=False
        )
        draws = jax.jit(lambda: (sampler.run(KEY), sampler.get_samples())[1])()
        svi = SVI(
            model, guide, numpyro.optim.Adam(lambda step: 0.03 / (1 + step / 100)), Trace_ELBO()
        )
        fitted = jax.jit(lambda: svi.run(KEY, 800, progress_bar=False).params)()
    for name, value in true.items():
        assert abs(draws[name].mean() - value) < 3.5 * draws[name].std() < 0.35 * value, name
        assert abs(fitted[f"{name}_mean"] - draws[name].mean()) < 2 * draws[name].std(), name
