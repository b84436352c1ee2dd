"""The catalog's row for Legendre's polynomials. The harmonics have their own tests."""

import numpy as np
from functions.legendre import references
from support.entry import Entry, Leeway, Scipy


def _seams(draw, _):
    n = draw(1, 600, log=True)
    return [(n, 1), (n, -1), (n, np.pi / 2 / np.round(n)), (n, draw(-1, 1)), (draw(0, 40), 2)]


ENTRIES = [
    Entry(
        "eval_legendre",
        references.eval_legendre,
        [(5, 30), (-0.95, 0.95)],
        limits=lambda dtype, n, x: abs(n + 0.5) < 20_001,
        seams=_seams,
        searchable=lambda n, x: abs(n) < 2000,
        leeway=Leeway(multiples=(2, 2)),
        scipy=Scipy(differs=lambda n, x: ~(abs(x) <= 1), is_slow=lambda n, x: abs(n) > 2000),
    ),
]
