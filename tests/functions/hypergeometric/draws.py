"""Random arguments that crowd the places where hypergeometric methods fail.

Each function takes (rng, size, largest), where `largest` bounds the parameters' sizes.
"""

import numpy as np
from support.complex_entry import log_uniform, plane

# The parameters' sizes up to which a result is promised.
PROMISED = {"hyp0f1": 100, "hyp1f1": 100, "hyp2f1": 30}


def _one_of(rng, *kinds):
    return np.choose(rng.integers(len(kinds), size=len(kinds[0])), kinds)


def _signed(rng, low, high, size):
    return rng.choice([-1, 1], size) * log_uniform(rng, low, high, size)


def _beside(rng, x):
    """At x, or off it by between a few ulps and a hundredth."""
    return x + _signed(rng, 1e-15, 1e-2, len(x)) * (rng.random(len(x)) < 0.6)


def _parameter(rng, size, largest):
    wide = rng.uniform(-1, 1, size) * _one_of(rng, *np.full((2, size), [[largest], [largest / 4]]))
    tiny = _one_of(rng, *[_signed(rng, 1e-12, 1, size)] * 3, _signed(rng, 1e-300, 1e-12, size))
    usual = [wide, wide, abs(wide), rng.uniform(-5, 10, size), np.round(2 * wide) / 2]
    return _one_of(rng, *usual, _beside(rng, np.round(wide)), tiny)


def _tied(rng, free, largest, *others):
    """In a third of the draws, it is at or beside a whole distance from one of the others."""
    other = _one_of(rng, *others)
    tied = _beside(rng, other + np.round(free - other))
    return np.where((rng.random(len(free)) < 1 / 3) & (abs(tied) <= largest), tied, free)


def _anywhere(rng, size, usual):
    extreme = _one_of(rng, _signed(rng, 1e-300, 1e300, size), _signed(rng, 1e-9, 1e9, size))
    return np.where(rng.random(size) < 0.2, extreme, usual)


def hyp0f1(rng, size, largest=PROMISED["hyp0f1"]):
    b = _one_of(rng, *[_parameter(rng, size, largest)] * 3, log_uniform(rng, 1, 1e12, size))
    scale = _one_of(rng, np.ones(size), abs(b), b * b / 4)
    return [b, _anywhere(rng, size, _signed(rng, 0.05, 1000, size) * scale)]


def hyp1f1(rng, size, largest=PROMISED["hyp1f1"]):
    a = _parameter(rng, size, largest)
    b = _tied(rng, _parameter(rng, size, largest), largest, a)
    usual = _one_of(rng, _signed(rng, 0.01, 1e4, size), rng.uniform(-4, 4, size) * largest)
    return [a, b, _anywhere(rng, size, usual)]


def _gauss_parameters(rng, size, largest):
    a = _parameter(rng, size, largest)
    b = _tied(rng, _parameter(rng, size, largest), largest, a)
    return [a, b, _tied(rng, _parameter(rng, size, largest), largest, a + b, a + b, a, b)]


def hyp2f1(rng, size, largest=PROMISED["hyp2f1"]):
    usual = rng.uniform(-1, 1, size), rng.uniform(-6, 1, size), 1 - log_uniform(rng, 1e-16, 1, size)
    x = _anywhere(rng, size, _one_of(rng, *usual, -log_uniform(rng, 1, 1e6, size)))
    x = np.where(rng.random(size) < 0.02, 1, np.where(x > 1, -x, x))
    return [*_gauss_parameters(rng, size, largest), x]


def complex_hyp2f1(rng, size, largest=PROMISED["hyp2f1"]):
    corner = np.exp(1j * np.pi / 3 * rng.choice([-1, 1], size)) + plane(rng, size, 1e-6, 0.5)
    circle = np.exp(1j * rng.uniform(-np.pi, np.pi, size))
    square = rng.uniform(-4, 4, size) + 1j * rng.uniform(-4, 4, size)
    near_one = 1 + plane(rng, size, 1e-12, 1)
    z = _one_of(rng, corner, circle, square, near_one, plane(rng, size), plane(rng, size, 1, 1e30))
    return [*_gauss_parameters(rng, size, largest), z]
