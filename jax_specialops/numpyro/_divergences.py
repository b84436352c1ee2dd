"""Registers the Kullback-Leibler divergences in which one of the two classes is ours."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpyro.distributions as dist
from jax import Array

from jax_specialops.numpyro import _continuous as ours
from jax_specialops.numpyro._on_law import apply, wide
from jax_specialops.numpyro._simplex import Dirichlet
from jax_specialops.stats import _divergences


def _of_parameters(formula: Callable[..., Array], names: str, p: Any, q: Any) -> Array:
    # An exponential law is a gamma law whose concentration is 1.
    return apply(formula, *(getattr(d, name, 1.0) for d in (p, q) for name in names.split()))


def _dirichlet(p: Any, q: Any) -> Array:
    a, b = wide(p.concentration, q.concentration)
    sums = (x.sum(-1, keepdims=True) for x in (a, b - a, b))
    return apply(_divergences.dirichlet_terms, a, b, *sums).sum(-1)


def _register(rule: Callable[..., Array], own: list[type], theirs: list[type]) -> None:
    """A pair of NumPyro's own classes keeps its rule."""
    for pair in product([*own, *theirs], repeat=2):
        if set(pair) - set(theirs):
            dist.kl_divergence.add(pair, rule)


_normal = partial(_of_parameters, _divergences.normal, "loc scale")
_gamma = partial(_of_parameters, _divergences.gamma, "concentration rate")
_beta = partial(_of_parameters, _divergences.beta, "concentration1 concentration0")
_register(_normal, [ours.Normal], [dist.Normal])
_register(_normal, [ours.LogNormal], [dist.LogNormal])
_register(_gamma, [ours.Gamma, ours.Chi2, ours.Exponential], [dist.Gamma, dist.Exponential])
_register(_gamma, [ours.InverseGamma], [dist.InverseGamma])
_register(_beta, [ours.Beta, ours.BetaProportion], [dist.Beta])
_register(_dirichlet, [Dirichlet], [dist.Dirichlet])
