"""Second, third and mixed derivatives, beside the seams and at hostile points."""

from functools import cache

import numpy as np
import pytest
from support import higher
from support.catalog import ENTRIES, WIDE_DTYPES
from support.errors import with_partials
from support.hostile import widened
from support.regions import is_bounded, select
from support.seams import beside_seams

EXTREMES = [1e-30, 1e-12, 1e-5, 0.01, 0.5, 1 - 2.0**-24, 1, 1.5, 3, 30, 170, 1e4, 1e9]
ORDERS = [0, 1, 2, 3, 17, 100]
POINTS_OF_EACH_KIND = 8


def has_reference(entry, arguments):
    """Differences need a value that is in range."""
    value = with_partials(entry, widened(arguments))[0]
    in_range = (abs(value) > 1e-300) & (abs(value) < 1e300)
    is_quick = select(entry.searchable, arguments) & select(entry.differenceable, arguments)
    return is_bounded(entry, arguments) & is_quick & in_range


@cache
def points(entry, count, seed=0):
    """In float32, so that one reference serves both dtypes."""
    rng = np.random.default_rng(seed)
    reals = np.float32([*EXTREMES, *EXTREMES, *np.negative(EXTREMES)])
    hostile = [
        rng.choice(reals if i in entry.reals else np.int32(ORDERS), 40 * count)
        for i in range(len(entry.ranges))
    ]
    chosen = []
    for pool in [hostile, *(beside_seams(entry, dtype, count, seed) for dtype in WIDE_DTYPES)]:
        with np.errstate(over="ignore"):
            pool = [a.astype(np.float32) if i in entry.reals else a for i, a in enumerate(pool)]
        usable = np.flatnonzero(has_reference(entry, pool))
        places = rng.choice(usable, count if not chosen else count // 2)
        chosen.append([a[places] for a in pool])
    return [np.concatenate(columns) for columns in zip(*chosen, strict=True)]


def faults(entry, narrow, results, true):
    """The partials that miss the contract, and the share of all that was checked."""
    found, checked = [], []
    wide = [a.astype(np.float64) if i in entry.reals else a for i, a in enumerate(narrow)]
    for dtype in WIDE_DTYPES:
        for counts, shares in zip(
            higher.orders(entry), higher.shares(entry, results, true, dtype), strict=True
        ):
            if sum(counts) > 1:
                bounded = np.broadcast_to(entry.higher_bounded(counts, *wide), shares.shape)
                bounded = bounded & (abs(true[0]) >= np.finfo(dtype).tiny)
                checked.append(bounded.mean())
                missed = np.flatnonzero(bounded & (shares > 1))
                found += [(dtype, counts, [a[i].item() for a in wide], shares[i]) for i in missed]
    return found, min(checked)


@pytest.mark.parametrize("entry", ENTRIES)
def test_second_third_and_mixed_derivatives(entry, bundled):
    results = bundled(lambda entry: higher.trial(entry, points(entry, POINTS_OF_EACH_KIND)))
    arguments = points(entry, POINTS_OF_EACH_KIND)
    true = np.transpose([higher.exact(entry, point) for point in zip(*arguments, strict=True)])
    found, share_checked = faults(entry, arguments, results, true)
    assert not found
    assert share_checked >= 1 / 4
