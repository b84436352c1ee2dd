"""Operations on whole arrays, written out in slices, elementwise steps and sums."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.jax_internals import as_function
from jax_specialops._core.signature import wide_dtype

# The most terms of a sum that are written out, and the most columns of a thin matrix.
SHORT = 32
LONGEST_LOOP = 128


def _pairwise(combine: Callable[[Array, Array], Array], *terms: Array) -> Array:
    half = len(terms) // 2
    if not half:
        return terms[0]
    return combine(_pairwise(combine, *terms[:half]), _pairwise(combine, *terms[half:]))


def _extreme(choose: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    """Ties share the gradient equally, as they would not between pairs."""
    function = jax.custom_jvp(lambda *terms: _pairwise(choose, *terms))

    @function.defjvp
    def _(terms: Sequence[Array], tangents: Sequence[Array]) -> tuple[Array, Array]:
        value = function(*terms)
        if not jnp.issubdtype(value.dtype, jnp.floating):
            return value, tangents[0]
        ties = [(x == value).astype(value.dtype) for x in terms]
        return value, _pairwise(lax.add, *map(lax.mul, ties, tangents)) / _pairwise(lax.add, *ties)

    return function


# Any of these can be written out over a short axis. Only a sum can be long.
REDUCTIONS: dict[str, Callable[..., Array]] = {
    "reduce_and": partial(_pairwise, lax.bitwise_and),
    "reduce_max": _extreme(lax.max),
    "reduce_min": _extreme(lax.min),
    "reduce_or": partial(_pairwise, lax.bitwise_or),
    "reduce_prod": partial(_pairwise, lax.mul),
    "reduce_sum": partial(_pairwise, lax.add),
}


def is_at_most(size: Any, limit: int) -> bool:
    return isinstance(size, int) and size <= limit


def computed_wide(x: Array) -> Array:
    return x.astype(wide_dtype(x.dtype)) if jnp.issubdtype(x.dtype, jnp.floating) else x


def unrolled(reduction: str, axes: Sequence[int], x: Array) -> Array:
    terms = [computed_wide(x)]
    for axis in sorted(axes, reverse=True):
        terms = [part for whole in terms for part in _unstack(whole, axis=axis)]
    return REDUCTIONS[reduction](*terms).astype(x.dtype)


def _split(x: Array, *, sizes: Sequence[int], axis: int) -> list[Array]:
    return [lax.slice_in_dim(x, *ends, axis=axis) for ends in pairwise([0, *accumulate(sizes)])]


def _unstack(x: Array, *, axis: int) -> list[Array]:
    return [lax.index_in_dim(x, i, axis, False) for i in range(x.shape[axis])]


def _unrolled_scan(equation: Any) -> Callable[..., list[Array]] | None:
    parameters = equation.params
    length, body = parameters["length"], parameters["jaxpr"]
    if not is_at_most(length, LONGEST_LOOP) or not length:
        return None
    step = as_function(body)
    # What the loop runs over, or gives at each step, has one dimension more than in its body.
    is_sliced = [
        a.aval.ndim > b.aval.ndim for a, b in zip(equation.invars, body.jaxpr.invars, strict=True)
    ]
    is_stacked = [
        a.aval.ndim > b.aval.ndim for a, b in zip(equation.outvars, body.jaxpr.outvars, strict=True)
    ]
    carries, first_sliced = is_stacked.count(False), is_sliced.count(False)
    order = slice(None, None, -1 if parameters["reverse"] else 1)

    def run(*operands: Array) -> list[Array]:
        constants, sliced = operands[: first_sliced - carries], operands[first_sliced:]
        carry, rows = operands[len(constants) : first_sliced], []
        for i in range(length)[order]:
            results = step(*constants, *carry, *(lax.index_in_dim(x, i, 0, False) for x in sliced))
            carry = results[:carries]
            rows.append(results[carries:])
        return [*carry, *map(jnp.stack, zip(*rows[order], strict=True))]

    return run


def _products(equation: Any) -> Callable[..., Array] | None:
    """A dot_general, if its sums are short or one of its factors is thin."""
    contracting, batch = equation.params["dimension_numbers"]
    shapes, result = [v.aval.shape for v in equation.invars], equation.outvars[0].aval
    free = [
        [i for i in range(len(shape)) if i not in (*contracting[k], *batch[k])]
        for k, shape in enumerate(shapes)
    ]
    widths = [math.prod(shape[i] for i in own) for shape, own in zip(shapes, free, strict=True)]
    is_short = is_at_most(math.prod(shapes[0][i] for i in contracting[0]), SHORT)
    thin = min((1, 0), key=lambda k: widths[k] if isinstance(widths[k], int) else math.inf)
    if result.dtype == bool or not (is_short or is_at_most(widths[thin], SHORT)):
        return None

    # The terms have the wide factor's axes, in its order, and then the thin one's own.
    wide = 1 - thin
    rank, summed = len(shapes[wide]), contracting[wide]
    shared = dict(zip([*contracting[thin], *batch[thin]], [*summed, *batch[wide]], strict=True))
    own = {axis: rank + i for i, axis in enumerate(free[thin])}
    positions = shared | own
    kept = [i for i in range(rank + len(own)) if i not in summed]
    frees = {wide: free[wide], thin: list(own.values())}
    final_order = [kept.index(i) for i in [*batch[wide], *frees[0], *frees[1]]]

    def run(*factors: Array) -> Array:
        dtype = jnp.result_type(
            *(computed_wide(jnp.zeros((), x.dtype)) for x in (*factors, result))
        )
        first, second = factors[wide].astype(dtype), factors[thin].astype(dtype)
        second = second.transpose(sorted(positions, key=positions.__getitem__))
        second = lax.expand_dims(second, [i for i in range(rank) if i not in shared.values()])
        if is_short or len(own) != 1 or not widths[thin]:
            total = _sum(lax.expand_dims(first, list(own.values())) * second, summed)
        else:
            # A sum for each column, so that the wide factor's elements are computed once.
            total = jnp.stack([_sum(first * x, summed) for x in _unstack(second, axis=rank)], -1)
        return total.transpose(final_order).astype(result.dtype)

    return run


def _sum(x: Array, axes: Sequence[int]) -> Array:
    return jnp.sum(x, axes, x.dtype)


def _fused_then_summed(equation: Any) -> Callable[..., list[Array]] | None:
    """For a fused function that another calls, whose sums are then the caller's to place."""
    outputs = equation.params["outputs"]
    if not any(output.summed for output in outputs):
        return None
    parameters = equation.params | {"outputs": tuple(o._replace(summed=()) for o in outputs)}

    def run(*operands: Array) -> list[Array]:
        pairs = zip(equation.primitive.bind(*operands, **parameters), outputs, strict=True)
        return [lax.expand_dims(_sum(x, output.summed), output.summed) for x, output in pairs]

    return run


def expansion(equation: Any) -> Callable[..., Any] | None:
    """A function of the equation's operands that does the same in simpler steps."""
    match equation.primitive.name:
        case "split":
            return partial(_split, **equation.params)
        case "unstack":
            return partial(_unstack, **equation.params)
        case "scan":
            return _unrolled_scan(equation)
        case "dot_general":
            return _products(equation)
        case "specialops_fused":
            return _fused_then_summed(equation)
    return None
