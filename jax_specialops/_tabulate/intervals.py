"""Shows by interval arithmetic that a user's terms have no feature which samples could miss.

No number of samples shows that. But across a cell, if each elementary function's argument moves by
no more than that function's own scale, then whatever a term does there, the samples see it.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import Array

from jax_specialops._fuse.graph import Step

# How far an argument may move. For a function with a pole or a branch point, its logarithm.
_WIDEST = 2.0


class Interval(NamedTuple):
    """Both ends are NaN once a step has been too wide."""

    low: Array
    high: Array


Rule = Callable[..., Interval]


def _hull(*values: Array, is_narrow: Any = True) -> Interval:
    low, high = reduce(jnp.minimum, values), reduce(jnp.maximum, values)
    return Interval(jnp.where(is_narrow, low, jnp.nan), jnp.where(is_narrow, high, jnp.nan))


def _is_clear_of(pole: float, x: Interval) -> Array:
    return abs(jnp.log((x.high - pole) / (x.low - pole))) <= _WIDEST


def product(_: Any, x: Interval, y: Interval) -> Interval:
    return _hull(*(a * b for a in x for b in y))


def _sum(_: Any, x: Interval, y: Interval) -> Interval:
    return Interval(x.low + y.low, x.high + y.high)


def _monotone(bind: Any, x: Interval, *others: Interval) -> Interval:
    ends = (bind(end, *(own.low for own in others)) for end in x)
    return _hull(*ends, is_narrow=x.high - x.low <= _WIDEST)


def _exponential(bind: Any, x: Interval) -> Interval:
    """Where it is 0 throughout, it has no feature either."""
    return _hull(*map(bind, x), is_narrow=(x.high - x.low <= _WIDEST) | (jnp.exp(x.high) == 0))


def _singular_at(pole: float) -> Rule:
    return lambda bind, x: _hull(*map(bind, x), is_narrow=_is_clear_of(pole, x))


def _quotient(bind: Any, x: Interval, y: Interval) -> Interval:
    return _hull(*(bind(a, b) for a in x for b in y), is_narrow=_is_clear_of(0, y))


def _power(bind: Any, x: Interval, y: Interval) -> Interval:
    low, high = _hull(*(bind(a, b) for a in x for b in y))
    return _hull(low, high, is_narrow=_is_clear_of(0, x) & _is_clear_of(0, Interval(low, high)))


def _whole_power(bind: Any, x: Interval) -> Interval:
    """A square or a cube is as smooth as a product."""
    ends = [*map(bind, x), bind(jnp.clip(0, *x))]
    is_low = (bind(jnp.full_like(x.low, 2)) >= 1) & (bind(jnp.full_like(x.low, 2)) <= 8)
    return _hull(*ends, is_narrow=is_low | (_is_clear_of(0, x) & _is_clear_of(0, _hull(*ends))))


def _wave(bind: Any, x: Interval) -> Interval:
    middle, reach = bind((x.low + x.high) / 2), (x.high - x.low) / 2
    return _hull(middle - reach, middle + reach, is_narrow=2 * reach <= _WIDEST)


RULES: dict[str, Rule] = {
    **dict.fromkeys(["add", "add_any"], _sum),
    "sub": lambda _, x, y: Interval(x.low - y.high, x.high - y.low),
    "neg": lambda _, x: Interval(-x.high, -x.low),
    "mul": product,
    "div": _quotient,
    "pow": _power,
    **dict.fromkeys(["integer_pow", "square"], _whole_power),
    **dict.fromkeys(["exp", "expm1"], _exponential),
    **dict.fromkeys(["log", "sqrt", "rsqrt"], _singular_at(0)),
    "log1p": _singular_at(-1),
    **dict.fromkeys(["sin", "cos"], _wave),
    **dict.fromkeys(["logistic", "tanh", "atan", "erf", "erfc", "sinh"], _monotone),
    **{f"specialops_{name}": _monotone for name in ("expit", "tanh", "erf", "erfc", "ndtr")},
}


def apply(step: Step, bind: Callable[..., Array], *operands: Any) -> Interval:
    """An operand that is no Interval is exact."""
    pairs = (x if isinstance(x, Interval) else Interval(x, x) for x in operands)
    return RULES[step.name](bind, *pairs)
