"""Truncated's density, probabilities, quantiles and gradients, against mpmath."""

from functools import cache

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from distributions import draws
from distributions.exact import exact
from numpy import inf

from jax_specialops import numpyro as ours

# The parameters, then the bounds. Each family has the bulk, both tails on either side of the turn
# to quadrature, and narrow intervals.
CASES = {
    "Normal": [(0.5, 2, -1, 2), (0, 1, -inf, inf), (0, 1, 5.4, inf), (0, 1, 5.6, 6),
               (1, 2, -inf, -80), (-1e4, 1, 0, inf), (1e9, 3, -1, 0), (-1e15, 1, 0, 1e-15),
               (0.3, 1, 0, 1e-6), (3, 1, 0, 0.3), (0, 1, 11, inf), (0, 1e-25, 0, inf)],
    "Gamma": [(2, 1, 150, inf), (2.5, 1.5, 0.5, 3), (2, 1, 40, inf), (0.1, 2, 1e3, inf),
              (0.5, 1, 1e-20, 1e-10), (200, 1, 0, 1e-25), (100, 1, 0, 20), (1000.5, 2, 490, 520),
              (1000.5, 2, 900, inf), (3, 1, 2, 2.001), (1, 1, 0, inf)],
    "Beta": [(2, 3, 0.2, 0.7), (2, 3, 0, 1e-20), (2, 3, 0.99, 1), (2, 1000, 0.5, 1),
             (1000, 2, 0, 0.5), (1000, 2000, 0.3, 0.35), (0.5, 0.5, 0.1, 0.101), (2, 1e5, 1e-4, 1),
             (3, 0.01, 0, 0.5), (1, 1, 0, 1)],
    "StudentT": [(3, 0, 1, -1, 2), (3, 0, 1, 1e10, inf), (3, 0, 1, -inf, -1e25),
                 (200, 0, 1, 1e10, inf), (200, -1e4, 1, 0, inf), (1e4, 0, 1, 30, inf),
                 (5, 0.3, 1, 0, 1e-6), (4, 0, 1, -inf, inf), (0.5, 1, 2, 5, 1e4)],
}  # fmt: skip
QUANTILES = np.array([2**-10, 0.4, 1 - 2**-9])
EPSILONS, SEEDS = 256, 12


def truncated(name, given):
    return ours.Truncated(getattr(ours, name)(*given[:-2]), *given[-2:])


@cache
def program(name):
    def at(given, q):
        x, x_partials = jax.value_and_grad(lambda g: truncated(name, g).icdf(q))(given)
        density, partials = jax.value_and_grad(lambda g: truncated(name, g).log_prob(x))(given)
        distribution = truncated(name, given)
        return x, x_partials, density, partials, distribution.logcdf(x), distribution.log_sf(x)

    return jax.jit(jax.vmap(at, (None, 0)))


def assert_within(got, true, scale, dtype):
    allowed = EPSILONS * np.finfo(dtype).eps * scale
    np.testing.assert_array_less(abs(got - true), np.broadcast_to(allowed + 1e-300, true.shape))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("name", "case"), [(name, c) for name in CASES for c in CASES[name]], ids=str
)
def test_against_mpmath(name, case, dtype):
    given = np.array(case, dtype)
    results = program(name)(given, QUANTILES.astype(dtype))
    assert {r.dtype for r in results} == {np.dtype(dtype)}
    x, x_partials, density, partials, *tails = (np.asarray(r, np.float64) for r in results)
    true, true_partials = exact(name, given, x)
    assert_within(density, true[:, 0], 1 + abs(density), dtype)
    for got, expected in zip(tails, true[:, 1:].T, strict=True):
        assert_within(got, expected, 1 + abs(expected), dtype)
    # A partial may be far below its terms, whose size is that of one over the parameter.
    floor = np.array([1 / abs(p) if p > 0 else 0 for p in case[:-2]] + [1 / np.ptp(x)] * 2)
    assert_within(partials, true_partials[..., 0], abs(true_partials[..., 0]).max(0) + floor, dtype)

    # The log of the smaller side's probability has the slope 1 / reach in x.
    side, points = np.where(QUANTILES < 0.5, 1, 2), np.arange(len(x))
    reach = np.exp(true[points, side] - true[:, 0]) * np.where(side == 1, 1, -1)
    miss = true[points, side] - np.log(np.minimum(QUANTILES, 1 - QUANTILES))
    assert_within(miss * reach, 0 * x, (abs(x) + np.ptp(x)) / 8, dtype)
    expected = -true_partials[points, :, side] * reach[:, None]
    # These are taken at the rounded x.
    scale = (abs(expected).max(0) + floor * np.ptp(x)) * (1 + abs(x[:, None]) / np.ptp(x) / 8)
    assert_within(x_partials, expected, scale, dtype)


