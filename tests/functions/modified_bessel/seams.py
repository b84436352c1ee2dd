"""The curves on which the headers' dispatchers change method. See support/seams.py."""

import numpy as np


def modified(draw, single):
    reach = 12 if single else 26
    v, angle, any_x = draw(0, reach), draw(0, np.pi / 2), draw(0.01, 200, log=True)
    high = draw(reach, 300, log=True)
    return [
        (reach * np.cos(angle), reach * np.sin(angle)),
        (reach, any_x),
        (v, 0.5),
        (v, 64),
        (np.round(v) + 0.5, any_x),
        (-np.round(2 * v) / 2, any_x),
        (high, high / 0.75),
        (-v, 2 * v + 1000),
        (v, 2.0**63),
        (draw(0, 4), draw(0.25, 6)),  # Where a logarithm crosses zero.
    ]


def matern(draw, single):
    reach = 12 if single else 26
    nu, small, r = draw(0.01, reach, log=True), draw(1e-9, 0.5, log=True), draw(0.01, 9, log=True)
    return [
        (reach, r),
        (np.round(nu) + 0.5, r),
        (2.0**-20, r),
        (nu, 0.5 / np.sqrt(2 * nu)),
        (nu, np.sqrt(2.0**-25 / nu)),
        (small, 2.0**-60 / np.sqrt(small)),
    ]


def matern_sqdist(draw, single):
    return [(nu, r * r) for nu, r in matern(draw, single)]


def ratio(draw, single):
    high = draw(8, 300, log=True)
    return [
        (draw(-1, 1), draw(4, 16) if single else draw(16, 32)),  # Where the fraction is slowest.
        (draw(-1, 8), 48),
        (high, 6 * high),
        (draw(1e-7, 0.1, log=True) - 1, draw(1e-7, 30, log=True)),
    ]


def hyp0f1(draw, single):
    reach = 12 if single else 26
    b, any_x = draw(0.01, 300, log=True), draw(1e-3, 1e4, log=True)
    return [
        (b, reach**2 / 4 + 3 * b),
        (5, any_x),
        (2.0**-40, any_x),
        (draw(0, 9), 576),
        (b + 9, 9 * (b + 8) ** 2),
    ]


def spherical(draw, is_float32):
    reach = 12 if is_float32 else 26
    n = np.round(draw(0, reach - 1))
    return [
        (0, 1),
        (n, 0.5),
        (n, 64),
        (n, np.sqrt(reach**2 - (n + 0.5) ** 2)),
        (draw(0, 3), 2.0**-40),
        (n, -draw(0.1, 30)),
    ]
