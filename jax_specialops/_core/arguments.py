"""Checks a public call, and brings its arguments to the form that a primitive takes."""

import inspect
import numbers
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.broadcast import at_rank_of, shard_together, vary_together
from jax_specialops._core.jax_internals import Tracer, is_in_taylor_mode
from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import Kind, Options, dtype_of, wide_dtype, widen
from jax_specialops._core.sources import Row

FLOATS = tuple(map(jnp.dtype, (jnp.float16, jnp.bfloat16, jnp.float32, jnp.float64)))
# Past the limit on an order of every function but `expn`, so that clamping makes no other valid.
LARGEST_ORDER = 2**30


# From a function, its options, an order of derivative and its operands.
Evaluator = Callable[..., Any]


@dataclass(frozen=True)
class FirstOrder:
    """What `all_orders` passes as a function's first argument.

    Attributes:
        evaluator: from the function and its checked arguments, what replaces its own evaluation.
    """

    order: Any
    evaluator: Callable[..., Evaluator]


def _describe(value: object) -> str:
    dtype = getattr(value, "dtype", None)
    return type(value).__name__ if dtype is None else f"{type(value).__name__} of dtype {dtype}"


def option(
    function: str, name: str, value: object, accepted: str, is_valid: Callable[[float], bool]
) -> float:
    """An option as a float, or an error that says what is accepted."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        got = type(value).__name__
        if isinstance(value, Tracer):
            got = "a traced value. Under jax.jit, close over it or make it a static argument"
        raise TypeError(f"{function}: {name} must be a plain Python number, {accepted}; got {got}")
    if not is_valid(float(value)):
        raise ValueError(f"{function}: {name} must be {accepted}; got {value!r}")
    return float(value)


def whole_number(function: str, name: str, value: object, highest: int, lowest: int = 0) -> int:
    """An option that sets a result's shape."""
    accepted = f"a whole number from {lowest} to {highest:,}"
    return int(
        option(function, name, value, accepted, lambda n: lowest <= n <= highest and n % 1 == 0)
    )


def flag(function: str, name: str, value: Any) -> bool:
    if not isinstance(value, int | np.bool_) or value not in (0, 1):
        got = _describe(value) if hasattr(value, "dtype") else repr(value)
        raise TypeError(f"{function}: {name} must be a plain True or False; got {got}")
    return bool(value)


def closed_at(function: Function, order: object) -> dict[str, float]:
    """The options of a call whose order may be known, while tracing, to have a closed form."""
    orders = {n for row in function.sources if isinstance(row, Row) for n in row.closed_orders}
    is_known = isinstance(order, int | float | np.generic | np.ndarray) and np.ndim(order) == 0
    return {"closed": 1.0} if is_known and np.asarray(order).item() in orders else {}


def _has_dtype(value: Any, *kinds: Any) -> bool:
    is_array = isinstance(value, Array | np.ndarray | np.generic)
    return is_array and any(jnp.issubdtype(value.dtype, kind) for kind in kinds)


def _checked_integer(function: str, name: str, n: Any) -> Any:
    if isinstance(n, int) and not isinstance(n, bool):
        return max(-LARGEST_ORDER, min(n, LARGEST_ORDER))
    if not _has_dtype(n, jnp.integer):
        raise TypeError(
            f"{function}: {name} must be an integer or an integer array; got {_describe(n)}"
        )
    # Without x64, JAX would wrap a wide NumPy integer around.
    return n if isinstance(n, Array) else _clamp_order(n, np)


def _clamp_order(n: Any, library: Any) -> Any:
    if n.dtype.itemsize >= 4 and n.dtype != np.int32:
        n = library.clip(n, max(-LARGEST_ORDER, np.iinfo(n.dtype).min), LARGEST_ORDER)
    return n.astype(np.int32)


def is_clamped(n: Any) -> bool:
    """Whether an order may be too large to reach its kernel whole."""
    n = _unwrapped(n)
    if isinstance(n, FirstOrder):
        return False
    if isinstance(n, Array):
        return n.dtype.itemsize >= 4 and n.dtype != np.int32
    return np.result_type(n) != np.int32 and bool(np.any(n > LARGEST_ORDER))