@cache
def tails_program(name):
    def at(given, q):
        distribution = truncated(name, given)
        x = distribution.icdf(q)
        tails = lambda g: jnp.stack([truncated(name, g).logcdf(x), truncated(name, g).log_sf(x)])  # noqa: E731
        return x, tails(given), jax.jacfwd(tails)(given), jax.jacrev(tails)(given)

    return jax.jit(jax.vmap(at, (None, 0)))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("name", draws.NAMES)
def test_relative_accuracy_beside_the_bounds_of_generated_intervals(name, seed):
    rng, eps = np.random.default_rng(seed), np.finfo(np.float32).eps
    p = draws.parameters(rng, name, 300)
    bounds, ends = draws.interval(rng, name, p), draws.in_scipy(name, p).support()
    open_side = rng.integers(4)
    given = np.float32([*p, *(ends[i] if i == open_side else bounds[i] for i in range(2))])
    q = np.float32(
        [10 ** rng.uniform(-20, -5), 10 ** rng.uniform(-5, -0.3), 1 - 10 ** -rng.uniform(0.3, 7)]
    )
    x, tails, *modes = (np.float64(r) for r in tails_program(name)(given, q))
    assert ((given[-2] <= x) & (x <= given[-1])).all()
    # One that has rounded onto a bound, or left the range, must be due to lie past its neighbour.
    inner = np.float64(np.nextafter(given[-2:], given[:-3:-1]))
    least = 1e-30 if ends[0] == 0 else -1e30
    at = np.clip(x, max(inner[0], least, 1e-30 if given[-2] == 0 else -inf), min(inner[1], 1e30))
    true, true_partials = exact(name, given, at)
    side, rows = np.where(q < 0.5, 1, 2), np.arange(len(q))
    log_tail = np.log(np.minimum(np.float64(q), 1 - np.float64(q)))
    miss, slope = true[rows, side] - log_tail, np.exp(true[:, 0] - true[rows, side])
    # What rounding the parameters costs.
    cost = abs(true_partials[:, :-2] * given[:-2, None]).sum(1)
    allowed = eps * (2 * EPSILONS + 8 * (abs(at) * slope + cost[rows, side] + abs(log_tail)))
    is_inside = at == x
    toward_bulk = np.where((at > x) == (side == 1), -miss, miss)
    np.testing.assert_array_less(np.where(is_inside, abs(miss), toward_bulk), allowed)

    true, true_partials, cost = (a[is_inside][..., 1:] for a in (true, true_partials, cost))
    # A partial is a difference of terms as large as those of the base's log density.
    base = draws.in_scipy(name, p)
    reach = p[0] * (1 + abs(np.log(at))) if ends[0] == 0 else 1 + (abs(at) + abs(p[-2])) / p[-1]
    terms = np.minimum(reach, 1e4 + abs(p[-2] / p[-1])).max() * (
        1 + abs(base.logpdf(at)).max() ** 0.5
    )
    size = abs(true) * (1 + abs(log_tail[is_inside, None]) / 16) + cost / 64
    assert_within(tails[is_inside], true, size, np.float32)
    for mode in modes:
        got, expected = mode[is_inside][..., :-2], true_partials.transpose(0, 2, 1)[..., :-2]
        scale = abs(expected * given[:-2]) + 8 * np.minimum(abs(true), 1)[..., None] * terms
        assert_within(got * given[:-2], expected * given[:-2], scale, np.float32)


def test_the_half_normal_beside_its_bound_and_far_from_it():
    with jax.enable_x64(False):
        for sign, bounds in (1, (0.0, None)), (-1, (None, 0.0)):
            half = ours.Truncated(ours.Normal(), *bounds)
            tail = half.logcdf if sign > 0 else half.log_sf
            np.testing.assert_allclose(tail(sign * 6.0), -1.9731753e-9, rtol=3e-6)
        half = ours.Truncated(ours.Normal(), 0.0)
        np.testing.assert_allclose(
            half.icdf(np.r_[1e-8, 1e-30]), np.r_[1, 1e-22] * 1.2533141e-8, 1e-6
        )
        np.testing.assert_allclose(half.log_interval(1e-9, 6.0), -2.7710599e-9, rtol=3e-6)


def test_no_draw_lands_on_a_bound():
    low, high = np.float32([[1e4, 1, 0, -1e-3], [inf, 1 + 2**-21, 1e-36, 0]])
    with jax.enable_x64(False):
        x = ours.Truncated(ours.Normal(), low, high).sample(jax.random.key(0), (2000,))
    assert ((low < x) & (x < high)).all()
