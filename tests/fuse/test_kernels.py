"""The kernels that `fuse` generates: for real on a GPU, and elsewhere compiled for the host."""

import itertools
import math
from functools import partial

import jax
import jax.numpy as jnp
import jax.scipy.special
import numpy as np
import pytest
from fuse.host import ON_GPU, compile_with_nvrtc, in_kernels
from fuse.trees import forest
from jax import lax, nn
from numpy.testing import assert_allclose, assert_array_equal
from support.bundles import assert_all_close
from support.catalog import DTYPES, ENTRIES, FUNCTIONS

import jax_specialops as so
from jax_specialops._core.layout import Layout

INTEGERS = [np.int8, np.uint8, np.int16, np.uint16, np.int32, np.uint32, np.int64, np.uint64]
# Functions of lax, by a release of JAX that has them.
ADDED = {
    (0, 11, 2): "log2 one_minus_square",
    (0, 12, 2): "cospi sinpi tanpi acospi asinpi atanpi atan2pi exp2m1 log2p1",
}
TOO_NEW = {
    name for since, names in ADDED.items() if jax.__version_info__ < since for name in names.split()
}
SPECIAL = [0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 0.3, 3, 7.25, -30, 1e3, math.inf, -math.inf]


@pytest.fixture(autouse=True)
def sources():
    """The source of each kernel that the test has run so far."""
    with in_kernels() as generated:
        yield generated


def on_cpu(function, *arguments):
    """XLA's CUDA code divides and takes roots less exactly than ours."""
    return jax.jit(function)(*jax.device_put(arguments, jax.devices("cpu")[0]))


def pairs(values, dtype):
    return np.array(list(itertools.product(values, repeat=2)), dtype).T


def assert_agree(functions, *arguments, epsilons=0):
    def evaluate(*xs):
        return {name: function(*xs) for name, function in functions.items()}

    got, expected = so.fuse(evaluate)(*arguments), on_cpu(evaluate, *arguments)
    for name in functions:
        a, b = np.asarray(got[name]), np.asarray(expected[name])
        assert a.dtype == b.dtype, name
        if not jnp.issubdtype(a.dtype, jnp.floating):
            assert_array_equal(a, b, name)
            continue
        info, a, b = jnp.finfo(a.dtype), a.astype(np.float64), b.astype(np.float64)
        tolerance = epsilons * float(info.eps)
        assert_allclose(a, b, tolerance, float(info.tiny), err_msg=name)
        if not epsilons:
            assert_array_equal(np.signbit(a[a == 0]), np.signbit(b[a == 0]), name)


def by_name(module, names, count):
    """The functions, each taking two arguments. Only those newer than this JAX may be missing."""
    assert {name for name in names.split() if not hasattr(module, name)} <= TOO_NEW
    return {
        name: lambda *xs, name=name: getattr(module, name)(*xs[:count])
        for name in names.split()
        if hasattr(module, name)
    }


@pytest.mark.parametrize("dtype", DTYPES)
def test_exact_operations(dtype, sources):
    functions = {
        **by_name(lax, "abs neg sign floor ceil round is_finite square sqrt stop_gradient", 1),
        **by_name(jnp, "rint trunc signbit isnan isinf", 1),
        **by_name(lax, "add sub mul div rem max min eq ne lt le gt ge", 2),
        **by_name(jnp, "copysign heaviside logical_and logical_xor", 2),
        **{f"to {t}": lambda x, y, t=t: (x * y).astype(t) for t in (bool, np.int8, np.uint32)},
        **{f"to {t}": lambda x, y, t=t: x.astype(t) for t in (*DTYPES, np.int64)},
        "select": lambda x, y: jnp.select([x > 1, y < 0, x < y], [x, y, -x], 3),
        "nextafter": lambda x, y: lax.nextafter(jnp.where(x == 0, 1, x), y),
        "clamp": lambda x, y: lax.clamp(x, y, jnp.full_like(x, 2)),
        "three cases": lambda x, y: lax.select_n((x > 0) * 1 + (y > 0), x, y, -x),
    }
    assert_agree(functions, *pairs([*SPECIAL, math.nan], dtype))
    compile_with_nvrtc(sources)


