"""A tabulated function under each of JAX's transformations, and inside `fuse`."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.compare import kernel_product, normal, summed, with_gradient
from fuse.host import ON_GPU, in_kernels
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P
from support.bundles import assert_all_close
from support.hlo import collectives
from tables.trials import has_table

import jax_specialops as so
from jax_specialops._tabulate import lowering

# The last element of each row is in no cell.
X = np.random.default_rng(0).uniform(0.1, 6, (4, 250)) * np.append(np.ones(249), 1e10)


def function(a, x):
    return so.gammainc(2 * a, x) * a


def scanned(f):
    return lambda a, x: jax.lax.scan(lambda a, row: (a * 1.1, f(a, row)), a, x)[1]


TRANSFORMS = {
    "both passes": with_gradient,
    "forward": jax.jacfwd,
    "hessian": lambda f: (
        lambda a, x: jax.hessian(lambda p: f(p[0], x * p[1]).sum())(jnp.ones(2) * a)
    ),
    "reverse twice": lambda f: jax.grad(summed(jax.grad(summed(f))), (0, 1)),
    "a table each": lambda f: lambda a, x: with_gradient(jax.vmap(f))(a * jnp.arange(1, 5), x),
    "one array": lambda f: lambda a, x: jax.vmap(f, (0, None), 1)(a * jnp.arange(1, 4), x),
    "one table": lambda f: jax.vmap(f, (None, 0)),
    "checkpoint": lambda f: jax.grad(summed(jax.checkpoint(f))),
    "scan": lambda f: jax.grad(summed(scanned(f))),
}


@pytest.mark.parametrize("name", TRANSFORMS)
def test_it_agrees_with_the_function(name):
    got, expected = (jax.jit(TRANSFORMS[name](f)) for f in (so.tabulate(function), function))
    assert has_table(got, 1.3, X)
    assert_all_close(got(1.3, X), expected(1.3, X), 1e-11)


def test_it_needs_no_x64_or_promotion_and_compiles_once():
    with (
        jax.enable_x64(False),
        jax.numpy_dtype_promotion("strict"),
        jax.numpy_rank_promotion("raise"),
    ):
        gradient = jax.jit(jax.grad(summed(so.tabulate(function)), (0, 1)))
        results = [gradient(a, np.float32(X)) for a in (1.3, 0.4)]
        assert has_table(gradient, 1.3, np.float32(X))
        assert gradient._cache_size() == 1
    expected = jax.grad(summed(function), (0, 1))(0.4, X)
    assert_all_close(results[1], jax.tree.map(np.float32, expected), 1e-5)


def test_a_parameter_that_is_closed_over():
    def loss(wrap, a):
        return wrap(lambda x: function(a, x))(X).sum()

    got, expected = (jax.grad(loss, 1)(wrap, 1.3) for wrap in (so.tabulate, lambda f: f))
    assert_all_close(got, expected)


def test_a_masked_slope_is_finite_in_the_mode_in_which_the_functions_is():
    def masked(x):
        return jnp.where(x > 1, jnp.sqrt(x - 1), 0) * so.erfcx(x)

    def guarded(x):
        return jnp.sqrt(jnp.where(x > 1, x - 1, 0)) * so.erfcx(x)

    expected, ones = jax.vmap(jax.jacfwd(masked))(X[0]), np.ones(250)
    assert_all_close(jax.jvp(so.tabulate(masked), [X[0]], [ones])[1], expected)
    assert_all_close(jax.grad(summed(so.tabulate(guarded)))(X[0]), expected)


@pytest.mark.parametrize("sets", [10, 11])
def test_many_tables_are_built_a_few_at_a_time(sets):
    def results(f):
        def loss(a, x):
            return jax.vmap(f, (0, None))(a, x).sum()

        return jax.jit(lambda a, x: (jax.grad(loss, (0, 1))(a, x), jax.vmap(f, (0, None))(a, x)))

    a = np.linspace(0.5, 3, sets)
    assert_all_close(results(so.tabulate(function))(a, X[0]), results(function)(a, X[0]), 1e-11)


def test_memory_does_not_grow_with_the_number_of_tables():
    slopes = jax.jit(jax.vmap(jax.grad(summed(so.tabulate(so.gammainc))), (0, None)))
    a, x = (jax.ShapeDtypeStruct((size,), np.float32) for size in (1024, 2**18))
    assert has_table(slopes, a, x)
    assert slopes.lower(a, x).compile().memory_analysis().temp_size_in_bytes < 2**25


def test_a_masked_element_adds_no_nan():
    x = np.where(X > 1, X, -1)
    gradient = jax.grad(lambda f, a: jnp.where(x > 0, f(a, x), 0).sum(), 1)
    assert_all_close(gradient(so.tabulate(so.log_kv), 1.3), gradient(so.log_kv, 1.3))


def test_custom_derivatives_are_kept():
    @jax.custom_vjp
    def reversed_gradient(x):
        return x

    reversed_gradient.defvjp(lambda x: (x, None), lambda _, g: (-g,))
    steeper = jax.custom_jvp(jnp.tanh)
    steeper.defjvps(lambda t, y, x: t * y * jnp.asarray([3.0])[0])
    for rule in reversed_gradient, steeper:

        def composed(a, x, rule=rule):
            return function(a, rule(x))

        assert has_table(so.tabulate(composed), 1.3, X)
        got, expected = (with_gradient(f)(1.3, X) for f in (so.tabulate(composed), composed))
        assert_all_close(got, expected)


def test_a_table_inside_a_table():
    inner = so.tabulate(function)
    got = with_gradient(so.tabulate(lambda a, x: inner(a, x) ** 2))(1.3, X)
    assert_all_close(got, with_gradient(lambda a, x: function(a, x) ** 2)(1.3, X))


def test_a_kernel_product():
    def product(nu, scale, x, y, w):
        r = jnp.sqrt((((x[:, None] - y[None]) / scale) ** 2).sum(-1) + 1e-24)
        return so.tabulate(so.matern)(nu, r) @ w

    def gradient(f):
        return jax.jit(jax.value_and_grad(lambda nu, s, x, w: f(nu, s, x, x, w) @ w, (0, 1, 3)))

    arguments = normal((), (), (40, 3), (40,))
    expected = gradient(kernel_product)(*arguments)
    assert has_table(gradient(so.fuse(product)), *arguments)
    assert_all_close(gradient(so.fuse(product))(*arguments), expected, 1e-10)
    if not ON_GPU:
        with in_kernels() as sources:
            got = jax.jit(so.fuse(product))(*arguments[:3], *arguments[2:])
        assert "polynomial(" in sources[0]
        assert_all_close(got, kernel_product(*arguments[:3], *arguments[2:]), 1e-10)


def test_sets_that_would_not_repay_their_tables_have_none(monkeypatch):
    monkeypatch.setattr(lowering, "FEWEST_ELEMENTS", 251)
    assert not has_table(jax.vmap(so.tabulate(function)), np.ones(4), X)
    assert has_table(jax.vmap(so.tabulate(function), (None, 0)), 1.0, X)


@pytest.mark.parametrize("way", ["auto", "explicit", "shard_map"])
def test_sharding_gathers_nothing(way):
    kind = AxisType.Auto if way == "auto" else AxisType.Explicit
    mesh = jax.make_mesh((4,), ("a",), (kind,), devices=jax.devices("cpu"))
    table = so.tabulate(function)
    if way == "shard_map":
        table = jax.shard_map(table, in_specs=(P(), P("a")), out_specs=P("a"))
    with jax.set_mesh(mesh):
        x = jax.device_put(X, NamedSharding(mesh, P("a")))
        compiled = jax.jit(with_gradient(table)).lower(1.3, x).compile()
        got = compiled(1.3, x)
    assert set(collectives(compiled)) == {("all-reduce", ())}
    assert ("polynomial.d" in compiled.as_text()) == (way != "auto")
    assert got[0].sharding.is_equivalent_to(x.sharding, 2)
    assert_all_close(got, with_gradient(function)(1.3, X))


@pytest.mark.parametrize("shape", ["4, 250", "n, 250"])
def test_export(shape):
    table = so.tabulate(function)
    x = jax.ShapeDtypeStruct(jax.export.symbolic_shape(shape), X.dtype)
    export = jax.export.export(
        table, platforms=["cpu", "cuda"], disabled_checks=so.custom_call_checks()
    )
    restored = jax.export.deserialize(export(1.3, x).serialize(vjp_order=1))
    assert ("polynomial.d" in restored.mlir_module()) == ("n" not in shape)
    assert_all_close(with_gradient(restored.call)(0.8, X), with_gradient(function)(0.8, X))
