"""The checks that J and Y of real order share with I, K and the Matérn kernel."""

import itertools

import jax
import numpy as np
import scipy.special
from mpmath import mpf
from numpy.testing import assert_allclose, assert_array_equal
from support.checks import assert_partial, assert_value, differentiated

PER_REGION = 10
# At and beside integer and half-integer orders, and on both sides of each seam.
ORDERS = np.array([1, 2 + 1e-9, 2.5, 0.5 - 1e-9, 0.1, 3, 7.3, 30, 45.5, 150.2, -0.7, 1e-10])
POINTS = np.array([5, 0.3, 1.7, 0.9, 0.05, 27, 90, 31, 20, 400, 6, 0.01])


def sample(dtype):
    """Orders and points in every region, as float64 numbers within the dtype's range."""
    rng = np.random.default_rng(7)

    def uniform(low, high):
        return rng.uniform(low, high, PER_REGION)

    decades = np.log10(np.finfo(dtype).max) - 1
    high, beside = 10 ** uniform(1.2, 2.6), rng.choice([0, 1, -1], PER_REGION)
    seams = rng.choice([0.5, 1, 12, 19, 26, 39, 64], PER_REGION)
    regions = [
        (uniform(0, 3), uniform(0, 4)),
        (uniform(0, 34), uniform(0, 70)),
        (uniform(0, 34), seams * (1 + beside * 1e-6)),
        (rng.choice([0.5, 12, 16, 26, 32], PER_REGION) * (1 + beside * 1e-6), uniform(0, 40)),
        (np.round(uniform(-8, 20)) / 2 + beside * 10 ** uniform(-7, -2), 10 ** uniform(-2, 1.6)),
        (-(10 ** uniform(-1, 1.6)), 10 ** uniform(-1, 2)),
        (uniform(0, 3), 10 ** uniform(-decades, -1)),
        (10 ** uniform(-3, 2), 10 ** uniform(2, decades / (1 if dtype == "float32" else 8))),
        (high, abs(high + np.cbrt(high) * uniform(-11, 11))),
        (high, high * 10 ** uniform(-1, 1)),
    ]
    return map(np.concatenate, zip(*regions, strict=True))


def assert_contract(entry, v, x, dtype):
    has_order, exact = 0 in entry.reals, entry.reference
    v = np.asarray(v, dtype) if has_order else abs(np.asarray(v)).round().astype(np.int32)
    x = np.asarray(x, dtype)
    rows = []
    for point in zip(map(mpf, v.tolist()), map(mpf, x.tolist()), strict=True):
        f, in_x, in_xx = (exact(*point, order) for order in range(3))
        counts = [(0, 1), (1, 1), (0, 2)]
        in_v, in_vx, in_vv = (exact(*point, *c) if has_order else 0 for c in counts)
        floor_in_v, floor_in_x = entry.leeway.partial_floors(f) if has_order else (0, 0)

        def kappa(a, b, point=point):
            return abs(point[0] * a) + abs(point[1] * b)

        for_x, for_v = kappa(in_vx, in_xx) + floor_in_x, kappa(in_vv, in_vx) + floor_in_v
        rows.append([f, kappa(in_v, in_x), in_x, for_x, in_v, for_v])
    true = np.array([[float(number) for number in row] for row in rows]).T
    assert_value(entry(v, x), *true[:2], dtype, v, x)
    for free in [(1,), (1, 0)][: 1 + has_order]:
        value, partials = jax.jit(jax.vmap(jax.value_and_grad(entry, free)))(v, x)
        np.testing.assert_array_equal(value, entry(v, x))
        for i, partial in enumerate(partials):
            assert_partial(partial, *true[2 + 2 * i : 4 + 2 * i], dtype, v, x)


def _exact(entry, v, x, *orders):
    return np.array([float(entry.reference(*map(mpf, p), *orders)) for p in zip(v, x, strict=True)])


