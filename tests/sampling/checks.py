"""Seeded checks of a sample against its law, and an independent source of the kernels' bits."""

import jax
import numpy as np
from scipy import stats

SEED, COUNT = 7, 2**20
KEY = jax.random.key(SEED)
TYPES = [np.float32, np.float64]
_SHARES = np.r_[1e-4, 1e-3, np.arange(1, 32) / 32, 1 - 1e-3, 1 - 1e-4]
# How many standard errors a statistic may be out.
_REACH = 4.2


def assert_mean(draws, expected, precision=0.15):
    draws = np.asarray(draws, np.float64)
    error = draws.std(0) / len(draws) ** 0.5
    np.testing.assert_array_less(abs(draws.mean(0) - expected), _REACH * error)
    np.testing.assert_array_less(error, precision * abs(expected))


def assert_follows(draws, law, label=""):
    """By bins at its quantiles. Their normal scores have a variance even where the law has none."""
    ordered = np.sort(np.asarray(draws, np.float64))
    edges = np.unique(law.ppf(_SHARES))
    below = np.r_[0, law.cdf(edges), 1]
    found = np.diff(np.r_[0, np.searchsorted(ordered, edges, "right"), len(ordered)])
    is_possible = np.diff(below) > 0
    assert not found[~is_possible].any(), label
    masses, found = np.diff(below)[is_possible], found[is_possible]
    assert stats.chisquare(found, masses * len(ordered)).pvalue > 2e-5, label
    scores = stats.norm.ppf(np.cumsum(masses) - masses / 2)
    for moment in scores, scores**2:
        centred = moment - masses @ moment
        assert abs(found @ centred) <= _REACH * (len(ordered) * masses @ centred**2) ** 0.5, label


def assert_columns_follow(sampler, cases, law_of, **options):
    """One call draws for every case, so that neighbouring elements take different methods."""
    given = [np.array(column) for column in zip(*cases, strict=True)]
    draws = np.asarray(sampler(KEY, *given, (COUNT, len(cases)), **options))
    for column, case in zip(np.ascontiguousarray(draws.T), cases, strict=True):
        assert_follows(column, law_of(*case), case)


def philox(counter, key):
    """Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011)."""
    (a, b, c, d), (first, second), word = map(np.uint64, counter), key, 2**32
    for _ in range(10):
        left, right = a * np.uint64(0xD2511F53), c * np.uint64(0xCD9E8D57)
        a, b = right // word ^ b ^ np.uint64(first), right % word
        c, d = left // word ^ d ^ np.uint64(second), left % word
        first, second = (first + 0x9E3779B9) % word, (second + 0xBB67AE85) % word
    return a, b, c, d


def uniforms(positions, stream=0):
    """KEY's distances from the nearer of 0 and 1, and whether that is 1."""
    words = philox((positions, stream // 2, 0, 0x53504543), (0, SEED))
    high, low = words[2 * (stream % 2) :][:2]
    return (high // 2 + (low + 0.5) / 2**32) / 2**32, high % 2 == 1


def log_uniform(low, high, size, seed=0):
    """Float32 numbers."""
    return np.float32(np.exp(np.random.default_rng(seed).uniform(*np.log([low, high]), size)))


def with_slopes(sampler, *given):
    def run(*given):
        x, pull_back = jax.vjp(lambda *p: sampler(KEY, *p, dtype=given[0].dtype), *given)
        return x, *pull_back(np.ones(x.shape, x.dtype))

    return [np.asarray(x, np.float64) for x in jax.jit(run)(*given)]


def assert_within_contract(got, exact, tail_over_density, dtype):
    """8 ulps, or a share of the nearer tail."""
    ulps = 8 * np.spacing(abs(exact).astype(dtype))
    share = 1e-5 if dtype == np.float32 else 1e-13
    np.testing.assert_array_less(abs(got - exact) / np.fmax(ulps, share * tail_over_density), 1)
