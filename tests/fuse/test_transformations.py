"""A fused function against the same function unfused, under JAX's transformations."""

import itertools
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.compare import assert_same, normal, summed, with_gradient
from fuse.trees import forest
from jax import lax, nn
from jax.ad_checkpoint import checkpoint_name
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P
from support.bundles import assert_all_close
from support.hlo import collectives

import jax_specialops as so

WEIGHTS = np.array([0.5, -1.0, 2.0, 3.0])


def mish(x, beta):
    return x * so.tanh(so.softplus(x, beta))


def covariance(nu, r):
    return jnp.exp(-nu) * so.matern(1 + nu**2, jnp.abs(r))


@pytest.mark.parametrize("seed", range(10, 12))
def test_random_trees(seed):
    assert_same(with_gradient, forest(seed, 4), *normal((5, 1), (4,), ()))


@pytest.mark.parametrize("function", [mish, covariance])
@pytest.mark.parametrize(
    "transform",
    [
        lambda f: jax.jacfwd(f, (0, 1)),
        lambda f: jax.jacrev(f, (0, 1)),
        lambda f: jax.hessian(summed(f), (0, 1)),
        lambda f: jax.jacrev(jax.grad(summed(f), (0, 1)), (0, 1)),
        lambda f: jax.jacrev(jax.jacfwd(jax.jacrev(summed(f), 1), 1), 0),
        lambda f: jax.grad(summed(jax.checkpoint(f)), (0, 1)),
        lambda f: lambda x, y: jax.linearize(f, x, y)[1](x, y),
        lambda f: jax.hessian(
            lambda x, y: lax.scan(lambda c, row: (f(c, row), None), x, y)[0].sum()
        ),
    ],
    ids=["jacfwd", "jacrev", "hessian", "reverse twice", "third", "remat", "linearize", "scan"],
)
def test_derivatives(transform, function):
    assert_same(transform, function, *normal((2,), (3, 1)))


def test_a_fourth_derivative_in_an_order_is_refused_as_it_is_unfused():
    third = jax.grad(jax.grad(jax.grad(so.fuse(so.kv))))
    jax.eval_shape(third, 1.0, 2.0)
    with pytest.raises(NotImplementedError, match=r"kv: .* this is a fourth"):
        jax.grad(third)(1.0, 2.0)


@pytest.mark.parametrize("derivative", [jax.jacfwd, jax.jacrev])
def test_each_mode_meets_a_singularity_as_it_does_unfused(derivative):
    def function(x):
        return jnp.sqrt(nn.relu(x)), jnp.where(x > 0, jnp.sqrt(x), 0), jnp.floor(x) * jnp.inf

    for k in range(3):
        got = derivative(so.fuse(lambda x, k=k: function(x)[k]))(-1.0)
        np.testing.assert_array_equal(got, derivative(lambda x, k=k: function(x)[k])(-1.0))


def test_custom_rules_hold_at_every_order():
    @jax.custom_jvp
    def scaled(x, unused_by_the_value):
        return jnp.round(x) * WEIGHTS

    @scaled.defjvp
    def _(primals, tangents):
        return scaled(*primals), tangents[0] * scaled(*primals) * primals[1] * WEIGHTS[::-1]

    @jax.custom_jvp
    def reversing(x):
        return x

    reversing.defjvp(lambda primals, tangents: (primals[0], -tangents[0]))

    def function(x, y):
        return scaled(x, y) * reversing(x) + x

    def transform(f):
        return jax.vmap(jax.hessian(summed(f), (0, 1)), (1, 0))

    assert_same(transform, function, *normal((4, 3), (3,)))

    def nested(wrap):
        return wrap(lambda x, y: jax.vmap(wrap(function))(x, y)[:, :, None] * WEIGHTS)

    got, expected = (jax.jit(with_gradient(nested(f))) for f in (so.fuse, lambda f: f))
    arguments = normal((4, 4), (4,))
    assert_all_close(got(*arguments), expected(*arguments))


def test_vmap_over_any_axes():
    layouts = [((), None), ((4,), None), ((3,), 0), ((3, 4), 0), ((4, 3), 1), ((2, 3, 1), 1)]
    choices = [c for c in itertools.product(layouts, repeat=2) if any(a is not None for _, a in c)]
    arguments = [normal(*(shape for shape, _ in choice)) for choice in choices]

    def transform(f):
        return lambda arguments: [
            with_gradient(jax.vmap(f, [axis for _, axis in choice]))(*operands)
            for choice, operands in zip(choices, arguments, strict=True)
        ]

    assert_same(transform, lambda x, y: x * jnp.sin(y) * WEIGHTS, arguments)


