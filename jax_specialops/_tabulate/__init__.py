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
from jax_specialops._fuse import wrapping
from jax_specialops._fuse.graph import Graph, Step, expanded
from jax_specialops._fuse.graph.expansions import replaced
from jax_specialops._fuse.graph.tracing import with_constants
from jax_specialops._fuse.jitted import Jitted
from jax_specialops._fuse.primitive import apply
from jax_specialops._tabulate import sums
from jax_specialops._tabulate.choice import with_tabulated_steps
from jax_specialops._tabulate.elementwise import require_elementwise
from jax_specialops._tabulate.primitive import exactly

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def tabulate(
    fn: Callable[Parameters, Result],
    *,
    argnum: int = -1,
    domain: tuple[float, float] = (-math.inf, math.inf),
) -> Callable[Parameters, Result]:
    """Make this package's functions read tables, in a function of scalars and one large array.

    `fn` is one of this package's functions, or any elementwise function. Its positional argument
    `argnum` is the array, and the others are scalars, which may be traced and differentiated. Each
    costly function of ours in it, if just one argument varies, reads a table that is built at each
    call, and so does a fixed quadrature or other sum over constants. The rest of `fn` is computed
    as under `fuse`. `domain` has the array's ends, toward which the table's cells shrink. Each cell
    is checked when it is built. An element in a cell that fails or outside the table gets the
    function itself, and so does all of a small array. The result works under jit, vmap, sharding,
    differentiation and `fuse`.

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
    if not function or fn.__module__ != "jax_specialops":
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
    graph, constants = with_constants(jaxpr)
    graph = expanded(wrapping.simplified(graph), _without_table)
    require_elementwise(graph)
    results = apply(with_tabulated_steps(graph, domain), [x, *constants])
    return jax.tree.unflatten(jax.tree.structure(shapes), results)


def _without_table(step: Step) -> Graph | None:
    """An inner call chose its tables with no knowledge of what reads them here."""
    own = sums.exactly if step.primitive is sums.primitive else exactly
    has_table = step.primitive is sums.primitive or "tabulated" in step.params
    return replaced(step, partial(own, **step.params)) if has_table else None
