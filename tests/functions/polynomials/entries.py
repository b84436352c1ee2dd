"""The catalog's rows for the classical polynomials and their weighted forms."""

import numpy as np
from functions.polynomials import references
from support.entry import Entry, Leeway, Scipy

DEGREES, INSIDE = (5, 30), (-0.95, 0.95)


def _on_an_interval(n, *_):
    return n, 1 / np.maximum(abs(n), 1)


def _of_hermite(n, _):
    return n, np.maximum(n, 1) ** -0.5


def _of_laguerre(n, *rest):
    return n, np.sqrt(abs(rest[-1]) / np.maximum(n, 1))


def _within_limits(dtype, n, *rest):
    """test_hard_inputs.py tries the parameters below -1/2."""
    return (abs(n + 0.0) <= 20_000) & np.all([(p > -0.5) & (p <= 1e6) for p in rest[:-1]], 0)


def _seams(*ends, parameters=0):
    """Where a plain recurrence fails, and where the terms are scaled."""

    def curves(draw, is_float32):
        n, far = draw(1, 300, log=True), 2.0 ** (32 if is_float32 else 200)
        own = [draw(0.5, 60, log=True) - 0.95 for _ in range(parameters)]
        places = [*ends, 1 / n, draw(-1, 1), draw(1, 30)]
        return [(n, *own, x) for x in places] + [(draw(1, 3), *own, far)]

    return curves


def _entry(name, ranges, steps, seams, **more):
    floors = len(ranges) - 2 if more.pop("has_parameters", True) else 0
    leeway = Leeway(
        multiples=(2, 2),
        steps=steps,
        partial_floors=lambda value: [abs(value)] * floors + [0],
        has_higher_floor=floors > 0,
    )
    usual = {
        "limits": _within_limits,
        "widens_16_bits": True,
        "searchable": lambda n, *_: abs(n + 0.0) < 400,
        "scipy": Scipy(
            differs=lambda n, *rest: np.isin(rest[-1], [0, np.inf, -np.inf]) | np.isnan(rest[-1]),
            is_slow=lambda n, *_: n > 400,
        ),
    }
    return Entry(
        name, getattr(references, name), ranges, seams=seams, leeway=leeway, **usual | more
    )


def _has_degree(n, *_):
    return n >= 0


def _has_a_half(dtype, x):
    """Half of a smaller number is subnormal, and may be taken for 0."""
    return (x == 0) | (abs(x) >= 2 * np.finfo(dtype).tiny)


def _zernike_seams(draw, _):
    m = np.round(draw(1, 100, log=True)) - 1
    n = m + 2 * np.round(draw(1, 100, log=True))
    # Whole numbers this small survive the move off a seam.
    return [(n % 40, m % 40 % 20, r) for r in (1, 1e-3, draw(0, 1), draw(-3, 3))]


def _wigner_seams(draw, _):
    j = draw(1, 300, log=True)
    return [(j, j * draw(-1, 1), j * draw(-1, 1), beta) for beta in (np.pi / 2, draw(-7, 7))] + [
        (j, draw(-1, 1), draw(-1, 1), beta) for beta in (1 / j, np.pi)
    ]


def _up_to_the_highest_degree(dtype, n, *_):
    return n <= 20_000


_OF_ORDERS = {"has_parameters": False, "domain": _has_degree, "limits": _up_to_the_highest_degree}

ENTRIES = [
    _entry(
        "eval_jacobi",
        [DEGREES, (-0.4, 4), (-0.4, 4), INSIDE],
        _on_an_interval,
        _seams(-1, 1, parameters=2),
    ),
    _entry(
        "eval_gegenbauer", [DEGREES, (0.2, 4), INSIDE], _on_an_interval, _seams(-1, 1, parameters=1)
    ),
    _entry(
        "eval_genlaguerre",
        [DEGREES, (-0.4, 4), (0.1, 9)],
        _of_laguerre,
        _seams(1e-6, parameters=1),
        domain=lambda n, alpha, x: alpha > -1,
        limits=lambda dtype, n, alpha, x: (n <= 20_000) & (alpha <= 1e6),
    ),
    _entry("eval_laguerre", [DEGREES, (0.1, 9)], _of_laguerre, _seams(1e-6)),
    _entry("eval_hermite", [(2, 8), (-2, 2)], _of_hermite, _seams(), domain=_has_degree),
    _entry("eval_hermitenorm", [(2, 10), (-2, 2)], _of_hermite, _seams(), domain=_has_degree),
    _entry("eval_chebyt", [DEGREES, INSIDE], _on_an_interval, _seams(-1, 1)),
    _entry("eval_chebyu", [DEGREES, INSIDE], _on_an_interval, _seams(-1, 1)),
    _entry("hermite_function", [DEGREES, (-4, 4)], _of_hermite, _seams(), domain=_has_degree),
    _entry(
        "laguerre_function",
        [DEGREES, (0.2, 4), (0.5, 20)],
        _of_laguerre,
        _seams(1e-6, parameters=1),
        domain=lambda n, alpha, x: (n >= 0) & (alpha > -1) & (x > 0),
        limits=lambda dtype, n, alpha, x: (n <= 20_000) & (alpha <= 1e6),
        bounded=lambda dtype, n, alpha, x: _has_a_half(dtype, alpha),
        hard_cases=((300, -0.9996, 1150.0), (0, -0.5, 0.3), (1, -0.25, 1e-6)),
    ),
    _entry(
        "zernike_radial",
        [(12, 13), (2, 3), (0.1, 0.95)],  # An odd difference of the orders would give 0.
        _on_an_interval,
        _zernike_seams,
        **_OF_ORDERS,
    ),
    _entry(
        "wigner_d",
        [DEGREES, (-5, 5), (-5, 5), (0.2, 3)],
        _on_an_interval,
        _wigner_seams,
        bounded=lambda dtype, *given: _has_a_half(dtype, given[-1]),
        **_OF_ORDERS,
    ),
]
