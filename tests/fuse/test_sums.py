"""Sums and products inside `fuse`: their values and gradients, accuracy, passes and memory."""

import math
import re
from contextlib import nullcontext

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.compare import (
    assert_same,
    assert_same_everywhere,
    kernel_product,
    logistic,
    normal,
    summed,
    with_gradient,
)
from fuse.host import compile_with_nvrtc, in_kernels
from jax import lax
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P
from support.bundles import assert_all_close
from support.hlo import collectives

import jax_specialops as so
from jax_specialops._cuda import cache
from jax_specialops._fuse import cpu, cuda, plain
from jax_specialops._fuse.cuda import walk
from jax_specialops._fuse.plan import storage, targets

both_ways = pytest.mark.parametrize("way", [nullcontext, in_kernels], ids=["default", "kernel"])


@pytest.mark.parametrize(
    ("shapes", "axes"),
    [
        ([(20011,), ()], None),
        ([(4096,), (4096,)], None),
        ([(37, 300), (300,)], 1),
        ([(37, 301), (37, 1)], 1),
        ([(301, 64), (64,)], 0),
        ([(300, 7), (300, 1)], 0),
        ([(500, 3), (3,)], 1),
        ([(900, 3), (900, 1)], 0),
        ([(70, 6), (70, 1)], 1),
        ([(261, 1), (77,)], 1),
        ([(77, 1), (260,)], 0),
        ([(5, 7, 9, 8), (7, 1, 8)], (0, 2)),
        ([(5, 7, 9, 6), (5, 1, 9, 1)], (1, 3)),
        ([(200, 5, 1), (9,)], (1, 2)),
    ],
    ids=str,
)
def test_each_term_reaches_its_own_sum_and_gradient(shapes, axes):
    """Small integers make every order of addition exact."""
    rng = np.random.default_rng(0)
    arguments = [np.float32(rng.integers(-3, 4, shape)) for shape in shapes]

    def transform(f):
        def run(*arguments):
            value, pull_back = jax.vjp(f, *arguments)
            return value, pull_back(value % 5 + 1)

        return run

    assert_same_everywhere(transform, lambda x, y: ((x + y) * x).sum(axes), *arguments, rtol=0)


def test_wide_indices(monkeypatch):
    monkeypatch.setattr(walk, "is_small", lambda *_: False)
    sources = assert_same_everywhere(
        lambda f: f, lambda x, y: (x * y).sum((0, 2)), *normal((5, 7, 45), (7, 1))
    )
    assert "Index = Uint64" in sources[0]
    compile_with_nvrtc(sources)


@pytest.mark.parametrize(
    ("scale", "w"), [((3,), (70,)), ((), (70, 3))], ids=["vector", "thin matrix"]
)
def test_a_kernel_product_and_its_gradient_in_every_argument(scale, w):
    arguments = normal((), scale, (133, 3), (70, 3), w)
    sources = assert_same_everywhere(with_gradient, kernel_product, *arguments, rtol=1e-11)
    assert all("rows::matern_with_partials" in text or "matern" not in text for text in sources[1:])
    compile_with_nvrtc(sources[:1])


@pytest.mark.parametrize("points", [67, 72])
def test_mapped_products_of_float32_points(points):
    def product(x, y, w):
        return jnp.exp(-((x[:, None] - y) ** 2).sum(-1)) @ w

    arguments = normal((2, points, 5), (2, 75, 5), (75,), dtype=np.float32)
    assert_same_everywhere(lambda f: jax.vmap(f, (0, 0, None)), product, *arguments, rtol=1e-5)


def test_a_product_with_many_columns():
    arguments = normal((37, 70), (70, 12))
    assert_same_everywhere(with_gradient, lambda x, w: jnp.sin(x) @ w, *arguments, rtol=1e-11)


