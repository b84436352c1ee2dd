"""The samplers' kernels. Those that make their own bits start with a key's words and a position."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.sources import Formula, differentiated
from jax_specialops.random import _variates
from jax_specialops.random._variates import Probability, from_gamma_draw

_family = Family("random")


class GammaForm(IntEnum):
    """As in kernels/functions/random/gamma_family.h."""

    DRAW = 0
    LOG = 1
    DRAW_OR_FAINT_LOG = 2


def _declare(name: str, parameters: str, same: Callable[..., Array] | None = None) -> Function:
    """`same` is the draw in terms of other functions, which gives its higher derivatives."""
    higher = [Formula(partial(differentiated, same), 2, 3)] if same else []
    arguments = f"first_key second_key position {parameters}"
    return _family.declare_form(name, arguments, *higher, rows_of=name)


def _gamma(*operands: Array, form: float, **options: float) -> Array:
    x = _variates.gamma_quantile(
        Probability.of_draw(uniform(*operands[:3], **options)), operands[3]
    )
    if form == GammaForm.DRAW_OR_FAINT_LOG:
        is_log = gamma(*lax.stop_gradient(operands), form=form, **options) < 0
        return jnp.where(is_log, x.log, x.value)
    return x.log if form == GammaForm.LOG else x.value


def _gamma_variate(*operands: Array, **options: float) -> Point:
    return from_gamma_draw(gamma(*operands, form=GammaForm.DRAW_OR_FAINT_LOG, **options))


def _beta(*operands: Array, stream: float, **options: float) -> Array:
    x, y = (
        _gamma_variate(*operands[:3], shape, stream=stream + i, **options)
        for i, shape in enumerate(operands[3:])
    )
    return _variates.shares(x, y)[0].value


def _t(*operands: Array, stream: float, **options: float) -> Array:
    a, z = _variates.half_of(operands[3]), normal(*operands[:3], stream=stream + 1, **options)
    x = _gamma_variate(*operands[:3], a, stream=stream, **options)
    value = _variates.over_root_mean(z, x, a).value
    return jnp.where(jnp.isinf(value), 0, value)


uniform = _declare("uniform_draw", "")
normal = _declare("normal_draw", "")
gamma = _declare("gamma_draw", "a", _gamma)
# These two take an even stream, and the next.
beta = _declare("beta_draw", "a b", _beta)
t = _declare("t_draw", "df", _t)

poisson = _declare("poisson_draw", "rate")
binomial = _declare("binomial_draw", "n p")
integer_binomial = _declare("integer_binomial_draw", "n p")

circle_angle = _family.declare_form("circle_angle", "u kappa", rows_of="circle_angle")
sphere_angle = _family.declare_form("sphere_angle", "u kappa", rows_of="sphere_angle")
