"""The kernels that the laws stand on. None is public."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.broadcast import at_rank_of
from jax_specialops._core.jax_internals import log1p
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula, differentiated
from jax_specialops.incomplete import _declarations as incomplete

_family = Family("stats")
Kernel = Callable[..., Array]


def _apply(function: Function, *operands: Any, **options: float) -> Array:
    """Its operands broadcast, and may be Python numbers."""
    dtype = jnp.result_type(*(x for x in operands if jnp.result_type(x).kind == "f"))
    arrays = [x if isinstance(x, Array) else jnp.asarray(x, dtype) for x in operands]
    shape = jnp.broadcast_shapes(*(x.shape for x in arrays))
    return function(*(at_rank_of(shape, x) for x in arrays), **options)


def _differentiate(terms: Kernel, wanted: Partial, *operands: Array) -> Array:
    return differentiated(terms, wanted, *(x.astype(operands[-1].dtype) for x in operands))


def _declare(name: str, arguments: str, terms: Kernel | None = None) -> Kernel:
    """`terms` are those that hold the last argument. They give its derivatives past the third."""
    higher = []
    if terms:
        formula = partial(_differentiate, terms)
        higher.append(Formula(formula, lowest=4, only=lambda wanted: wanted.counts[-1] > 0))
    return partial(_apply, _family.declare_form(name, arguments, *higher, rows_of=name))


def _bernoulli(successes: Array, failures: Array, p: Array) -> Array:
    return successes * jnp.log(p) + failures * log1p(-p)


gamma_logpdf = _declare("gamma_logpdf", "a scale x", lambda a, s, x: (a - 1) * jnp.log(x) - x / s)
gamma_logpdf_by_rate = _declare(
    "gamma_logpdf_by_rate", "a rate x", lambda a, rate, x: (a - 1) * jnp.log(x) - rate * x
)
# The log density of the logarithm of a gamma variable.
log_gamma_logpdf = _declare("log_gamma_logpdf", "a scale x", lambda a, s, x: a * jnp.log(x) - x / s)
beta_logpdf = _declare("beta_logpdf", "a b x", lambda a, b, x: _bernoulli(a - 1, b - 1, x))
f_logpdf = _declare(
    "f_logpdf",
    "dfn dfd x",
    lambda m, n, x: ((m - 2) * jnp.log(x) - (m + n) * log1p(m / n * x)) / 2,
)
t_logpdf = _declare(
    "t_logpdf",
    "df loc scale x",
    lambda n, c, s, x: -(n + 1) / 2 * log1p(((x - c) / s) ** 2 / n),
)
stirling_remainder = _declare("stirling_remainder", "a")

poisson_logpmf = _declare("poisson_logpmf", "k mu", lambda k, mu: k * jnp.log(mu))
binom_logpmf = _declare("binom_logpmf", "k n p", lambda k, n, p: _bernoulli(k, n - k, p))
nbinom_logpmf = _declare("nbinom_logpmf", "k n p", lambda k, n, p: _bernoulli(n, k, p))
nbinom2_logpmf = _declare("nbinom2_logpmf", "k mu r")
betabinom_logpmf = _declare("betabinom_logpmf", "k n a b")

# These have the option `upper`, and take only points inside the support.
invgauss_log_tail = _declare("invgauss_log_tail", "mu x")
skewnorm_log_tail = _declare("skewnorm_log_tail", "a x")
vonmises_log_tail = _declare("vonmises_log_tail", "kappa x")
betabinom_log_tail = _declare("betabinom_log_tail", "k n a b")

# The option `quantity` asks these for the lower tail (0), the upper one (1) or the density (2).
ncx2_log = _declare("ncx2_log", "df nc x")
ncf_log = _declare("ncf_log", "dfn dfd nc x")
nct_log = _declare("nct_log", "df nc x")
rice_log = _declare("rice_log", "b x")
skellam_log = _declare("skellam_log", "k rest_of_k mu1 mu2")

norm_log_relative_mass = _declare("norm_log_relative_mass", "low high scale loc")
betainccinv_exp = partial(_apply, incomplete.betainccinv_exp)
