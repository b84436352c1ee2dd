"""Von Mises and von Mises-Fisher draws: their laws, their errors and their slopes."""

from types import SimpleNamespace

import jax
import numpy as np
import pytest
from sampling.checks import (
    COUNT,
    KEY,
    TYPES,
    assert_follows,
    assert_mean,
    assert_within_contract,
    log_uniform,
    uniforms,
    with_slopes,
)
from scipy import integrate, special

import jax_specialops as so
from jax_specialops.random import _declarations as kernels


def polar_law(dimension, kappa):
    """Of the angle from the mean direction, by Simpson's rule."""
    end = min(np.pi, (12 + 2 * dimension**0.5) / max(kappa, 1) ** 0.5)
    angle = np.linspace(0, end, 40_001)
    log_density = special.xlogy(dimension - 2, np.sin(angle)) - 2 * kappa * np.sin(angle / 2) ** 2
    mass = integrate.cumulative_simpson(np.exp(log_density - log_density.max()), initial=0)
    return SimpleNamespace(
        cdf=lambda x: np.interp(x, angle, mass / mass[-1]),
        ppf=lambda q: np.interp(q, mass / mass[-1], angle),
    )


@pytest.mark.parametrize("kappa", [0, 0.9, 1.1, 8, 1e8, 1e30])
def test_vonmises_law(kappa):
    angle = np.asarray(so.random.vonmises(KEY, kappa, (COUNT,), np.float32))
    assert_follows(abs(angle), polar_law(2, kappa))
    assert_mean(angle > 0, 0.5)


@pytest.mark.parametrize("dtype", TYPES)
def test_a_vonmises_draw_is_the_quantile_of_its_bits(dtype):
    size = 2**15
    kappa = np.where(np.arange(size) % 2, log_uniform(1e-6, 1e8, size), log_uniform(0.5, 40, size))
    (tail, is_upper), kappa = uniforms(np.arange(size)), np.float64(kappa)
    x, slope = with_slopes(so.random.vonmises, kappa.astype(dtype))
    exact, exact_slope = np.where(is_upper, -1, 1) * np.array(
        jax.jit(lambda k: jax.jvp(lambda k: so.stats.vonmises.ppf(tail, k), [k], [k * 0 + 1]))(
            kappa
        )
    )
    assert_within_contract(x, exact, tail / so.stats.vonmises.pdf(exact, kappa), dtype)
    allowed = (1e-4 if dtype == np.float32 else 1e-11) * (
        abs(exact_slope) + 0.03 / (1 + kappa) ** 1.5
    )
    np.testing.assert_array_less(abs(slope - exact_slope), allowed)


@pytest.mark.parametrize("dtype", TYPES)
def test_the_farthest_angles(dtype):
    """In three dimensions the cosine is a truncated exponential variable."""
    kappa = np.float64(log_uniform(1e-3, 1e8, 4000))
    tail, is_upper = np.float64(log_uniform(2.0**-65, 0.5, 4000, 1)), np.arange(4000) % 2 == 0
    signed, rest = np.where(is_upper, tail, -tail).astype(dtype), -np.expm1(-2 * kappa)
    below = -np.log1p(-tail * rest) / (2 * kappa)
    above = -np.logaddexp(np.log(tail * rest), -2 * kappa) / (2 * kappa)
    with np.errstate(over="ignore"):
        from_pi = np.log1p(tail * np.expm1(2 * kappa)) / (2 * kappa)
    square = np.where(is_upper, above, below)
    exact = 2 * np.arctan2(
        square**0.5, np.where(is_upper & (kappa < 99), from_pi, 1 - square) ** 0.5
    )
    density = kappa * np.sin(exact) * np.exp(-2 * kappa * square) / rest
    got = kernels.sphere_angle(signed, kappa.astype(dtype), dimension=3.0)
    assert_within_contract(np.float64(got), exact, tail / density, dtype)
    for kernel, dimension in (kernels.circle_angle, 2.0), (kernels.sphere_angle, 1e5):
        narrow, wide = (
            kernel(signed.astype(own), kappa.astype(own), dimension=dimension) for own in TYPES
        )
        np.testing.assert_allclose(narrow, wide, 2e-4, 1e-6)


@pytest.mark.parametrize(
    ("dimension", "kappa"), [(2, 3.0), (3, 0.0), (3, 20.0), (3, 1e8), (8, 5.0), (300, 200.0)]
)
def test_vonmises_fisher_law(dimension, kappa):
    rng, count = np.random.default_rng(0), COUNT // (1 + dimension // 10)
    mean, across = np.linalg.qr(rng.normal(size=(dimension, 2)))[0].T
    x = np.float64(so.random.vonmises_fisher(KEY, 1e30 * mean, kappa, (count,), np.float32))
    np.testing.assert_allclose(np.linalg.norm(x, axis=1), 1, 1e-6)
    sine = np.linalg.norm(x - np.outer(x @ mean, mean), axis=1)
    assert_follows(np.arctan2(sine, x @ mean), polar_law(dimension, kappa))
    share = x @ across / sine
    assert_mean(share + 1, 1)
    if dimension > 2:
        assert_follows(np.arccos(share.clip(-1, 1)), polar_law(dimension - 1, 0))


@pytest.mark.parametrize("dimension", [2, 5])
def test_expectations_of_the_gradients(dimension):
    """The mean is A(kappa) times the mean direction, with A a ratio of Bessel functions."""
    kappa, count = np.float32([1e-3, 2, 30]), 100_000
    mean, probe = np.eye(dimension, dtype="f4")[0], np.arange(1, dimension + 1, dtype="f4")

    def along_probe(key, mean, kappa, dtype):
        return so.random.vonmises_fisher(key, mean, kappa, dtype=dtype) @ probe

    given = np.tile(mean, (count, 3, 1)), np.tile(kappa, (count, 1))
    _, in_mean, in_kappa = with_slopes(along_probe, *given)
    kappa = np.float64(kappa)
    ratio = special.ive(dimension / 2, kappa) / special.ive(dimension / 2 - 1, kappa)
    assert_mean(in_kappa, 1 - ratio**2 - (dimension - 1) * ratio / kappa)
    assert_mean(in_mean[:, 1:, 1:], np.outer(ratio[1:], probe[1:]))
    np.testing.assert_allclose(in_mean[..., 0], 0, atol=1e-4)


def test_limits_and_invalid_parameters():
    kappa = np.array([np.inf, -1, np.nan])
    np.testing.assert_array_equal(with_slopes(so.random.vonmises, kappa), [[0, np.nan, np.nan]] * 2)
    x = so.random.vonmises_fisher(KEY, np.array([[[0, 2, 0]], [[0, 0, 0]]]), kappa)
    np.testing.assert_array_equal(x[0, 0], [0, 1, 0])
    assert np.isnan(x.ravel()[3:]).all()
