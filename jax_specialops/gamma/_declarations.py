"""The gamma family's declarations. Log gamma and its derivatives are each other's rules."""

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.singularities import first
from jax_specialops._core.sources import Formula

_family = Family("gamma")


def _gammaln_derivative(wanted: Partial, x: Array) -> Array:
    return digamma.derivative(wanted.order - 1, x)


def _loggamma_derivative(wanted: Partial, x: Array) -> Array:
    return jnp.where(x < 0, jnp.nan, _gammaln_derivative(wanted, jnp.abs(x)))


def _polygamma_derivative(wanted: Partial, n: Array, x: Array) -> Array:
    # A negative order stays negative, so that the derivative of a NaN is a NaN.
    return polygamma(jnp.where(n < 0, n, n + wanted.order), x)


def _digamma_derivative(wanted: Partial, x: Array) -> Array:
    return polygamma(jnp.int32(wanted.order), x)


gammaln = _family.declare("gammaln", "x", Formula(_gammaln_derivative), poles=first)
loggamma = _family.declare("loggamma", "z", Formula(_loggamma_derivative))
digamma = _family.declare("digamma", "x", Formula(_digamma_derivative), poles=first)
polygamma = _family.declare(
    "polygamma", "n x", Formula(_polygamma_derivative), poles=lambda n, x: [x]
)
gamma = _family.declare("gamma", "x", poles=first)
rgamma = _family.declare("rgamma", "x", poles=first)
beta = _family.declare("beta", "a b", poles=lambda a, b: [a, b, a + b])
betaln = _family.declare("betaln", "a b", poles=lambda a, b: [a, b, a + b])
poch = _family.declare("poch", "x m", poles=lambda x, m: [x, x + m])
log_poch = _family.declare("log_poch", "x m", poles=lambda x, m: [x, x + m])
zeta = _family.declare("zeta", "s q", poles=lambda s, q: [q], breaks=lambda s, q: [s - 1])
riemann_zeta = _family.declare_form(
    "zeta", "s", rows_of="riemann_zeta", poles=lambda s: [s / 2], breaks=lambda s: [s - 1]
)

for _real in loggamma, digamma, gamma, rgamma:
    _family.extend(_real)
