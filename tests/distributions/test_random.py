"""The samplers: their distributions, gradients, tails and calling conventions. All are seeded."""

import inspect
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.sharding import AxisType
from scipy import special, stats
from support.hlo import collectives

import jax_specialops as so
from jax_specialops.random import _draws, _uniform

KEY, COUNT = jax.random.key(7), 20_000
SHAPES = np.array([0.3, 1.0, 2.5, 40.0, 1e4])
OTHERS = np.array([0.2, 7.0, 2.5, 0.6, 3e4])
# The parameters, and SciPy's distribution of a draw.
SAMPLERS = {
    "gamma": ([SHAPES], stats.gamma),
    "loggamma": ([SHAPES], stats.loggamma),
    "chisquare": ([SHAPES * 2], stats.chi2),
    "beta": ([SHAPES, OTHERS * 2], stats.beta),
    "t": ([SHAPES], stats.t),
    "dirichlet": ([SHAPES], None),
}


def every_sampler(key, parameters, shape=None, **options):
    def draw(name):
        own = shape and (shape[:-1] if name == "dirichlet" else shape)
        return getattr(so.random, name)(key, *parameters[name], own, **options)

    return {name: draw(name) for name in parameters}


def parameters(dtype=np.float64):
    return {name: [p.astype(dtype) for p in given] for name, (given, _) in SAMPLERS.items()}


def assert_uniform(probabilities):
    for column in np.reshape(probabilities, (len(probabilities), -1)).T:
        assert stats.kstest(column, "uniform").pvalue > 1e-3


def assert_mean(draws, expected):
    draws = np.asarray(draws, np.float64)
    error = draws.std(0) / len(draws) ** 0.5
    np.testing.assert_array_less(abs(draws.mean(0) - expected), 4 * error)
    np.testing.assert_array_less(error, 0.15 * abs(expected))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", SAMPLERS)
def test_distribution(name, dtype):
    given, distribution = SAMPLERS[name]
    x = every_sampler(KEY, {name: given}, (COUNT, 5), dtype=dtype)[name]
    assert (x.shape, x.dtype) == ((COUNT, 5), dtype)
    x = np.asarray(x, np.float64)
    if name == "dirichlet":
        np.testing.assert_allclose(x.sum(1), 1, rtol=4 * np.finfo(dtype).eps)
        distribution, given = stats.beta, (SHAPES, SHAPES.sum() - SHAPES)
    assert_uniform(distribution.cdf(x, *given))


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
    shape = (10 * COUNT, len(given[0]))

    @jax.jit
    def draws_and_slopes(*given):
        spread = [jnp.broadcast_to(p, shape) for p in given]
        x, pull_back = jax.vjp(lambda *p: sampler(KEY, *p, shape, np.float32), *spread)
        return x, *pull_back(jnp.ones_like(x))

    for draws, mean in zip(draws_and_slopes(*given), expected(*given), strict=True):
        assert_mean(draws, mean)


def test_a_draw_is_smooth_in_its_parameters():
    given = parameters()

    def moved(t):
        return every_sampler(KEY, jax.tree.map(lambda p: p * (1 + t), given), (8, 5))

    with_slopes = jax.jit(lambda t: jax.jvp(moved, (t,), (1.0,)))
    (before, _), (_, slopes), (after, _) = map(with_slopes, [-1e-6, 0.0, 1e-6])
    for name in given:
        difference = (after[name] - before[name]) / 2e-6
        np.testing.assert_allclose(slopes[name], difference, 1e-5, 1e-8, err_msg=name)


def test_loggamma_at_tiny_shapes_and_across_its_seam():
    a = np.array([1e-30, 1e-4, 1e-2, 0.06, 0.3])
    x = np.asarray(so.random.loggamma(KEY, a, (COUNT, 5), np.float32), np.float64)
    assert_uniform(stats.loggamma.cdf(x, a))
    np.testing.assert_allclose(x, so.random.loggamma(KEY, a, (COUNT, 5)), rtol=2e-6, atol=2e-5)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_tails_resolve_more_than_32_bits(dtype):
    u = _uniform.uniform(KEY, (2**20,), dtype)
    tail, is_upper = np.asarray(u.tail, np.float64), np.asarray(u.is_upper)
    for side in is_upper, ~is_upper:
        farthest = np.sort(tail[side])[:200]
        assert_uniform(farthest * 2**33 % 1 if dtype == np.float64 else farthest * 2**32 % 1)


