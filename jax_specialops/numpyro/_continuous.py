"""NumPyro's continuous distributions, with its arguments and our methods."""

from typing import Any, ClassVar

import jax.numpy as jnp
import numpyro.distributions as dist
from jax import Array

from jax_specialops import stats
from jax_specialops.numpyro._log_draws import WithLogDraws, beta_draws, gamma_draws
from jax_specialops.numpyro._on_law import OnLaw
from jax_specialops.stats import _variants


class _OnGamma(WithLogDraws):
    concentration: Any
    rate: Any

    @property
    def law(self) -> Any:
        return _variants.gamma_by_rate(self.concentration, rate=self.rate)

    def _draws(self) -> tuple[Any, ...]:
        return gamma_draws, self.concentration, self.rate

    def _powers(self) -> tuple[Any, ...]:
        return (self.concentration - 1,)

    def _validate_sample(self, value: Any) -> Any:
        """NumPyro's support leaves out 0, where the density has a limit."""
        return super()._validate_sample(value + (value == 0))  # type: ignore[misc]


class _OnBeta(WithLogDraws):
    concentration1: Any
    concentration0: Any

    @property
    def law(self) -> Any:
        return stats.beta(self.concentration1, self.concentration0)

    def _draws(self) -> tuple[Any, ...]:
        return beta_draws, self.concentration1, self.concentration0

    def _powers(self) -> tuple[Any, ...]:
        return self.concentration1 - 1, self.concentration0 - 1


class Gamma(_OnGamma, dist.Gamma):
    """NumPyro's gamma distribution, by its concentration and rate."""


class Chi2(_OnGamma, dist.Chi2):
    """NumPyro's chi-square distribution."""


class Beta(_OnBeta, dist.Beta):
    """NumPyro's beta distribution."""


class BetaProportion(_OnBeta, dist.BetaProportion):
    """NumPyro's beta distribution, by its mean and concentration."""


class Normal(OnLaw, dist.Normal):
    """NumPyro's normal distribution."""

    @property
    def law(self) -> Any:
        return stats.norm(self.loc, self.scale)

    # NumPyro's own class has this name for it.
    log_cdf = OnLaw.logcdf


class LogNormal(OnLaw, dist.LogNormal):
    """NumPyro's log-normal distribution."""

    @property
    def law(self) -> Any:
        return _variants.lognorm_by_log_median(self.scale, self.loc)


class HalfNormal(OnLaw, dist.HalfNormal):
    """NumPyro's half-normal distribution."""

    @property
    def law(self) -> Any:
        return stats.truncate(stats.norm(scale=self.scale), low=0.0)


class HalfCauchy(OnLaw, dist.HalfCauchy):
    """NumPyro's half-Cauchy distribution."""

    @property
    def law(self) -> Any:
        return stats.truncate(stats.cauchy(scale=self.scale), low=0.0)


class Exponential(OnLaw, dist.Exponential):
    """NumPyro's exponential distribution."""

    @property
    def law(self) -> Any:
        return _variants.expon_by_rate(rate=self.rate)

    def _validate_sample(self, value: Any) -> Any:
        """NumPyro's support leaves out 0, where the density has a limit."""
        return super()._validate_sample(value + (value == 0))


class InverseGamma(OnLaw, dist.InverseGamma):
    """NumPyro's inverse gamma distribution, whose `rate` is SciPy's scale."""

    @property
    def law(self) -> Any:
        return stats.invgamma(self.concentration, scale=self.rate)


class Levy(OnLaw, dist.Levy):
    """NumPyro's Lévy distribution."""

    @property
    def law(self) -> Any:
        return stats.invgamma(0.5, self.loc, self.scale / 2)


class StudentT(OnLaw, dist.StudentT):
    """NumPyro's Student distribution."""

    @property
    def law(self) -> Any:
        return stats.t(self.df, self.loc, self.scale)


class Cauchy(OnLaw, dist.Cauchy):
    """NumPyro's Cauchy distribution."""

    @property
    def law(self) -> Any:
        return stats.cauchy(self.loc, self.scale)


class Laplace(OnLaw, dist.Laplace):
    """NumPyro's Laplace distribution."""

    @property
    def law(self) -> Any:
        return stats.laplace(self.loc, self.scale)


class Logistic(OnLaw, dist.Logistic):
    """NumPyro's logistic distribution."""

    @property
    def law(self) -> Any:
        return stats.logistic(self.loc, self.scale)


class Gumbel(OnLaw, dist.Gumbel):
    """NumPyro's Gumbel distribution."""

    @property
    def law(self) -> Any:
        return stats.gumbel_r(self.loc, self.scale)


class Weibull(OnLaw, dist.Weibull):
    """NumPyro's Weibull distribution."""

    @property
    def law(self) -> Any:
        return stats.weibull_min(self.concentration, scale=self.scale)

    def _validate_sample(self, value: Any) -> Any:
        """NumPyro's support leaves out 0, where the density has a limit."""
        return super()._validate_sample(value + (value == 0))


class Pareto(OnLaw, dist.Pareto):
    """NumPyro's Pareto distribution."""

    @property
    def law(self) -> Any:
        return stats.genpareto(1 / self.alpha, self.scale, self.scale / self.alpha)


class VonMises(OnLaw, dist.VonMises):
    """NumPyro's von Mises distribution. Its tails and quantiles start from `loc - pi`."""

    @property
    def law(self) -> Any:
        return stats.vonmises(self.concentration, self.loc)

    reparametrized_params: ClassVar[Any] = ["loc", "concentration"]
    # NumPyro's are the circular ones.
    mean, variance = dist.VonMises.mean, dist.VonMises.variance

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """Reparameterised draws, in [-pi, pi]."""
        x = super().sample(key, sample_shape)
        return jnp.clip(x - 2 * jnp.pi * jnp.round(x / (2 * jnp.pi)), -jnp.pi, jnp.pi)
