"""Checks a sampler's call, and runs it in float32 or float64."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from jax_specialops._core.arguments import FLOATS, real_argument
from jax_specialops._core.jax_internals import ShapedArray
from jax_specialops._core.signature import wide_dtype
from jax_specialops.random import _draws
from jax_specialops.random._uniform import uniform_beside

Draw = Callable[..., Array]


def result_shape(
    name: str, shape: Any, parameters: dict[str, Any], rank: int, argument: str = "shape"
) -> tuple[int, ...]:
    """The last `rank` axes of a parameter belong to one draw, and `shape` leaves them out."""
    shapes = [jnp.shape(x) for x in parameters.values()]
    described = " and ".join(
        f"{key.strip()} {own}" for key, own in zip(parameters, shapes, strict=True)
    )
    if len(shapes[0]) < rank:
        raise ValueError(f"{name}: {described} must have an axis of components")
    event = shapes[0][len(shapes[0]) - rank :]
    try:
        common = jnp.broadcast_shapes(*shapes)
    except (TypeError, ValueError):
        raise ValueError(f"{name}: the shapes of {described} must broadcast together") from None
    if shape is None:
        return common
    try:
        wanted = (
            *ShapedArray(shape if np.iterable(shape) else [shape], bool).shape,
            *event,
        )
        if jnp.broadcast_shapes(wanted, common) == wanted:
            return wanted
    except (TypeError, ValueError):
        pass
    raise ValueError(
        f"{name}: {argument} must be one that {described} can broadcast to; got {shape}"
    )


@partial(jax.jit, static_argnums=(0, 1, 2, 3))
def _run(
    draw: Draw, shape: tuple[int, ...], dtype: Any, out_sharding: Any, key: Any, *parameters: Any
) -> Array:
    working = wide_dtype(dtype)
    given = [jnp.asarray(x, working) for x in parameters]
    u, operands = uniform_beside(f"random.{draw.__name__}", key, shape, given, out_sharding)
    x = draw(u, *operands)
    if dtype == working:
        return x
    return jnp.where(jnp.isinf(x), x, _draws.finite(x, dtype)).astype(dtype)


def sample(
    draw: Draw,
    key: Any,
    shape: Any,
    dtype: Any,
    out_sharding: Any,
    method: str = "exact",
    event_rank: int = 0,
    **parameters: Any,
) -> Array:
    name = f"random.{draw.__name__}"
    if method not in ("exact", "approximate"):
        raise ValueError(f"{name}: method must be 'exact' or 'approximate'; got {method!r}")
    # An array, since making one brings JAX's warning for a type that is not enabled.
    dtype = jnp.result_type(float) if dtype is None else jnp.zeros((), dtype).dtype
    if dtype not in FLOATS:
        raise ValueError(
            f"{name}: dtype must be float16, bfloat16, float32 or float64; got {dtype}"
        )
    checked = {label: real_argument(name, label, x) for label, x in parameters.items()}
    shape = result_shape(name, shape, checked, event_rank)
    return _run(draw, shape, dtype, out_sharding, key, *checked.values())
