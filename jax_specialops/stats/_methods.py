"""Each public method of a placed law, with its limits and its NaNs."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops.normal import log_ndtr, ndtri_exp
from jax_specialops.stats._elementwise import zeros_like_all
from jax_specialops.stats._placed import Placed, clipped
from jax_specialops.stats._tails import CDF, LOGCDF, LOGSF, SF, Tail, Target


def checked_result(law: Placed, result: Any, *given: Array) -> Array:
    """A product, so that its slopes are NaN too."""
    is_valid, zeros = law.is_valid, zeros_like_all(law, given)
    for x in given:
        is_valid &= ~jnp.isnan(x)
    return result * jnp.where(is_valid, 1, zeros + jnp.nan)


def _tail(tail: Tail, law: Placed, x: Array) -> Array:
    return checked_result(law, law.tail(law.point(x), tail), x)


def _log_interval(law: Placed, low: Array, high: Array) -> Array:
    start, end = (clipped(law.point(x), *law.ends) for x in (low, high))
    return checked_result(
        law, jnp.where(start < end, law.log_interval(start, end), -jnp.inf), low, high
    )


def _at_target(law: Placed, target: Target) -> Array:
    low, high = map(law.value, law.support_ends)
    x = law.value(law.quantile(target))
    x = jnp.where(
        target.log_below == -jnp.inf, low, jnp.where(target.log_above == -jnp.inf, high, x)
    )
    return checked_result(law, x, target.log_mass, target.log_rest)


def _quantile(tail: Tail, law: Placed, q: Array) -> Array:
    return _at_target(law, Target.of(q, tail))


def _normal_score(law: Placed, x: Array) -> Array:
    below, above = law.tail(x, LOGCDF), law.tail(x, LOGSF)
    z = ndtri_exp(jnp.where(below < above, below, above))
    z = jnp.where(jnp.isinf(z), -jnp.inf, z)
    return checked_result(law, jnp.where(below < above, z, 0 - z), x)


def _from_normal_score(law: Placed, z: Array) -> Array:
    target = Target.of(log_ndtr(jnp.where(z > 0, -z, z)), LOGCDF)
    return jnp.where(z > 0, _at_target(law, target.mirrored), _at_target(law, target))


def _end(is_upper: bool, law: Placed) -> Array:
    end = law.support_ends[is_upper]
    return checked_result(law, law.value(end + 1 if law.is_discrete and not is_upper else end))


def _standard_deviation(law: Placed) -> Array:
    return checked_result(law, jnp.sqrt(law.variance()))


METHODS: dict[str, Callable[..., Array]] = {
    "logpdf": lambda law, x: law.log_density(x),
    "pdf": lambda law, x: jnp.exp(law.log_density(x)),
    "cdf": partial(_tail, CDF),
    "sf": partial(_tail, SF),
    "logcdf": partial(_tail, LOGCDF),
    "logsf": partial(_tail, LOGSF),
    "log_interval": _log_interval,
    "ppf": partial(_quantile, CDF),
    "isf": partial(_quantile, SF),
    "ppf_exp": partial(_quantile, LOGCDF),
    "isf_exp": partial(_quantile, LOGSF),
    "normal_score": _normal_score,
    "from_normal_score": _from_normal_score,
    "lower_end": partial(_end, False),
    "upper_end": partial(_end, True),
    "mean": lambda law: checked_result(law, law.mean()),
    "var": lambda law: checked_result(law, law.variance()),
    "std": _standard_deviation,
    "entropy": lambda law: checked_result(law, law.entropy()),
}
METHODS |= {"logpmf": METHODS["logpdf"], "pmf": METHODS["pdf"]}

QUANTILES = "ppf", "isf", "ppf_exp", "isf_exp", "from_normal_score"
# The values that a method keeps far out.
LIMITS: dict[str, tuple[float, ...]] = {
    **dict.fromkeys(["cdf", "sf"], (0.0, 1.0)),
    **dict.fromkeys(["logcdf", "logsf", "log_interval", "pdf"], (0.0,)),
}
