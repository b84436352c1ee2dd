"""The accuracy contract for a complex variable, where an error is a modulus."""

from functools import cache

import jax
import jax.numpy as jnp
import numpy as np

from support.contract import (
    HIGHER_TOLERANCE,
    PARTIAL_EPSILONS,
    allowed_with_several_arguments,
)
from support.families import modules

COMPLEX_ENTRIES = [
    entry for module in modules("complex_entries").values() for entry in module.ENTRIES
]
COMPLEX_ENTRY = {entry.label: entry for entry in COMPLEX_ENTRIES}


def along_real_axis(function, position):
    def derivative(*arguments):
        def of_one(x):
            return function(*arguments[:position], x, *arguments[position + 1 :])

        return jax.jvp(of_one, (arguments[position],), (jnp.ones_like(arguments[position]),))[1]

    return derivative


@cache
def compiled(entry, counts):
    function = entry
    for position, count in enumerate(counts):
        for _ in range(count):
            function = along_real_axis(function, position)
    return jax.jit(function)


def _raised(counts, position):
    return tuple(n + (i == position) for i, n in enumerate(counts))


def references(entry, arguments, wanted):
    """By its counts, each wanted partial, the value, and their sensitivities to the inputs."""
    moving, wanted = entry.moving(arguments), {*wanted, (0,) * len(arguments)}
    needed = sorted(wanted | {_raised(counts, i) for counts in wanted for i in moving})
    rows = [entry.exact(point, needed) for point in zip(*arguments, strict=True)]
    exact = dict(zip(needed, np.array(rows).T, strict=True))
    with np.errstate(all="ignore"):
        return {
            counts: (
                exact[counts],
                sum(
                    np.abs(arguments[i], dtype="f8") * abs(exact[_raised(counts, i)])
                    for i in moving
                ),
            )
            for counts in wanted
        }


def excess(entry, arguments, counts, known, dtype):
    """The error over what is allowed."""
    true, sensitivity = known[counts]
    info, order = np.finfo(dtype), sum(counts)
    got = np.asarray(compiled(entry, counts)(*arguments), complex)
    with np.errstate(all="ignore"):
        has_floor = any(
            n and floor for n, floor in zip(counts[::-1], entry.floors[::-1], strict=False)
        )
        floor = abs(known[(0,) * len(counts)][0]) if has_floor else 0
        if order == 0:
            allowed = allowed_with_several_arguments(abs(true), sensitivity, dtype)
        else:
            allowed = PARTIAL_EPSILONS[dtype] * float(info.eps) * (abs(true) + sensitivity + floor)
        allowed *= entry.multiples[dtype == "float64"]
        allowed += (order > 1) * HIGHER_TOLERANCE[dtype] * abs(true)
        # Each part may be flushed, or overflow, by itself.
        ratio = abs(got - true) / (allowed + 2 * float(info.tiny))
        is_beyond = ~(abs(true) < float(info.max) / 2) | ~np.isfinite(allowed)
        is_large = ~(abs(got) < float(info.max) / 4) | (abs(true) < float(info.max) / 2)
    return np.where(is_beyond & is_large, 0, np.where(np.isnan(ratio), np.inf, ratio))


def first_partials(entry, arguments):
    value = (0,) * len(arguments)
    return [value, *(_raised(value, i) for i in entry.moving(arguments))]


def in_float64(entry, arguments):
    """The value and its sensitivity, as `references` gives them, but from our own float64."""
    wide = entry.cast(arguments, "float64")
    value, *partials = first_partials(entry, arguments)
    slopes = (np.asarray(compiled(entry, counts)(*wide)) for counts in partials)
    with np.errstate(all="ignore"):
        terms = (abs(wide[i] * g) for i, g in zip(entry.moving(wide), slopes, strict=True))
        return {value: (np.asarray(compiled(entry, value)(*wide)), sum(terms))}