def test_the_farthest_draws_are_right_and_finite(monkeypatch):
    words = iter(np.array([[0, 1], [0, 0]], np.uint32))
    monkeypatch.setattr(jax.random, "bits", lambda *_, **__: jnp.asarray(next(words)))
    u, p, a = _uniform.uniform(KEY, (2,), np.float32), 2.0**-65, jnp.float32(40)
    for got, distribution in [
        (_draws.gamma(u, a), stats.gamma(40)),
        (_draws.beta(u, a, 5 * a), stats.beta(40, 200)),
        (_draws.t(u, a), stats.t(40)),
    ]:
        np.testing.assert_allclose(got, [distribution.ppf(p), distribution.isf(p)], rtol=1e-5)


@pytest.mark.parametrize("dtype", [np.float16, jnp.bfloat16, np.float32])
def test_no_draw_is_infinite(dtype):
    a = np.array([2e-38, 1e-4, 0.02, 1e5, 1e30])
    given = {name: [a] * len(own) for name, own in parameters().items()}
    for name, x in every_sampler(KEY, given, (COUNT, 5), dtype=dtype).items():
        assert x.dtype == dtype
        assert np.isfinite(np.asarray(x, np.float32)).all(), name


def test_shapes_of_zero_and_below():
    a = np.array([0, 1, 1, -1, np.nan])
    x = every_sampler(KEY, {name: [a] * len(p) for name, p in parameters().items()}, (COUNT, 5))
    assert np.isnan(x.pop("dirichlet")).all()
    assert all(np.isnan(x[name][:, 3:]).all() and np.isfinite(x[name][:, 1:3]).all() for name in x)
    limits = {"gamma": 0, "chisquare": 0, "loggamma": -np.inf, "beta": np.nan, "t": np.nan}
    for name, limit in limits.items():
        np.testing.assert_array_equal(x[name][:, 0], limit)
    assert jax.grad(so.random.gamma, 1)(KEY, 0.0) == 0
    alpha = np.array([0, 1e-25, 2e-38, 1, 2], np.float32)
    masked, pull_back = jax.vjp(lambda a: so.random.dirichlet(KEY, a, (COUNT,), "float32"), alpha)
    assert not masked[:, :3].any()
    assert np.isfinite(pull_back(masked)[0]).all()


def test_draws_follow_from_the_key_alone():
    draw = partial(so.random.gamma, a=SHAPES, shape=(COUNT, 5))
    np.testing.assert_array_equal(draw(KEY), draw(jax.random.PRNGKey(7)))
    np.testing.assert_array_equal(draw(KEY)[0], so.random.gamma(KEY, SHAPES))
    assert not np.any(draw(KEY) == draw(jax.random.key(8)))


def test_vmap_over_keys_and_parameters():
    keys, given = jax.random.split(KEY), jax.tree.map(lambda p: np.stack([p, p + 1]), parameters())
    mapped = jax.jit(jax.vmap(every_sampler))(keys, given)
    alone = jax.jit(every_sampler)(keys[1], jax.tree.map(lambda p: p[1], given))
    for name in given:
        np.testing.assert_allclose(mapped[name][1], alone[name], rtol=1e-13)