def test_pytrees_keywords_and_results_of_several_shapes():
    def function(point, *, scale):
        x, y = point["x"], point["y"]
        value = so.j0(x * y) * scale
        return {
            "all": (value, value),
            "row": y**2,
            "same": x,
            "none": None,
            "one": 1.0,
            "flag": x > y,
        }

    x, y = normal((3, 1), (4,))
    got, expected = (f({"x": x, "y": y}, scale=2.0) for f in (so.fuse(function), jax.jit(function)))
    assert jax.tree.map(jax.typeof, got) == jax.tree.map(jax.typeof, expected)
    jax.tree.map(np.testing.assert_allclose, got, expected)

    def transform(f):
        return jax.grad(
            lambda x, y, scale: summed(partial(f, scale=scale))({"x": x, "y": y}), (0, 1, 2)
        )

    assert_same(transform, function, x, y, 2.0)


def test_closed_over_arrays_are_differentiated_and_may_be_used_in_any_way():
    def outer(wrap, x, w):
        return wrap(lambda x: so.tanh(x * w) + w[0] * w.sum() + jnp.arange(4) * WEIGHTS)(x)

    arguments = normal((3, 4), (4,))
    got, expected = (with_gradient(partial(outer, f))(*arguments) for f in (so.fuse, lambda f: f))
    assert_all_close(got, expected)


def test_an_argument_may_be_broadcast_along_two_axes_inside():
    assert_same(
        with_gradient, lambda x: so.jinc(x[:, None] - 2 * x[None, :]) / len(x), *normal((5,))
    )


def test_functions_that_are_fused_differentiated_or_mapped_inside():
    inner = so.fuse(mish)

    def function(x, beta):
        return inner(x, beta) + jax.vmap(jax.grad(so.j1))(x) + jax.checkpoint(jnp.sin)(x)

    assert_same(with_gradient, function, *normal((4,), ()))


def test_integer_arguments_and_empty_arrays():
    n, x = np.arange(3)[:, None], np.linspace(1, 2, 4)
    assert_same(lambda f: jax.jacrev(f, 1), lambda n, x: so.jn(n, x) * n, n, x)
    assert so.fuse(mish)(np.ones((0, 3)), np.ones(3)).shape == (0, 3)


@pytest.mark.parametrize("dtype", [jnp.float16, jnp.bfloat16, jnp.float32])
def test_a_python_number_does_not_widen_the_result(dtype):
    (x,) = normal((5,), dtype=dtype)
    value, gradients = jax.value_and_grad(summed(so.fuse(mish)), (0, 1))(x, 2.0)
    expected = jax.value_and_grad(summed(mish), (0, 1))(x, 2.0)
    assert jax.tree.map(jax.typeof, (value, gradients)) == jax.tree.map(jax.typeof, expected)
    for a, b in zip([value, *gradients], jax.tree.leaves(expected), strict=True):
        np.testing.assert_allclose(np.float64(a), np.float64(b), 4 * float(jnp.finfo(dtype).eps))


@pytest.mark.parametrize("function", [mish, covariance])
@pytest.mark.parametrize("style", ["auto", "explicit", "shard_map"])
@pytest.mark.parametrize(("shape", "spec"), [((), P()), ((6,), P("b")), ((8, 6), P())])
def test_sharding(function, style, shape, spec):
    axis_types = (AxisType.Explicit if style == "explicit" else AxisType.Auto,) * 2
    mesh = jax.make_mesh((2, 2), ("a", "b"), axis_types, devices=jax.devices("cpu"))
    if style == "shard_map" and shape == (8, 6):
        spec = P("a", "b")
    specs, arguments = (P("a", "b"), spec), normal((8, 6), shape)
    fused = so.fuse(function)
    if style == "shard_map":
        fused = jax.shard_map(fused, in_specs=specs, out_specs=specs[0])
    with jax.set_mesh(mesh):
        sharded = jax.device_put(arguments, [NamedSharding(mesh, spec) for spec in specs])
        compiled = jax.jit(with_gradient(fused)).lower(*sharded).compile()
        got = compiled(*sharded)
    assert got[0].sharding.spec == specs[0]
    assert_all_close(got, jax.jit(with_gradient(function))(*arguments))
    # Only a replicated array's gradient has to be gathered.
    allowed = {"all-reduce", *["all-gather"] * (shape == (8, 6) and spec == P())}
    assert {kind for kind, _ in collectives(compiled)} <= allowed


