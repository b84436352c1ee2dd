"""fuse: a user's function in as few passes as possible. See docs/architecture.md."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ParamSpec, TypeVar

import jax

from jax_specialops._core.jax_internals import Tracer
from jax_specialops._fuse.graph.tracing import with_constants
from jax_specialops._fuse.jitted import Fused, Jitted
from jax_specialops._fuse.wrapping import run_fused

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def fuse(
    fn: Callable[Parameters, Result],
    *,
    static_argnums: int | Sequence[int] = (),
    static_argnames: str | Iterable[str] = (),
) -> Fused[Parameters, Result]:
    """Compute a function, and its gradient, in as few passes over memory as possible.

    `fn` is anything that `jax.jit` takes, with the same static arguments. Its elementwise steps,
    reductions, gathers and thin products become kernels, on CUDA and on the CPU, and the rest is
    left to XLA. JAX's special functions in it become this package's. The result works under jit,
    vmap, sharding and differentiation, and its method `explain(*args)` prints the plan.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> @so.fuse
        ... def mish(x, beta):
        ...     return x * so.tanh(so.softplus(x, beta))
        >>> print(f"{mish(1.0, 2.0):.5f} {jax.grad(mish, 1)(1.0, 2.0):.5f}")
        0.78699 -0.03477
    """
    if not callable(fn):
        raise TypeError(f"fuse: fn must be a function; got {type(fn).__name__}")
    static = {"static_argnums": static_argnums, "static_argnames": static_argnames}
    # jit infers each from the other only if that one is not given.
    static = {name: given for name, given in static.items() if given != ()}
    return Jitted(fuse, fn, static, _call, static)


def _call(fn: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    leaves, structure = jax.tree.flatten((args, kwargs))
    # The other leaves are static.
    arrays = {i: x for i, x in enumerate(leaves) if isinstance(x, Tracer)}

    def of_arrays(traced: dict[int, Any]) -> Any:
        args, kwargs = jax.tree.unflatten(
            structure, [traced.get(i, x) for i, x in enumerate(leaves)]
        )
        return fn(*args, **kwargs)

    jaxpr, shapes = jax.make_jaxpr(of_arrays, return_shape=True)(arrays)
    graph, constants = with_constants(jaxpr)
    results = run_fused(graph, [*arrays.values(), *constants])
    return jax.tree.unflatten(jax.tree.structure(shapes), results)
