"""Holds first and second partials to "right or NaN", against differences in Arb."""

from functools import cache
from itertools import combinations_with_replacement

import jax
import numpy as np
from flint import acb, arb, ctx
from functions.hypergeometric.references import in_arb
from functions.hypergeometric.verdict import MULTIPLES, Verdict, balls_of
from support.complex_errors import along_real_axis
from support.contract import HIGHER_TOLERANCE, PARTIAL_EPSILONS

import jax_specialops as so

_STEP_BITS = 100


def exact(point, positions):
    """The partial in these arguments, and the same without the steps in parameters."""
    *_, lower, z = map(complex, point)
    from_pole = abs(lower - min(round(lower.real), 0))
    units = [*[1] * (len(point) - 2), min(from_pole, 1), min(abs(z) or 1, abs(1 - z) or 1)]

    def difference(balls, left):
        if not left:
            return in_arb(*balls)
        i, step = left[0], arb(units[left[0]]) * arb(2) ** -_STEP_BITS
        # Downward in the variable, which keeps z = 1 off the cut.
        below = [*balls[:i], balls[i] - step, *balls[i + 1 :]]
        return (difference(balls, left[1:]) - difference(below, left[1:])) / step

    def accurately(left):
        for bits in 512, 2048, 4096:
            ctx.prec = bits
            ball = difference(balls_of(point), left)
            if ball.is_finite() and (ball.rel_accuracy_bits() > 60 or abs(ball) < arb(2) ** -1100):
                return complex(ball.mid())
        return complex(acb(np.nan))

    return accurately(positions), accurately([i for i in positions if i == len(point) - 1])


@cache
def _compiled(name, positions):
    function = getattr(so, name.removeprefix("complex_"))
    for position in positions:
        function = along_real_axis(function, position)
    return jax.jit(function)


def judge(name, arguments, order, seed=0):
    """Each point tries one partial of this order. It also returns their positions."""
    count, size = len(arguments), len(arguments[0])
    every = list(combinations_with_replacement(range(count), order))
    chosen = np.random.default_rng(seed).integers(len(every), size=size)
    dtype, info = arguments[0].dtype.name, np.finfo(arguments[0].dtype)
    wide = [a.astype(np.result_type(a, float)) for a in arguments]
    got, kappa = np.zeros(size, complex), np.zeros(size)
    for k, positions in enumerate(every):
        ours, is_own = _compiled(name, positions), chosen == k
        got[is_own] = ours(*(a[is_own] for a in arguments))
        # A sensitivity needs few digits, so it comes from our own float64.
        at = [a[is_own] for a in wide]
        moved = ([*at[:i], at[i] * (1 - 2.0**-30), *at[i + 1 :]] for i in range(count))
        with np.errstate(all="ignore"):
            kappa[is_own] = sum(np.nan_to_num(abs(ours(*p) - ours(*at))) for p in moved) * 2.0**30
    positions = [every[k] for k in chosen]
    true, floor = np.transpose(list(map(exact, zip(*arguments, strict=True), positions)))
    with np.errstate(all="ignore"):
        unit = MULTIPLES[dtype] * PARTIAL_EPSILONS[dtype] * float(info.eps)
        relative = unit if order == 1 else HIGHER_TOLERANCE[dtype]
        allowed = relative * abs(true) + unit * (kappa + abs(floor)) + float(info.tiny)
        shares = abs(got - true) / allowed
    has_reference = (abs(true) < info.max / 4) & (abs(floor) < info.max / 4)
    # A difference cannot tell an infinite partial at z = 1, nor the sensitivity of a vast phase.
    has_reference &= {2: arguments[-1].real > -1e24, 3: True, 4: arguments[-1] != 1}[count]
    is_nan = np.isnan(got)
    return Verdict(
        arguments, np.where(is_nan | ~has_reference, 0, shares), is_nan, has_reference
    ), positions