def two_results(x, w):
    return x * w, w * w


def test_a_result_stays_as_replicated_and_unmapped_as_its_own_arguments():
    mesh = jax.sharding.Mesh(np.array(jax.devices("cpu")), ("a",))

    def by_hand(f):
        def body(x, w):
            return f(x, w)[0], jax.grad(lambda w: f(x, w)[1].sum())(w)

        return jax.shard_map(body, mesh=mesh, in_specs=(P("a"), P()), out_specs=(P("a"), P()))

    assert_same(by_hand, two_results, *normal((8,), (2,)))
    assert_same(lambda f: jax.vmap(f, (0, None), (0, None)), two_results, *normal((3, 2), (2,)))


def test_an_explicit_mesh_with_a_parameter_that_is_not_on_it_and_a_reshard_inside():
    mesh = jax.make_mesh((2, 2), ("a", "b"), (AxisType.Explicit,) * 2, devices=jax.devices("cpu"))
    x, w = normal((8, 6), (6,))

    def function(x, w):
        return x * w, jax.sharding.reshard(2 * x, P("b"))

    with jax.set_mesh(mesh):
        x = jax.device_put(x, P("a", "b"))
        values, _ = assert_same(with_gradient, function, x, w)
    assert [jax.typeof(value).sharding.spec for value in values] == [P("a", "b"), P("b", None)]


@pytest.mark.parametrize(
    ("function", "x", "b"),
    [
        (lambda x, b: x * jnp.exp(b), [2.0**-16] * 2**16, -7),
        (lambda x, b: x * jnp.log(b), [300, -299], 1e-3),
    ],
    ids=["underflow", "overflow"],
)
def test_a_float16_gradient_whose_shares_are_out_of_range(function, x, b):
    arguments = np.array(x, np.float16), np.float16(b)
    got = jax.grad(summed(so.fuse(function)), 1)(*arguments)
    assert got.dtype == np.float16
    exact = jax.grad(summed(function), 1)(*(a.astype(np.float64) for a in arguments))
    np.testing.assert_allclose(np.float64(got), exact, 2e-3)


def test_a_fused_function_as_a_derivative_rule():
    function = jax.custom_jvp(jnp.sin)
    rule = so.fuse(lambda x, tangent: (jnp.sin(x), 2 * jnp.cos(x) * tangent))
    function.defjvp(lambda primals, tangents: rule(*primals, *tangents))
    assert_all_close(jax.grad(jax.grad(function))(1.0), -2 * jnp.sin(1.0))


def test_the_debugging_modes():
    with jax.disable_jit():
        assert so.fuse(mish)(1.0, 2.0) == mish(1.0, 2.0)
    with jax.checking_leaks():
        assert jax.grad(lambda w: so.fuse(lambda x: x * w)(3.0))(1.0) == 3
    with jax.debug_nans(True), pytest.raises(FloatingPointError):
        so.fuse(jnp.log)(-1.0)


def test_what_only_looks_unfusable():
    rounded = jax.custom_vjp(lambda x: jnp.round(x))
    rounded.defvjp(lambda x: (jnp.round(x), None), lambda _, cotangent: (cotangent,))

    def outer(wrap, x, w):
        def function(x):
            column = x[:, None]
            stopped = lax.stop_gradient(rounded(column))
            return (column - 2 * column.T) * stopped * rounded(w) + lax.axis_index("batch")

        return jax.vmap(wrap(function), axis_name="batch")(x)

    arguments = normal((2, 3), (3,))
    got, expected = (with_gradient(partial(outer, f))(*arguments) for f in (so.fuse, lambda f: f))
    assert_all_close(got, expected)


def test_each_kind_of_call_under_vmap():
    """Under JAX_CUSTOM_JVP3, JAX_CUSTOM_VJP3 and JAX_REMAT3 these are all one primitive."""
    rounded = jax.custom_vjp(lambda x: jnp.round(x))
    rounded.defvjp(lambda x: (jnp.round(x), None), lambda _, cotangent: (cotangent,))

    def function(x):
        named = jax.checkpoint(lambda x: checkpoint_name(nn.relu(x - 1), "kept") * so.tanh(x))
        return jax.vmap(named)(x) + lax.stop_gradient(jax.vmap(rounded)(x))

    assert_same(with_gradient, function, *normal((5,)))
    assert_same(with_gradient, jax.vmap(rounded), *normal((5,)))
