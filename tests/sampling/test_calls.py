"""What all the samplers share: their bits, their transformations and their calling conventions."""

import inspect
import re
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.compare import assert_same_everywhere
from jax.sharding import AxisType
from sampling.checks import COUNT, KEY, TYPES, assert_follows, philox, uniforms
from scipy import stats
from support.hlo import collectives

import jax_specialops as so
from jax_specialops.random._noise import noise_beside

SHAPES = np.array([0.3, 1.0, 2.5, 40.0, 1e4])
SHARES = np.array([0.2, 0.7, 0.025, 0.6, 0.99])
CONTINUOUS = {
    **{name: [SHAPES] for name in ("gamma", "loggamma", "chisquare", "t", "dirichlet", "vonmises")},
    "beta": [SHAPES, SHAPES[::-1]],
    "vonmises_fisher": [SHARES, np.float64(3)],
}
SAMPLERS = CONTINUOUS | {
    "poisson": [SHAPES],
    "binomial": [SHAPES, SHARES],
    "negative_binomial": [SHAPES, SHARES],
    "multinomial": [np.float64(100), SHARES],
}


def every_sampler(key, parameters, shape=None, **options):
    def draw(name):
        own = shape and (shape[:-1] if name in ("dirichlet", "vonmises_fisher") else shape)
        return getattr(so.random, name)(key, *parameters[name], shape=own, **options)

    return {name: draw(name) for name in parameters}


def test_the_bits_are_philoxs():
    # The first known answer of Salmon and others' paper.
    assert philox((0, 0, 0, 0), (0, 0)) == (0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8)
    for dtype in TYPES:
        noise, _ = noise_beside("uniform", KEY, (70, 11, 13), dtype, [])
        for stream in range(3):
            u, (tail, is_upper) = noise.ahead(stream).uniform(), uniforms(np.arange(10_010), stream)
            np.testing.assert_allclose(u.tail.ravel(), tail, np.finfo(dtype).eps)
            np.testing.assert_array_equal(u.is_upper.ravel(), is_upper)


@pytest.mark.parametrize("law", [stats.norm(), stats.gamma(3)])
def test_the_statistics_see_a_variance_that_is_out_by_a_hundredth(law):
    centred = law.rvs(COUNT, np.random.default_rng(0)) - law.mean()
    assert_follows(law.mean() + centred, law)
    for share in 0.99, 1.01:
        with pytest.raises(AssertionError):
            assert_follows(law.mean() + centred * share**0.5, law)


def test_a_draw_is_smooth_in_its_parameters_to_the_third_order():
    def moved(t):
        given = {
            name: [p * (1 + t) ** (i + 1) + t for i, p in enumerate(own)]
            for name, own in CONTINUOUS.items()
        }
        return every_sampler(KEY, given, (8, 5))

    def slope_of(function):
        return lambda t: jax.jvp(function, (t,), (1.0,))[1]

    def orders(t):
        second = slope_of(slope_of(moved))
        return moved(t), slope_of(moved)(t), second(t), slope_of(second)(t)

    before, at, after = map(jax.jit(orders), [-1e-5, 0.0, 1e-5])
    for low, slopes, high in zip(before, at[1:], after, strict=False):
        for name, slope in slopes.items():
            difference = (high[name] - low[name]) / 2e-5
            np.testing.assert_allclose(slope, difference, 1e-5, 1e-6, err_msg=name)
    with pytest.raises(NotImplementedError, match="up to order 3"):
        slope_of(slope_of(slope_of(slope_of(partial(so.random.gamma, KEY)))))(1.0)


def test_draws_follow_from_the_key_alone():
    draw = partial(so.random.gamma, a=SHAPES, shape=(20_000, 5))
    np.testing.assert_array_equal(draw(KEY), draw(jax.random.PRNGKey(7)))
    np.testing.assert_array_equal(draw(KEY)[0], so.random.gamma(KEY, SHAPES))
    assert not np.any(draw(KEY) == draw(jax.random.key(8)))
    with jax.debug_key_reuse(True), pytest.raises(jax.errors.KeyReuseError):
        jax.jit(lambda key: draw(key) + draw(key))(jax.random.key(0))


@pytest.mark.parametrize("kind", ["threefry2x32", "rbg", "unsafe_rbg"])
def test_every_kind_of_key_draws_alike_under_vmap(kind):
    keys = jax.vmap(partial(jax.random.key, impl=kind))(np.arange(3))
    draw = partial(so.random.gamma, a=2.0, shape=(5000,))
    mapped = jax.vmap(draw, out_axes=1)(keys)
    np.testing.assert_array_equal(mapped.T, [draw(key) for key in keys])
    assert len(np.unique(mapped)) == mapped.size


def test_vmap_over_keys_and_parameters():
    keys, given = jax.random.split(KEY), jax.tree.map(lambda p: np.stack([p, p / 2], -1), SAMPLERS)
    mapped = jax.jit(jax.vmap(every_sampler, (0, -1)))(keys, given)
    alone = jax.jit(every_sampler)(keys[1], jax.tree.map(lambda p: p[..., 1], given))
    for name in given:
        np.testing.assert_allclose(mapped[name][1], alone[name], rtol=1e-13)


@pytest.mark.parametrize("name", ["gamma", "beta", "t", "poisson", "binomial"])
def test_nothing_but_the_draws_reaches_memory(name):
    draw = partial(every_sampler, parameters={name: SAMPLERS[name]}, shape=(2**16, 5))
    assert jax.jit(draw).lower(KEY).compile().memory_analysis().temp_size_in_bytes < 2**12