def _would_wrap(x: Any) -> bool:
    """Whether x is a NumPy integer that JAX, without x64, would silently cut to 32 bits."""
    if not isinstance(x, np.ndarray | np.generic) or x.dtype.kind not in "iu":
        return False
    narrowed = jax.dtypes.canonicalize_dtype(x.dtype)
    return narrowed != x.dtype and not np.array_equal(x.astype(narrowed), x)


def _checked_real(function: str, name: str, x: Any) -> Any:
    if _has_dtype(x, *FLOATS, jnp.integer, jnp.bool_):
        return x.astype(np.float64) if _would_wrap(x) else x
    if isinstance(x, float | int):
        # JAX refuses a Python integer that its integer type cannot hold.
        return x if abs(x) < 2**31 else float(x)
    raise TypeError(
        f"{function}: {name} must be a real number or array (float16, bfloat16, float32, float64 "
        f"or integer); got {_describe(x)}"
    )


def _unwrapped(value: Any) -> Any:
    """The array in a Flax parameter, for one."""
    is_wrapped = not isinstance(value, Array) and hasattr(value, "__jax_array__")
    return value.__jax_array__() if is_wrapped else value


def real_argument(function: str, name: str, x: Any) -> Any:
    return _checked_real(function, name, _unwrapped(x))


def exact_integer_type(*values: Any) -> Any:
    """The type that integers promote to, or the default one if that would wrap, or else None."""
    if not all(isinstance(x, int) or _has_dtype(x, jnp.integer, jnp.bool_) for x in values):
        return None

    def fits(x: Any, dtype: Any) -> bool:
        if isinstance(x, Array):
            return np.can_cast(x.dtype, dtype)
        return bool(np.all((np.iinfo(dtype).min <= x) & (x <= np.iinfo(dtype).max)))

    promoted = jnp.result_type(*(0 if isinstance(x, int) else x for x in values))
    types = (dtype for dtype in (promoted, jnp.result_type(int)) if dtype.kind in "iu")
    return next((dtype for dtype in types if all(fits(x, dtype) for x in values)), None)


def is_floating(value: Any) -> bool:
    x = _unwrapped(value.order if isinstance(value, FirstOrder) else value)
    return isinstance(x, float) or _has_dtype(x, *FLOATS)


def is_complex(value: Any) -> bool:
    z = _unwrapped(value)
    return isinstance(z, complex) or _has_dtype(z, jnp.complex64, jnp.complex128)


def _checked_complex(function: str, name: str, z: Any) -> Any:
    if is_complex(z):
        return z
    try:
        return _checked_real(function, name, z)
    except TypeError:
        raise TypeError(
            f"{function}: {name} must be a real or complex number or array; got {_describe(z)}"
        ) from None


_CHECKS = {
    Kind.REAL: _checked_real,
    Kind.COUNT: _checked_real,
    Kind.INTEGER: _checked_integer,
    Kind.COMPLEX: _checked_complex,
}


def _common_precision(function: str, arrays: Mapping[str, Array]) -> tuple[Any, bool]:
    """The real type that they promote to, and whether it is weak."""
    try:
        dtype, weak = jax.dtypes.result_type(*arrays.values(), return_weak_type_flag=True)
    except ValueError as error:
        dtypes = " and ".join(f"{name} ({x.dtype})" for name, x in arrays.items())
        raise type(error)(f"{function}: cannot promote {dtypes}. {error}") from None
    if jnp.issubdtype(dtype, jnp.inexact):
        return jnp.finfo(dtype).dtype, weak
    return jax.dtypes.canonicalize_dtype(np.float64 if dtype.itemsize == 8 else np.float32), weak


