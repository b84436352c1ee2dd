"""Where a fused kernel takes a cheaper way than the plain one, it gives the same results."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.compare import assert_same_everywhere, normal, with_gradient
from fuse.host import compile_with_nvrtc, in_kernels
from numpy.testing import assert_allclose, assert_array_equal

import jax_specialops as so
from jax_specialops._fuse.cuda import statements, timing

EDGES = [0, -0.0, np.inf, -np.inf, np.nan, 1, -1, 3, 7]


@pytest.fixture
def sources():
    with in_kernels() as generated:
        yield generated


def random_bits(count, dtype):
    bits = np.random.default_rng(0).bytes(count * np.dtype(dtype).itemsize)
    x = np.frombuffer(bits, dtype)
    return np.where(abs(x) >= np.finfo(dtype).tiny, x, dtype(0))


def test_every_bfloat16_is_rounded_within_a_hundredth_of_an_ulp(sources):
    names = ["exp", "log1p", "sin", "cos"]
    x = np.arange(2**16, dtype=np.uint16).view(jnp.bfloat16)
    y = np.random.default_rng(0).permutation(x)
    *got, quotient = so.fuse(lambda x, y: [*(getattr(jnp, n)(x) for n in names), x / y])(x, y)
    with np.errstate(all="ignore"):
        x, y = np.float64(x), np.float64(y)
        # A host has no estimates, and flushes subnormal numbers.
        is_normal = (abs(x) >= 2.0**-126) | (x == 0)
        for name, result in zip(names, map(np.float64, got), strict=True):
            exact = getattr(np, name)(x)
            rounded = np.float64(exact.astype(jnp.bfloat16))
            ulp = np.maximum(2.0 ** (np.floor(np.log2(abs(exact))) - 7), 2.0**-125)
            is_right = (abs(result - exact) < 0.51 * ulp) | (result == rounded)
            assert (is_right | np.isnan(exact) & np.isnan(result))[is_normal].all(), name
            assert_array_equal(np.signbit(result[x == 0]), np.signbit(exact[x == 0]), name)
        counted = is_normal & (abs(y) >= 2.0**-126) & ~(abs(x / y) < 2.0**-126)
        expected = np.float64((x / y).astype(jnp.bfloat16))
        assert_array_equal(np.float64(quotient)[counted], expected[counted])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_logarithms_and_inverses(dtype, sources):
    near_one = np.random.default_rng(0).uniform(0.4, 2.5, 2**16)
    x = np.concatenate([random_bits(2**16, dtype), near_one, EDGES], dtype=dtype)
    log, inverse = so.fuse(lambda x: (jnp.log(x), 1 / x))(x)
    info = np.finfo(dtype)
    with np.errstate(all="ignore"):
        assert_allclose(log, np.log(np.longdouble(x)).astype(np.float64), 1.5 * info.eps)
        assert_allclose(inverse, 1 / x, info.eps, info.tiny)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_divisor_that_is_constant_along_a_sum(dtype, sources):
    """The gradient in x is a quotient, from the kernel that sums the gradient in c."""
    info = np.finfo(dtype)
    numerators, divisors = (
        np.concatenate([bits, EDGES, [21, info.max, info.tiny]], dtype=dtype)
        for bits in np.split(random_bits(500, dtype), 2)
    )
    cotangent = np.tile(numerators[:, None], divisors.size)
    pull_back = jax.vjp(so.fuse(lambda x, c: x / divisors + c), cotangent, divisors)[1]
    got = np.asarray(pull_back(cotangent)[0])
    assert "Quotient" not in sources[-1].split("while")[1]
    with np.errstate(all="ignore"):
        expected = cotangent / divisors
    assert_allclose(got, expected, 2 * info.eps, info.tiny)
    is_ordinary = abs(expected) > info.tiny / info.eps
    assert (got != expected)[is_ordinary].mean() < 1e-3
    is_zero = (cotangent == 0) & (expected == 0)
    assert_array_equal(np.signbit(got[is_zero]), np.signbit(expected[is_zero]))


def test_multiply_adds_keep_their_signs_and_equal_products_cancel():
    def sums(a, b, c):
        terms = [a * b - c, c - a * a, (-b * b) + c, (-a * c) - b, a - (-b * c)]
        return [x.sum() for x in terms]

    (source,) = assert_same_everywhere(lambda f: f, sums, *normal(*[(99,)] * 3))
    assert source.count("Fma") == 5
    a, b = normal((99,), (99,))
    zeros = so.fuse(lambda a, b, c: [abs(a * b - c * b).sum(), abs(a * a - abs(a * a)).sum()])
    with in_kernels():
        assert zeros(a, b, a) == [0, 0]


@pytest.mark.parametrize("threshold", [None, 20.0, -3.0])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_softplus_and_its_slopes_share_an_exponential(dtype, threshold, sources):
    info, rng = np.finfo(dtype), np.random.default_rng(0)
    reach = -np.log(info.tiny)
    z = rng.normal(size=6000) * np.repeat([1, 20, reach], 2000)
    z[-500:] = rng.uniform(0.98, 1.1, 500) * reach * rng.choice([-1, 1], 500)
    # Powers of two keep the product exact.
    beta = 2.0 ** np.where(rng.random(6000) < 0.2, rng.integers(-100, 100, 6000), 0)
    beta *= rng.choice([1, 1, 4, 0.25, -1], 6000)
    edges = np.meshgrid(EDGES, EDGES)
    x, beta = (np.append(a, e).astype(dtype) for a, e in zip([z / beta, beta], edges, strict=True))
    options = {} if threshold is None else {"threshold": threshold}
    both = jax.vmap(jax.value_and_grad(lambda *xs: so.softplus(*xs, **options), (0, 1)))
    value, slopes = so.fuse(both)(x, beta)
    assert "softplus_with_partials" in sources[0]
    assert_allclose(value, so.softplus(x, beta, **options), 0, info.tiny)
    exact = jax.jit(both)(np.float64(x), np.float64(beta))[1]
    for got, expected in zip(slopes, exact, strict=True):
        with np.errstate(over="ignore"):
            assert_allclose(got, np.asarray(expected).astype(dtype), 16 * info.eps, 2 * info.tiny)


def test_a_long_program_is_compiled_in_segments(monkeypatch):
    monkeypatch.setattr(statements, "LONGEST_FUNCTION", 9)
    monkeypatch.setattr(timing, "LONGEST_LOOP", 9)
    monkeypatch.setattr(statements, "_SEGMENT", 5)

    def chain(a, x):
        for i in range(5):
            x = jnp.where(x > 1, so.tanh(x * a), x * x + jnp.sin(a + i))
        return x

    sources = assert_same_everywhere(with_gradient, chain, *normal((3,), (41, 3)))
    assert all("segment2(" in source for source in sources)
    compile_with_nvrtc(sources[-1:])


def test_a_costly_normalisation_stays_out_of_the_loop():
    def von_mises(kappa, x):
        return (kappa * jnp.cos(x) - so.log_iv(0.5, kappa)).sum(0)

    (source,) = assert_same_everywhere(lambda f: f, von_mises, *normal((8,), (50, 8)))
    assert "log_iv" in source.split("while")[0].split("run(")[1]
    assert "log_iv" not in source.split("while")[1]


def test_gradients_along_rows_and_columns_come_from_one_pass():
    def grid(x, y):
        return so.j0(x * y)

    sources = assert_same_everywhere(with_gradient, grid, *normal((40, 1), (50,)))
    assert sum("walk.h" in source for source in sources) == 1
