"""log gamma, and the cdfs and quantiles of the gamma, beta and Student distributions."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._arguments import call
from jax_specialops._distribution_primitives import Distribution, Form
from jax_specialops._primitive import Elementwise
from jax_specialops.gamma import digamma

_gammaln = Elementwise("gammaln", partials=[lambda _, x: digamma(x)])

_gamma = Distribution("gamma", ("a",))
_gammainc = _gamma.primitive("gammainc", Form.LOWER)
_gammaincc = _gamma.primitive("gammaincc", Form.UPPER)
_log_gammainc = _gamma.primitive("log_gammainc", Form.LOG_LOWER)
_log_gammaincc = _gamma.primitive("log_gammaincc", Form.LOG_UPPER)
_gammaincinv = _gamma.primitive("gammaincinv", Form.LOWER_INVERSE)
_gammainccinv = _gamma.primitive("gammainccinv", Form.UPPER_INVERSE)

_beta = Distribution("beta", ("a", "b"))
_betainc = _beta.primitive("betainc", Form.LOWER)
_betaincc = _beta.primitive("betaincc", Form.UPPER)
_log_betainc = _beta.primitive("log_betainc", Form.LOG_LOWER)
_log_betaincc = _beta.primitive("log_betaincc", Form.LOG_UPPER)
_betaincinv = _beta.primitive("betaincinv", Form.LOWER_INVERSE)

_student = Distribution("student", ("df",))
_stdtr = _student.primitive("stdtr", Form.LOWER)
_stdtrit = _student.primitive("stdtrit", Form.LOWER_INVERSE)


def gammaln(x: ArrayLike) -> Array:
    """log |gamma(x)|: inf at 0, the negative integers and inf, and -inf at -inf, as in SciPy.

    >>> print(f"{gammaln(0.5):.5f}")
    0.57236
    """
    return call(_gammaln, {"x": x})


def gammainc(a: ArrayLike, x: ArrayLike) -> Array:
    """P(a, x), the regularised lower incomplete gamma function: the cdf of Gamma(a) at x.

    It is 0 at x = 0, 1 at x = inf or a = 0, and NaN where a < 0, x < 0 or both are 0.

    >>> print(f"{gammainc(2.5, 3.0):.5f}")
    0.69378
    """
    return call(_gammainc, {"a": a, "x": x})


def gammaincc(a: ArrayLike, x: ArrayLike) -> Array:
    """Q(a, x) = 1 - gammainc(a, x) for a, x >= 0, accurate where it is small.

    >>> print(f"{gammaincc(2.0, 50.0):.3e}")
    9.837e-21
    """
    return call(_gammaincc, {"a": a, "x": x})


def log_gammainc(a: ArrayLike, x: ArrayLike) -> Array:
    """log(gammainc(a, x)) for a, x >= 0: finite where gammainc underflows, and -inf at x = 0.

    >>> print(f"{log_gammainc(500.0, 1.0):.1f}")
    -2612.3
    """
    return call(_log_gammainc, {"a": a, "x": x})


def log_gammaincc(a: ArrayLike, x: ArrayLike) -> Array:
    """log(gammaincc(a, x)) for a, x >= 0: finite where gammaincc underflows, and -inf at x = inf.

    >>> print(f"{log_gammaincc(2.0, 800.0):.2f}")
    -793.31
    """
    return call(_log_gammaincc, {"a": a, "x": x})


def gammaincinv(a: ArrayLike, y: ArrayLike) -> Array:
    """The x at which gammainc(a, x) = y, for a > 0: 0 at y = 0, inf at 1, NaN outside [0, 1].

    >>> print(f"{gammaincinv(1.0, 0.5):.5f}")
    0.69315
    """
    return call(_gammaincinv, {"a": a, "y": y})


def gammainccinv(a: ArrayLike, y: ArrayLike) -> Array:
    """The x at which gammaincc(a, x) = y, for a > 0: inf at y = 0, 0 at 1, NaN outside [0, 1].

    >>> print(f"{gammainccinv(1.0, 1e-30):.3f}")
    69.078
    """
    return call(_gammainccinv, {"a": a, "y": y})


def betainc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """I_x(a, b), the regularised incomplete beta function: the cdf of Beta(a, b) at x.

    It is 0 at x = 0 and 1 at x = 1. One shape that is 0 or inf gives the limit. It is NaN where a
    shape is negative, both are 0, both are inf, or x is outside [0, 1].

    >>> print(f"{betainc(2.0, 3.0, 0.5):.5f}")
    0.68750
    """
    return call(_betainc, {"a": a, "b": b, "x": x})


def betaincc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """1 - betainc(a, b, x) for a, b >= 0 and x in [0, 1], accurate where it is small.

    >>> print(f"{betaincc(1.0, 100.0, 0.5):.3e}")
    7.889e-31
    """
    return call(_betaincc, {"a": a, "b": b, "x": x})


def log_betainc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """log(betainc(a, b, x)): finite where betainc underflows, and -inf at x = 0.

    >>> print(f"{log_betainc(2000.0, 1.0, 0.5):.1f}")
    -1386.3
    """
    return call(_log_betainc, {"a": a, "b": b, "x": x})


def log_betaincc(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Array:
    """log(betaincc(a, b, x)): finite where betaincc underflows, and -inf at x = 1.

    >>> print(f"{log_betaincc(1.0, 2000.0, 0.5):.1f}")
    -1386.3
    """
    return call(_log_betaincc, {"a": a, "b": b, "x": x})


def betaincinv(a: ArrayLike, b: ArrayLike, y: ArrayLike) -> Array:
    """The x at which betainc(a, b, x) = y, for a, b > 0: 0 at y = 0, 1 at 1, NaN outside [0, 1].

    >>> print(f"{betaincinv(2.0, 3.0, 0.6875):.5f}")
    0.50000
    """
    return call(_betaincinv, {"a": a, "b": b, "y": y})


def stdtr(df: ArrayLike, t: ArrayLike) -> Array:
    """The cdf of Student's t with df > 0 degrees of freedom, and the normal cdf at df = inf.

    For the upper tail use stdtr(df, -t), which is accurate where it is small.

    >>> print(f"{stdtr(1.0, 1.0):.5f}")
    0.75000
    """
    return call(_stdtr, {"df": df, "t": t})


def stdtrit(df: ArrayLike, p: ArrayLike) -> Array:
    """The t at which stdtr(df, t) = p, for df > 0: -inf at p = 0, inf at 1, NaN outside [0, 1].

    >>> print(f"{stdtrit(5.0, 0.975):.4f}")
    2.5706
    """
    return call(_stdtrit, {"df": df, "p": p})
