"""The catalog's rows for the Bessel functions J and Y, and the spherical ones."""

from dataclasses import replace
from functools import partial

import numpy as np
from functions.bessel import references, seams
from functions.bessel.orders import (
    REAL_ORDER_LEEWAY,
    REAL_ORDER_SCIPY,
    is_quick_in_arb,
    orders_up_to,
)
from mpmath import mp
from support.entry import Entry, Scipy, above_zero, at_infinity


def _fixed_order(name, zero, **fields):
    kind, order = name[0], int(name[1])
    zeros = [float(zero(order, k)) for k in (1, 2, 3, 8, 40, 1000)]
    rises_from_zero = name == "j1"
    return Entry(
        name,
        partial(references.jn if kind == "j" else references.yn, order),
        [(0.5, 30)],
        landmarks=(*zeros, 2.0**-6, 3, 5, 2.0**19, 2.0**45),
        envelope=lambda x: (
            np.sqrt(2 / np.pi / np.maximum(abs(x), 1)) * ((abs(x) > 1) | (not rises_from_zero))
        ),
        scipy=Scipy(differs=at_infinity),
        **fields,
    )


def _is_slow_in_scipy(n, x):
    """It takes a step for each order."""
    return abs(n) >= 2000


_any_order = partial(
    Entry,
    limits=orders_up_to(1e6),
    seams=seams.cylinder,
    searchable=is_quick_in_arb,
    differenceable=lambda v, x: abs(v) <= 2200,
)
_integer_order = partial(_any_order, scipy=Scipy(differs=at_infinity, is_slow=_is_slow_in_scipy))
_real_order = partial(
    _any_order, domain=above_zero, leeway=REAL_ORDER_LEEWAY, scipy=REAL_ORDER_SCIPY
)
_spherical = partial(_any_order, domain=lambda n, x: n >= 0, scipy=Scipy(is_slow=_is_slow_in_scipy))

ENTRIES = [
    _fixed_order("j0", mp.besseljzero, plot=[(1e-2, 1e6)]),
    _fixed_order("j1", mp.besseljzero),
    _fixed_order("y0", mp.besselyzero, domain=above_zero),
    _fixed_order("y1", mp.besselyzero, domain=above_zero, plot=[(1e-2, 1e6)]),
    Entry(
        "jinc",
        references.jinc,
        [(0.5, 30)],
        landmarks=(*(float(mp.besseljzero(1, k)) for k in (1, 2, 40)), 2.0**-30, 3, 4.5, 5),
        envelope=lambda x: 1.6 * np.maximum(abs(x), 1.6) ** -1.5,
        slack=2,
    ),
    _integer_order("jn", references.jn, [(-5, 50), (0.5, 60)], hard_cases=((46, 46.229984),)),
    _integer_order("yn", references.yn, [(-4, 8), (3, 30)], domain=above_zero),
    _real_order(
        "jv",
        references.jv,
        [(-3, 30), (2, 50)],
        hard_cases=((0.40545863, 3.002605), (2049.3, 2049.3), (2049.3, 1930), (-2049.3, 2160)),
        plot=[(0, 100), (0, 200)],
    ),
    _real_order("yv", references.yv, [(-3, 8), (3, 40)]),
    Entry(
        "jv_zero",
        references.jv_zero,
        [(0.2, 20), (1, 12)],
        variable=0,
        is_variable_an_order=True,
        domain=lambda v, k: (v > 0) & (k > 0),
        limits=lambda dtype, v, k: (v <= 1e6) & (k < 2**30 - 64),
        seams=lambda draw, _: [
            (draw(1e-3, 300, log=True), 1),
            (draw(0, 40), draw(1, 40)),
            (draw(0, 9), 4096),
        ],
        searchable=lambda v, k: (v < 400) & (k < 5000),
    ),
    Entry(
        "jv_ratio",
        references.jv_ratio,
        [(3, 20), (0.5, 5)],
        domain=lambda v, x: v >= -1,
        limits=lambda dtype, v, x: v <= 1e6,
        seams=seams.ratio,
        widens_16_bits=True,
        # A difference in v must not step across the pole at v + 1 = x^2 / 4.
        searchable=lambda v, x: is_quick_in_arb(v, x) & (v + 1 + abs(x) > 1e-3),
        differenceable=lambda v, x: v <= 2200,
        leeway=replace(REAL_ORDER_LEEWAY, multiples=(2, 2)),
    ),
    _spherical(
        "spherical_jn", references.spherical_jn, [(0, 30), (0.5, 50)], hard_cases=((17, 17.56166),)
    ),
    _spherical("spherical_yn", references.spherical_yn, [(0, 8), (3, 40)]),
]
