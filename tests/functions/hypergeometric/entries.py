"""The catalog's rows for the hypergeometric functions."""

import numpy as np
from functions.hypergeometric.draws import PROMISED
from functions.hypergeometric.references import hypergeometric
from support.entry import Entry, Leeway, Scipy


def _is_whole_and_not_positive(x):
    return (x <= 0) & (x % 1 == 0)


def off_the_poles(*arguments):
    return ~_is_whole_and_not_positive(arguments[-2])


def is_promised(name, *arguments):
    *upper, lower, x = arguments
    # Over so tiny a lower parameter, all but its own share of a sum may cancel exactly.
    upper = np.array(upper)
    may_cancel = ((upper % 1 == 0) & (x % 0.5 == 0)) | (abs(upper) < 1e-100)
    is_in_range = np.all(np.abs(arguments[:-1]) <= PROMISED[name], 0)
    return is_in_range & ~((abs(lower) < 1e-100) & may_cancel.any(0))


def _hyp0f1_seams(draw, _):
    b, large = draw(-20, 40), draw(30, 3000, log=True)
    return [
        *((draw(0.1, 4), -reach) for reach in (8, 64)),
        *((large, -reach * large) for reach in (2, 16)),
        (b, -b * b / 4),
        (large, -((large - 1) ** 2) / 4 * draw(0.05, 1)),
        (b, draw(100, 1e5, log=True)),
        (np.round(draw(-20, 0)) + draw(1e-9, 0.1, log=True), draw(-50, 50)),
    ]


def _hyp1f1_seams(draw, _):
    a, b, sign = draw(-12, 12), draw(0.1, 20), np.sign(draw(-1, 1))
    return [
        (a, b, -b / (abs(a) + 1)),
        (a, b, sign * (2.5 * (abs(1 - a) + abs(b - a)) + draw(16, 60))),
        (np.round(a), b, draw(-80, 80)),
        (b + np.round(a), b, -draw(1, 2000, log=True)),
        (a, -b, draw(-40, 40)),
        (draw(-100, 100), draw(-100, 100), draw(-400, 400)),
    ]


def _hyp2f1_seams(draw, _):
    a, b, c, whole = draw(-6, 6), draw(-6, 6), draw(0.2, 12), np.round(draw(-4, 5))
    near_one, far = 1 - draw(1e-6, 0.2, log=True), -draw(4, 1e6, log=True)
    return [
        *((a, b, c, 4 * u / (1 + u) ** 2) for u in (0.36, -0.36)),
        (a, b, c, np.sign(draw(-1, 1)) / 8),
        *((a, b, a + b + whole + half, near_one) for half in (0, 0.5)),
        *((a, a + whole + half, c, far) for half in (0, 0.5)),
        (np.round(a), b, c, far),
        (c + whole, b, c, draw(-9, 1)),
        (draw(-30, 30), draw(-30, 30), draw(-30, 30), draw(-9, 1)),
    ]


def _scipy_differs(*arguments):
    """It overflows or gives up at a large variable."""
    is_ordinary = (abs(arguments[-1]) < 1e4) & off_the_poles(*arguments)
    return ~is_ordinary | ((len(arguments) == 4) & (arguments[-1] >= 1))


def _entry(name, ranges, seams, hard_cases, **fields):
    floors = len(ranges) - 1
    leeway = Leeway(
        multiples=(4, 32),
        partial_floors=lambda value: [*[abs(value)] * floors, 0],
        has_higher_floor=True,
    )
    usual = {"domain": off_the_poles, "limits": lambda _, *a: is_promised(name, *a)}
    return Entry(
        name,
        hypergeometric,
        ranges,
        seams=seams,
        hard_cases=hard_cases,
        leeway=leeway,
        scipy=Scipy(differs=_scipy_differs),
        **usual | fields,
    )


ENTRIES = [
    _entry(
        "hyp0f1",
        [(0.5, 8), (-12, 12)],
        _hyp0f1_seams,
        [(172, 0.5), (1e6, -3e7), (1e-30, -50), (-99.5, -3000), (2000, -9e5), (-4.1228, 2e8)],
        limits=lambda dtype, b, x: b >= -PROMISED["hyp0f1"],
        searchable=lambda b, x: (abs(b) < 1e4) | (abs(x) < 1000 * b),
    ),
    _entry(
        "hyp1f1",
        [(-3.5, 6), (0.5, 8), (-10, 10)],
        _hyp1f1_seams,
        [
            (0.5, 1.5, -30),
            (0.5, 1.5, -1000),
            (1e-20, 6e-9, -1e5),
            (0, 6e-9, -123),
            (-99.5, 0.5, 80),
            (1e-30, 2, 80),
            (2e-38, 1.5, 25000),
            (-4.6e-7, 2.5e-33, -3.4e38),
            (56.28924, 15.481861, -152.07497),
            (96.17637, 76.08473, -92.493454),
            (1e-30, -0.9999934, -1.4598287e7),
            (1, 2.0**-30, -300),
            (-1.9946657e-38, 3.9893317e-38, -7.8573136e30),
            (1.2210738e-38, 3.7408696e-23, -618801.25),
            (2, -4 - 2.0**-17, -300),
        ],
    ),
    _entry(
        "hyp2f1",
        [(-3.5, 4), (-3.5, 4), (0.5, 8), (-3, 0.8)],
        _hyp2f1_seams,
        [
            (1 / 3, 1, 11 / 6, -7 / 3),
            (1.3, 1, 2.3, 0.995),
            (30, 30, -29.5, 0.9),
            (29.5, -30, 0.25, -1e3),
            (1e-30, -5.5, 2, -1e6),
            (6.2, 1e-16, -7e-11, -18),
            (-4.005, 3.99, 7.47, -1.3e38),
            (-1.2e-38, -1, 3, -3.4e38),
            (-2.8e-8, 27.5, 6, -0.6),
        ],
        # There a third derivative in the parameters may be NaN, which has its own test.
        higher_bounded=lambda counts, a, b, c, z: (sum(counts[:3]) < 3) | (abs(c) > 1e-20),
        domain=lambda a, b, c, z: off_the_poles(c, z) & (z < 1),
    ),
]
