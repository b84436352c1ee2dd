"""The catalog's rows for the incomplete gamma and beta functions, and Student's distribution."""

from functools import partial

import numpy as np
from functions.incomplete import seams
from functions.incomplete.references import REFERENCES, TAIL_REFERENCES
from mpmath import mpf
from support.entry import Entry, Leeway, Scipy, everywhere

import jax_specialops as so

_SHAPE, _MASS, _PLOTTED_SHAPE = (0.5, 8), (0.05, 0.95), (1e-2, 400)
_LOG_MASS = (-4, -0.05)
_REFERENCES = REFERENCES | TAIL_REFERENCES


def _all_positive(*arguments):
    return (np.array(arguments) > 0).all(0)


def _in_unit_interval(*arguments):
    return _all_positive(*arguments) & (arguments[-1] < 1)


def _shapes_within_limits(dtype, *arguments):
    shapes, limit = np.array(arguments[:-1]), 2.0 ** (100 if dtype == "float32" else 1000)
    return ~(np.isfinite(shapes) & (shapes > limit)).any(0)


def _shapes_with_bounds(dtype, *arguments):
    return (np.array(arguments[:-1]) <= 1e17).all(0)


def _flushed_term(dtype, *arguments):
    """A term in a tiny shape may be flushed."""
    tiny, eps = float(np.finfo(dtype).tiny), float(np.finfo(dtype).eps)
    return 2 * tiny * (abs(np.array(arguments[:-1])) < tiny / eps).any(0)


def _flushed_half(dtype, *_):
    """Student's tail is half of another, whose slope may be flushed before it is doubled again."""
    return 2 * float(np.finfo(dtype).tiny)


def _has_overflowed(dtype, value, df, y):
    return [abs(value) > np.finfo(dtype).max] * 2


def _is_differenceable(*arguments):
    """Past 1000 the references integrate, which is slow in so many digits."""
    return (np.array(arguments[:-1]) <= 1000).all(0)


def _beta_is_differenceable(a, b, x):
    """The series needs a digit for each unit by which it passes the mean."""
    return (np.minimum(a, b) <= 1000) & (np.where(x <= 0.5, b * x - a, a * (1 - x) - b) < 300)


def _is_clear_of_one(quantile, a, b, y):
    return _is_differenceable(a, b, y) & (np.asarray(quantile(a, b, y)) < 1 - 1e-9)


def _with_shapes(name, ranges, **fields):
    return Entry(
        name,
        _REFERENCES[name],
        ranges,
        limits=_shapes_within_limits,
        bounded=_shapes_with_bounds,
        leeway=Leeway(absolute=_flushed_term),
        **fields,
    )


def _student(name, ranges, limits=everywhere, **fields):
    def bounded(dtype, df, x):
        return (df >= 1.5 * float(np.finfo(dtype).tiny)) & limits(dtype, df, x)

    return Entry(name, _REFERENCES[name], ranges, limits=limits, bounded=bounded, **fields)


def _has_log_mass(*arguments):
    return _all_positive(*arguments[:-1]) & (arguments[-1] < 0)


def _normal_in_range(dtype, df, size):
    """A vast df is capped, which would show in a logarithm of this size."""
    cap, eps = 2.0 ** (100 if dtype == "float32" else 1000), float(np.finfo(dtype).eps)
    return (df < cap) | (size < cap * eps / 4)


def _student_is_differenceable(df, t):
    return np.minimum(df, t * t) < 600


def _interval(name, ranges, seams, differenceable, absolute=_flushed_term, **fields):
    """Regions come from those of the cdf, at both bounds."""

    def at_both(region):
        return lambda *a: region(*a[:-2], a[-2]) & region(*a[:-2], a[-1])

    def bounded(dtype, *arguments):
        shapes = np.array(arguments[:-2])
        return ((shapes <= 1e17) & (shapes >= np.finfo(dtype).tiny / np.finfo(dtype).eps)).all(0)

    return Entry(
        name,
        _REFERENCES[name],
        ranges,
        seams=seams,
        bounded=bounded,
        searchable=lambda *arguments: arguments[-2] != 0,  # A difference would straddle the end.
        differenceable=at_both(differenceable),
        leeway=Leeway(multiples=(2, 2), absolute=absolute),
        **fields,
    )


def _overflow_of_stdtrit(largest, df, p):
    """It is infinite if the last number leaves too much in the tail."""
    tail = REFERENCES["stdtr"](mpf(df), mpf(-largest))
    return np.sign(p - 0.5) * (tail > min(mpf(p), 1 - mpf(p)))


_gamma = partial(
    _with_shapes,
    ranges=[_SHAPE, (0.3, 10)],
    domain=_all_positive,
    seams=seams.gamma,
    differenceable=_is_differenceable,
)
_gamma_quantile = partial(
    _with_shapes,
    ranges=[_SHAPE, _MASS],
    domain=_in_unit_interval,
    differenceable=_is_differenceable,
    scipy=Scipy(differs=lambda a, y: (y < 0) | (y > 1) | (a == 0)),
)
_beta = partial(
    _with_shapes,
    ranges=[_SHAPE, _SHAPE, _MASS],
    domain=_in_unit_interval,
    seams=seams.beta,
    differenceable=_beta_is_differenceable,
)

