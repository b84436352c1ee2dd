"""Every order of a function at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import signature
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array

from jax_specialops._core.arguments import FirstOrder, whole_number
from jax_specialops._core.broadcast import shard_together, vary_together
from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import Options, dtype_of
from jax_specialops._orders.primitives import table
from jax_specialops._orders.runs import RUNS, Orders

MOST_ORDERS = 20_001


@dataclass(frozen=True)
class _AtAllOrders:
    count: int
    is_leading: bool
    is_easy: bool

    def __call__(
        self, function: Function, options: Options, derivative: int, *operands: Array
    ) -> Array:
        orders = Orders(RUNS[function], self.count, options, self.is_leading, self.is_easy)
        own = function.signature
        wanted = own.values[0].raised(*[len(operands) - 1] * derivative)
        dtype = dtype_of(own.results[0], own.real_dtype(operands))
        return table(orders, wanted, dtype, *shard_together(vary_together(operands)))


def _evaluator(count: int, is_leading: bool, function: Function, *values: Any) -> _AtAllOrders:
    is_hard = RUNS[function].has_hard_parameters
    # Beside a limit, rounding could still take a parameter over it.
    known = [np.float32(x) for x in values[:-1] if not isinstance(x, Array)]
    is_easy = bool(is_hard and len(known) == len(values) - 1 and not np.any(is_hard(*known)))
    return _AtAllOrders(count, is_leading, is_easy)


def _name_of(fn: Any) -> str:
    """Of one of our functions that has a run, with or without options."""
    own = fn.func if isinstance(fn, partial) and not fn.args else fn
    names = {function.name for function in RUNS} | {"legendre_p"}
    name = getattr(own, "__name__", None)
    if name not in names or getattr(own, "__module__", None) != "jax_specialops":
        raise TypeError(
            "all_orders: fn must be a function of jax_specialops that has a recurrence in its "
            "first argument, or a functools.partial that sets its options; got "
            f"{name or fn!r}. Those are {', '.join(sorted(names))}"
        )
    return name


def all_orders(fn: Callable[..., Array], count: int, *, axis: int = -1) -> Callable[..., Array]:
    """A function that gives `fn(first + k, ...)` for every `k` below `count`, along a new axis.

    One recurrence gives them all, and a backward pass stores no table.

    Args:
        fn: a Bessel, spherical or Hankel function, in its plain, scaled, log or ratio form; `expn`;
            or a polynomial, weighted or not. Its first argument becomes the first order.
        count: a Python integer, from 1 to 20,001.
        axis: where the orders go in the result.

    Example:
        >>> import jax_specialops as so
        >>> print(so.all_orders(so.eval_chebyt, 4)(0, 0.5))
        [ 1.   0.5 -0.5 -1. ]
    """
    name = _name_of(fn)
    count = whole_number("all_orders", "count", count, MOST_ORDERS, lowest=1)
    axis = whole_number("all_orders", "axis", axis, 64, lowest=-64)
    parameters = signature(fn)
    # Some functions put an axis of derivatives first.
    evaluator = partial(_evaluator, count, axis == ("diff_n" in parameters.parameters))

    def at_all_orders(*arguments: Any, **keywords: Any) -> Array:
        bound = parameters.bind(*arguments, **keywords)
        first, *rest = bound.args
        result = fn(FirstOrder(first, evaluator), *rest, **bound.kwargs)
        if not -result.ndim <= axis < result.ndim:
            raise ValueError(f"all_orders: axis {axis} is outside a result of shape {result.shape}")
        return jnp.moveaxis(result, -1, axis)

    at_all_orders.__name__ = f"all_orders_of_{name}"
    return at_all_orders
