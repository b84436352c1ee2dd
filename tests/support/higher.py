"""Second, third and mixed derivatives of any function of the catalog, ours and the true ones."""

import itertools
import math

import jax
import jax.numpy as jnp
import numpy as np
from mpmath import mp, mpf

from support.contract import HIGHER_TOLERANCE, PARTIAL_EPSILONS, excess

_STEP_BITS = 90
# A function that is flat needs more digits for its differences, up to the end of float64's range.
_MOST_EXTRA_BITS = 1200


def orders(entry):
    """For each partial up to the third order, how often it is taken in each argument."""
    chosen = (itertools.combinations_with_replacement(entry.reals, k) for k in range(4))
    return [tuple(map(c.count, range(len(entry.ranges)))) for c in itertools.chain(*chosen)]


def _all_partials(entry):
    def partials(*arguments):
        def of_reals(reals):
            given = dict(enumerate(arguments)) | dict(zip(entry.reals, reals, strict=True))
            return (entry(*given.values()),)

        def with_next_order(function):
            def both(reals):
                *lower, highest = function(reals)
                return highest, (*lower, highest)

            def extended(reals):
                slopes, known = jax.jacfwd(both, has_aux=True)(reals)
                return *known, slopes

            return extended

        third = with_next_order(with_next_order(with_next_order(of_reals)))
        tensors = third(jnp.stack([arguments[i] for i in entry.reals]))
        places = [
            tuple(j for j, i in enumerate(entry.reals) for _ in range(counts[i]))
            for counts in orders(entry)
        ]
        return jnp.stack([tensors[len(place)][place] for place in places])

    return jax.vmap(partials, out_axes=1)


def ours(entry, arguments):
    return np.asarray(jax.jit(_all_partials(entry))(*arguments), np.float64)


def trial(entry, narrow):
    """A function and its arguments, whose result `shares` takes: ours in float32, and in float64
    at the same points and beside them in each real argument."""
    wide = [a.astype(np.float64) if i in entry.reals else a for i, a in enumerate(narrow)]
    moved = ([*wide[:i], wide[i] * (1 - 2.0**-30), *wide[i + 1 :]] for i in entry.reals)
    joined = [np.concatenate(columns) for columns in zip(wide, *moved, strict=True)]
    return lambda *calls: [_all_partials(entry)(*a) for a in calls], (narrow, joined)


def exact(entry, point):
    """By forward differences, in so many digits that they are exact."""
    point = [mpf(float(p)) for p in point]
    steps = [min(abs(p) or 1, abs(1 - p) or 1, 1) * mpf(2) ** -_STEP_BITS for p in point]
    spread = max(mp.mag(p) for p in [*point, 1]) - min(map(mp.mag, steps))
    for extra in (100, 400, _MOST_EXTRA_BITS):
        with mp.workprec(3 * spread + extra):
            values = {
                counts: entry.reference(
                    *(p + k * h for p, k, h in zip(point, counts, steps, strict=True)),
                    **entry.options,
                )
                for counts in orders(entry)
            }
            differences = [_difference(values, counts) for counts in values]
            if min(map(abs, differences)) > abs(differences[0]) * mp.eps * 2**60:
                break
    return [
        float(difference / mp.fprod(h**k for h, k in zip(steps, counts, strict=True)))
        for difference, counts in zip(differences, values, strict=True)
    ]


def _difference(values, counts):
    return mp.fsum(
        (-1) ** (sum(counts) - sum(at)) * math.prod(map(math.comb, counts, at)) * values[at]
        for at in itertools.product(*(range(k + 1) for k in counts))
    )


def shares(entry, results, true, dtype):
    """Each partial's error over its allowance, at each point."""
    here, *beside = np.split(np.asarray(results[1]), len(entry.reals) + 1, 1)
    got = here if dtype == "float64" else np.asarray(results[0], np.float64)
    with np.errstate(all="ignore"):
        # Sensitivities need few digits, so they come from our own float64.
        sensitivity = sum(abs(moved - here) for moved in beside) * 2.0**30
        sizes = np.where(np.isfinite(sensitivity), sensitivity, 0)
        if entry.leeway.has_higher_floor:
            row = orders(entry).index
            alone = [
                row(tuple(k * (i == entry.variable) for i, k in enumerate(c)))
                for c in orders(entry)
            ]
            sizes += abs(true[alone])
        allowed = HIGHER_TOLERANCE[dtype] * abs(true) + float(np.finfo(dtype).tiny)
        allowed += PARTIAL_EPSILONS[dtype] * float(np.finfo(dtype).eps) * sizes
        return excess(got, true, allowed, dtype)
