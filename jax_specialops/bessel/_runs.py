"""Runs of orders of any Bessel function: see kernels/functions/bessel/orders.h."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import Kind
from jax_specialops._orders.neighbours import from_neighbours
from jax_specialops._orders.runs import Start, by_plain_calls, declare_run

# A step multiplies by up to 2 v / x, which these keep in float32's range.
_HIGHEST_ORDER, _LEAST_X, _LARGEST_X = 2**19, 2.0**-40, 2.0**40


class Form(IntEnum):
    VALUES = 0
    RATIOS = 1
    LOGARITHMS = 2


def _is_moderate(x: Array) -> Array:
    """Whether it has all its digits, with room to spare."""
    info = jnp.finfo(x.dtype)
    return (jnp.abs(x) >= info.tiny / info.eps) & (jnp.abs(x) <= info.max * info.eps)


@dataclass(frozen=True)
class Cylinder:
    """What the recurrence needs to know of a function.

    Attributes:
        sign: -1 for J, Y and H, and 1 for I and K.
        ratio: from v and x, the next order's function over that of order v.
        falls: whether it is the solution that decays with the order.
        drift: the logarithmic slope of the factor that scales it.
        is_unstable: from x, where the recurrence would lose its digits.
    """

    sign: int
    ratio: Callable[[Array, Array], Array] | None = None
    falls: bool = False
    form: Form = Form.VALUES
    is_spherical: bool = False
    drift: complex = 0
    is_unstable: Callable[[Array], Any] = lambda _: False

    def start(self, function: Function, count: int, first: Array, x: Array, **_: float) -> Start:
        v, half = first.astype(x.real.dtype), self.is_spherical / 2
        size = jnp.abs(x)
        is_easy = (v >= 0) & (v <= _HIGHEST_ORDER) & (size >= _LEAST_X) & (size <= _LARGEST_X)
        pair = [function(first + k, x) for k in (0, 1) if self.form is not Form.RATIOS]
        if self.form is Form.VALUES:
            is_easy &= _is_moderate(jnp.maximum(*map(jnp.abs, pair)))
        elif pair:
            is_easy &= jnp.isfinite(pair[0] + pair[1])
        is_easy &= jnp.logical_not(self.is_unstable(x))
        ratio = x = x.astype(pair[0].dtype) if pair else x
        if self.ratio:
            ratio = self.ratio(v + (half + (count - 1) * self.falls), x)
            is_easy &= _is_moderate(ratio)
        options = {
            "form": self.form,
            "falls": self.falls,
            "sign": self.sign,
            "half": half,
            "drift": self.drift.real,
            "imaginary_drift": self.drift.imag,
        }
        return Start((v, x, *(pair or (x, x)), ratio), options, ~is_easy)

    def _weights(self, n: Array) -> tuple[Any, Any]:
        """DLMF 10.6.1, 10.29.1, 10.51.1 and 10.51.4."""
        down, up = (n / (2 * n + 1), (n + 1) / (2 * n + 1)) if self.is_spherical else (0.5, 0.5)
        is_k = self.sign > 0 and not self.falls
        return (-down, -up) if is_k else (down, self.sign * up)

    def declare(self, *functions: Function | None) -> None:
        for function in filter(None, functions):
            is_complex = function.signature.results[0] is Kind.COMPLEX
            is_plain = self.form is Form.VALUES and not self.drift and not function.scaling
            declare_run(
                function,
                "complex_" * is_complex + "bessel_orders",
                family="bessel",
                start=partial(self.start, function),
                only=lambda wanted: self.form is not Form.RATIOS or not wanted.order,
                beyond=from_neighbours(self._weights) if is_plain else by_plain_calls,
            )