@pytest.mark.parametrize(
    ("subscripts", "shapes"),
    [
        ("i,i", [(50,), (50,)]),
        ("i,ij->j", [(50,), (50, 41)]),
        ("ki,ji->jk", [(3, 50), (41, 50)]),
        ("id,jd->ij", [(40, 3), (41, 3)]),
        ("ibj,jb->bi", [(41, 2, 50), (50, 2)]),
        ("ijk,kjlm->mil", [(35, 6, 7), (7, 6, 2, 3)]),
    ],
)
def test_einsum(subscripts, shapes):
    assert_same(with_gradient, lambda x, y: jnp.einsum(subscripts, so.tanh(x), y), *normal(*shapes))


@pytest.mark.parametrize(
    "function",
    [
        lambda x, w: jnp.var(so.j0(x * w), 1),
        lambda x, w: jnp.sort(so.j0(x).mean(0)) - (w**2).sum() / x[0, 0] ** 2,
        lambda x, w: (so.softplus(x @ w / 50).sum(), x * w, x.sum(0, keepdims=True)),
        lambda x, w: jnp.log((w[:3] * jnp.exp(-((x[..., None] - w[3:6]) ** 2))).sum(-1)).sum(),
        lambda x, w: jnp.broadcast_to(w[0], (40, 40)).sum() * so.fuse(logistic)(w, 2.0, x),
        lambda x, w: jnp.exp(-((x[:, :1] - w) ** 2)).T @ x[:, 1],
    ],
    ids=["variance", "later steps", "regression", "mixture", "nested", "transposed"],
)
def test_steps_before_between_and_after_sums(function):
    assert_same(with_gradient, function, *normal((40, 50), (50,)))


@both_ways
def test_types_infinities_and_empty_sums(way):
    def sums(x, n, empty):
        halves = [lax.reduce_sum(x[0].astype(t), [0]) for t in (jnp.bfloat16, jnp.float16)]
        product = jnp.dot(*[x[0].astype(jnp.bfloat16)] * 2, preferred_element_type=np.float32)
        return x.sum(1), (x > 0).sum(1), lax.reduce_sum(n, [0]), empty.sum(1), halves, product

    x = np.ones((4, 1024), np.float32)
    x[1:, 5], x[2, 900], x[3, 7] = np.inf, -np.inf, np.nan
    arguments = x, np.full(1001, 3, np.int8), np.ones((2, 0))
    with way():
        got = so.fuse(sums)(*arguments)
    assert jax.tree.map(jax.typeof, got) == jax.tree.map(
        jax.typeof, sums(*map(jnp.array, arguments))
    )
    expected = [[1024, np.inf, np.nan, np.nan], [1024, 1024, 1023, 1023], -69, [0, 0], *[1024] * 3]
    for a, b in zip(jax.tree.leaves(got), expected, strict=True):
        np.testing.assert_array_equal(np.float64(a), b)


@both_ways
def test_a_long_sum_is_as_accurate_as_a_pairwise_one(way, monkeypatch):
    # With one split, each thread adds as many terms as in a far larger sum.
    monkeypatch.setattr(cuda.timing, "_LAUNCH", 10**12)
    monkeypatch.setattr(cpu.timing, "TASK", 10**12)
    x = np.full(2**22 + 1, 0.1, np.float32)
    total = so.fuse(lambda x: jnp.sum(abs(x)))
    with way():
        first, second = total(x), total(x)
    assert first == second
    assert abs(float(first) / math.fsum(x) - 1) < 4 * np.finfo(np.float32).eps


def test_blocks_give_the_same_results(monkeypatch):
    monkeypatch.setattr(plain, "BLOCK_ELEMENTS", {None: 1000})
    monkeypatch.setattr(storage, "FEW", 1000)
    monkeypatch.setattr(targets, "PLATFORMS", {})
    assert_same(
        with_gradient, kernel_product, *normal((), (), (133, 2), (70, 2), (70,)), rtol=1e-11
    )


