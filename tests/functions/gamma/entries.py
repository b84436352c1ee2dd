"""The catalog's rows for the gamma family."""

from functools import partial

import numpy as np
import scipy.special
from functions.gamma import references, seams
from support.entry import Entry, Leeway, Scipy, at_infinity


def _is_no_pole(x):
    return (x > 0) | (x != np.round(x))


def _is_slow_in_scipy(n, x):
    """It takes a step for each order, and one for each pole right of x."""
    return (abs(n) >= 2000) | (x < -2000)


def _has_no_pole(x, step):
    offset = (x - np.round(x)) + (step - np.round(step))
    return _is_no_pole(x) & ((x + step > 0) | (offset != np.round(offset)))


def _is_clear_of_poles(x, y):
    """A reference's differences must not step over one."""
    return np.all([(z > -0.5) | (abs(z - np.round(z)) > 1e-9) for z in (x, y, x + y)], 0)


def _differs_in_scipy(x, y):
    """It looks for a pole or a zero before a NaN, and misses limits from a vast argument."""
    return np.isnan(x) | np.isnan(y) | (np.isinf(y) & (abs(x) > 1e12))


def _beta(name):
    return Entry(
        name,
        getattr(references, name),
        [(0.3, 12), (0.3, 12)],
        domain=lambda a, b: _has_no_pole(a, b) & _is_no_pole(b),
        limits=lambda dtype, a, b: np.minimum(a, b) > -1e300,
        searchable=_is_clear_of_poles,
        seams=seams.beta,
        scipy=Scipy(differs=_differs_in_scipy),
        plot=[(1e-3, 1e4), (1e-3, 1e4)] if name == "betaln" else None,
    )


_AMONG_THE_OTHERS = Leeway(counts_as_several=True)

ENTRIES = [
    Entry(
        "gammaln",
        references.gammaln,
        [(0.1, 30)],
        domain=_is_no_pole,
        landmarks=(0.75, 1, 2, 3, 2.0**60, -2.4570247382208006, -2.7476826467274127, -5),
        envelope=lambda x: np.where(x < 0, np.maximum(1, scipy.special.gammaln(1 + abs(x))), 0),
        plot=[(1e-3, 1e4)],
    ),
    Entry(
        "loggamma",
        references.loggamma,
        [(0.1, 30)],
        domain=lambda x: x > 0,
        landmarks=(0.75, 1, 2, 3, 2.0**60),
    ),
    Entry(
        "digamma",
        partial(references.polygamma, 0),
        [(0.3, 30)],
        domain=_is_no_pole,
        increasing=(1e-3, np.inf),
        landmarks=(1.4616321449683622, 2, 2.0**60, -0.5040830082644554, -1.5734984731623904, -3),
        envelope=lambda x: np.where(x < 0, np.maximum(1, np.log1p(abs(x))), 0),
        plot=[(-10, 20)],
    ),
    Entry(
        "polygamma",
        references.polygamma,
        [(0, 5), (0.8, 12)],
        domain=lambda n, x: _is_no_pole(x) & (n < 170),  # The slope is the next order.
        limits=lambda dtype, n, x: (n >= 0) & (n <= 170),
        seams=seams.polygamma,
        scipy=Scipy(differs=at_infinity, is_slow=_is_slow_in_scipy),
    ),
    Entry(
        "gamma",
        references.gamma,
        [(0.3, 8)],
        domain=_is_no_pole,
        landmarks=(1, 1.4616321449683622, 2, -1, -2.5, 11, 35.04, 171.62, -34.5, -170.5),
        leeway=_AMONG_THE_OTHERS,
        plot=[(-10, 30)],
    ),
    Entry(
        "rgamma",
        references.rgamma,
        [(-4, 8)],
        landmarks=(1, 1.4616321449683622, 2, -1, -2.5, 34.6, 171.3, -34.5, -170.5),
        leeway=_AMONG_THE_OTHERS,
    ),
    _beta("beta"),
    _beta("betaln"),
    Entry(
        "poch",
        references.poch,
        [(0.3, 6), (0.1, 4)],
        domain=_has_no_pole,
        searchable=_is_clear_of_poles,
        seams=seams.poch,
        hard_cases=((2.924165631864338, -133.74109932795767),),
        scipy=Scipy(differs=_differs_in_scipy),
    ),
    Entry(
        "log_poch",
        references.log_poch,
        [(1.5, 30), (-1, 9)],
        domain=lambda x, m: (x > 0) & (x + m > 0),
        seams=seams.log_poch,
        hard_cases=((0.714691, 1.715507),),
    ),
    Entry(
        "zeta",
        references.riemann_zeta,
        [(1.5, 9)],
        tag="riemann",
        domain=lambda s: s != 1,
        landmarks=(
            0.5,
            -0.5,
            -1,
            -2,
            -2.717262829204574,
            -20,
            -63.6215,
            -65.3,
            -259.5,
            1.001,
            60,
            120,
        ),
        leeway=_AMONG_THE_OTHERS,
    ),
    Entry(
        "zeta",
        references.hurwitz_zeta,
        [(1.5, 6), (0.6, 9)],
        domain=lambda s, q: (s > 1) & (q > 0),
        searchable=lambda s, q: s < 1e3,
        seams=seams.hurwitz_zeta,
        scipy=Scipy(differs=_differs_in_scipy, is_slow=lambda s, q: q < -2000),
    ),
]