@pytest.mark.parametrize("dtype", [jnp.bfloat16, jnp.float32, jnp.float64])
def test_elementary_functions(dtype, sources):
    names = """acos acosh asin asinh atan atanh cbrt cos cosh cospi erf erf_inv erfc exp expm1
        log log1p log2 logistic one_minus_square rsqrt sin sinh sinpi tan tanh bessel_i0e
        bessel_i1e acospi asinpi atanpi exp2m1 log2p1 tanpi"""
    functions = {
        **by_name(lax, names, 1),
        **by_name(lax, "atan2 atan2pi pow", 2),
        **by_name(jnp, "hypot logaddexp", 2),
        **{f"power {n}": lambda x, y, n=n: x**n for n in (-3, 0, 1, 2, 7)},
        # XLA multiplies by log 2 in the operand's type, which bfloat16 cannot bear.
        "exp2": lambda x, y: lax.exp2(x.astype(np.float64)).astype(x.dtype),
        "lgamma": lambda x, y: lax.lgamma(abs(x) + 3),
        "digamma": lambda x, y: lax.digamma(abs(x) + 2),
        "trigamma": lambda x, y: jax.scipy.special.polygamma(1, jnp.minimum(abs(x), 9) + 2),
        "traced power": lambda x, y: x ** (y > 0).astype(jnp.int32),
        "sinc": lambda x, y: jnp.sinc(jnp.clip(x, -0.7, 0.7)),
    }
    if hasattr(lax, "fma") and dtype != jnp.bfloat16:
        functions["fma"] = lambda x, y: lax.fma(x, x, abs(y))
    # XLA's own exp2 and lgamma are what needs this much.
    epsilons = {jnp.bfloat16: 2, jnp.float32: 64, jnp.float64: 512}[dtype]
    assert_agree(functions, *pairs([*SPECIAL, math.nan], dtype), epsilons=epsilons)
    compile_with_nvrtc(sources if dtype == jnp.float32 else [])


