"""tabulate: a function of one array, read from a table. See docs/architecture.md."""

import inspect
import math
import numbers
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ParamSpec, TypeVar

import jax
from jax import Array

from jax_specialops._core import registry
from jax_specialops._core.broadcast import is_single, placed_like
from jax_specialops._fuse import custom_vjp, primitive
from jax_specialops._fuse.graph import Graph
from jax_specialops._fuse.jitted import Jitted
from jax_specialops._fuse.outputs import Output
from jax_specialops._fuse.places import own_axes
from jax_specialops._fuse.refusals import NotFusableError
from jax_specialops._fuse.scalars import captures, to_scalars
from jax_specialops._fuse.short_sums import is_sum, with_short_sums_unrolled
from jax_specialops._fuse.tables.choice import with_tabulated_steps
from jax_specialops._fuse.tables.primitive import without_tables
from jax_specialops._fuse.tracing import flatten

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_NOT_ELEMENTWISE = "tabulate: fn must be elementwise in the array, but"


def tabulate(
    fn: Callable[Parameters, Result],
    *,
    argnum: int = -1,
    domain: tuple[float, float] = (-math.inf, math.inf),
) -> Callable[Parameters, Result]:
    """Make this package's functions read tables, in a function of scalars and one large array.

    `fn` is one of this package's functions, or any elementwise function that `fuse` takes. Its
    positional argument `argnum` is the array, and the others are scalars, which may be traced and
    differentiated. Each costly function of ours in it, if just one argument varies, reads a table
    that is built at each call. The rest of `fn` is computed as under `fuse`. `domain` has the
    array's ends, toward which the table's cells shrink. Each cell is checked when it is built. An
    element in a cell that fails or outside the table gets the function itself, and so does all of
    a small array. The result works under jit, vmap, sharding, differentiation and `fuse`.

    Example:
        >>> import jax.numpy as jnp
        >>> import jax_specialops as so
        >>> quantile = so.tabulate(so.stdtrit)
        >>> print(f"{quantile(4.5, jnp.linspace(0.5, 0.975, 10**6))[-1]:.4f}")
        2.6589
    """
    if not callable(fn):
        raise TypeError(f"tabulate: fn must be a function; got {type(fn).__name__}")
    if isinstance(argnum, bool) or not isinstance(argnum, numbers.Integral):
        raise TypeError(f"tabulate: argnum must be an integer; got {type(argnum).__name__}")
    options = {"argnum": int(argnum), "domain": _checked_domain(domain)}
    return Jitted(tabulate, fn, options, partial(_call, **options), _static_arguments(fn))


def _checked_domain(domain: Any) -> tuple[float, float]:
    try:
        start, end = map(float, domain)
    except (TypeError, ValueError):
        raise TypeError(
            f"tabulate: domain must be two plain numbers, which are not traced; got {domain!r}"
        ) from None
    if not start < end:
        raise ValueError(f"tabulate: domain must run from a lower end to a higher; got {domain!r}")
    return start, end


def _static_arguments(fn: Callable[..., Any]) -> dict[str, Any]:
    """The options of this package's functions, and the static arguments of a fused one."""
    if isinstance(fn, Jitted):
        return fn.static_arguments
    function = registry.FUNCTIONS.get(getattr(fn, "__name__", ""))
    if not function or fn.__module__ != __package__:
        return {}
    names = inspect.signature(fn).parameters.keys() - function.arguments
    return {"static_argnames": sorted(names)} if names else {}


def _checked_array(args: Sequence[Any], kwargs: dict[str, Any], argnum: int) -> Array:
    if not -len(args) <= argnum < len(args):
        raise TypeError(
            f"tabulate: argnum is {argnum}, but the call has {len(args)} positional arguments"
        )
    if not isinstance(args[argnum], Array):
        kind = type(args[argnum]).__name__
        raise TypeError(f"tabulate: argument {argnum} must be an array; got {kind}")
    others = {i: x for i, x in enumerate(args) if i != argnum % len(args)} | kwargs
    for name, other in others.items():
        for leaf in jax.tree.leaves(other):
            if isinstance(leaf, Array) and leaf.ndim:
                raise ValueError(
                    f"tabulate: argument {name} must be a scalar, since the array is argument "
                    f"{argnum}; got the shape {leaf.shape}. For a table each, use jax.vmap"
                )
    return args[argnum]


def _call(
    fn: Callable[..., Any], args: Any, kwargs: Any, argnum: int, domain: tuple[float, float]
) -> Any:
    x, position = _checked_array(args, kwargs, argnum), argnum % len(args)

    def of_array(x: Array) -> Any:
        return fn(*args[:position], x, *args[position + 1 :], **kwargs)

    jaxpr, shapes = jax.make_jaxpr(of_array, return_shape=True)(x)
    results = custom_vjp.run(flatten(jaxpr), [x], partial(_run, domain))
    return jax.tree.unflatten(jax.tree.structure(shapes), results)


def _on_one_element(graph: Graph) -> Graph:
    """The parameters, and what is made from them alone, are among its captures."""
    (x,) = graph.inputs
    if others := {value.aval.shape for value in graph.outputs} - {x.aval.shape}:
        raise NotFusableError(
            f"{_NOT_ELEMENTWISE} gives the shape {others.pop()} for {x.aval.shape}"
        )
    graph, axes = with_short_sums_unrolled(graph), own_axes(x.aval.shape)
    varying = graph.dependents([x])
    if any(is_sum(step) and step.inputs[0] in varying for step in graph.steps):
        raise NotFusableError(f"{_NOT_ELEMENTWISE} sums it. Put the sum outside, in fuse")
    scalars, sources = to_scalars(graph, [(value, axes) for value in graph.outputs])
    if any(where != axes for _, where in sources):
        raise NotFusableError(f"{_NOT_ELEMENTWISE} moves or mixes its elements")
    for value in captures(scalars):
        if not is_single(shape := jax.eval_shape(value.array).shape):
            raise ValueError(
                f"tabulate: fn uses an array of shape {shape} beside the one that it is tabulated "
                "in. Only scalars can go into a table: map over them with jax.vmap, or use fuse"
            )
    return without_tables(scalars)


def _run(domain: tuple[float, float], graph: Graph, arrays: Sequence[Array]) -> list[Array]:
    scalars = with_tabulated_steps(_on_one_element(graph), domain)
    outputs = (Output((), value.aval.weak_type) for value in graph.outputs)
    results = primitive.apply(scalars, arrays[: len(scalars.inputs)], arrays[0].shape, (), outputs)
    return [placed_like(x, value.aval) for x, value in zip(results, graph.outputs, strict=True)]
