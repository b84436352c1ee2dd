"""The catalog's rows for the two real branches of Lambert's W."""

from functools import partial

import jax.numpy as jnp
import numpy as np
from functions.lambert import references
from support.entry import Entry, Leeway, Scipy

import jax_specialops as so


def _lambertw_in_float64(x, k=0):
    single, double = references.BRANCH_POINTS
    return so.lambertw(jnp.where(x == single, double, x), k)


def _real_or_nan(result, x):
    return np.where((result.imag == 0) | (x == 0), result.real, np.nan)


_lambertw = partial(
    Entry,
    "lambertw",
    references.lambertw,
    plain=_lambertw_in_float64,
    scipy=Scipy(adapt=_real_or_nan),
)
_BESIDE_BRANCH_POINT = (-0.36787, -0.3125, -0.125)

ENTRIES = [
    Entry(
        "wrightomega",
        references.wrightomega,
        [(-9, 20)],
        increasing=(-np.inf, np.inf),
        landmarks=(-87.33654, -37, -17, -2, 1, 2.0**64),
        leeway=Leeway(counts_as_several=True),
    ),
    _lambertw(
        [(-0.3, 9)],
        domain=lambda x: x > -np.exp(-1),
        increasing=(-1 / np.e, np.inf),
        landmarks=(*_BESIDE_BRANCH_POINT, 2.0**-55, 2.0**-26, 0.125),
        plot=[(-0.3678, 3)],
    ),
    _lambertw(
        [(-0.35, -0.05)],
        {"k": -1},
        domain=lambda x: (x > -np.exp(-1)) & (x < 0),
        landmarks=_BESIDE_BRANCH_POINT,
    ),
]
