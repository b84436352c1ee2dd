"""Truncated's density, probabilities, quantiles and gradients, against mpmath."""

from functools import cache

import jax
import numpy as np
import pytest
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
EPSILONS = 256


def truncated(name, given):
    return ours.Truncated(getattr(ours, name)(*given[:-2]), *given[-2:])


@cache
def program(name):
    def at(given, q):
        x, x_partials = jax.value_and_grad(lambda g: truncated(name, g).icdf(q))(given)
        density, partials = jax.value_and_grad(lambda g: truncated(name, g).log_prob(x))(given)
        return x, x_partials, density, partials, truncated(name, given).log_sf(x)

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
    x, x_partials, density, partials, log_sf = (np.asarray(r, np.float64) for r in results)
    true, true_partials = exact(name, given, x)
    assert_within(density, true[:, 0], 1 + abs(density), dtype)
    assert_within(log_sf, true[:, 2], 1 + abs(log_sf), dtype)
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