@pytest.mark.parametrize(
    "transform",
    [
        lambda f: jax.jacfwd(f, (0, 1, 2)),
        lambda f: jax.hessian(summed(f), (0, 1, 2)),
        lambda f: jax.jacrev(jax.grad(summed(f), (0, 1)), (0, 1)),
        lambda f: jax.jacrev(jax.hessian(summed(f))),
        lambda f: jax.grad(summed(jax.checkpoint(f)), (0, 2)),
        lambda f: with_gradient(lambda a, x, y: jax.vmap(f, (0, None, None))(a * x[:2], x, y)),
        lambda f: with_gradient(lambda a, x, y: jax.vmap(f, (None, None, 1))(a, x, y[:, None] * x)),
        lambda f: (
            lambda a, x, y: jax.linear_transpose(jax.linearize(lambda x: f(a, x, y), x)[1], x)(x)
        ),
        lambda f: jax.hessian(
            lambda a, x, y: lax.scan(lambda c, _: (f(a, c, y) / 40, None), x, length=2)[0].sum()
        ),
    ],
    ids=[
        "jacfwd",
        "hessian",
        "reverse-twice",
        "third",
        "remat",
        "vmap",
        "vmap-inner",
        "linearize",
        "scan",
    ],
)
def test_transformations(transform):
    def function(a, x, y):
        return so.tanh(a * x[:, None] - y) @ y

    assert_same(transform, function, *normal((), (3,), (40,)))


def test_a_masked_term_or_row_adds_nothing_to_a_gradient():
    def rows(a, x, mask):
        return jnp.where(mask, so.log_gammainc(a, x), 0).sum(1)

    x = np.array([[1.0, 0.0] * 20, [-1.0] * 40])
    slope = jax.grad(lambda a: so.fuse(rows)(a, x, x != 0)[0])(2.5)
    np.testing.assert_allclose(slope, 20 * jax.grad(so.log_gammainc)(2.5, 1.0), 1e-13)


def test_a_float16_gradient_is_rounded_once():
    total = so.fuse(lambda b, x: (x * jnp.log(b)).sum())
    got = jax.grad(total)(np.float16(1e-3), np.float16([300, -300] * 20 + [1]))
    assert got.dtype == np.float16
    np.testing.assert_allclose(np.float64(got), 1000, 3e-3)


def for_cuda(function, *shapes):
    """The fused calls in a program, and the most elements in any of its arrays."""
    types = [jax.ShapeDtypeStruct(shape, np.float32) for shape in shapes]
    checks = so.custom_call_checks()
    export = jax.export.export(jax.jit(function), platforms=["cuda"], disabled_checks=checks)
    text = export(*types).mlir_module()
    sizes = [math.prod(map(int, s.split("x")[:-1])) for s in re.findall(r"<([\dx]+)f32>", text)]
    calls = re.findall(r"@jax_specialops_(\w+)", text)
    return calls, sorted(set(sizes))


def passes(sources):
    """Over the data. A kernel that only adds up partial totals calls no special function."""
    return sum("rows::" in source or "lax::Exp" in source for source in dict.fromkeys(sources))


@pytest.fixture
def uncompiled(monkeypatch):
    sources = []
    monkeypatch.setattr(cache, "compiled", lambda source, _: sources.append(source) or b"image")
    return sources


def test_a_likelihood_and_its_gradient_take_one_pass(uncompiled):
    both = jax.value_and_grad(so.fuse(logistic), (0, 1))
    calls, sizes = for_cuda(both, (), (), (2**26,))
    assert (calls, passes(uncompiled)) == (["fused_sums"] * 2, 1)
    assert for_cuda(both, (), (), (1000,))[0] == ["fused_sums"]
    assert sizes[-2] <= 2**15
    compiled = jax.jit(both).lower(1.0, 1.0, jax.ShapeDtypeStruct((2**26,), np.float32)).compile()
    assert compiled.memory_analysis().temp_size_in_bytes < 8 * 2**20


