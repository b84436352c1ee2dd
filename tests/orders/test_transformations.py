"""A run of orders under JAX's transformations, beside the same entries from plain calls."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.sharding import AxisType, NamedSharding
from numpy.testing import assert_allclose, assert_array_equal
from support.bundles import assert_all_close

import jax_specialops as so

RNG = np.random.default_rng(0)
COUNT = 7
X, WEIGHTS = RNG.uniform(0.1, 0.9, 12), RNG.normal(size=(12, COUNT))


def plainly(function, count=COUNT):
    def table(first, *rest):
        return function(
            jnp.asarray(first)[..., None] + np.arange(count),
            *(jnp.asarray(x)[..., None] for x in rest),
        )

    return table


def assert_as_plain(job, function, *arguments, rtol=1e-11):
    ways = so.all_orders(function, COUNT), plainly(function)
    assert_all_close(*jax.jit(lambda *a: [job(way, *a) for way in ways])(*arguments), rtol=rtol)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (so.eval_jacobi, (0, 0.5, X + 1, X)),
        (so.laguerre_function, (2, X, X * 9)),
        (so.kv, (0.3, X * 9)),
        (so.jve, (X, X * (3 + 1j))),
        (so.expn, (1, X * 9)),
    ],
    ids=lambda x: getattr(x, "__name__", ""),
)
def test_the_gradient_of_a_gradient_in_every_real_argument(function, arguments):
    moving = [i for i, x in enumerate(arguments) if not isinstance(x, int)]

    def job(table, weights, *reals):
        def energy(weights, reals):
            given = dict(enumerate(arguments)) | dict(zip(moving, reals, strict=True))
            return jnp.sin(table(*given.values()) * weights * 1e-3).real.sum()

        def loss(*both):
            return sum((abs(x) ** 2).sum() for x in jax.grad(energy, 1)(*both))

        return jax.value_and_grad(loss, (0, 1))(weights, reals)

    assert_as_plain(job, function, WEIGHTS * 1e-3, *(arguments[i] for i in moving), rtol=1e-9)


@pytest.mark.parametrize(
    "name",
    [
        "yv",
        "spherical_jn",
        "spherical_in",
        "spherical_kn",
        "eval_chebyt",
        "eval_hermite",
        "hermite_function",
    ],
)
def test_derivatives_up_to_the_fourth(name):
    def job(table, x):
        found = [partial(table, 0)]
        for _ in range(4):
            found.append(lambda x, f=found[-1]: jax.jvp(f, (x,), (jnp.ones_like(x),))[1])
        return [f(x) for f in found[2:]]

    assert_as_plain(job, getattr(so, name), X + 2)


def test_vmap_of_any_argument_along_any_axis():
    def job(table, alpha, x, weights):
        def weighted(alpha, x, weights):
            return (table(1, alpha, x) * weights).sum()

        gradient = jax.grad(weighted, (0, 1))
        return (
            jax.vmap(table, (None, 0, 1), 2)(1, alpha, x),
            jax.vmap(table, (0, None, None))(np.arange(3), 0.5, x),
            jax.vmap(gradient, (None, 1, None))(alpha[0], x, weights),
            jax.vmap(gradient, (None, None, 1))(alpha[0], x[0, 0], weights.T),
            jax.vmap(gradient, (0, None, None))(alpha, x[:, 0], weights),
        )

    assert_as_plain(job, so.eval_gegenbauer, X[:4], X.reshape(3, 4), WEIGHTS[:3])


@pytest.mark.parametrize("axis", [0, 1, -2])
def test_any_axis(axis):
    def job(table, x):
        values, pull_back = jax.vjp(partial(table, 0), x)
        return values, pull_back(values)

    x = X.reshape(3, 4)
    got = jax.jit(partial(job, so.all_orders(so.jn, COUNT, axis=axis)))(x)
    values, pulled = jax.jit(partial(job, plainly(so.jn)))(x)
    assert_all_close(got, (np.moveaxis(values, -1, axis), pulled))


@pytest.mark.parametrize("dtype", [jnp.float16, jnp.bfloat16])
def test_16_bits_are_rounded_once(dtype):
    @jax.jit
    def job(x):
        values, pull_back = jax.vjp(partial(so.all_orders(so.iv, COUNT), 0.5), x)
        return values, pull_back(WEIGHTS.astype(dtype).astype(x.dtype))[0]

    x = (X * 5).astype(dtype)
    for got, wide in zip(job(x), job(x.astype(np.float32)), strict=True):
        assert_array_equal(got, wide.astype(dtype), strict=True)


def test_a_masked_entry_adds_nothing_to_a_gradient_or_a_hessian():
    def total(x):
        entries = so.all_orders(so.yn, 200)(0, x)
        return jnp.where((np.arange(200) < 3) & (x > 0)[:, None], entries, 0).sum()

    def expected(x):
        return jnp.where(x > 0, so.yn(np.arange(3)[:, None], x), 0).sum()

    x = np.array([1e-3, 0.5, 0, -1, np.nan])
    assert_all_close(
        *jax.jit(lambda x: [(jax.grad(f)(x), jax.hessian(f)(x)) for f in (total, expected)])(x)
    )


@pytest.mark.parametrize("function", [so.eval_legendre, so.spherical_jn, so.hermite_function])
def test_a_backward_pass_stores_no_table(function):
    x, weights = (jax.ShapeDtypeStruct(s, np.float32) for s in [(2**19,), (2**19, 1000)])
    gradient = jax.jit(lambda x, w: jax.vjp(partial(so.all_orders(function, 1000), 0), x)[1](w))
    assert gradient.lower(x, weights).compile().memory_analysis().temp_size_in_bytes < weights.size


def test_hard_elements_in_several_blocks():
    x = RNG.uniform(1, 5, 300) * (np.arange(300) % 2)
    got = so.all_orders(so.jn, 2000)(0, x)
    assert_allclose(got[:, :9], plainly(so.jn, 9)(0, x), rtol=1e-11)


@pytest.mark.parametrize(
    ("axis_type", "devices"),
    [(AxisType.Auto, 4), (AxisType.Explicit, 4), (AxisType.Explicit, 1), (AxisType.Manual, 4)],
)
def test_each_device_keeps_to_its_own_elements(axis_type, devices):
    def job(x, xyz, coefficients):
        def energy(x, xyz, coefficients):
            tables = so.all_orders(so.jv, COUNT)(0.5, x), so.real_harmonics(2, xyz)
            terms = sum((t**3).sum(-1) for t in tables) * so.harmonic_series(coefficients, xyz)
            return terms.sum()

        return jax.grad(energy, (0, 1, 2))(x, xyz, coefficients)

    arguments, specs = (X * (X > 0.3), WEIGHTS[:, :3], X[:9]), (jax.P("i"), jax.P("i"), jax.P())
    is_manual = axis_type is AxisType.Manual
    expected = jax.jit(job)(*arguments)
    mesh = jax.make_mesh(
        (min(devices, jax.device_count()),),
        ("i",),
        (AxisType.Explicit if is_manual else axis_type,),
    )
    placed = [
        jax.device_put(x, NamedSharding(mesh, spec))
        for x, spec in zip(arguments, specs, strict=True)
    ]
    with jax.set_mesh(mesh):
        sharded = jax.shard_map(job, out_specs=specs) if is_manual else partial(job)
        compiled = jax.jit(sharded).lower(*placed).compile()
        assert_all_close(compiled(*placed), expected)
    assert "all-gather" not in compiled.as_text()


def test_export_with_a_symbolic_shape():
    def job(x):
        return jax.grad(
            lambda x: so.all_orders(so.kv, COUNT)(0.5, x).sum() + so.real_harmonics(2, x).sum()
        )(x)

    shape = jax.ShapeDtypeStruct(jax.export.symbolic_shape("n, 3"), float)
    exported = jax.export.export(
        jax.jit(job), platforms=["cpu", "cuda"], disabled_checks=so.custom_call_checks()
    )(shape)
    x = X.reshape(4, 3) + 3
    assert_all_close(jax.export.deserialize(exported.serialize()).call(x), jax.jit(job)(x))


def test_inside_fuse_and_scan_and_on_no_elements():
    def job(table, x):
        def loss(x):
            return jax.lax.scan(
                lambda c, x: (c + jnp.exp(table(0, x * c)).sum() / 99, None), 0.5, x
            )[0]

        return jax.value_and_grad(so.fuse(loss))(x), table(0, x[:0])

    assert_as_plain(job, so.eval_chebyu, X.reshape(3, 4) / 9)


def test_options_and_keywords():
    slopes = partial(so.spherical_jn, derivative=True)
    assert_allclose(so.all_orders(slopes, COUNT)(n=0, x=X), plainly(slopes)(0, X), rtol=1e-12)
    halves = so.all_orders(so.wigner_d, COUNT)(0.5, 1.5, -0.5, X)
    assert_allclose(halves, plainly(so.wigner_d)(0.5, 1.5, -0.5, X), rtol=1e-12)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: so.all_orders(so.gamma, 3),
            TypeError,
            "has a recurrence.*got 'gamma'.*eval_chebyt",
        ),
        (lambda: so.all_orders(lambda v, x: x * so.jv(v, x), 3), TypeError, "<lambda>"),
        (
            lambda: so.all_orders(so.jv, 0),
            ValueError,
            "count must be a whole number from 1 to 20,001",
        ),
        (lambda: so.all_orders(so.jv, 10**9), ValueError, "count must be"),
        (lambda: jax.jit(partial(so.all_orders, so.jv))(3), TypeError, "a traced value"),
        (lambda: so.all_orders(so.jv, 3, axis=2)(0, X), ValueError, "axis 2 is outside"),
        (lambda: so.all_orders(so.jn, 3)(0.5, X), TypeError, "jn: n must be an integer"),
        (lambda: jax.grad(so.wigner_d)(0.5, 0.5, 0.5, 1.0), TypeError, "j moves in whole steps"),
    ],
)
def test_a_bad_call_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_an_order_past_a_limit_gives_nan():
    assert np.isnan(so.all_orders(so.eval_laguerre, 2)(10**9, 0.5)).all()
    assert np.isnan(so.all_orders(so.expn, 2)(2**40, 0.5)).all()
