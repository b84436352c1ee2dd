"""The Dirichlet and multinomial distributions, as independent variables given their sum.

Each term is then a gamma density or a Poisson mass near its own peak, so none is large. That form
also forgives probabilities whose rounded sum is not 1.
"""

from typing import Any

import jax
import jax.numpy as jnp
import numpyro.distributions as dist
from jax import Array, lax
from jax.typing import ArrayLike
from numpyro.distributions.util import validate_sample

from jax_specialops import random, stats
from jax_specialops._core.point import Point
from jax_specialops.numpyro._batches import KeepsIntermediates
from jax_specialops.numpyro._discrete import by_one_of
from jax_specialops.numpyro._log_draws import least_distance, lifted
from jax_specialops.numpyro._on_law import apply, wide
from jax_specialops.random._draws import dirichlet_with_log
from jax_specialops.random._noise import noise_beside
from jax_specialops.stats import _variants
from jax_specialops.stats._elementwise import elementwise
from jax_specialops.stats._laws import stirling
from jax_specialops.stats._laws.binom import common_logit
from jax_specialops.stats._logarithms import LOG_SQRT_TWO_PI


def _off_the_simplex(total: Any, shares: Array) -> Array:
    """It is 0, and gives the slope across the simplex that the usual formula has."""
    whole = shares.sum(-1)
    return total * (whole - lax.stop_gradient(whole))


@jax.jit(static_argnums=(0, 1))
def _dirichlet_draws(is_for_inference: bool, shape: Any, key: Any, concentration: Any) -> Any:
    (alpha,) = wide(concentration)
    noise, alpha = noise_beside("Dirichlet.sample", key, shape, alpha.dtype, alpha)
    least = least_distance(alpha.dtype, is_for_inference)
    return elementwise(lambda *x: lifted(Point(*x), least), *dirichlet_with_log(noise, alpha))


def _entropy_term(a: Array, share: Array) -> Array:
    """A shape's part of a Dirichlet entropy. The total's has the opposite sign."""
    return (
        jnp.log(a) / 2
        + LOG_SQRT_TWO_PI
        + stirling.remainder(a)
        + (share - a) * stirling.digamma_less_log(a)
    )


class Dirichlet(KeepsIntermediates, dist.Dirichlet):
    """NumPyro's Dirichlet distribution, whose density does not cancel at any concentration."""

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """Reparameterised draws, none of whose components is 0."""
        return _dirichlet_draws(False, self.shape(sample_shape), key, self.concentration)[0]

    def sample_with_intermediates(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Any:
        """What `numpyro.sample` calls. With these, `log_prob` is that of the true draw."""
        x, shortfall = _dirichlet_draws(True, self.shape(sample_shape), key, self.concentration)
        return x, [shortfall]

    @validate_sample
    def log_prob(self, value: ArrayLike, intermediates: Any = None) -> Array:
        """The log density."""
        alpha, x = wide(self.concentration, value)
        total, density = alpha.sum(-1), _variants.gamma_by_rate.logpdf
        terms = density(x, alpha, rate=total[..., None])
        if intermediates:
            terms += (alpha - 1) * intermediates[0]
        return terms.sum(-1) - density(1.0, total, rate=total) + _off_the_simplex(total, x)

    def entropy(self) -> Array:
        """The entropy."""
        (alpha,) = wide(self.concentration)
        total, count = alpha.sum(-1), alpha.shape[-1]
        own = apply(_entropy_term, alpha, 1.0).sum(-1) - apply(_entropy_term, total, count)
        return own - (count - 1) * jnp.log(total)


def _multinomial(counts: Any, total: Any, probs: Array) -> Array:
    mean = jnp.asarray(total, probs.dtype)
    terms = stats.poisson.logpmf(counts, mean[..., None] * probs)
    return terms.sum(-1) - stats.poisson.logpmf(total, mean) + _off_the_simplex(mean, probs)


class _DrawsCounts:
    def sample(self: Any, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """Exact draws, whose cost does not grow with the count."""
        shape = self.shape(sample_shape)
        return random.multinomial(key, self.total_count, self.probs, shape=shape, dtype=int)


class MultinomialProbs(_DrawsCounts, dist.MultinomialProbs):
    """NumPyro's multinomial distribution, whose mass does not cancel at any count."""

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        """The log mass."""
        return _multinomial(value, self.total_count, *wide(self.probs))


class MultinomialLogits(_DrawsCounts, dist.MultinomialLogits):
    """The same, by its logits."""

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        """The log mass."""
        log_probs = jax.nn.log_softmax(wide(self.logits)[0])
        common = common_logit(log_probs)
        beyond = value * jnp.where(jnp.greater(value, 0), log_probs - common, 0)
        return _multinomial(value, self.total_count, jnp.exp(common)) + beyond.sum(-1)


def Multinomial(
    total_count: Any = 1,
    probs: Any = None,
    logits: Any = None,
    *,
    total_count_max: int | None = None,
    validate_args: bool | None = None,
) -> Any:
    """A `MultinomialProbs` or a `MultinomialLogits`."""
    return by_one_of(
        "Multinomial",
        MultinomialProbs,
        MultinomialLogits,
        probs,
        logits,
        total_count=total_count,
        total_count_max=total_count_max,
        validate_args=validate_args,
    )
