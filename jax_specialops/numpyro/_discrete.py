"""NumPyro's distributions of counts, with its arguments and our methods."""

from typing import Any

import jax.numpy as jnp
import numpyro.distributions as dist
from numpyro.distributions.util import promote_shapes

from jax_specialops import stats
from jax_specialops.numpyro._on_law import OnLaw
from jax_specialops.stats import _variants


class Poisson(OnLaw, dist.Poisson):
    """NumPyro's Poisson distribution. It accepts `is_sparse`, and has no use for it."""

    @property
    def law(self) -> Any:
        return stats.poisson(self.rate)


class BinomialProbs(OnLaw, dist.BinomialProbs):
    """NumPyro's binomial distribution, by its probability."""

    @property
    def law(self) -> Any:
        return stats.binom(self.total_count, self.probs)


class BinomialLogits(OnLaw, dist.BinomialLogits):
    """NumPyro's binomial distribution, by its logit."""

    @property
    def law(self) -> Any:
        return _variants.binom_by_logit(self.total_count, self.logits)


class BetaBinomial(OnLaw, dist.BetaBinomial):
    """NumPyro's beta-binomial distribution."""

    @property
    def law(self) -> Any:
        return stats.betabinom(self.total_count, self.concentration1, self.concentration0)


class GeometricProbs(OnLaw, dist.GeometricProbs):
    """NumPyro's geometric distribution, which counts the failures."""

    @property
    def law(self) -> Any:
        return stats.geom(self.probs, loc=-1)


class GeometricLogits(OnLaw, dist.GeometricLogits):
    """The same, by its logit."""

    @property
    def law(self) -> Any:
        return _variants.nbinom_by_logit(1.0, -self.logits)


class GammaPoisson(OnLaw, dist.GammaPoisson):
    """NumPyro's negative binomial distribution, as a gamma mixture."""

    @property
    def law(self) -> Any:
        return stats.nbinom2(self.concentration / self.rate, self.concentration)


class NegativeBinomial2(OnLaw, dist.NegativeBinomial2):
    """NumPyro's negative binomial distribution, by its mean and concentration."""

    @property
    def law(self) -> Any:
        return stats.nbinom2(self._mean, self.concentration)

    pytree_data_fields = ("_mean",)

    def __init__(self, mean: Any, concentration: Any, *, validate_args: bool | None = None) -> None:
        # NumPyro keeps only their quotient, which is infinite at a mean of 0.
        self._mean = promote_shapes(mean, concentration)[0]
        super().__init__(jnp.asarray(mean), concentration, validate_args=validate_args)


class NegativeBinomialProbs(OnLaw, dist.NegativeBinomialProbs):
    """NumPyro's negative binomial distribution. `probs` is that of what it counts."""

    @property
    def law(self) -> Any:
        return stats.nbinom2(self.total_count * self.probs / (1 - self.probs), self.total_count)


class NegativeBinomialLogits(OnLaw, dist.NegativeBinomialLogits):
    """The same, by its logit."""

    @property
    def law(self) -> Any:
        return _variants.nbinom_by_logit(self.total_count, self.logits)


def by_one_of(
    name: str, of_probs: Any, of_logits: Any, probs: Any, logits: Any, **others: Any
) -> Any:
    if (probs is None) == (logits is None):
        raise ValueError(f"{name}: give either probs or logits")
    return of_logits(logits=logits, **others) if probs is None else of_probs(probs=probs, **others)


def Binomial(
    total_count: Any = 1,
    probs: Any = None,
    logits: Any = None,
    *,
    validate_args: bool | None = None,
) -> Any:
    """A `BinomialProbs` or a `BinomialLogits`."""
    return by_one_of(
        "Binomial",
        BinomialProbs,
        BinomialLogits,
        probs,
        logits,
        total_count=total_count,
        validate_args=validate_args,
    )


def Geometric(probs: Any = None, logits: Any = None, *, validate_args: bool | None = None) -> Any:
    """A `GeometricProbs` or a `GeometricLogits`."""
    return by_one_of(
        "Geometric", GeometricProbs, GeometricLogits, probs, logits, validate_args=validate_args
    )


def NegativeBinomial(
    total_count: Any, probs: Any = None, logits: Any = None, *, validate_args: bool | None = None
) -> Any:
    """A `NegativeBinomialProbs` or a `NegativeBinomialLogits`."""
    return by_one_of(
        "NegativeBinomial",
        NegativeBinomialProbs,
        NegativeBinomialLogits,
        probs,
        logits,
        total_count=total_count,
        validate_args=validate_args,
    )
