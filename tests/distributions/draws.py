"""Seeded parameters of every size and offset, and points of their distributions."""

import numpy as np
from scipy import stats

NAMES = ["Normal", "Gamma", "Beta", "StudentT"]


def parameters(rng, name, largest_shape):
    def shape():
        return 10 ** rng.uniform(-2, np.log10(largest_shape)) if rng.random() < 0.85 else 1.0

    scale = 10 ** rng.uniform(-8, 8)
    loc = scale * rng.choice([0, 1, 30, 1e3]) * rng.normal()
    kinds = {
        "Normal": [loc, scale],
        "Gamma": [shape(), scale],
        "Beta": [shape(), shape()],
        "StudentT": [shape() + 0.3, loc, scale],
    }
    return np.float32(kinds[name]).astype(float)


def in_scipy(name, p):
    if name == "Gamma":
        return stats.gamma(p[0], scale=1 / p[1])
    return {"Normal": stats.norm, "Beta": stats.beta, "StudentT": stats.t}[name](*p)


def point(rng, name, p):
    """In the bulk or a tail. It is a float32 number inside the support."""
    law, tail = in_scipy(name, p), 10 ** -rng.choice([rng.uniform(0.3, 2), rng.uniform(2, 25)])
    x = law.ppf(tail) if rng.random() < 0.5 else law.isf(tail)
    low, high = {"Gamma": (1e-25, 1e25), "Beta": (1e-25, 1 - 2**-16)}.get(name, (-1e25, 1e25))
    return float(np.float32(np.clip(np.nan_to_num(x, nan=law.median()), low, high)))


def interval(rng, name, p):
    """Wide, or down to a few floats across."""
    low = point(rng, name, p)
    if name in ("Normal", "StudentT") and rng.random() < 0.3 and abs(p[-2]) < 40 * p[-1]:
        return 0.0, float(np.float32(p[-1] * 10 ** rng.uniform(-12, 1)))
    high = low + abs(low) * 10 ** rng.uniform(-5, 0) * (1 - low if name == "Beta" else 1)
    high = point(rng, name, p) if rng.random() < 0.3 else float(np.float32(high))
    is_wide_enough = abs(high - low) > 2**-20 * abs(low)
    return tuple(sorted([low, high])) if is_wide_enough else interval(rng, name, p)
