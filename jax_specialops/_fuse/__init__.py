"""fuse: a user's function as one CUDA kernel. See docs/architecture.md."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ParamSpec, TypeVar

import jax

from jax_specialops._core.jax_internals import Tracer
from jax_specialops._fuse import custom_vjp
from jax_specialops._fuse.jitted import Jitted
from jax_specialops._fuse.tracing import flatten

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def fuse(
    fn: Callable[Parameters, Result],
    *,
    static_argnums: int | Sequence[int] = (),
    static_argnames: str | Iterable[str] = (),
) -> Callable[Parameters, Result]:
    """Make elementwise steps and their sums one CUDA kernel, and their gradient one more.

    `fn` takes and returns pytrees of arrays. It may use this package's functions, elementwise
    `jax.numpy`, `jax.lax` and `jax.nn`, sums, products with a vector or a thin matrix, static
    slices, short loops, `jit`, custom derivatives, and arrays that it closes over. It is traced as
    `jax.jit` would trace it, with the same static arguments, and any other operation raises a
    TypeError that names it and its line. The result works under jit, vmap, sharding and
    differentiation. Without CUDA it runs as ordinary JAX, with large sums taken in blocks.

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
    results = custom_vjp.run(flatten(jaxpr), list(arrays.values()))
    return jax.tree.unflatten(jax.tree.structure(shapes), results)
