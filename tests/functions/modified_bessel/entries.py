"""The catalog's rows for the modified Bessel functions and the Matérn kernel."""

from dataclasses import replace
from functools import partial

import numpy as np
from functions.bessel.orders import (
    REAL_ORDER_LEEWAY,
    REAL_ORDER_SCIPY,
    is_quick_in_arb,
    orders_up_to,
)
from functions.modified_bessel import references, seams
from support.entry import Entry, Leeway, Scipy, above_zero, at_infinity

# The seams, and where exp(x), the result or 1 / x leaves the range.
_LANDMARKS = (1, 3, 6, 85.3, 88.7, 91.9, 100, 110, 705.3, 713.98, 740, 2.0**100)

# A scaled function's partials may also err by some epsilons of the value.
_SCALED_FIXED_ORDER = Leeway(partial_floors=lambda value: (abs(value),))
_SCALED = Leeway(partial_floors=lambda value: (abs(value), abs(value)), has_higher_floor=True)
_LOGARITHM = Leeway(partial_floors=lambda value: (1, 0), has_higher_floor=True)


def _first_kind(name, reference, n, **fields):
    at_order = partial(reference.with_parity, n)
    in_scipy = Scipy(differs=at_infinity)
    return Entry(name, at_order, [(0.2, 8)], landmarks=_LANDMARKS, scipy=in_scipy, **fields)


def _second_kind(name, reference, n, **fields):
    at_order = partial(references.nan_below_zero, reference, n)
    return Entry(name, at_order, [(0.2, 8)], domain=above_zero, landmarks=_LANDMARKS, **fields)


def _unbounded_partials_of_iv(dtype, value, v, x):
    """Where the value overflows, so does the allowance for a tiny order."""
    return np.isinf(value) & (abs(v) < 2.0**30 * np.finfo(dtype).tiny), False


_real_order = partial(
    Entry,
    domain=above_zero,
    limits=orders_up_to(1e15),
    seams=seams.modified,
    searchable=is_quick_in_arb,
    leeway=REAL_ORDER_LEEWAY,
    scipy=REAL_ORDER_SCIPY,
)


def _spherical(name):
    return Entry(
        name,
        getattr(references, name),
        [(0, 5), (1.5, 9)],
        domain=lambda n, x: n >= 0,
        limits=lambda dtype, n, x: n <= 1e6,
        seams=seams.spherical,
        searchable=is_quick_in_arb,
        scipy=Scipy(differs=lambda n, x: (x < 0) | (x > 1e9), is_slow=lambda n, x: n > 2000),
    )


ENTRIES = [
    _spherical("spherical_in"),
    _spherical("spherical_kn"),
    _first_kind("i0", references.iv, 0),
    _first_kind("i1", references.iv, 1),
    _first_kind("i0e", references.ive, 0, leeway=_SCALED_FIXED_ORDER, plot=[(1e-3, 1e4)]),
    _first_kind("i1e", references.ive, 1, leeway=_SCALED_FIXED_ORDER),
    _second_kind("k0", references.kv, 0, plot=[(1e-4, 80)]),
    _second_kind("k1", references.kv, 1),
    _second_kind("k0e", references.kve, 0, leeway=_SCALED_FIXED_ORDER),
    _second_kind("k1e", references.kve, 1, leeway=_SCALED_FIXED_ORDER),
    _real_order(
        "iv",
        references.iv,
        [(-1, 8), (0.3, 9)],
        hard_cases=((1.39e-11, 1e31),),
        leeway=replace(REAL_ORDER_LEEWAY, unbounded_partials=_unbounded_partials_of_iv),
    ),
    _real_order("kv", references.kv, [(-4, 4), (0.4, 9)], plot=[(0, 20), (1e-2, 80)]),
    _real_order("ive", references.ive, [(-1, 20), (2, 40)], leeway=_SCALED),
    _real_order("kve", references.kve, [(-6, 14), (8, 90)], leeway=_SCALED),
    _real_order(
        "log_iv",
        references.log_iv,
        [(-1, 40), (0.3, 60)],
        domain=lambda v, x: (v >= -1) & (x > 0),  # Below order -1, I may be negative.
        hard_cases=((7.1942e-05, 0.031839833), (-2.4e-21, 4.6e-24), (-0.49, 24.9), (0, 1.5e-18)),
        leeway=_LOGARITHM,
        plot=[(0, 500), (1e-2, 1e4)],
    ),
    _real_order(
        "log_ive",
        references.log_ive,
        [(-1, 40), (0.3, 60)],
        domain=lambda v, x: (v >= -1) & (x > 0),
        hard_cases=((900, 632), (0, 1.5e-18), (-0.49, 24.9), (0.0012369511, 11.903516), (3, 1e30)),
        leeway=_LOGARITHM,
    ),
    Entry(
        "iv_ratio",
        references.iv_ratio,
        [(-0.5, 20), (0.3, 30)],
        domain=lambda v, x: (v >= -1) & (x > 0),
        seams=seams.ratio,
        # A difference in v must not step across the pole at v + 1 = -x^2 / 4.
        searchable=lambda v, x: is_quick_in_arb(v, x) & (v + 1 + x > 1e-3),
        hard_cases=(
            (-1, 0.01),
            (-0.999999, 1e-3),
            (0, 1e15),
            (12, 3e-35),
            (-0.45012248, 11.999169),
        ),
        leeway=REAL_ORDER_LEEWAY,
    ),
    Entry(
        "log_hyp0f1",
        references.log_hyp0f1,
        [(0.3, 20), (0.1, 300)],
        domain=lambda b, x: (b > 0) & (x > 0),
        seams=seams.hyp0f1,
        searchable=is_quick_in_arb,
        hard_cases=((1e-30, 1e-30), (1e-30, 50), (5000, 15040), (384, 1e-30), (2, 1e38)),
    ),
    _real_order(
        "log_kv",
        references.log_kv,
        [(-10, 40), (0.3, 90)],
        hard_cases=(
            (0.28576749793986606, 0.47958931091893225),
            (0.50243619239163, 0.47621532964547),
        ),
        leeway=_LOGARITHM,
    ),
    _real_order(
        "matern",
        references.matern,
        [(0.3, 30), (0.1, 3)],
        domain=lambda nu, r: (nu > 0) & (r > 0),
        limits=lambda dtype, nu, r: nu >= 1e-300,
        seams=seams.matern,
        hard_cases=((11.823874, 6.3507478e-06), (11.430785, 6.00548e-05)),
        plot=[(1e-2, 100), (0, 6)],
    ),
    _real_order(
        "matern_sqdist",
        references.matern_sqdist,
        [(0.3, 30), (0.01, 9)],
        domain=lambda nu, r2: (nu > 0) & (r2 > 0),
        limits=lambda dtype, nu, r2: nu >= 1e-300,
        seams=seams.matern_sqdist,
        hard_cases=(
            (1, 1e-30),
            (1.0001, 1e-30),
            (0.01, 1e-37),
            (9.351404, 678.0045),
            (26.01, 1e30),
        ),
    ),
]
