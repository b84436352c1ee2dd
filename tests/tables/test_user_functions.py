"""What a table must leave to the function, and what `tabulate` takes and refuses."""

import pickle

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.host import fusing_everything, in_kernels
from support.bundles import assert_all_close
from tables.trials import has_table

import jax_specialops as so

X = np.random.default_rng(0).uniform(0.01, 0.99, 1000)
# Each lies between two of the points at which its cell is sampled.
SPOT, WIDTH = 1.3137, 1e-5
AROUND = np.concatenate(
    [SPOT + np.linspace(-3, 3, 601) * WIDTH, np.linspace(-2, 4, 3001), [0, -0.0, np.inf, np.nan]]
).astype("f4")


def features(x):
    spot = np.float32(SPOT)
    return {
        "pole": 1 / (x - spot),
        "faint pole": 1 + 1e-11 / (x - spot),
        "zero": x - spot,
        "double zero": (x - spot) ** 2,
        "jump": jnp.where(x < spot, 1.0, 2.0) * x,
        "box": jnp.where((x > spot) & (x < spot + WIDTH), 5.0, x),
        "notch": jnp.where(abs(x - spot) < WIDTH, 5.0, x),
        "sentinel": jnp.where(x == spot, -1.0, x),
        "kink": jnp.maximum(x, spot),
        "stairs": jnp.floor(x * 1024),
        "edge": jnp.tanh((x - spot) * 4096),
        "end": jnp.sqrt(x - spot),
        "underflow": jnp.exp(-32 * x),
        "overflow": jnp.exp(32 * x),
    }


@pytest.mark.parametrize("name", features(np.ones(1, "f4")))
def test_the_users_arithmetic_is_exact_beside_a_table(name):
    def function(x):
        return features(x)[name], so.erfcx(x)

    table = so.tabulate(function)
    assert has_table(table, AROUND)
    with fusing_everything():
        np.testing.assert_array_equal(table(AROUND)[0], so.fuse(function)(AROUND)[0])


def test_a_period_that_is_a_power_of_two():
    x = np.float32(2**20 + X * 2**12)
    got = so.tabulate(lambda x: 2 + jnp.cos(2 * np.pi * x))(np.float64(x))
    np.testing.assert_allclose(got, 2 + np.cos(2 * np.pi * np.float64(x)), rtol=1e-8)


def as_fn_does(transform, function, *arguments, rtol=2e-6, **options):
    """In float32. It returns the table's results."""
    with jax.enable_x64(False):
        table, own = (jax.jit(transform(f)) for f in (so.tabulate(function, **options), function))
        got, expected = table(*arguments), own(*arguments)
    np.testing.assert_allclose(got, expected, rtol=rtol, atol=1e-37)
    return np.asarray(got)


def plainly(function):
    return function


@pytest.mark.parametrize(
    ("function", "peak"),
    [
        (lambda c, x: 1 - 0.8 * jnp.exp(-0.5 * ((x - c) / 0.5) ** 2), 0.2),
        (lambda c, x: so.voigt_profile(x - c, 0.3, 0.0), 1.3298076),
        (lambda c, x: jnp.maximum(0, 1 - (x - c) ** 2), 1),
        (lambda c, x: so.matern(1.3, abs(x - c) * 50), 1),
    ],
)
def test_a_narrow_feature_far_from_zero(function, peak):
    x = np.float32(6563 + np.arange(-2048, 2048) / 16)
    np.testing.assert_allclose(
        as_fn_does(plainly, function, 6563.0, x, rtol=2e-5)[2048], peak, 1e-6
    )


@pytest.mark.parametrize(
    ("function", "domain"),
    [
        (lambda x: so.voigt_profile(x, 1e-6, 0.0), (-1, 1.3)),
        (lambda h: so.owens_t(h, 2.0), (-1e6, 3e6)),
    ],
)
def test_a_peak_at_zero_in_the_middle_of_a_domain(function, domain):
    x = np.float32(np.outer([-1, 1], np.r_[0, np.geomspace(1e-9, 1, 99)]))
    assert as_fn_does(plainly, function, x, domain=domain).min() >= 0


def test_a_slope_at_a_step_between_the_samples():
    def mean_slope(f):
        return jax.grad(lambda c, x: f(c, x).mean())

    years = np.linspace(1990, 2025, 2**18, dtype="f4")
    for step in so.expit, so.ndtr:
        slope = as_fn_does(
            mean_slope, lambda c, x, f=step: f((x - c) * 365), 2008.0, years, rtol=1e-4
        )
        np.testing.assert_allclose(slope, -1 / 35, rtol=2e-3)
    x = np.full(64, 3.15e8, "f4")
    np.testing.assert_allclose(as_fn_does(mean_slope, so.gammainc, 3.15e8, x), -2.2478e-5, 1e-4)


def test_a_guard_sees_the_functions_own_digits():
    def guards(x):
        return jnp.where(so.ndtr(-x) > 0, 1.0, 0) + jnp.floor(so.gammainc(3.3, x) * 2**22)

    assert as_fn_does(plainly, guards, np.linspace(1, 15, 4096, dtype="f4"), rtol=0)[0] % 1 == 0
    assert as_fn_does(plainly, lambda x: jnp.where(so.ndtr(-x) > 0, 1.0, 0), X * 0 + 15).max() == 0


def test_a_later_step_meets_0_and_1_just_where_it_does_without_tables():
    def function(x):
        return jnp.log(so.ndtr(-x)), so.stdtrit(4.5, so.gammainc(3.3, 2 * x))

    x = np.linspace(8, 16, 2**14, dtype="f4")
    assert has_table(so.tabulate(function), x)
    np.testing.assert_array_equal(*(np.isinf(t(function)(x)) for t in (so.tabulate, so.fuse)))


