"""JAX's special functions as ours, with JAX's values where the two differ at an edge."""

from collections.abc import Callable
from functools import partial

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.signature import widen
from jax_specialops._fuse.graph import Graph, Step, is_real, size_of
from jax_specialops._fuse.graph.expansions import replaced
from jax_specialops.gamma import digamma, gammaln, polygamma, zeta
from jax_specialops.incomplete import _declarations as incomplete
from jax_specialops.incomplete import betainc, gammainc, gammaincc
from jax_specialops.modified_bessel import i0e, i1e


def _igamma(a: Array, x: Array) -> Array:
    return jnp.where((a == 0) & (x > 0) & (x < 1), jnp.nan, gammainc(a, x))


def _igamma_grad_a(a: Array, x: Array) -> Array:
    function = incomplete.gammainc
    return function.partial_of(function.signature.values[0].raised(0), a, x)


def _is_pole(x: Array) -> Array:
    return (x <= 0) & (x == jnp.floor(x))


def _zeta(s: Array, q: Array) -> Array:
    at_pole = jnp.where(s % 2 == 0, jnp.inf, jnp.nan)
    return jnp.where(s == 1, jnp.inf, jnp.where(_is_pole(q), at_pole, zeta(s, q)))


def _polygamma(n: Array, x: Array) -> Array:
    is_undefined = (n != jnp.floor(n)) | (n < 0) | ((n > 0) & (n % 2 == 0) & _is_pole(x))
    value = jnp.where((n % 2 == 1) & _is_pole(x), jnp.inf, polygamma(n.astype(jnp.int32), x))
    return jnp.where(is_undefined, jnp.nan, value)


# These are replaced before differentiation, since ours have derivatives that JAX's lack, or find
# them all in one pass.
_WITH_MORE_DERIVATIVES: dict[str, Callable[..., Array]] = {
    "igamma": _igamma,
    "igammac": gammaincc,
    "regularized_incomplete_beta": betainc,
    "zeta": _zeta,
}
_OURS: dict[str, Callable[..., Array]] = _WITH_MORE_DERIVATIVES | {
    "bessel_i0e": i0e,
    "bessel_i1e": i1e,
    "digamma": digamma,
    "igamma_grad_a": _igamma_grad_a,
    "lgamma": lambda x: gammaln(jnp.where(x == -jnp.inf, jnp.inf, x)),
    "polygamma": _polygamma,
}


def _rounded_once(function: Callable[..., Array], *operands: Array) -> Array:
    wide = (widen(jnp.asarray(x)) for x in operands)
    result = function(*wide)
    return result if result.dtype == operands[-1].dtype else result.astype(operands[-1].dtype)


def as_ours(step: Step, is_final: bool = True) -> Graph | None:
    """`is_final` once nothing more will be differentiated."""
    function = (_OURS if is_final else _WITH_MORE_DERIVATIVES).get(step.name)
    if function and all(map(is_real, step.inputs)) and size_of(step.outputs[0]):
        return replaced(step, partial(_rounded_once, function))
    return None