@pytest.mark.parametrize("dtype", [np.int8, np.uint16, np.int32, np.int64, np.uint64])
def test_integer_operations(dtype, sources):
    info = np.iinfo(dtype)
    values = {
        info.min,
        info.max,
        0,
        1,
        2,
        7,
        info.bits - 1,
        info.bits,
        max(info.min, -1),
        max(info.min, -7),
    }
    binary = """add sub mul div rem max min lt ge bitwise_and bitwise_or bitwise_xor shift_left
        shift_right_logical shift_right_arithmetic"""
    functions = {
        **by_name(jnp, "negative abs sign invert square", 1),
        **by_name(lax, "clz population_count", 1),
        **by_name(lax, binary, 2),
        **by_name(jnp, "floor_divide mod", 2),
        **{f"to {t}": lambda x, y, t=t: x.astype(t) for t in (bool, *INTEGERS, *DTYPES)},
        "cube": lambda x, y: x**3,
        "not": lambda x, y: ~(x < y),
    }
    assert_agree(functions, *pairs(sorted(values), dtype))
    compile_with_nvrtc(sources if dtype == np.int8 else [])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_quotients_and_roots_of_random_bits(dtype):
    rng, info = np.random.default_rng(0), np.finfo(dtype)
    x, y = np.frombuffer(rng.bytes(2**17 * info.bits // 8), dtype).reshape(2, -1)
    x, y = (np.where(abs(a) < info.tiny, dtype(0), a) for a in (x, y))
    quotient, root, eighth = so.fuse(lambda x, y: (x / y, jnp.sqrt(x), x / -8))(x, y)
    with np.errstate(all="ignore"):
        exact = [x / y, np.sqrt(x), x / -8]
    for got, expected in zip([quotient, root, eighth], exact, strict=True):
        got = np.asarray(got)
        assert_allclose(got, expected, 2 * info.eps, info.tiny)
        ordinary = (abs(expected) > info.tiny / info.eps) & (abs(x) > info.tiny / info.eps)
        assert (got != expected)[ordinary].mean() < 1e-3


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_hypot_at_every_scale_but_not_a_users_function_of_that_name(dtype, sources):
    def hypot(x, y):
        return x - y

    rng, info = np.random.default_rng(0), np.finfo(dtype)
    scale = 2.0 ** rng.integers(info.minexp + 8, info.maxexp - 4, 4000)
    x, y = (rng.uniform(0.1, 3, (2, 4000)) * scale).astype(dtype)
    ours, theirs = so.fuse(lambda x, y: (jnp.hypot(x, y), jax.jit(hypot)(x, y)))(x, y)
    assert_allclose(ours, np.hypot(x, y), 2 * info.eps)
    assert_allclose(theirs, x - y, 0, info.tiny)
    assert {source.count("Hypot") for source in sources} == {1}


def test_the_activations_of_jax_nn_and_their_gradients():
    names = """celu elu gelu hard_sigmoid hard_silu hard_tanh identity leaky_relu log_sigmoid mish
        relu relu6 selu sigmoid silu soft_sign softplus sparse_plus sparse_sigmoid
        squareplus tanh"""
    functions = {name: getattr(nn, name) for name in names.split()}
    functions["exact gelu"] = partial(nn.gelu, approximate=False)

    def with_slopes(wrap, arguments):
        function = wrap(lambda xs: {name: f(xs[name]) for name, f in functions.items()})
        values, pull_back = jax.vjp(function, arguments)
        return values, pull_back(jax.tree.map(jnp.ones_like, values))

    arguments = dict.fromkeys(functions, np.arange(-8, 8, 0.25))
    expected = jax.jit(partial(with_slopes, lambda f: f))(arguments)
    assert_all_close(jax.jit(partial(with_slopes, so.fuse))(arguments), expected, 1e-13)


def test_constants_are_exact():
    def constants(x):
        return [
            jnp.where(x, np.array(value, dtype), 1)
            for dtype in DTYPES
            for value in (
                0.1,
                -0.0,
                math.inf,
                -math.inf,
                math.nan,
                jnp.finfo(dtype).max,
                jnp.finfo(dtype).smallest_subnormal,
            )
        ] + [
            jnp.where(x, dtype(end), 1)
            for dtype in INTEGERS
            for end in (np.iinfo(dtype).min, np.iinfo(dtype).max)
        ]

    x = np.array([True, False])
    for got, expected in zip(so.fuse(constants)(x), constants(x), strict=True):
        assert np.asarray(got).tobytes() == np.asarray(expected).tobytes()


@pytest.mark.parametrize(
    "shapes",
    [
        [(), (), ()],
        [(3001,), (), (1,)],
        [(70, 1), (1, 44), ()],
        [(70, 1), (45,), (70, 45)],
        [(5, 1, 9, 8), (3, 1, 1), (5, 3, 1, 8)],
        [(2, 300, 3), (3,), (2, 1, 1)],
    ],
    ids=str,
)
def test_each_element_meets_its_own_operands(shapes):
    rng = np.random.default_rng(0)
    dtypes = [np.float32, np.int8, jnp.bfloat16]
    x, y, z = (np.array(rng.integers(-99, 99, s), t) for s, t in zip(shapes, dtypes, strict=True))

    def combine(x, y, z):
        total = x * 40000 + y.astype(x.dtype) * 200 + z
        return total, total > 0

    for got, expected in zip(so.fuse(combine)(x, y, z), combine(x, y, z), strict=True):
        assert_array_equal(got, expected, strict=True)


def test_wide_indices(monkeypatch):
    monkeypatch.setattr(Layout, "is_small", False)
    x, y = np.arange(70.0)[:, None, None], np.arange(3 * 45.0).reshape(3, 45)
    assert_array_equal(so.fuse(lambda x, y: x * 200 + y)(x, y), x * 200 + y)


def each_function(entries, arguments):
    return [entry(*operands) for entry, operands in zip(entries, arguments, strict=True)]


def in_groups(entries):
    """On a GPU a few to a kernel, since a costly function changes how the others are compiled."""
    size = 4 if ON_GPU else len(entries)
    groups = [entries[i : i + size] for i in range(0, len(entries), size)]
    return pytest.mark.parametrize("entries", groups, ids=lambda group: group[0].label)


@in_groups(ENTRIES)
@pytest.mark.parametrize("dtype", [jnp.float32, jnp.bfloat16] if ON_GPU else [jnp.float32])
def test_every_function_gives_the_built_in_result(entries, dtype):
    arguments = [entry.arguments(1100, dtype) for entry in entries]
    function = partial(each_function, entries)
    results = zip(entries, so.fuse(function)(arguments), function(arguments), strict=True)
    for entry, got, expected in results:
        # The CPU's built-in kernels run with subnormal numbers flushed.
        assert_allclose(np.float64(got), np.float64(expected), 0, 2.0**-126, err_msg=entry.label)


@in_groups(FUNCTIONS)
def test_every_function_gives_the_built_in_gradient(entries):
    def gradients(wrap, arguments):
        values, pull_back = jax.vjp(wrap(partial(each_function, entries)), arguments)
        (pulled,) = pull_back(values)
        return [[xs[i] for i in entry.reals] for entry, xs in zip(entries, pulled, strict=True)]

    arguments = [entry.arguments(7, jnp.float64) for entry in entries]
    got = jax.jit(partial(gradients, so.fuse))(arguments)
    assert_all_close(got, jax.jit(partial(gradients, lambda f: f))(arguments))


@pytest.mark.parametrize("seed", range(8 if ON_GPU else 4))
def test_random_trees_and_their_gradients(seed, sources):
    function, rng = forest(seed, trees=4), np.random.default_rng(seed)
    shapes = [[(36, 32)] * 3, [(36, 1), (32,), ()]][seed % 2]
    dtype, tolerance = [(np.float32, 1e-4), (np.float64, 1e-12)][seed // 2 % 2]
    arguments = [np.array(rng.normal(size=shape), dtype) for shape in shapes]
    weights = list(rng.uniform(0.5, 1, (4, 36, 32)).astype(dtype))

    def with_gradient(function, *arguments):
        values, pull_back = jax.vjp(function, *arguments)
        return values, pull_back(weights)

    got = jax.jit(partial(with_gradient, so.fuse(function)))(*arguments)
    assert_all_close(got, jax.jit(partial(with_gradient, function))(*arguments), tolerance)
    compile_with_nvrtc(sources if seed % 3 == 0 else [])


def test_second_derivatives_in_an_order_and_a_shape():
    def function(p):
        return so.kv(p[0], p[1]) * so.gammainc(p[0], p[1])

    point = [np.float32(1.3), np.float32(0.8)]
    got = jax.jit(jax.hessian(so.fuse(function)))(point)
    assert_all_close(got, jax.jit(jax.hessian(function))(point), 1e-5)
