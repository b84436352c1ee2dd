"""For each law, the ranges from which the benchmarks draw its shapes."""

_SHAPE, _PROBABILITY, TRIALS, _INDEX = (0.5, 20), (0.05, 0.95), (1, 200), (-0.3, 0.3)
_NONCENTRALITY = (0, 100)
SHAPES: dict[str, list[tuple[float, float]]] = {
    **{name: [] for name in ("norm", "expon", "cauchy", "laplace", "logistic", "gumbel_r")},
    **{
        name: [_SHAPE]
        for name in ("gamma", "invgamma", "chi2", "t", "invgauss", "vonmises", "poisson")
    },
    **{name: [_SHAPE, _SHAPE] for name in ("beta", "f", "nbinom2")},
    "lognorm": [(0.2, 2)],
    "weibull_min": [(0.5, 5)],
    "gengamma": [_SHAPE, (0.5, 3)],
    "genextreme": [_INDEX],
    "genpareto": [_INDEX],
    "skewnorm": [(-8, 8)],
    "binom": [TRIALS, _PROBABILITY],
    "nbinom": [_SHAPE, _PROBABILITY],
    "geom": [_PROBABILITY],
    "betabinom": [TRIALS, _SHAPE, _SHAPE],
    "ncx2": [_SHAPE, _NONCENTRALITY],
    "ncf": [_SHAPE, _SHAPE, _NONCENTRALITY],
    "nct": [_SHAPE, (-10, 10)],
    "rice": [(0, 10)],
    "skellam": [_SHAPE, _SHAPE],
}
