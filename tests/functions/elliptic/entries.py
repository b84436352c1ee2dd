"""The catalog's rows for the elliptic integrals."""

import math
from functools import partial

import numpy as np
from functions.elliptic import references
from support.entry import Entry, Leeway, Scipy, above_zero

_complete = partial(
    Entry,
    ranges=[(-3, 0.9)],
    domain=lambda m: m < 1,
    landmarks=(0.5, 0.99, 1, -1e-7, -1, -(2.0**60)),
)


def _incomplete_seams(draw, _):
    phi, turn = draw(-7, 7), np.round(draw(-4, 4)) + 0.5
    return [
        (turn * np.pi, draw(-3, 0.98)),
        (turn * np.pi, 1 - draw(0.02, 1, log=True)),
        (draw(-1.4, 1.4), 1),
        (draw(-0.7, 0.7), 2),
        (phi, draw(-1e-6, 1e-6)),
        (phi, -draw(1, 1e9, log=True)),
    ]


def _is_real_and_finite(phi, m):
    return (m < 1) | ((abs(phi) < 1.57) & (m * np.sin(phi) ** 2 < 1 - 1e-6))


def _incomplete(name):
    return Entry(
        name,
        getattr(references, name),
        [(-5, 5), (-3, 0.9)],
        variable=0,
        domain=_is_real_and_finite,
        seams=_incomplete_seams,
        scipy=Scipy(differs=lambda phi, m: (m >= 1) | ~np.isfinite(m) | ~(abs(phi) < 1e38)),
    )


def _jacobi_seams(draw, _):
    m = 1 - draw(0.02, 0.1, log=True)
    return [
        (draw(-9, 9), 0.9),
        (2.0**-10, draw(0, 0.98)),
        (4096, draw(0, 0.98)),
        (np.log(16 / (1 - m)) / 2 * np.round(draw(1, 5)), m),
        (draw(-9, 9), draw(1e-9, 0.8, log=True)),
    ]


def _jacobi(output, name):
    return Entry(
        "ellipj",
        references.ellipj(name),
        [(-6, 6), (0.05, 0.95)],
        variable=0,
        output=output,
        part=name,
        widens_16_bits=True,
        domain=lambda u, m: (m >= 0) & (m <= 1),
        limits=lambda dtype, u, m: abs(u) <= 1e12,
        seams=_jacobi_seams,
        # A difference in m must not step past 1.
        searchable=lambda u, m: m < 1 - 1e-9,
        hard_cases=((2.445854, 0.8653034),),
        leeway=Leeway(partial_floors=lambda value: (0, abs(value)), has_higher_floor=True),
        scipy=Scipy(differs=lambda u, m: ~(abs(u) < 300)),
    )


def _carlson(name, count, has_principal_value=False):
    def seams(draw, is_float32):
        x, spread = draw(1e-3, 1e3, log=True), 1.125 if is_float32 else 1.01
        others = [draw(1e-9, 1e9, log=True) for _ in range(count - 1)]
        curves = [(x,) * count, (x * spread, *[x] * (count - 1)), (*others, 2.0**30), (x, *others)]
        return curves + [(*[x * draw(0.1, 9) for _ in others], -x)] * has_principal_value

    def domain(*arguments):
        last = arguments[-1] != 0 if has_principal_value else arguments[-1] > 0
        return np.all([x > 0 for x in arguments[:-1]], 0) & last

    def limits(dtype, *arguments):
        sizes = np.where(np.array(arguments) == 0, np.nan, np.abs(arguments))
        return ~(np.fmax.reduce(sizes) * 1e-199 > np.fmin.reduce(sizes))

    def is_extreme(*arguments):
        return ~np.all([abs(np.log10(abs(x))) < 30 for x in arguments], 0)

    return Entry(
        name,
        getattr(references, name),
        [(0.3, 6)] * count,
        domain=domain,
        limits=limits,
        seams=seams,
        scipy=Scipy(differs=is_extreme),
    )


def _third_kind_seams(draw, is_float32):
    limit = 2.0**50 if is_float32 else 2.0**200
    near_one, vast = (lambda: 1 - draw(1e-5, 1, log=True)), (lambda: -draw(1, 1e14, log=True))
    return [(near_one(), vast()), (vast(), near_one()), (-limit, near_one()), (vast(), -limit)]


def _incomplete_third_kind_seams(draw, is_float32):
    return [
        *((n, draw(-7, 7), m) for n, m in _third_kind_seams(draw, is_float32)),
        *((draw(-3, 0.9), phi, m) for phi, m in _incomplete_seams(draw, is_float32)),
        (2, draw(-0.7, 0.7), draw(-3, 1)),
    ]


def _cel_seams(draw, is_float32):
    kc, p = draw(1e-15, 1e3, log=True), draw(1e-30, 1e12, log=True)
    least = 2.0**-25 if is_float32 else 2.0**-100
    weights = draw(-9, 9), draw(-9, 9)
    return [
        (kc, p, 1, 0),
        (kc, p, 0, 1),
        (kc, -p, *weights),
        (least, p, *weights),
        (kc, kc * kc, 1, 1),
    ]


def _is_moderate(*sizes):
    return np.all([(size == 0) | ~(abs(np.log10(abs(size))) > 300) for size in sizes], 0)


_third_kind = partial(Entry, leeway=Leeway(multiples=(2, 4)), scipy=None)

ENTRIES = [
    _third_kind(
        "ellippi",
        references.ellippi,
        [(-3, 0.9), (-3, 0.9)],
        domain=lambda n, m: (n < 1) & (m < 1),
        limits=lambda dtype, n, m: _is_moderate(1 - n, 1 - m),
        seams=_third_kind_seams,
    ),
    _third_kind(
        "ellippiinc",
        references.ellippiinc,
        [(-3, 0.9), (-5, 5), (-3, 0.9)],
        domain=lambda n, phi, m: _is_real_and_finite(phi, n) & _is_real_and_finite(phi, m),
        limits=lambda dtype, n, phi, m: _is_moderate(1 - n, 1 - m),
        seams=_incomplete_third_kind_seams,
        searchable=lambda n, phi, m: abs(phi) < 1e100,
    ),
    _third_kind(
        "cel",
        references.cel,
        [(0.2, 3), (0.2, 3), (0.5, 2), (0.5, 2)],
        variable=0,
        domain=lambda kc, p, a, b: (kc != 0) & (p != 0),
        limits=lambda dtype, kc, p, a, b: _is_moderate(p) & ~(abs(np.log10(abs(kc))) > 150),
        seams=_cel_seams,
        hard_cases=((0.00013772976, -75363.555, 7.814127, 0.76027524),),
    ),
    Entry(
        "ellipkm1",
        references.ellipkm1,
        [(0.1, 4)],
        domain=above_zero,
        landmarks=(0.5, 1, 3, 2.0**60),
    ),
    _incomplete("ellipkinc"),
    _incomplete("ellipeinc"),
    *(_jacobi(*pair) for pair in [(3, "ph"), (2, "dn"), (1, "cn"), (0, "sn")]),
    _carlson("elliprc", 2, has_principal_value=True),
    _carlson("elliprf", 3),
    _carlson("elliprd", 3),
    _carlson("elliprg", 3),
    _carlson("elliprj", 4, has_principal_value=True),
    _complete("ellipk", references.ellipk, increasing=(-math.inf, 1), plot=[(-3, 1)]),
    _complete("ellipe", references.ellipe),
]