def _converted(x: Array, kind: Kind, real: Any, weak: bool) -> Array:
    if kind is Kind.INTEGER or (kind is Kind.COUNT and jnp.issubdtype(x.dtype, jnp.integer)):
        return _clamp_order(x, jnp)
    if kind is Kind.COUNT:
        return x.astype(wide_dtype(real))
    if jnp.iscomplexobj(x):
        return x if x.dtype == dtype_of(kind, real) else x.astype(dtype_of(kind, real))
    # A Python number or an integer takes no part in the choice of 16 bits, and is not cut to them.
    real = real if x.dtype == real else wide_dtype(real)
    # A cast would make a weak type strong. An integer order has no say, however strict the mode.
    with jax.numpy_dtype_promotion("standard"):
        x = x if x.dtype == real else x * 1.0 if weak else x.astype(real)
    return lax.complex(widen(x), jnp.zeros_like(widen(x))) if kind is Kind.COMPLEX else x


def check_shapes(function: str, arguments: Mapping[str, Any]) -> tuple[int, ...]:
    shapes = " and ".join(f"{name.strip()} {x.shape}" for name, x in arguments.items())
    try:
        shape = jnp.broadcast_shapes(*(x.shape for x in arguments.values()))
    except (TypeError, ValueError):
        raise ValueError(f"{function}: the shapes of {shapes} must broadcast together") from None
    policy = jax.numpy_rank_promotion.value
    if policy != "allow" and len({x.ndim for x in arguments.values()} - {0}) > 1:
        message = f"{function}: {shapes} differ in rank, and jax_numpy_rank_promotion is {policy!r}"
        if policy == "raise":
            raise ValueError(message)
        warnings.warn(message, stacklevel=1)
    return shape


def _at_one_order(function: Function, options: Options, derivative: int, *operands: Array) -> Any:
    if not derivative:
        return function(*operands, **dict(options))
    slope = function.derivative(
        derivative, *shard_together(vary_together(operands)), **dict(options)
    )
    dtype = dtype_of(function.signature.results[0], function.signature.real_dtype(operands))
    return slope if slope.dtype == dtype else slope.astype(dtype)


# Jitted because an eager custom_jvp call costs twenty times as much.
@partial(jax.jit, static_argnums=(0, 1, 2, 3), inline=True)
def _apply(
    evaluator: Evaluator, function: Function, options: Options, derivative: int, *values: Any
) -> Any:
    kinds = function.arguments
    arrays = dict(zip(kinds, map(jnp.asarray, values), strict=True))
    shape = check_shapes(function.name, arrays)
    inexact = {name: x for name, x in arrays.items() if kinds[name] in (Kind.REAL, Kind.COMPLEX)}
    real, weak = _common_precision(function.name, inexact)
    if function.of_complex and jnp.iscomplexobj(values[-1]):
        function = function.of_complex
    operands = (_converted(x, function.arguments[name], real, weak) for name, x in arrays.items())
    return evaluator(function, options, derivative, *(at_rank_of(shape, x) for x in operands))


def _call(function: Function, derivative: int, first: Any, *rest: Any, **options: float) -> Any:
    checks = [_CHECKS[kind] for kind in function.arguments.values()]
    if function.of_complex:
        checks[-1] = _checked_complex
    is_run = isinstance(first, FirstOrder)
    given = zip(checks, function.arguments, (first.order if is_run else first, *rest), strict=True)
    values = [check(function.name, name, _unwrapped(value)) for check, name, value in given]
    evaluator = first.evaluator(function, *values) if is_run else _at_one_order
    # Taylor mode would take every argument of a jit to move, and an order has few derivatives.
    apply = inspect.unwrap(_apply) if is_in_taylor_mode() else _apply
    return apply(evaluator, function, tuple(options.items()), derivative, *values)


def call(function: Function, *arguments: Any, derivative: Any = False, **options: float) -> Any:
    """Apply a function, or its slope, to a user's arrays, in the order of its declaration."""
    return _call(function, flag(function.name, "derivative", derivative), *arguments, **options)


def with_derivatives(function: Function, diff_n: int, *arguments: Any, **options: float) -> Array:
    """The value and its first derivatives in the variable, along a new first axis."""
    return jnp.stack([_call(function, d, *arguments, **options) for d in range(diff_n + 1)])