@pytest.mark.parametrize("domain", [(0.1, 0.9), (0.3, np.inf), (-np.inf, 0.7), (-1e-30, 1e-30)])
def test_any_domain_and_what_lies_outside_it(domain):
    x = np.concatenate([X, np.add.outer(domain, [-1e-7, 0, 1e-7, 1e-4]).ravel()]).astype("f4")
    got = so.tabulate(so.stdtr, domain=domain)(np.float32(3.5), x)
    np.testing.assert_allclose(got, so.stdtr(3.5, np.float64(x)), rtol=6e-7)
    outside = (x < domain[0]) | (x > domain[1])
    np.testing.assert_array_equal(got[outside], so.stdtr(3.5, x)[outside])


@pytest.mark.parametrize(
    "function",
    [
        lambda x: jnp.sin(x).astype(jnp.bfloat16).astype(x.dtype) * x,
        lambda x: jnp.nextafter(x, 2) - x,
    ],
)
def test_a_function_of_its_own_rounding_has_no_table(function):
    assert not has_table(so.tabulate(function), np.float32(X))
    np.testing.assert_array_equal(*(t(function)(np.float32(X)) for t in (so.tabulate, so.fuse)))


@pytest.mark.parametrize("share", [0.01, 0.1, 0.5, 1])
def test_any_share_of_the_elements_may_lie_outside_the_table(share):
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 2, (3, 9001)) * np.where(rng.random((3, 9001)) < share, 1e-12, 1)
    got, own = (jax.vmap(f)(np.array([0.2, 0.3, 0.4]), x) for f in (so.tabulate(so.kv), so.kv))
    np.testing.assert_array_equal(np.asarray(got)[x < 1], np.asarray(own)[x < 1])
    np.testing.assert_allclose(got, own, rtol=1e-14)


def test_a_small_array_has_no_table():
    assert not has_table(so.tabulate(so.kv), 1.5, X[:63])
    np.testing.assert_array_equal(so.tabulate(so.kv)(1.3, X[:63]), so.kv(1.3, X[:63]))


def test_each_function_of_a_composition_has_a_table():
    def function(df, a, x):
        return so.stdtrit(df, so.gammainc(a, x))

    with in_kernels() as sources:
        got = so.tabulate(function)(4.0, 2.5, X * 9)
    assert [source.count("polynomial(") for source in sources] == [2]
    assert_all_close(got, function(4.0, 2.5, X * 9))


def test_pytrees_keywords_closures_and_results_of_any_type():
    weights = jnp.array([0.2, 0.8])

    def function(x, model, *, shift):
        mixture = (weights * so.matern(jnp.stack(model["nus"]), x[:, None])).sum(-1)
        return {
            "sum": mixture + shift,
            "flag": x > shift,
            "same": x,
            "flat": jnp.full_like(x, shift),
        }

    got, expected = (
        f(X, {"nus": [0.7, 1.9]}, shift=0.5) for f in (so.tabulate(function, argnum=0), function)
    )
    np.testing.assert_array_equal(got.pop("flag"), expected.pop("flag"))
    assert_all_close(got, expected)


def test_options_integers_and_several_results():
    assert_all_close(so.tabulate(so.lambertw, argnum=0)(-X / 3, -1), so.lambertw(-X / 3, -1))
    assert_all_close(so.tabulate(so.gelu)(X, approximate=False), so.gelu(X, approximate=False))
    assert_all_close(so.tabulate(so.airy)(X), so.airy(X))
    assert_all_close(so.tabulate(so.kv)(1.3, np.arange(1, 99)), so.kv(1.3, np.arange(1, 99)))


@pytest.mark.parametrize("shape", [(), (0,), (3, 0), (10, 100)])
def test_shapes(shape):
    x = np.resize(X, shape)
    assert_all_close(so.tabulate(so.kv)(1.3, x), so.kv(1.3, x))


@so.tabulate
def decorated(nu, r):
    return so.matern(nu, r)


@pytest.mark.parametrize("table", [decorated, so.tabulate(so.stdtrit, domain=(0, 1))])
def test_it_pickles(table):
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(table))(1.3, X), table(1.3, X))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: so.tabulate(3), TypeError, "fn must be a function; got int"),
        (lambda: so.tabulate(so.kv, argnum=0.0), TypeError, "argnum must be an integer"),
        (lambda: so.tabulate(so.kv, domain=(1, 0)), ValueError, "from a lower end to a higher"),
        (lambda: so.tabulate(so.kv, domain=(0, np.nan)), ValueError, "from a lower end"),
        (lambda: so.tabulate(so.kv, domain=1), TypeError, "two plain numbers"),
        (lambda: so.tabulate(so.kv, argnum=2)(1.0, X), TypeError, "has 2 positional arguments"),
        (lambda: so.tabulate(so.kv)(X, X), ValueError, r"argument 0 must be a scalar.*\(1000,\)"),
        (lambda: so.tabulate(so.softplus)(X, beta=X), ValueError, "argument beta must be a scalar"),
        (lambda: so.tabulate(so.kv)(1.0, [X]), TypeError, "must be an array; got list"),
        (lambda: so.tabulate(lambda x: so.kv(X, x))(X), ValueError, r"array of shape \(1000,\)"),
        (lambda: so.tabulate(lambda x: x - x.mean())(X), TypeError, "elementwise.*sums it"),
        (lambda: so.tabulate(lambda x: x - x.mean())(X[:4]), TypeError, "elementwise"),
        (lambda: so.tabulate(lambda x: x - x[0])(X), TypeError, "elementwise.*mixes"),
        (lambda: so.tabulate(jnp.sum)(X), TypeError, r"gives the shape \(\)"),
        (lambda: so.tabulate(jnp.sort)(X), TypeError, "`sort`"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()