@pytest.mark.parametrize("axis_type", [AxisType.Auto, AxisType.Explicit])
def test_sharded_draws_are_the_same_and_need_no_collective(axis_type):
    mesh = jax.make_mesh((4,), ("a",), (axis_type,), devices=jax.devices("cpu"))
    draw = partial(every_sampler, parameters=parameters(), shape=(COUNT, 5))
    expected = draw(KEY)
    with jax.set_mesh(mesh):
        if axis_type == AxisType.Explicit:
            program = jax.jit(partial(draw, out_sharding=jax.P("a")))
        else:
            program = jax.jit(draw, out_shardings=jax.P("a"))
        key = jax.random.key(7)
        compiled = program.lower(key).compile()
        results = compiled(key)
    assert not collectives(compiled)
    for name, x in results.items():
        assert x.sharding.shard_shape(x.shape) == (COUNT // 4, 5)
        np.testing.assert_allclose(x, expected[name], rtol=1e-11, atol=1e-12)


@pytest.mark.parametrize("name", so.random.__all__)
def test_signature_is_jaxs(name):
    ours, theirs = (
        [(p.name, p.kind, p.default) for p in inspect.signature(f).parameters.values()]
        for f in (getattr(so.random, name), getattr(jax.random, name))
    )
    # An older JAX lacks some of the keywords.
    assert [p for p in ours if p in theirs or p[1] != inspect.Parameter.KEYWORD_ONLY] == theirs


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: so.random.gamma(KEY, 1j), TypeError, "random.gamma: a must be a real"),
        (lambda: so.random.t(KEY, 1, dtype=int), ValueError, "random.t: dtype must be float16"),
        (lambda: so.random.gamma(KEY, A, (3, 1)), ValueError, r"a \(3,\) can broadcast to"),
        (lambda: so.random.beta(KEY, A, TINY), ValueError, "must broadcast together"),
        (lambda: so.random.dirichlet(KEY, 1.0), ValueError, "must have an axis of components"),
        (lambda: so.random.gamma(KEY, 1, method="fast"), ValueError, "method must be 'exact' or"),
        (lambda: so.random.gamma(0, 1), TypeError, "key"),
    ],
)
def test_bad_call(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_shape_may_hold_arrays_and_a_missing_dtype_warns_as_in_jax():
    assert so.random.gamma(KEY, 2.0, (jnp.array(3), np.int8(2))).shape == (3, 2)
    with jax.enable_x64(False), pytest.warns(UserWarning, match="float64.* is not available"):
        assert so.random.t(KEY, 2.0, dtype=np.float64).dtype == np.float32


@pytest.mark.parametrize("alpha", [(1e10, 1e10), (1e10, 3e11), (1e10, 1e30), (4.0, 1e30)])
def test_dirichlet_at_vast_concentrations(alpha):
    x = so.random.dirichlet(KEY, np.float32(alpha), (COUNT,), np.float32)[:, 0]
    a, b = np.float64(np.float32(alpha))
    mean = a / (a + b)
    # These are the limits, to far below what the test can see.
    law = stats.norm(mean, mean * (b / a / (a + b)) ** 0.5) if a > 9 else stats.gamma(a, 0, 1 / b)
    assert_uniform(law.cdf(np.float64(x)))


@pytest.mark.parametrize("name", SAMPLERS)
def test_draws_lie_on_an_explicit_mesh_as_their_parameters_do_or_as_asked(name):
    mesh = jax.make_mesh((4,), ("a",), (AxisType.Explicit,), devices=jax.devices("cpu"))
    given = [np.tile(p, (8, 1)) for p in SAMPLERS[name][0]]
    sampler = getattr(so.random, name)
    expected = sampler(KEY, *given)
    with jax.set_mesh(mesh):
        key, given[0] = jax.random.key(7), jax.device_put(given[0], jax.P("a"))
        draws = sampler(key, *given), sampler(key, *given, out_sharding=jax.P())
    for x, rows in zip(draws, (2, 8), strict=True):
        assert x.sharding.shard_shape(x.shape) == (rows, 5)
        np.testing.assert_allclose(x, expected, rtol=1e-11)


def test_under_shard_map_devices_never_share_their_noise():
    mesh = jax.make_mesh((4,), ("a",), devices=jax.devices("cpu"))

    def draws(own):
        sampler = jax.shard_map(
            lambda key, a: so.random.gamma(own(key), a),
            in_specs=(jax.P(), jax.P("a")),
            out_specs=jax.P("a"),
        )
        return sampler(jax.random.key(7), jax.device_put(np.ones(8), jax.P("a")))

    with jax.set_mesh(mesh):
        x = draws(lambda key: jax.random.fold_in(key, jax.lax.axis_index("a")))
        with pytest.raises(TypeError, match=r"random.gamma: .* axis 'a' and the key does not"):
            draws(lambda key: key)
    assert len(set(np.asarray(x))) == 8
