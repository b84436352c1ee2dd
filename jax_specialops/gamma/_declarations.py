"""The gamma family's kernels. Log gamma and its derivatives are each other's rules."""

from enum import IntEnum

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Kind, Partial, Signature
from jax_specialops._core.singularities import Quantities, Singularities, first
from jax_specialops._core.sources import Formula, Row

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


gammaln = _family.declare(
    "gammaln", {"x": Kind.REAL}, Row("gammaln"), Formula(_gammaln_derivative), poles=first
)
loggamma = _family.declare(
    "loggamma", {"z": Kind.REAL}, Row("loggamma"), Formula(_loggamma_derivative)
)
digamma = _family.declare(
    "digamma", {"x": Kind.REAL}, Row("digamma"), Formula(_digamma_derivative), poles=first
)
polygamma = _family.declare(
    "polygamma",
    {"n": Kind.INTEGER, "x": Kind.REAL},
    Row("polygamma"),
    Formula(_polygamma_derivative),
    poles=lambda n, x: [x],
)


class Form(IntEnum):
    """Which function a shared kernel differentiates, as in kernels/functions/gamma/quotients.h."""

    BETA = 0
    BETALN = 1
    POCH = 2
    LOG_POCH = 3
    GAMMA = 4
    RGAMMA = 5


def _declare_power(form: Form) -> Function:
    name = form.name.lower()
    return _family.declare(
        name,
        {"x": Kind.REAL},
        Row(name),
        Row(f"{name}_with_slope"),
        Row("gamma_power_derivative", highest=HIGHEST_DERIVATIVE, form=form),
        poles=first,
    )


def _declare_quotient(form: Form, arguments: str, poles: Quantities) -> Function:
    name = form.name.lower()
    return _family.declare(
        name,
        dict.fromkeys(arguments.split(), Kind.REAL),
        Row(name),
        Row(f"{name}_with_partials"),
        Row("gamma_quotient_derivative", highest=HIGHEST_DERIVATIVE, form=form),
        poles=poles,
    )


gamma = _declare_power(Form.GAMMA)
rgamma = _declare_power(Form.RGAMMA)
beta = _declare_quotient(Form.BETA, "a b", lambda a, b: [a, b, a + b])
betaln = _declare_quotient(Form.BETALN, "a b", lambda a, b: [a, b, a + b])
poch = _declare_quotient(Form.POCH, "x m", lambda x, m: [x, x + m])
log_poch = _declare_quotient(Form.LOG_POCH, "x m", lambda x, m: [x, x + m])
zeta = _family.declare(
    "zeta",
    {"s": Kind.REAL, "q": Kind.REAL},
    Row("zeta"),
    Row("zeta_with_partials"),
    Row("zeta_derivative"),
    poles=lambda s, q: [q],
    breaks=lambda s, q: [s - 1],
)
# It is not in the registry, since its public name is zeta too.
riemann_zeta = Function(
    _family.name,
    Signature("zeta", {"s": Kind.REAL}, (Kind.REAL,)),
    [
        Row("riemann_zeta"),
        Row("riemann_zeta_with_slope"),
        Row("riemann_zeta_derivative", highest=HIGHEST_DERIVATIVE),
    ],
    singularities=Singularities(poles=lambda s: [s / 2], breaks=lambda s: [s - 1]),
)


def _extend(function: Function, code: int, value: str) -> None:
    """`code` is the GammaFunction, in kernels/functions/gamma/complex.h."""
    names = value, "complex_gamma_with_slope", "complex_gamma_derivative"
    rows = (Row(name, lowest=2, highest=HIGHEST_DERIVATIVE, function=code) for name in names)
    _family.extend(function, *rows)


_extend(loggamma, 0, "complex_loggamma")
_extend(digamma, 1, "complex_digamma")
_extend(gamma, 2, "complex_gamma")
_extend(rgamma, 3, "complex_gamma")