def assert_higher_and_mixed_derivatives(entry, v, x, is_logarithm=False):
    for in_order, order in [(2, 0), (1, 1), (0, 2), (2, 1), (1, 2), (0, 4)]:
        true = _exact(entry, v, x, order, in_order)
        # A derivative in the order may err by a few epsilons of what it is a derivative of.
        scale = np.maximum(abs(_exact(entry, v, x, order)), is_logarithm and not order)
        allowed = (1e-8 if order == 4 else 1e-10) * abs(true) + 1e-12 * scale * bool(in_order)
        positions = [0] * in_order + [1] * order
        for ordering in {tuple(positions), tuple(positions[::-1])}:
            got = jax.vmap(differentiated(entry, ordering))(v, x)
            assert np.all(abs(got - true) <= allowed), (ordering, got / true - 1)


def assert_mixed_derivative_where_a_term_of_the_reflection_vanishes(entry):
    v, x = np.array([-0.5, -1, -2, -7.5, -1e-30]), np.array([6.3, 0.01, 2.8, 9, 3])
    true = _exact(entry, v, x, 1, 1)
    for ordering in ([0, 1], [1, 0]):
        assert_allclose(jax.vmap(differentiated(entry, ordering))(v, x), true, rtol=1e-11)


def assert_second_derivative_at_the_end_of_the_range(entry, v, x):
    true = float(entry.exact(v, x, order=2))
    assert 1e307 < abs(true) < np.inf or 2.3e-308 < abs(true) < 1e-304
    order = float(v) if 0 in entry.reals else v
    assert_allclose(differentiated(entry, [1, 1])(order, float(x)), true, rtol=1e-11)


def assert_negative_arguments_follow_scipy(entry):
    reals, integers = [0, 1, 2, -1, -2, -7, 0.5, -0.5, -2.3, -40.6], [0, 1, 2, 5, -1]
    orders, points = reals if 0 in entry.reals else integers, [-30.0, -2.5, -0.1, 0.1, 2.5, 30.0]
    v, x = map(np.array, zip(*itertools.product(orders, points), strict=True))
    assert_allclose(entry(v, x), getattr(scipy.special, entry.name)(v, x), 1e-12)


def assert_nan_past_the_order(entry, limit, x):
    """At an x where the result is in range."""
    results = entry(np.array([limit, -limit, limit * 1.001, -limit * 1.001]), x)
    assert_array_equal(np.isnan(results), [False, False, True, True], entry.name)


def assert_no_nan_on_random_bits(entry, dtype, highest, lowest=0, is_signed=True):
    """For orders whose size is between `lowest` and `highest`. Returns the values."""
    rng = np.random.default_rng(0)
    bits = abs(np.frombuffer(rng.bytes(40_000 * np.dtype(dtype).itemsize), dtype))
    v, x = bits[np.isfinite(bits) & (bits >= np.finfo(dtype).tiny)][:30_000].reshape(2, -1)
    is_replaced = (v > highest) | (v < np.float64(lowest)) | (np.arange(v.size) % 2 == 0)
    v = np.where(is_replaced, 10 ** rng.uniform(-2, 6, v.size), v)
    v = (v * (rng.choice([-1, 1], v.size) if is_signed else 1)).astype(dtype)
    value, partials = jax.vmap(jax.value_and_grad(entry, (0, 1)))(v, x)
    for result in (value, *partials):
        assert not np.isnan(result).any(), (v[np.isnan(result)], x[np.isnan(result)])
    return value


def assert_float32_agrees_with_float64(entry):
    rng = np.random.default_rng(0)
    v = np.concatenate([rng.uniform(0, 18, 100_000), 10 ** rng.uniform(-2, 5, 20_000)])
    near_turning = abs(v + np.cbrt(v) * rng.uniform(-9, 9, v.size))
    x = np.where(rng.random(v.size) < 0.3, near_turning, 10 ** rng.uniform(-2, 2.3, v.size))
    v, x = v.astype(np.float32), x.astype(np.float32)
    true, (in_v, in_x) = jax.vmap(jax.value_and_grad(entry, (0, 1)))(np.float64(v), np.float64(x))
    assert_value(
        entry(v, x), np.asarray(true), np.asarray(abs(v * in_v) + abs(x * in_x)), "float32", v, x
    )
