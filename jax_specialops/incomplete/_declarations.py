"""The kernels of the distributions' cdfs and quantiles."""

from enum import IntEnum

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Kind
from jax_specialops._core.singularities import UNIT_INTERVAL, WHOLE_LINE
from jax_specialops._core.sources import Row

_family = Family("incomplete")


class Form(IntEnum):
    """Which function of a distribution a kernel gives, as in kernels/methods/distribution/cdf.h."""

    LOWER = 0
    UPPER = 1
    LOG_LOWER = 2
    LOG_UPPER = 3
    LOWER_INVERSE = 4
    UPPER_INVERSE = 5
    LOWER_INVERSE_EXP = 6
    UPPER_INVERSE_EXP = 7


def _declare(name: str, distribution: str, form: Form, arguments: str) -> Function:
    shared = f"{distribution}_{'cdf' if form < Form.LOWER_INVERSE else 'quantile'}"
    # Three orders go to moving a quantile of a logarithm with the shapes.
    highest = HIGHEST_DERIVATIVE - (3 if form >= Form.LOWER_INVERSE_EXP else 0)
    is_quantile = form in (Form.LOWER_INVERSE, Form.UPPER_INVERSE)
    is_probability = is_quantile or (distribution == "beta" and form < Form.LOWER_INVERSE)
    return _family.declare(
        name,
        dict.fromkeys(arguments.split(), Kind.REAL),
        Row(name),
        Row(f"{shared}_with_slope", form=form),
        Row(f"{shared}_with_partials", form=form),
        *([Row(f"{shared}_hessian", form=form)] if form < Form.LOWER_INVERSE else []),
        Row(f"{distribution}_derivative", highest=highest, form=form),
        Row(f"{distribution}_third_derivative", highest=highest, form=form),
        domain=UNIT_INTERVAL if is_probability else WHOLE_LINE,
    )


def _declare_alone(name: str, arguments: str) -> Function:
    """A function that shares no row."""
    return _family.declare(
        name,
        dict.fromkeys(arguments.split(), Kind.REAL),
        Row(name),
        Row(f"{name}_with_slopes"),
        Row(f"{name}_with_partials"),
        Row(f"{name}_derivative", highest=HIGHEST_DERIVATIVE),
        Row(f"{name}_third_derivative", highest=HIGHEST_DERIVATIVE),
    )


gammainc = _declare("gammainc", "gamma", Form.LOWER, "a x")
gammaincc = _declare("gammaincc", "gamma", Form.UPPER, "a x")
log_gammainc = _declare("log_gammainc", "gamma", Form.LOG_LOWER, "a x")
log_gammaincc = _declare("log_gammaincc", "gamma", Form.LOG_UPPER, "a x")
gammaincinv = _declare("gammaincinv", "gamma", Form.LOWER_INVERSE, "a y")
gammainccinv = _declare("gammainccinv", "gamma", Form.UPPER_INVERSE, "a y")
betainc = _declare("betainc", "beta", Form.LOWER, "a b x")
betaincc = _declare("betaincc", "beta", Form.UPPER, "a b x")
log_betainc = _declare("log_betainc", "beta", Form.LOG_LOWER, "a b x")
log_betaincc = _declare("log_betaincc", "beta", Form.LOG_UPPER, "a b x")
betaincinv = _declare("betaincinv", "beta", Form.LOWER_INVERSE, "a b y")
stdtr = _declare("stdtr", "student", Form.LOWER, "df t")
stdtrit = _declare("stdtrit", "student", Form.LOWER_INVERSE, "df p")
betainccinv = _declare("betainccinv", "beta", Form.UPPER_INVERSE, "a b y")
gammaincinv_exp = _declare("gammaincinv_exp", "gamma", Form.LOWER_INVERSE_EXP, "a y")
gammainccinv_exp = _declare("gammainccinv_exp", "gamma", Form.UPPER_INVERSE_EXP, "a y")
betaincinv_exp = _declare("betaincinv_exp", "beta", Form.LOWER_INVERSE_EXP, "a b y")
stdtrit_exp = _declare("stdtrit_exp", "student", Form.LOWER_INVERSE_EXP, "df y")
log_stdtr = _declare_alone("log_stdtr", "df t")
log_gammainc_diff = _declare_alone("log_gammainc_diff", "a lo hi")
log_betainc_diff = _declare_alone("log_betainc_diff", "a b lo hi")
log_stdtr_diff = _declare_alone("log_stdtr_diff", "df lo hi")
