"""The laws as JAX programs use them, and bad calls."""

import pickle

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import jax_specialops as so
from jax_specialops import stats

KEY = jax.random.key(0)
A, X, K = np.linspace(1, 4, 8), np.linspace(0.5, 3, 8), np.arange(8, dtype=np.int32)


def likelihood(a, x, k):
    """A kernel, plain JAX, a change of variable, a count, a branch and two loops."""
    terms = stats.gamma.logpdf(x, a, scale=2.0), stats.genextreme.logsf(x, a / 50)
    terms += stats.nbinom2.logpmf(k, x, a), stats.poisson.logcdf(k, a)
    terms += stats.truncate(stats.norm(a), 0.0).logpdf(x), stats.skewnorm.ppf(0.3, a)
    return sum(terms) * (1 + stats.poisson.ppf(0.7, a))


def with_gradient(function):
    return jax.jit(jax.value_and_grad(lambda *given: function(*given).sum()))


@pytest.fixture(scope="module")
def expected():
    return with_gradient(likelihood)(A, X, K)


def assert_same(got, expected):
    for own, other in zip(got, expected, strict=True):
        assert_allclose(own, other, rtol=1e-11)


@pytest.mark.parametrize(
    "transform", [jax.vmap, so.fuse, jax.checkpoint], ids=["vmap", "fuse", "checkpoint"]
)
def test_transformed(transform, expected):
    assert_same(with_gradient(transform(likelihood))(A, X, K), expected)


@pytest.mark.parametrize("kind", ["Auto", "Explicit", "manual"])
def test_sharded(kind, expected):
    axis = getattr(jax.sharding.AxisType, kind, jax.sharding.AxisType.Explicit)
    mesh = jax.make_mesh((4,), ("a",), (axis,), devices=jax.devices("cpu"))
    function = jax.shard_map(likelihood, out_specs=jax.P("a")) if kind == "manual" else likelihood
    with jax.set_mesh(mesh):
        given = jax.device_put((A, X, K), jax.P("a"))
        program = with_gradient(function).lower(*given).compile()
        assert "all-gather" not in program.as_text()
        assert_same(program(*given), expected)


def test_strict_promotion_and_sixteen_bits():
    x = jnp.asarray(X, jnp.bfloat16)
    with jax.numpy_dtype_promotion("strict"), jax.numpy_rank_promotion("raise"):
        got = stats.truncate(stats.gamma(2, scale=x), 0.25).logpdf(x), stats.poisson.cdf(K, x)
    assert {r.dtype for r in got} == {x.dtype}
    assert_allclose(np.float64(got[1]), stats.poisson.cdf(K, np.float64(x)), rtol=2**-8)


def test_a_fused_density_keeps_whole_counts():
    k, mean = np.int32(2**31 - 1) - K, np.float32(np.full(8, 2**31 - 1e5))
    got = so.fuse(stats.poisson.logpmf)(k, mean)
    assert_array_equal(got, stats.poisson.logpmf(k, mean))
    assert len(set(got.tolist())) == len(k)


def test_a_frozen_law_is_a_pytree_and_pickles_by_public_names():
    law = stats.truncate(stats.gamma(2, scale=1.5), low=1.0)
    gradient = jax.jit(jax.grad(lambda d: d.logpdf(2.0)))(law)
    assert_allclose(
        gradient.parameters["a"],
        jax.grad(lambda a: stats.truncate(stats.gamma(a, 0, 1.5), 1).logpdf(2))(2.0),
    )
    stored = pickle.dumps([law, stats.gamma.logsf, stats.binom(5, 0.5)])
    assert b"stats._" not in stored
    again, method, _ = pickle.loads(stored)
    assert (again.logpdf(2.0), method(2.0, 3.0)) == (law.logpdf(2.0), stats.gamma.logsf(2.0, a=3.0))


def test_a_count_has_no_gradient_and_a_draw_has():
    assert jax.grad(stats.poisson.logpmf)(3.0, 2.0) == 0
    slope = jax.grad(lambda mu: stats.invgauss.rvs(KEY, mu, size=20_000).mean())(1.5)
    assert abs(slope - 1) < 0.06
    assert_array_equal(stats.poisson.rvs(KEY, np.array([0.0, -1.0])), [0, -1])


def test_wide_and_unsigned_counts():
    assert_allclose(
        stats.poisson.logpmf(np.int64(2**40 + 1), np.float32(2**40)), -14.781882, rtol=1e-6
    )
    with jax.enable_x64(False):
        got = stats.poisson.logpmf(jnp.array([3, 2**31 + 1], jnp.uint32), 2.0)
    assert_allclose(got, [-1.7123179, np.nan], rtol=1e-6)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: stats.gamma.logpdf(1.0),
            TypeError,
            r"gamma.logpdf\(x, a, loc, scale\): missing .* 'a'",
        ),
        (lambda: stats.poisson(1.0, scale=2), TypeError, "unexpected keyword argument 'scale'"),
        (lambda: stats.poisson.logpdf, AttributeError, "It has logpmf"),
        (lambda: stats.norm.cdf("1"), TypeError, "norm.cdf: x must be a real number"),
        (lambda: stats.t(1j), TypeError, "t: df must be a real number"),
        (lambda: stats.beta(A, A[:3]), ValueError, r"a \(8,\) and b \(3,\) must broadcast"),
        (lambda: stats.gamma(A).cdf(A[:3]), ValueError, r"gamma.cdf: .* x \(3,\) must broadcast"),
        (lambda: stats.gamma(A).rvs(KEY, 3), ValueError, "gamma.rvs: size must be one that a"),
        (lambda: stats.truncate(stats.gamma, 1), TypeError, "law must be a frozen law"),
        (lambda: stats.truncate(stats.gamma(A), A[:3]), ValueError, r"low \(3,\) must broadcast"),
    ],
)
def test_bad_call(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_fused_count_compiles_for_cuda():
    fused = so.fuse(jax.grad(lambda mu, k: stats.nbinom2.logpmf(k, mu, 3.0).sum()))
    exported = jax.export.export(fused, platforms=["cuda"], disabled_checks=so.custom_call_checks())
    assert "jax_specialops_fused" in exported(np.float32(X), K).mlir_module()


def test_float64_keeps_its_digits_where_older_xla_loses_them_in_log1p():
    q = np.linspace(0.35, 0.42, 64)
    assert_allclose(stats.expon.ppf(q), -np.log1p(-q), rtol=1e-15)
    assert_allclose(stats.geom.logcdf(1, 1 - q), np.log(1 - q), rtol=2e-15)
