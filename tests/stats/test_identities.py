"""Every law against SciPy at ordinary shapes, and against its own identities far beyond them."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from mpmath import mp
from numpy import inf, nan
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special
from scipy import stats as scipy_stats
from stats.laws import CONTINUOUS, DISCRETE, LAWS, log_density, name_of

import jax_specialops as so

pytestmark = pytest.mark.filterwarnings(
    "ignore::RuntimeWarning", "ignore::scipy.integrate.IntegrationWarning"
)
COUNT, KEY = 8, jax.random.key(0)
LEVELS = np.array([1e-6, 0.03, 0.4, 0.77, 0.999])[:, None]


def placement(law):
    return {"loc": 3} if law.is_discrete else {"loc": 0.25, "scale": 1.5}


def test_every_law_is_tested():
    families = {name for name in so.stats.__all__ if hasattr(getattr(so.stats, name), "recipe")}
    assert families == {law.name for law in LAWS}


@pytest.mark.parametrize("law", LAWS, ids=name_of)
def test_methods_are_scipys(law):
    shapes = law.shapes(np.random.default_rng(0), COUNT)
    theirs = law.scipy(*shapes, **placement(law))
    x = theirs.ppf(LEVELS[1:]) + np.zeros(COUNT)
    x = np.r_[
        x, np.broadcast_to([[-inf], [-7.5], [0.25], [3.0], [3.5], [1e3], [inf], [nan]], (8, COUNT))
    ]
    q = np.r_[LEVELS[1:], [[0], [1], [-0.1], [1.1], [nan]]]
    density = "pmf" if law.is_discrete else "pdf"

    @jax.jit
    def methods(d):
        found = {name: getattr(d, name)(x) for name in (density, "cdf", "sf")}
        logs = [jnp.exp(getattr(d, "log" + name)(x)) for name in (density, "cdf", "sf")]
        return (
            found,
            logs,
            (d.ppf(q), d.isf(q)),
            d.support(),
            (d.mean(), d.var(), d.std(), d.entropy()),
            d.rvs(KEY, (2000, COUNT)),
        )

    found, logs, quantiles, support, moments, draws = jax.device_get(
        methods(law.ours(*shapes, **placement(law)))
    )
    # At infinity SciPy's tails of counts and of angles are not their limits.
    finite = np.isfinite(x) | np.isnan(x) | (law.name != "vonmises") & (not law.is_discrete)
    # SciPy gives these two the density 0 at their lower end, whatever its limit is.
    finite &= (x != 0.25) | (law.name not in ("ncx2", "ncf"))
    for (name, got), by_log in zip(
        sorted(found.items(), key=lambda item: [density, "cdf", "sf"].index(item[0])),
        logs,
        strict=True,
    ):
        expected = np.where(np.isinf(x) & (name == density), 0, getattr(theirs, name)(x))
        assert_allclose(got[finite], expected[finite], rtol=1e-9, atol=1e-12, err_msg=name)
        assert_allclose(by_log[got >= 0], got[got >= 0], rtol=1e-12, err_msg=name)
    expected = np.array([theirs.ppf(q), theirs.isf(q)])
    if law.name == "ncf":  # SciPy's quantiles lose their digits far out, and its tail does not.
        is_far = (expected > 1e6) & (expected < inf)
        beyond = np.broadcast_to([1 - q, q], expected.shape)
        assert_allclose(theirs.sf(np.array(quantiles))[is_far], beyond[is_far], rtol=1e-9)
        expected[is_far] = np.array(quantiles)[is_far]
    assert_allclose(quantiles, expected, rtol=1e-7, atol=1e-9)
    assert_allclose(
        support,
        np.broadcast_to(
            np.reshape(theirs.support(), (2, -1)), np.shape(np.reshape(support, (2, -1)))
        ).reshape(np.shape(support)),
    )
    for got, name in zip(moments, ["mean", "var", "std", "entropy"], strict=True):
        assert_allclose(
            got, reference_moment(law, shapes, theirs, name), rtol=2e-6, atol=1e-9, err_msg=name
        )
    # SciPy takes a millisecond for each von Mises cdf.
    uniform = np.array(
        (law.ours(*shapes, **placement(law)) if law.name == "vonmises" else theirs).cdf(draws)
    )
    if law.is_discrete:
        assert draws.dtype.kind == "i"
        uniform -= np.random.default_rng(1).random(draws.shape) * theirs.pmf(draws)
    assert scipy_stats.kstest(uniform.ravel(), "uniform").pvalue > 1e-4


def reference_moment(law, shapes, theirs, name):
    """SciPy's, but where it has lost its digits or has no infinity."""
    if law.name == "gengamma" and name != "entropy":
        (a, c), power = shapes, 1 if name == "mean" else 2
        return np.where(a + power / c > 0, getattr(theirs, name)(), inf)
    if law.name == "genextreme" and name != "entropy":
        with mp.workdps(60):
            cs = list(map(mp.mpf, shapes[0]))
            mean = [0.25 + 1.5 * (1 - mp.gamma(1 + c)) / c for c in cs]
            var = [2.25 * (mp.gamma(1 + 2 * c) - mp.gamma(1 + c) ** 2) / c**2 for c in cs]
        return (
            np.float64(mean) if name == "mean" else np.float64(var) ** (1 if name == "var" else 0.5)
        )
    if law.name == "ncf" and name != "entropy":
        return np.where(shapes[1] > (2 if name == "mean" else 4), getattr(theirs, name)(), inf)
    if law.name == "ncf":
        (m, n, nc), x = shapes, np.exp(np.arange(-150, 150, 0.05))[:, None]
        factor = np.exp(-nc / 2) * special.hyp1f1((m + n) / 2, m / 2, nc / 2 / (1 + n / (m * x)))
        return (special.entr(scipy_stats.f.pdf(x, m, n) * factor) * x).sum(0) * 0.05 + np.log(1.5)
    if law.is_discrete and name == "entropy":
        return special.entr(theirs.pmf(np.arange(-200, 20_000)[:, None])).sum(0)
    return getattr(theirs, name)()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("law", CONTINUOUS, ids=name_of)
