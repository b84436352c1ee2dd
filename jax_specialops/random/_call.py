"""Checks a sampler's call, and runs it in float32 or float64."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.arguments import FLOATS, real_argument
from jax_specialops._core.broadcast import standard_promotion
from jax_specialops._core.jax_internals import ShapedArray
from jax_specialops._core.signature import wide_dtype
from jax_specialops.random._counts import binomial, multinomial
from jax_specialops.random._noise import noise_beside
from jax_specialops.random._variates import finite

Draw = Callable[..., Array]
# Their first parameter is a count.
_OF_TRIALS = binomial, multinomial


def result_shape(
    name: str,
    shape: Any,
    parameters: dict[str, Any],
    vector: str | None = None,
    argument: str = "shape",
) -> tuple[int, ...]:
    """The last axis of the parameter `vector` belongs to one draw, and `shape` leaves it out."""
    shapes = {label: jnp.shape(x) for label, x in parameters.items()}
    described = " and ".join(f"{label.strip()} {own}" for label, own in shapes.items())
    event: tuple[int, ...] = ()
    if vector:
        if not shapes[vector]:
            raise ValueError(f"{name}: {vector} () must have an axis of components")
        shapes[vector], event = shapes[vector][:-1], shapes[vector][-1:]
    try:
        common = jnp.broadcast_shapes(*shapes.values())
    except (TypeError, ValueError):
        raise ValueError(f"{name}: the shapes of {described} must broadcast together") from None
    if shape is None:
        return *common, *event
    try:
        wanted = ShapedArray(shape if np.iterable(shape) else [shape], bool).shape
        if jnp.broadcast_shapes(wanted, common) == wanted:
            return *wanted, *event
    except (TypeError, ValueError):
        pass
    raise ValueError(
        f"{name}: {argument} must be one that {described} can broadcast to; got {shape}"
    )


def _rounded(x: Array, dtype: Any) -> Array:
    if x.dtype == dtype:
        return x
    return jnp.where(jnp.isinf(x), x, finite(x, dtype)).astype(dtype)


@partial(jax.jit, static_argnums=(0, 1, 2, 3))
def _run(
    draw: Draw, shape: tuple[int, ...], dtype: Any, out_sharding: Any, key: Any, *parameters: Any
) -> Array:
    working = wide_dtype(dtype)
    given = [jnp.asarray(x, working) for x in parameters]
    noise, given = noise_beside(f"random.{draw.__name__}", key, shape, working, given, out_sharding)
    with standard_promotion():
        return _rounded(draw(noise, *given), dtype)


@partial(jax.jit, static_argnums=(0, 1, 2, 3))
def _run_counts(
    draw: Draw, shape: tuple[int, ...], dtype: Any, out_sharding: Any, key: Any, *parameters: Any
) -> Array:
    """No parameter is rounded to the result's type, and an int32 number of trials not at all."""
    arrays = [lax.stop_gradient(jnp.asarray(x)) for x in parameters]
    is_wide = any(x.dtype.itemsize == 8 for x in arrays) or dtype.itemsize == 8
    working = np.dtype(np.float64 if is_wide else np.float32)
    given = [x.astype(working) for x in arrays]
    if draw in _OF_TRIALS and np.can_cast(arrays[0].dtype, np.int32):
        given[0] = arrays[0].astype(np.int32)
    noise, given = noise_beside(f"random.{draw.__name__}", key, shape, working, given, out_sharding)
    with standard_promotion():
        return _rounded(draw(noise, dtype, *given), dtype)


def _result_type(name: str, dtype: Any, kinds: tuple[type, ...]) -> Any:
    """The first of the kinds is the default."""
    # An array, since making one brings JAX's warning for a type that is not enabled.
    dtype = jnp.result_type(kinds[0]) if dtype is None else jnp.zeros((), dtype).dtype
    if (float in kinds and dtype in FLOATS) or (int in kinds and dtype.kind in "iu"):
        return dtype
    names = {float: "float16, bfloat16, float32 or float64", int: "an integer type"}
    accepted = ", or ".join(names[kind] for kind in kinds)
    raise ValueError(f"{name}: dtype must be {accepted}; got {dtype}")


def sample(
    draw: Draw,
    key: Any,
    shape: Any,
    dtype: Any,
    out_sharding: Any = None,
    method: str = "exact",
    kinds: tuple[type, ...] = (float,),
    vector: str | None = None,
    **parameters: Any,
) -> Array:
    """`kinds` are those of the result's type. The parameter `vector` has an axis of components."""
    name = f"random.{draw.__name__}"
    if method not in ("exact", "approximate"):
        raise ValueError(f"{name}: method must be 'exact' or 'approximate'; got {method!r}")
    dtype = _result_type(name, dtype, kinds)
    checked = {label: real_argument(name, label, x) for label, x in parameters.items()}
    shape = result_shape(name, shape, checked, vector)
    given = (
        jnp.expand_dims(x, -1) if vector not in (None, label) else x for label, x in checked.items()
    )
    return (_run_counts if int in kinds else _run)(draw, shape, dtype, out_sharding, key, *given)