def test_a_mixtures_likelihood_takes_one_pass_too(uncompiled):
    @so.fuse
    def loss(means, x):
        logs = -((x[:, None] - means) ** 2)
        top = logs.max(1)
        return (top + jnp.log(jnp.exp(logs - top[:, None]).sum(1))).sum()

    calls, _ = for_cuda(jax.value_and_grad(loss), (8,), (2**20,))
    assert (calls, passes(uncompiled)) == (["fused_sums"] * 2, 1)


@pytest.mark.parametrize("inner", [lambda d: d + 1, lambda d: jnp.where(d > 0.5, d, 0)])
def test_a_kernel_products_slopes_in_scalars_come_with_its_value(inner, monkeypatch):
    """The second root has an infinite slope, which only reverse mode hides."""
    monkeypatch.setattr(storage, "FEW", 100)

    def product(a, b, x):
        return jnp.exp(-a * jnp.sqrt(inner(b * (x[:, None] - x) ** 2))) @ x

    def transform(f):
        return jax.value_and_grad(lambda *xs: f(*xs).var(), (0, 1))

    arguments = normal((), (1,), (70,))
    assert "cond" in str(jax.make_jaxpr(transform(so.fuse(product)))(*arguments))
    assert_same_everywhere(transform, product, *arguments, rtol=1e-10)


def test_a_kernel_products_gradient_takes_two_more_passes_and_no_matrix(uncompiled):
    points = 2**16
    shapes = (), (3,), (points, 3), (points, 3), (points,)
    _, sizes = for_cuda(with_gradient(so.fuse(kernel_product)), *shapes)
    assert passes(uncompiled) <= 3
    assert sizes[-1] <= 16 * points
    types = [jax.ShapeDtypeStruct(shape, np.float32) for shape in shapes]
    compiled = jax.jit(with_gradient(so.fuse(kernel_product))).lower(*types).compile()
    assert compiled.memory_analysis().temp_size_in_bytes < 64 * 2**20


@pytest.mark.parametrize("rows", ["40", "rows"])
def test_an_export_runs_and_is_differentiated(rows):
    def function(w, x):
        return so.tanh(x * w).mean(0)

    types = [
        jax.ShapeDtypeStruct(s, np.float64) for s in [(3,), jax.export.symbolic_shape(f"{rows}, 3")]
    ]
    exported = jax.export.export(
        so.fuse(function), platforms=["cpu", "cuda"], disabled_checks=so.custom_call_checks()
    )(*types)
    restored = jax.export.deserialize(exported.serialize(vjp_order=1))
    arguments = normal((3,), (40, 3))
    assert_all_close(with_gradient(restored.call)(*arguments), with_gradient(function)(*arguments))


@pytest.mark.parametrize("style", ["auto", "explicit", "shard_map"])
def test_a_sum_over_a_sharded_axis_is_an_all_reduce_of_its_result(style, monkeypatch):
    monkeypatch.setattr(storage, "FEW", 300)

    def function(a, x, y):
        return (so.tanh(a * x[:, None] - y) * y).sum(1)

    axis_types = (AxisType.Explicit if style == "explicit" else AxisType.Auto,) * 2
    mesh = jax.make_mesh((2, 2), ("a", "b"), axis_types, devices=jax.devices("cpu"))
    specs, arguments = (P(), P("a"), P("b")), normal((), (80,), (100,))
    fused = own = so.fuse(function)
    if style == "shard_map":
        fused = jax.shard_map(lambda *xs: lax.psum(own(*xs), "b"), in_specs=specs, out_specs=P("a"))
    with jax.set_mesh(mesh):
        sharded = jax.device_put(arguments, [NamedSharding(mesh, spec) for spec in specs])
        compiled = jax.jit(with_gradient(fused)).lower(*sharded).compile()
        got = compiled(*sharded)
    assert_all_close(got, jax.jit(with_gradient(function))(*arguments))
    assert {kind for kind, _ in collectives(compiled)} == {"all-reduce"}
    assert all(len(shape) <= 1 for _, shape in collectives(compiled))
    assert ("[40,50" in compiled.as_text()) == (style == "auto")