def test_continuous_identities(law, dtype):
    shapes = [dtype(x) for x in law.shapes(np.random.default_rng(1), 40, 0.05, 1e4)]
    z, info = np.linspace(-9, 9, 13, dtype=dtype)[:, None] + np.zeros(40, dtype), np.finfo(dtype)

    @jax.jit
    def methods(d):
        x, ones = d.from_normal_score(z), jnp.ones_like(z)
        score, score_slope = jax.jvp(d.normal_score, (x,), (ones,))
        below, slope = jax.jvp(d.cdf, (x,), (ones,))
        return (
            x,
            score,
            score_slope,
            below + d.sf(x),
            slope,
            d.logpdf(x),
            d.log_interval(x[:-1], x[1:]),
        )

    results = jax.device_get(methods(law.ours(*shapes)))
    assert {r.dtype for r in results} == {np.dtype(dtype)}
    x, score, score_slope, total, slope, log_density, log_masses = map(np.float64, results)
    # How far the rounding of x moves its score.
    blur = info.eps * (abs(x * score_slope) + 1 + abs(z))
    is_resolved = (
        (blur < 1e-3) & (abs(x) > info.tiny**0.8) & (abs(x) < info.max**0.8) & np.isfinite(score)
    )
    is_resolved |= x == 0 if law.ours(*shapes).support()[0].max() < 0 else False
    assert is_resolved.mean() > 0.4
    assert not np.isnan(x).any()
    assert (np.diff(x, axis=0) >= 0).all() or np.isinf(x).any()
    assert (abs(score - z) < 64 * blur)[is_resolved].all()
    assert_allclose(total, 1, rtol=8 * info.eps)
    expected = np.exp(log_density)
    is_normal = is_resolved & (expected > info.tiny**0.8)
    assert (abs(slope / expected - 1) < 256 * blur * (1 + abs(z)))[is_normal].all()
    masses = so.log_ndtr_diff(np.float64(z[:-1]), np.float64(z[1:]))
    allowed = 256 * (blur[:-1] + blur[1:]) * (1 + abs(z[1:]))
    assert (abs(log_masses - masses) < allowed)[is_resolved[:-1] & is_resolved[1:]].all()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("law", DISCRETE, ids=name_of)
def test_discrete_identities(law, dtype):
    shapes = [dtype(x) for x in law.shapes(np.random.default_rng(2), 40, 0.05, 1e4)]
    y = -np.geomspace(1e-12, 200, 9, dtype=dtype)[:, None]

    @jax.jit
    def methods(d):
        k, upper = d.ppf_exp(y), d.isf_exp(y)
        around = d.logcdf(jnp.stack([k - 1, k])), d.logsf(jnp.stack([upper - 1, upper]))
        return k, *around, d.cdf(k), d.sf(k), d.ppf(d.cdf(k)), d.logpmf(k), d.log_interval(k - 1, k)

    k, below, above, cdf, sf, again, log_mass, by_interval = jax.device_get(
        methods(law.ours(*shapes))
    )
    assert ((below[0] < y) & (y <= below[1])).all()
    assert ((above[0] > y) & (y >= above[1])).all()
    eps = np.finfo(dtype).eps
    assert_allclose(cdf + sf, 1, rtol=4 * eps)
    is_distinct = (cdf > 1e-30) & (sf > 1e-3) & (np.exp(log_mass) > 4 * eps * cdf)
    assert_array_equal(again[is_distinct], k[is_distinct])
    assert (abs(by_interval - log_mass) < 512 * eps * (1 + abs(log_mass) + np.sqrt(abs(k)))).all()


@pytest.mark.parametrize("law", LAWS, ids=name_of)
def test_slopes_are_finite_at_the_ends_and_bad_elements_are_nan(law):
    shapes = [np.float32(np.full(3, x[0])) for x in law.shapes(np.random.default_rng(3), 1)]
    given = [*shapes, *(np.full(3, x, np.float32) for x in placement(law).values())]
    bad = -1 if law.kinds[-1:] in ("+", "p", "w", "l") or not law.is_discrete else nan
    given[-1 - law.is_discrete][1] = bad
    ends = np.array(law.scipy(*(x[0] for x in shapes), **placement(law)).support(), np.float32)
    x = np.r_[-inf, inf, ends, ends + np.array([-1, 1])].astype(np.float32)[:, None]

    def results(*given):
        d = law.ours(*given)
        return jnp.stack([log_density(d)(x), d.cdf(x), d.logcdf(x), d.logsf(x)])

    def masked(*given):
        values = results(*given)
        return jnp.where(jnp.isfinite(values), values, 0).sum(), values

    slopes, values = jax.jit(jax.grad(masked, range(len(given)), has_aux=True))(*given)
    assert np.isnan(values[..., 1]).all()
    assert not np.isnan(values[..., ::2]).any()
    assert np.isfinite(slopes).all()
