"""Checks a call, brings its arrays to one type, and runs a method on the placed law."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.arguments import check_shapes, real_argument
from jax_specialops._core.broadcast import at_rank_of
from jax_specialops._core.signature import wide_dtype
from jax_specialops.random._call import result_shape
from jax_specialops.random._noise import Noise, noise_beside
from jax_specialops.stats import _draws, _methods
from jax_specialops.stats._elementwise import Care, elementwise
from jax_specialops.stats._placed import Placed
from jax_specialops.stats._truncated import Truncated


class Recipe(NamedTuple):
    """What makes a placed law from named arrays, and which of those are counts."""

    name: str
    place: Callable[..., Placed]
    counts: frozenset[str]
    takes_powers: bool = False


# A law's parameters, and then the bounds of each truncation.
Layers = tuple[dict[str, Any], ...]


def checked(function: str, name: str, x: Any, is_count: bool) -> Any:
    x = real_argument(function, name, x)
    if isinstance(x, int):
        return np.int32(x) if is_count else float(x)
    return x


def _is_integer(x: Array) -> bool:
    return not jnp.issubdtype(x.dtype, jnp.floating)


def _types(
    function: str, counts: frozenset[str], named: Sequence[tuple[str, Array]]
) -> tuple[Any, Any]:
    """The result's type, and the one to compute in. An integer has no say in the first."""
    try:
        dtype = jnp.result_type(*(x for _, x in named if not _is_integer(x)), float)
    except ValueError as error:
        raise type(error)(f"{function}: {error}") from None
    is_wide = any(
        name in counts and _is_integer(x) and not np.can_cast(x.dtype, np.int32)
        for name, x in named
    )
    return dtype, jnp.result_type(float) if is_wide else wide_dtype(dtype)


def _converted(counts: frozenset[str], working: Any, shape: Any, name: str, x: Array) -> Array:
    if name not in counts:
        return at_rank_of(shape, x.astype(working))
    is_exact = _is_integer(x) and working == np.float32
    return at_rank_of(shape, lax.stop_gradient(x.astype(np.int32 if is_exact else working)))


def _prepared(
    function: str, recipe: Recipe, layers: Layers, shape: Any = ()
) -> tuple[Layers, Any, Array | None]:
    """Also the result's type, and where an unsigned count is too large for the kernels."""
    layers = jax.tree.map(jnp.asarray, layers)
    named = [item for layer in layers for item in layer.items()]
    labels = {f"{name}{' ' * i}": x for i, (name, x) in enumerate(named)}
    shape = jnp.broadcast_shapes(shape, check_shapes(function, labels))
    dtype, working = _types(function, recipe.counts, named)
    convert = partial(_converted, recipe.counts, working, shape)
    unsigned = [
        x >= np.uint32(2**31)
        for name, x in named
        if name in recipe.counts and x.dtype == np.uint32 and working == np.float32
    ]
    is_refused = reduce(jnp.logical_or, unsigned) if unsigned else None
    converted = tuple({name: convert(name, x) for name, x in layer.items()} for layer in layers)
    return converted, (dtype, working), is_refused


def _placed(recipe: Recipe, working: Any, layers: Layers) -> Placed:
    law = recipe.place(working, **layers[0])
    for bounds in layers[1:]:
        law = Truncated.of(law, bounds.get("low"), bounds.get("high"))
    return law


@partial(jax.jit, static_argnums=(0, 1, 2), inline=True)
def _evaluate(
    recipe: Recipe, method: str, names: tuple[str, ...], layers: Layers, *values: Any
) -> Array:
    given = (*layers, dict(zip(names, values, strict=True)))
    (*own, arguments), (dtype, working), is_refused = _prepared(
        f"{recipe.name}.{method}", recipe, given
    )

    def run(layers: Layers, arguments: dict[str, Array]) -> Array:
        return _methods.METHODS[method](
            _placed(recipe, working, layers), *map(arguments.get, names)
        )

    is_relative = recipe.takes_powers and method not in _methods.QUANTILES
    care = Care(is_relative, _methods.LIMITS.get(method, ()))
    result = elementwise(run, tuple(own), arguments, care=care).astype(dtype)
    return result if is_refused is None else jnp.where(is_refused, jnp.nan, result)


def evaluate(recipe: Recipe, method: str, layers: Layers, arguments: Mapping[str, Any]) -> Array:
    function = f"{recipe.name}.{method}"
    values = (checked(function, name, x, name in recipe.counts) for name, x in arguments.items())
    return _evaluate(recipe, method, tuple(arguments), layers, *values)


@partial(jax.jit, static_argnums=(0, 1))
def _sample(recipe: Recipe, shape: tuple[int, ...], layers: Layers, key: Any) -> Array:
    function = f"{recipe.name}.rvs"
    is_discrete = "k" in recipe.counts
    # A count is drawn in floats as wide as the integer that holds it.
    widest = {"width": jnp.zeros((), float)} if is_discrete else {}
    (*own, _), (dtype, working), is_refused = _prepared(function, recipe, (*layers, widest), shape)
    noise, layers = noise_beside(function, key, shape, working, tuple(own))
    if not is_discrete:
        x = elementwise(
            lambda layers, noise: _draws.draw(_placed(recipe, working, layers), noise),
            layers,
            noise,
        )
        return (
            x
            if dtype == working
            else jnp.clip(x, jnp.finfo(dtype).min, jnp.finfo(dtype).max).astype(dtype)
        )

    def count(layers: Layers, noise: Noise) -> Array:
        return _draws.draw_count(_placed(recipe, working, layers), noise, jnp.result_type(int))

    k = elementwise(count, lax.stop_gradient(layers), noise)
    return k if is_refused is None else jnp.where(is_refused, -1, k)


def sample(recipe: Recipe, layers: Layers, key: Any, size: Any) -> Array:
    named = {f"{name}{' ' * i}": x for i, layer in enumerate(layers) for name, x in layer.items()}
    shape = result_shape(f"{recipe.name}.rvs", size, named or {"loc": 0.0}, argument="size")
    return _sample(recipe, shape, layers, key)
