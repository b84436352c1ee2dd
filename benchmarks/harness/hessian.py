"""Every second partial of an elementwise function, and what it may cost."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp


def _moves(x: Any) -> bool:
    return jnp.issubdtype(jnp.result_type(x), jnp.inexact)


def hessian_of(function: Callable[..., Any]) -> Callable[..., Any]:
    """A complex argument moves along the real axis, and the results' real parts are summed."""

    def of_one(*point: Any) -> Any:
        def total(steps: dict[int, jax.Array]) -> Any:
            moved = (x + steps[i] if i in steps else x for i, x in enumerate(point))
            return sum(jnp.real(y).sum() for y in jax.tree.leaves(function(*moved)))

        dtype = jnp.finfo(jnp.result_type(*filter(_moves, point))).dtype
        return jax.hessian(total)({i: dtype.type(0) for i, x in enumerate(point) if _moves(x)})

    def of_all(*arguments: Any) -> Any:
        return jax.vmap(of_one, [0 if jnp.ndim(x) else None for x in arguments])(*arguments)

    return of_all


def judged(cost: float, arguments: list[Any]) -> str:
    """A Hessian's time over the value's, with the target if it is missed."""
    allowed = {1: 10, 2: 10, 3: 25}.get(sum(map(_moves, arguments)), 50)
    return f"{cost:.1f} x" + f" ({allowed}, missed)" * (cost > allowed)
