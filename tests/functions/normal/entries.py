"""The catalog's rows for the error function, the normal distribution and their inverses."""

import numpy as np
from functions.normal import bivariate_entries, references
from support.entry import Entry, Leeway, Scipy
from support.intervals import interval_seams

import jax_specialops as so

# Where the result overflows.
_ERFCX_FIRST = (-9.382414, -26.628735713751489)


def _unary(name, bounds, *landmarks, **fields):
    return Entry(name, getattr(references, name), [bounds], landmarks=landmarks, **fields)


def _between(low, high):
    return lambda x: (low < x) & (x < high)


def _interval_seams(draw, _):
    lo, far = draw(-6, 6), draw(8, 1e6, log=True)
    return [
        *interval_seams(so.ndtri, (), draw),
        (lo, lo + draw(0.02, 0.3) * (1 + abs(lo))),
        (far, far + np.maximum(0.4 / far, far * 0.03)),
        (-draw(1e-30, 1, log=True), draw(1e-30, 1, log=True)),
    ]


def _voigt_seams(draw, is_float32):
    step, far = (5 / 8, 2.0**14) if is_float32 else (1 / 2, 2.0**29)
    sigma, angle = draw(1e-3, 1e3, log=True), draw(0, np.pi / 2)
    unit, x = sigma * np.sqrt(2), draw(-9, 9)
    return [
        (unit * step * (np.round(2 * x / step) + 0.5) / 2, sigma, unit * draw(1e-12, 3, log=True)),
        (unit * x, sigma, unit * np.pi / step),
        (unit * 2 * np.cos(angle), sigma, unit * 2 * np.sin(angle)),
        (sigma * far, sigma, sigma * draw(1e-6, far, log=True)),
    ]


def _voigt_differs_in_scipy(x, sigma, gamma):
    """It takes negative widths, and its squares and quotients leave the range."""
    sizes = np.abs([x, sigma, gamma])
    return (sigma < 0) | (gamma < 0) | ~np.all((sizes == 0) | (abs(np.log10(sizes)) < 70), 0)


ENTRIES = [
    _unary("erf", (-3, 3), 1, 4, 6),
    _unary("erfc", (-3, 9), 9.194549, 26.54325845425098, plot=[(-5, 9)]),
    _unary("erfcx", (-2, 9), *_ERFCX_FIRST, 2.0**60),
    _unary("dawsn", (-9, 9), 0.9241388730045918, 2, 4, 6, 2.0**60),
    _unary("erfinv", (-0.95, 0.95), 0.5, 0.997, 1 - 1e-7, domain=_between(-1, 1)),
    _unary("erfcinv", (0.05, 1.95), 1, 0.003, 1e-7, 2 - 1e-6, domain=_between(0, 2)),
    _unary("ndtr", (-9, 4), -12.949952, -37.5193793471445),
    _unary("log_ndtr", (-20, 5), 0.6744897501960817, 12.9, 37.5, -(2.0**60), plot=[(-40, 10)]),
    _unary("ndtri", (0.03, 0.97), 0.5, 0.0015, 1e-7, domain=_between(0, 1), plot=[(0, 1)]),
    _unary(
        "ndtri_exp",
        (-9, -0.05),
        -np.log(2),
        -6.5,
        -87,
        -708,
        -1e-3,
        domain=lambda y: y < 0,
        leeway=Leeway(counts_as_several=True),
    ),
    Entry(
        "log_ndtr_diff",
        references.log_ndtr_diff,
        [(-3, 0.4), (0.5, 4)],
        domain=np.less,
        seams=_interval_seams,
        hard_cases=((-12.98, 12.97),),
    ),
    Entry(
        "voigt_profile",
        references.voigt_profile,
        [(-8, 8), (0.3, 3), (0.05, 3)],
        variable=0,
        domain=lambda x, sigma, gamma: (sigma >= 0) & (gamma >= 0),
        seams=_voigt_seams,
        scipy=Scipy(differs=_voigt_differs_in_scipy),
        hard_cases=(
            (100, 1, 0.5),
            (6, 1, 1e-9),
            (1e-19, 1e-20, 1e-37),
            (6e-11, 1e-35, 2e-38),
            (4.3409, 0.32120314, 4.6726684e-38),
            (0.01319, 0.0009192678, 0),
            (3.1588202e-31, 1.9671644e-32, 0),
            (1.7e-14, 1e-15, 0),
        ),
    ),
    *bivariate_entries.ENTRIES,
]
