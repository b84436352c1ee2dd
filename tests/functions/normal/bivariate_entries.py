"""The catalog's rows for Owen's T and the bivariate normal distribution."""

import numpy as np
from functions.normal import bivariate_references as references
from support.entry import Entry, Leeway


def _owen_seams(draw, _):
    h, a = draw(0.01, 12, log=True), draw(0.08, 1)
    return [(h, 1), (draw(0, 1), -1), (1 / a, a), (-1 / a, -a), (h, draw(1, 1e4, log=True) / h)]


def _corner_seams(draw, single):
    h, rho, strip = draw(-9, 5), draw(-0.98, 0.98), draw(-6, 0.3)
    root, sign = np.sqrt(1 - rho**2), np.sign(draw(-1, 1))
    near, far = (2.0**-40, 2.0**30) if single else (2.0**-100, 2.0**60)
    halves = [
        (h, rho * h, rho),
        (h, (rho + sign * root) * h, rho),
        (h, h, rho),
        (h, 0, rho),
        (strip, 0.5 / (1 + abs(strip)) - strip, draw(-0.98, -0.9)),
        (sign * near, near * draw(-1, 1), rho),
        (-far, far * draw(-1, 1), rho),
        (-far, h, rho / far),
        (-5.5, draw(-5, 5), rho),
    ]
    return halves + [(k, h, rho) for h, k, rho in halves]


def _corner(name):
    return Entry(
        name,
        getattr(references, name),
        [(-3, 3), (-3, 3), (-0.9, 0.9)],
        domain=lambda h, k, rho: abs(rho) < 1,
        seams=_corner_seams,
        leeway=Leeway(multiples=(4, 8)),
    )


ENTRIES = [
    Entry("owens_t", references.owens_t, [(-4, 4), (-3, 3)], seams=_owen_seams),
    _corner("bivariate_ndtr"),
    _corner("log_bivariate_ndtr"),
]