ENTRIES = [
    _gamma("gammainc", plot=[_PLOTTED_SHAPE, _PLOTTED_SHAPE]),
    _gamma("gammaincc"),
    _gamma("log_gammainc", hard_cases=((0.00013669941, 0.99736667),)),
    _gamma("log_gammaincc"),
    _gamma_quantile(
        "gammaincinv",
        seams=partial(seams.of_quantile, so.gammainc, seams.gamma),
        plot=[(0.1, 400), (0, 1)],
    ),
    _gamma_quantile("gammainccinv", seams=partial(seams.of_quantile, so.gammaincc, seams.gamma)),
    _beta("betainc", plot=[_PLOTTED_SHAPE, _PLOTTED_SHAPE, (0, 1)]),
    _beta(
        "betaincc",
        hard_cases=((0.0010765417, 1660.9335, 0.0005923276),),
    ),
    _beta("log_betainc"),
    _beta(
        "log_betaincc",
        hard_cases=((0.00026138435, 0.9783268, 1.4737574e-38),),
    ),
    _beta(
        "betaincinv",
        differenceable=partial(_is_clear_of_one, so.betaincinv),
        seams=partial(seams.of_quantile, so.betainc, seams.beta),
        scipy=Scipy(differs=lambda a, b, y: np.isinf(a) | np.isinf(b)),
    ),
    _student(
        "stdtr",
        [_SHAPE, (-4, 4)],
        domain=lambda df, t: df > 0,
        seams=seams.student,
        differenceable=_student_is_differenceable,
        hard_cases=((794.0555815424513, -1.5774744536584946),),
        plot=[(0.1, 400), (-30, 30)],
    ),
    _student(
        "stdtrit",
        [_SHAPE, _MASS],
        domain=_in_unit_interval,
        seams=partial(seams.of_quantile, so.stdtr, seams.student),
        differenceable=lambda df, p: (df < 600) | (p > 1e-9),
        scipy=Scipy(differs=lambda df, p: p == 0, overflow=_overflow_of_stdtrit),
    ),
    _student(
        "log_stdtr",
        [_SHAPE, (-4, 4)],
        domain=lambda df, t: df > 0,
        limits=lambda dtype, df, t: _normal_in_range(dtype, df, t * t),
        seams=seams.student,
        differenceable=_student_is_differenceable,
        leeway=Leeway(absolute=_flushed_half),
    ),
    _beta(
        "betainccinv",
        differenceable=partial(_is_clear_of_one, so.betainccinv),
        seams=partial(seams.of_quantile, so.betaincc, seams.beta),
        scipy=Scipy(differs=lambda a, b, y: np.isinf(a) | np.isinf(b)),
    ),
    *(
        _gamma_quantile(
            name,
            ranges=[_SHAPE, _LOG_MASS],
            domain=_has_log_mass,
            seams=partial(seams.of_quantile_of_log, log_cdf, seams.gamma),
        )
        for name, log_cdf in [
            ("gammaincinv_exp", so.log_gammainc),
            ("gammainccinv_exp", so.log_gammaincc),
        ]
    ),
    _beta(
        "betaincinv_exp",
        ranges=[_SHAPE, _SHAPE, _LOG_MASS],
        domain=_has_log_mass,
        differenceable=partial(_is_clear_of_one, so.betaincinv_exp),
        seams=partial(seams.of_quantile_of_log, so.log_betainc, seams.beta),
    ),
    _student(
        "stdtrit_exp",
        [_SHAPE, _LOG_MASS],
        domain=_has_log_mass,
        limits=lambda dtype, df, y: _normal_in_range(dtype, df, -y),
        seams=partial(seams.of_quantile_of_log, so.log_stdtr, seams.student),
        leeway=Leeway(unbounded_partials=_has_overflowed),
        differenceable=lambda df, y: (df < 600) | (y > -20),
    ),
    _interval(
        "log_gammainc_diff",
        [_SHAPE, (0.3, 3), (3.1, 10)],
        seams.gamma_interval,
        _is_differenceable,
        hard_cases=((3.237127, 3.666459e-12, 96.663414),),
        domain=lambda a, lo, hi: (a > 0) & (np.maximum(lo, 0) < hi),
        limits=lambda dtype, a, lo, hi: _shapes_within_limits(dtype, a, hi),
    ),
    _interval(
        "log_betainc_diff",
        [_SHAPE, _SHAPE, (0.05, 0.5), (0.52, 0.95)],
        seams.beta_interval,
        _beta_is_differenceable,
        hard_cases=(
            (4.8666312e-31, 0.0072417543, 2.9059389e-31, 0.41965938),
            (2.8926744e-30, 1.2741574e-31, 0.20004052, 183.07741),
        ),
        domain=lambda a, b, lo, hi: _all_positive(a, b) & (np.maximum(lo, 0) < np.minimum(hi, 1)),
        limits=lambda dtype, a, b, lo, hi: _shapes_within_limits(dtype, a, b, hi),
    ),
    _interval(
        "log_stdtr_diff",
        [_SHAPE, (-4, 0.4), (0.5, 4)],
        seams.student_interval,
        _student_is_differenceable,
        absolute=_flushed_half,
        domain=lambda df, lo, hi: (df > 0) & (lo < hi),
        limits=lambda dtype, df, lo, hi: _normal_in_range(dtype, df, np.maximum(lo, -hi) ** 2),
    ),
]
