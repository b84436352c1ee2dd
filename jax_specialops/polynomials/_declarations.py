"""The declarations of the classical polynomials and their weighted forms."""

from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.sources import is_16_bit
from jax_specialops._orders.runs import Start, declare_run


def _declare(name: str, arguments: str) -> Function:
    when = {f"{name}_in_float64": is_16_bit}
    return Family("polynomials").declare(name, arguments, when=when)


eval_jacobi = _declare("eval_jacobi", "n alpha beta x")
eval_gegenbauer = _declare("eval_gegenbauer", "n alpha x")
eval_genlaguerre = _declare("eval_genlaguerre", "n alpha x")
eval_laguerre = _declare("eval_laguerre", "n x")
eval_hermite = _declare("eval_hermite", "n x")
eval_hermitenorm = _declare("eval_hermitenorm", "n x")
eval_chebyt = _declare("eval_chebyt", "n x")
eval_chebyu = _declare("eval_chebyu", "n x")
hermite_function = _declare("hermite_function", "n x")
laguerre_function = _declare("laguerre_function", "n alpha x")
zernike_radial = _declare("zernike_radial", "n m r")
wigner_d = _declare("wigner_d", "j m1 m2 beta")


def starts_below_zero(n: Any, *_: Any) -> Any:
    """The rows give 0 at a negative degree, which is not every function's value there."""
    return n < 0


def at_parameter(alpha: float) -> Callable[..., Start]:
    def start(_: int, n: Array, x: Array) -> Start:
        return Start((n, jnp.full((), alpha, x.dtype), x), {"in_alpha": 0})

    return start


def _with_lead(lead: float) -> Callable[..., Start]:
    return lambda _, *operands: Start(operands, {"lead": lead})


declare_run(eval_jacobi, "jacobi_orders", has_hard_parameters=lambda n, a, b: (a <= -1) | (b <= -1))
declare_run(eval_gegenbauer, "gegenbauer_orders", has_hard_parameters=lambda n, a: a <= -0.5)
declare_run(eval_genlaguerre, "laguerre_orders")
declare_run(eval_laguerre, "laguerre_orders", start=at_parameter(0))
declare_run(eval_chebyt, "chebyt_orders", has_hard_parameters=starts_below_zero)
for _function, _rows, _start in [
    (eval_chebyu, "gegenbauer_orders", at_parameter(1)),
    (eval_hermite, "hermite_orders", _with_lead(2)),
    (eval_hermitenorm, "hermite_orders", _with_lead(1)),
]:
    declare_run(_function, _rows, start=_start, has_hard_parameters=starts_below_zero)
for _function, _rows in [
    (hermite_function, "hermite_function_orders"),
    (laguerre_function, "laguerre_function_orders"),
    (zernike_radial, "zernike_orders"),
    (wigner_d, "wigner_orders"),
]:
    declare_run(_function, _rows, has_hard_parameters=starts_below_zero)
