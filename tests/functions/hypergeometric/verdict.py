"""Holds values at any arguments to "right or NaN", against Arb."""

from functools import cache
from math import prod
from typing import NamedTuple

import jax
import numpy as np
from flint import acb, arb, ctx
from functions.hypergeometric import draws
from functions.hypergeometric.references import in_arb
from support.complex_entry import COMPLEX
from support.complex_errors import along_real_axis
from support.contract import allowed_with_several_arguments

import jax_specialops as so

NAMES = ["hyp0f1", "hyp1f1", "hyp2f1", "complex_hyp2f1"]
MULTIPLES = {"float32": 4, "float64": 32}


class Verdict(NamedTuple):
    arguments: list
    # The error over its allowance, or 0 where either side has no number.
    shares: np.ndarray
    is_nan: np.ndarray
    has_reference: np.ndarray


def balls_of(point):
    *parameters, z = map(complex, point)
    # The sign of a zero picks the side of the cut.
    beside_cut = arb(np.copysign(1, z.imag)) * arb(2) ** -200 * np.iscomplexobj(point[-1])
    return [*map(acb, parameters), acb(z.real, z.imag or beside_cut * int(z.real > 1))]


def _accurately(function):
    for doublings in range(8):
        ctx.prec = 128 << doublings
        ball = function()
        if ball.is_finite() and (ball.rel_accuracy_bits() > 60 or abs(ball) < arb(2) ** -1100):
            return ball.mid()
    return acb(np.nan)


def _exact(*point):
    return complex(_accurately(lambda: in_arb(*balls_of(point))))


def share_in_arb(point, got, dtype):
    """For where the value or its slope leaves float64's range. Only the variable's rounding counts.

    An infinite part stands for every number past the largest, with its sign.
    """
    *upper, lower, z = balls_of(point)
    true = _accurately(lambda: in_arb(*upper, lower, z))
    ratio = _accurately(lambda: in_arb(*(p + 1 for p in (*upper, lower)), z) * z / true)
    condition = float(abs(ratio * prod(upper) / lower))
    allowed = MULTIPLES[dtype] * float(allowed_with_several_arguments(1, condition, dtype))
    largest = float(np.finfo(dtype).max)

    def error(ours, part):
        if np.isinf(ours):
            return (largest - part * float(np.sign(ours))).max(0)
        return abs(float(ours) - part)

    whole = acb(error(got.real, true.real), error(got.imag, true.imag))
    return float(abs(whole) / abs(true)) / allowed


@cache
def _compiled(name):
    function = getattr(so, name.removeprefix("complex_"))

    def sensitivity(*arguments):
        terms = (abs(a * along_real_axis(function, i)(*arguments)) for i, a in enumerate(arguments))
        return sum(map(jax.numpy.nan_to_num, terms))

    return jax.jit(function), jax.jit(sensitivity)


def draw(name, size, dtype, times_promised=1, seed=0):
    """In this dtype, off the poles, and with no subnormal."""
    largest = draws.PROMISED[name.removeprefix("complex_")] * times_promised
    columns = getattr(draws, name)(np.random.default_rng(seed), 2 * size, largest)
    with np.errstate(over="ignore"):
        columns = [a.astype(COMPLEX[dtype] if np.iscomplexobj(a) else dtype) for a in columns]
    lower, is_normal = columns[-2], [(a == 0) | (abs(a) >= np.finfo(dtype).tiny) for a in columns]
    usable = np.isfinite(columns).all(0) & np.all(is_normal, 0) & ((lower > 0) | (lower % 1 != 0))
    return [a[usable][:size] for a in columns]


def judge(name, arguments):
    value, sensitivity = _compiled(name)
    dtype, info = arguments[0].dtype.name, np.finfo(arguments[0].dtype)
    got = np.asarray(value(*arguments), complex)
    true = np.array([_exact(*point) for point in zip(*arguments, strict=True)], complex)
    # A sensitivity needs few digits, so it comes from our own float64 partials.
    kappa = np.asarray(sensitivity(*(a.astype(np.result_type(a, float)) for a in arguments)))

    def in_range(z):
        return np.clip(z.real, -info.max, info.max) + 1j * np.clip(z.imag, -info.max, info.max)

    with np.errstate(all="ignore"):
        allowed = MULTIPLES[dtype] * allowed_with_several_arguments(abs(true), kappa, dtype)
        error = abs(in_range(got) / 4 - in_range(true) / 4)
        shares = error / (allowed / 4 + float(info.tiny))
    is_nan, has_reference = np.isnan(got), ~np.isnan(true)
    shares = np.where(is_nan | ~has_reference, 0, shares)
    for i in np.flatnonzero(shares > 1):
        shares[i] = share_in_arb([a[i] for a in arguments], got[i], dtype)
    return Verdict(arguments, shares, is_nan, has_reference)
