"""The catalog's rows for the polylogarithm and the Fermi-Dirac integral."""

from functools import partial

import numpy as np
from functions.polylog import references
from support.entry import Entry, Leeway

_of_an_order = partial(
    Entry,
    leeway=Leeway(
        multiples=(2, 4), partial_floors=lambda value: (abs(value), 0), has_higher_floor=True
    ),
    scipy=None,
)


def _seams_in_mu(draw, is_float32):
    """Orders s, and logarithms of -x."""
    near, far = (-7 * np.log(2), 17) if is_float32 else (-5 * np.log(2), 38)
    mu = draw(near, 2 * far)
    return [
        (draw(0.01, 30, log=True), near),
        (draw(0.01, 2 * far, log=True), far),
        ((mu + far / 2) / 0.549, mu),
        (abs(mu), mu),
        (np.round(draw(1, 9)), mu),
        (draw(1e-6, 1, log=True), mu),
    ]


def _polylog_seams(draw, is_float32):
    return [
        *((s, -np.exp(mu)) for s, mu in _seams_in_mu(draw, is_float32)),
        (draw(0.01, 30, log=True), 2.0**-7 if is_float32 else 2.0**-5),
        (np.round(draw(1, 9)) / 2, 1 - draw(1e-5, 0.9, log=True)),
        (draw(0.01, 25), np.exp(-0.75 / (5 if is_float32 else 12))),
    ]


ENTRIES = [
    _of_an_order(
        "polylog",
        references.polylog,
        [(0.2, 6), (-9, 0.9)],
        domain=lambda s, x: (s >= 0) & (x < 1),
        seams=_polylog_seams,
        searchable=lambda s, x: s < 300,
    ),
    _of_an_order(
        "fermi_dirac",
        references.fermi_dirac,
        [(-0.8, 5), (-8, 25)],
        domain=lambda j, x: j >= -1,
        hard_cases=((63.155453, 27.029703),),
        seams=lambda *given: [(s - 1, mu) for s, mu in _seams_in_mu(*given)],
        searchable=lambda j, x: (j < 300) & (abs(x) < 1e4),
    ),
]
