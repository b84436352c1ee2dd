"""How much of the contract's allowance any function of the catalog uses, at any arguments."""

from functools import cache
from typing import NamedTuple

import jax
import numpy as np
from mpmath import mp, mpf

from support.checks import assert_within
from support.contract import (
    ONE_ARGUMENT_ULPS,
    PARTIAL_EPSILONS,
    allowed_with_several_arguments,
    excess,
    ulp,
)
from support.hostile import widened
from support.regions import is_bounded

# Any number of points is run in chunks of this size, so that a dtype needs one compilation.
_CHUNK = 2**12


class Errors(NamedTuple):
    """Each has a row for the value, then one for its partial in each real argument."""

    # The error over its allowance; 0 where nothing was checked.
    shares: np.ndarray
    # Where a wrong result would have been noticed.
    checked: np.ndarray


@cache
def _compiled(entry):
    return jax.jit(jax.vmap(jax.value_and_grad(entry, entry.reals)))


def with_partials(entry, arguments):
    """Rows of float64: the value, then its partial in each real argument."""
    size = len(arguments[0])
    columns = [np.pad(a, (0, -size % _CHUNK)).reshape(-1, _CHUNK) for a in arguments]
    chunks = [_compiled(entry)(*chunk) for chunk in zip(*columns, strict=True)]
    with np.errstate(invalid="ignore"):
        rows = [np.array([value, *partials], np.float64) for value, partials in chunks]
    return np.concatenate(rows, 1)[:, :size]


def _central_difference(entry, point, i):
    # An argument of 0 has no scale of its own, so it takes the smallest of the others'.
    step = min(abs(point[i]) or min(abs(p) or 1 for p in point), 1) * mpf(2) ** -50
    for extra_bits in (0, 1100):  # The more are for a function that is flat.
        with mp.extraprec(extra_bits):
            above, below = (
                entry.reference(*point[:i], point[i] + shift, *point[i + 1 :], **entry.options)
                for shift in (step, -step)
            )
            if abs(above - below) > abs(above) * mp.eps * 2**70:
                break
    return (above - below) / (2 * step)


def exact_with_partials(entry, point):
    """The same at one point, from the reference; in an order or shape, by central differences."""
    spread = max(abs(mp.mag(p)) if p else 0 for p in map(float, point))
    with mp.workprec(170 + 2 * spread):
        point = [mpf(float(p)) for p in point]
        partials = (
            entry.exact(*point, order=1)
            if i == entry.variable
            else _central_difference(entry, point, i)
            for i in entry.reals
        )
        return [float(number) for number in (entry.exact(*point), *partials)]


def _or_zero(x):
    return np.where(np.isnan(x), 0, x)


def _allowances(entry, wide, true, dtype):
    eps, leeway = float(np.finfo(dtype).eps), entry.leeway
    ours = with_partials(entry, wide)
    # Sensitivities need few digits, so they come from our own float64 partials.
    of_value = sum(abs(wide[i] * partial) for i, partial in zip(entry.reals, ours[1:], strict=True))
    moved = ([*wide[:i], wide[i] * (1 - 2.0**-46), *wide[i + 1 :]] for i in entry.reals)
    changes = [abs(with_partials(entry, point) - ours) * 2.0**46 for point in moved]
    of_partials = sum(changes)[1:]
    if leeway.far_sensitivity:
        x = wide[entry.variable]
        of_partials = np.where(x <= entry.lowest, leeway.far_sensitivity(x, true[0]), of_partials)
    scales = abs(true[1:]) + _or_zero(of_partials)
    for_value = allowed_with_several_arguments(true[0], of_value, dtype)
    if len(wide) == 1 and not leeway.counts_as_several:
        envelope = entry.envelope(wide[0]) if entry.is_held_to_envelope(dtype) else 0
        size = ulp(np.fmax(abs(true[0]), envelope), dtype)
        for_value = np.where(
            wide[0] > entry.lowest, entry.slack * ONE_ARGUMENT_ULPS[dtype] * size, for_value
        )
    if leeway.partial_floors:
        for scale, floor in zip(scales, leeway.partial_floors(true[0]), strict=True):
            scale += floor
    for_partials = PARTIAL_EPSILONS[dtype] * eps * _or_zero(scales)
    allowed = np.maximum([for_value, *for_partials], 2 * float(np.finfo(dtype).smallest_subnormal))
    allowed = allowed * leeway.multiples[dtype == "float64"] + leeway.absolute(dtype, *wide)
    if leeway.steps:
        n, w = leeway.steps(*wide)
        allowed += (
            abs(n) / 2 * eps * (abs(true) + _or_zero(np.fmin(w / abs(wide[-1]), 1) * changes[-1]))
        )
    return allowed


def measure_errors(entry, arguments, true=None, got=None):
    """The reference defaults to our own float64, and what is measured to the function itself."""
    wide, dtype = widened(arguments), arguments[entry.variable].dtype.name
    true = with_partials(entry, wide) if true is None else true
    with np.errstate(all="ignore"):
        allowed = _allowances(entry, wide, true, dtype)
        got = with_partials(entry, arguments) if got is None else got
        shares = excess(got, true, allowed, dtype)
    counts = np.tile(is_bounded(entry, arguments), (len(true), 1))
    if unbounded := entry.leeway.unbounded_partials:
        counts[1:] &= ~np.array(np.broadcast_arrays(*unbounded(dtype, true[0], *wide)))
    # An infinite allowance passes any number, unless the truth is infinite too.
    is_decisive = ~np.isnan(true) & (np.isfinite(allowed) | np.isinf(true))
    return Errors(np.where(counts, shares, 0), counts & is_decisive)


def assert_meets_the_contract(entry, arguments, least_checked, true=None):
    """The value and every partial must each be checked at `least_checked` points or more."""
    shares, checked = measure_errors(entry, arguments, true)
    assert_within(shares.max(0), *arguments)
    counts = checked.sum(1)
    assert counts.min() >= least_checked, f"only {counts} of {checked.shape[1]} points are checked"


def assert_float64_meets_the_contract(entry, arguments, least_checked):
    true = [exact_with_partials(entry, point) for point in zip(*arguments, strict=True)]
    assert_meets_the_contract(entry, arguments, least_checked, np.transpose(true))
