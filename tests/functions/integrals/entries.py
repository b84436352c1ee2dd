"""The catalog's rows for the classical integrals."""

from functools import partial

import numpy as np
from functions.integrals import references
from support.entry import Entry, Leeway, Scipy, above_zero, at_infinity

from jax_specialops.integrals import _declarations

EI_ZERO = 0.3725074107813666
# Where the result leaves the range.
_E1_LAST, _EI_LAST = (82.9, 701.8), (93.2, 716.35)

_several = partial(Entry, leeway=Leeway(counts_as_several=True))
_sici = partial(
    _several,
    "sici",
    ranges=[(0.3, 20)],
    landmarks=(0.6165055, 2, 3.3841804, 2.0**19),
    scipy=Scipy(differs=at_infinity),
)
_fresnel = partial(_several, "fresnel", ranges=[(-4, 4)], landmarks=(1.5, 2, 4096, 2.0**-20))


def _expn_seams(draw, _):
    return [
        (draw(0, 25), 1),
        (np.round(draw(19, 20)), draw(1e-6, 1, log=True)),
        (draw(2, 2000, log=True), draw(1e-3, 80, log=True)),
    ]


def _real_expn_seams(draw, _):
    x, a = draw(1e-8, 80, log=True), draw(0.5, 100, log=True)
    orders = [(n, x) for n in (0.5, 20, np.round(draw(-10, 40)) / 2, draw(-1e-6, 1e-6))]
    return [*orders, (draw(0, 21), 0.75), (draw(-1, 1), 1), (1 - a, a)]


ENTRIES = [
    _sici(references.ci, output=1, part="ci"),
    _sici(references.si, output=0, part="si"),
    _fresnel(references.fresnel_c, output=1, part="c"),
    _fresnel(references.fresnel_s, output=0, part="s"),
    _several(
        "spence",
        references.spence,
        [(0.1, 12)],
        domain=above_zero,
        landmarks=(0.125, 1, 8, 10, 1 / 1.9),
        scipy=Scipy(differs=at_infinity),
    ),
    Entry(
        "expn",
        references.real_expn,
        [(-4, 25), (0.1, 9)],
        form=_declarations.real_expn,
        domain=above_zero,
        limits=lambda dtype, n, x: n > -1e30,
        seams=_real_expn_seams,
        searchable=lambda n, x: abs(n) < 3000,
        leeway=Leeway(multiples=(2, 4), partial_floors=lambda value: (abs(value), 0)),
        scipy=None,
    ),
    Entry(
        "expn",
        references.expn,
        [(0, 30), (0.1, 9)],
        domain=lambda n, x: (n >= 0) & (x > 0),
        limits=lambda dtype, n, x: n < 2**30,
        seams=_expn_seams,
        searchable=lambda n, x: n < 3000,
        scipy=Scipy(is_slow=lambda n, x: n > 3000),
    ),
    Entry("exp1", references.exp1, [(0.1, 6)], domain=above_zero, landmarks=(1, *_E1_LAST)),
    Entry(
        "expi",
        references.expi,
        [(0.1, 9)],
        landmarks=(EI_ZERO, -1, 4, 6, 12, 30, *_EI_LAST),
        plot=[(1e-3, 90)],
    ),
]