def test_past_four_billion_draws_the_key_changes():
    noise, _ = noise_beside("gamma", KEY, (3, 2**31, 2), np.float32, [])
    program = jax.make_jaxpr(lambda: noise.draw(lambda first_key, *_, **__: first_key))()
    assert program.out_avals[0].shape == (3, 1, 1)


def test_an_export_of_any_size_draws_the_same():
    def draw(key, a):
        return so.random.gamma(key, a), so.random.poisson(key, a)

    a = jax.ShapeDtypeStruct(jax.export.symbolic_shape("n, 5"), np.float64)
    saved = jax.export.export(jax.jit(draw), disabled_checks=so.custom_call_checks())(KEY, a)
    given = np.tile(SHAPES, (3, 1))
    np.testing.assert_array_equal(saved.call(KEY, given), draw(KEY, given))


@pytest.mark.parametrize("dtype", TYPES)
def test_a_fused_mean_and_its_gradient_are_one_pass(dtype):
    def mean(a, shape):
        keys, real = jax.random.split(KEY, 3), {"shape": shape, "dtype": dtype}
        counts = so.random.poisson(keys[0], a * 8, shape, f"i{np.dtype(dtype).itemsize}")
        angles = so.random.vonmises(keys[1], a, **real)
        return (counts * so.random.gamma(keys[2], a, **real) + jnp.cos(angles)).mean()

    assert_same_everywhere(jax.value_and_grad, partial(mean, shape=(70, 90)), dtype(2.5), rtol=1e-5)
    large = jax.jit(jax.value_and_grad(so.fuse(partial(mean, shape=(2**20,))))).lower(dtype(2.5))
    assert not re.search(r"jax_specialops_\w+_(draw|angle)\b", large.as_text())
    assert large.compile().memory_analysis().temp_size_in_bytes < 2**18


@pytest.mark.parametrize("axis_type", [AxisType.Auto, AxisType.Explicit])
def test_sharded_draws_are_the_same_and_need_no_collective(axis_type):
    mesh = jax.make_mesh((4,), ("a",), (axis_type,), devices=jax.devices("cpu"))
    given = SAMPLERS | {"gamma": [2.0]}
    if axis_type == AxisType.Explicit:  # As in JAX, these two have no out_sharding.
        del given["binomial"], given["multinomial"]
    draw = partial(every_sampler, parameters=given, shape=(2000, 5))
    expected = jax.jit(draw)(KEY)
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
        assert x.sharding.shard_shape(x.shape) == (500, 5)
        np.testing.assert_allclose(x, expected[name], rtol=1e-11, atol=1e-12)


def test_draws_lie_on_an_explicit_mesh_as_their_parameters_do_or_as_asked():
    mesh = jax.make_mesh((4,), ("a",), (AxisType.Explicit,), devices=jax.devices("cpu"))
    given = {name: [np.stack([first] * 8), *rest] for name, (first, *rest) in SAMPLERS.items()}
    expected = jax.jit(every_sampler)(KEY, given)
    with jax.set_mesh(mesh):
        for own in given.values():
            own[0] = jax.device_put(own[0], jax.P("a"))
        key = jax.random.key(7)
        draws = jax.jit(every_sampler)(key, given)
        del given["binomial"], given["multinomial"]
        whole = jax.jit(partial(every_sampler, out_sharding=jax.P()))(key, given)
    for found, rows in (draws, 2), (whole, 8):
        for name, x in found.items():
            assert x.sharding.shard_shape(x.shape) == (rows, 5)
            np.testing.assert_allclose(x, expected[name], rtol=1e-11, atol=1e-12)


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


@pytest.mark.parametrize("name", [name for name in SAMPLERS if hasattr(jax.random, name)])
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
        (lambda: so.random.gamma(KEY, SHAPES, (3, 1)), ValueError, r"a \(5,\) can broadcast to"),
        (lambda: so.random.beta(KEY, SHAPES, SHAPES[:2]), ValueError, "must broadcast together"),
        (lambda: so.random.dirichlet(KEY, 1.0), ValueError, "must have an axis of components"),
        (lambda: so.random.gamma(KEY, 1, method="fast"), ValueError, "method must be 'exact' or"),
        (lambda: so.random.gamma(0, 1), TypeError, "key"),
        (lambda: so.random.gamma(jax.random.split(KEY), 1), ValueError, "single key"),
        (lambda: so.random.gamma(KEY, 1, (2**33,)), ValueError, "last axis may have up to 2"),
        (lambda: so.random.poisson(KEY, 1, dtype=float), ValueError, "must be an integer type"),
        (lambda: so.random.multinomial(KEY, 1, SHARES, shape=(3,)), ValueError, "must end in"),
        (lambda: so.random.vonmises_fisher(KEY, SHARES[:1], 1), ValueError, "two components"),
    ],
)
def test_bad_call(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_shape_may_hold_arrays_and_a_missing_dtype_warns_as_in_jax():
    assert so.random.gamma(KEY, 2.0, (jnp.array(3), np.int8(2))).shape == (3, 2)
    with jax.enable_x64(False), pytest.warns(UserWarning, match="float64.* is not available"):
        assert so.random.t(KEY, 2.0, dtype=np.float64).dtype == np.float32
