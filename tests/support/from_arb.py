"""References from Arb's ball arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass

from flint import arb, ctx
from mpmath import mp, mpf

_UNDERFLOW_BITS = 4000


def to_working_precision(formula, *arguments, spare=64):
    """A function of balls, in as many bits as it takes to fill mpmath's."""
    for doublings in range(10):
        ctx.prec = (mp.prec + spare) << doublings
        ball = formula(*(arb(mp.convert(a)) for a in arguments))
        if ball.rel_accuracy_bits() > mp.prec:
            return mp.ldexp(*map(int, ball.mid().man_exp()))
        # A result that is exactly 0 may never get a relative accuracy.
        if ball.abs_upper() < arb(2) ** -(_UNDERFLOW_BITS + mp.prec) and 0 in ball:
            return mpf(0)
    raise ArithmeticError(f"no reference at {arguments}")


@dataclass(frozen=True)
class FromArb:
    """For a function of an order and x > 0."""

    formula: Callable
    # With too few bits for its series, Arb integrates K, a hundred times more slowly.
    uses_k: bool = False
    has_pole: bool = False
    # Whether steps are relative to x above 1 too, and to the order: it neither oscillates nor
    # grows exponentially in them.
    scales_with_x: bool = False
    scales_with_order: bool = False

    def __call__(self, v, x, order=0, in_order=0):
        """A derivative in x and in v, by differences in so many digits that they are exact."""
        if not order and not in_order:
            return self._value(v, x)
        # Far from x = 1 the function may be nearly flat, unless it has a pole at 0.
        is_flat_at_zero = bool(order and not self.has_pole)
        flatness = order * mp.mag(x) if x > 1 else -2 * mp.mag(x) * is_flat_at_zero
        v_unit = v if self.scales_with_order else 1
        x_unit = x if self.scales_with_x else min(x, 1)
        with mp.workprec(mp.prec // 2 + max(0, flatness)):
            result = mp.diff(
                lambda s, t: self._value(v + v_unit * s, x + x_unit * t), (0, 0), (in_order, order)
            )
        return result / v_unit**in_order / x_unit**order

    def with_parity(self, n, x, order=0):
        """At any real x, for a function that has the parity of n."""
        return self(n, x, order) if x > 0 else (-1) ** (n + order) * self(n, -x, order)

    def _value(self, v, x):
        spare = 64 + (int(8 * x) if x < 250 and self.uses_k else 0)
        return to_working_precision(self.formula, v, x, spare=spare)


def by_differences(value, position=-1):
    """A reference with derivatives in one argument, by differences, from one of values alone."""

    def reference(*point, order=0):
        if not order:
            return value(*point)
        i = position % len(point)
        unit = min(abs(point[i]) or 1, 1)
        # The function may be nearly flat in an argument that is far from the others in size.
        spread = sum(abs(mp.mag(p)) for p in point if p)
        with mp.workprec(mp.prec // 2 + 2 * spread):
            along = mp.diff(
                lambda t: value(*point[:i], point[i] + unit * t, *point[i + 1 :]), 0, order
            )
        return along / unit**order

    return reference
