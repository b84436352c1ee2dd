"""The noncentral chi-square law."""

import math
from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops.gamma import gammaln
from jax_specialops.normal import ndtri_exp
from jax_specialops.random._draws import chisquare
from jax_specialops.random._noise import Noise
from jax_specialops.random._variates import Probability, from_gamma_draw
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import End
from jax_specialops.stats._laws.gamma import Gamma
from jax_specialops.stats._laws.noncentral import Noncentral, PowerEnd, is_noncentrality
from jax_specialops.stats._seldom import seldom
from jax_specialops.stats._tails import Target
from jax_specialops.stats._variable import Variable, power_span


def matching_df(df: Array, nc: Array) -> Array:
    """That of the scaled chi-square law with the same mean and variance (Patnaik, 1949)."""
    return df + nc * (nc / (df + 2 * nc))


def rough_quantile(df: Array, nc: Array, target: Target) -> Array:
    """Patnaik's, unless the root of the variable is nearly normal, or the quantile is near 0."""
    shape = matching_df(df, nc) / 2
    by_moments = Gamma(shape).quantile(target).value * ((df + nc) / shape)
    variance = (df + 2 * nc) / (df + nc) / 2
    root = jnp.sqrt(df + nc - variance) + target.signed(ndtri_exp(target.log_smaller)) * jnp.sqrt(
        variance
    )
    # The lower tail is at least its first term's.
    of_first = 2 * jnp.exp((target.log_below + nc / 2 + gammaln(1 + df / 2)) / (df / 2))
    guess = jnp.where((nc > df + 4) & (root > 1), root * root, by_moments)
    return jnp.where(of_first * (1 + nc) < 2 + df, of_first, guess)


def _signed_quantile(is_needed: Array, df: Array, nc: Array, signed_uniform: Array) -> Array:
    """The quantile or, where that is tiny, its logarithm."""
    law = NoncentralChiSquare(df, nc)
    x = law.quantile(Target.of_draw(Probability.of_draw(jnp.where(is_needed, signed_uniform, 0))))
    return jnp.where(x.is_below_rounding, x.log, x.value)


class NoncentralChiSquare(Noncentral):
    """The law of a sum of df squared normal variables, whose squared means add up to nc."""

    df: Array
    nc: Array

    @property
    def is_valid(self) -> Array:
        return (self.df > 0) & (self.df < jnp.inf) & is_noncentrality(self.nc)

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        return self.df + self.nc

    @property
    def power_ends(self) -> Sequence[PowerEnd]:
        return [PowerEnd.at_zero(self.df / 2)]

    def kernel(self, z: Array, quantity: float) -> Array:
        return kernels.ncx2_log(self.df, self.nc, z, quantity=quantity)

    def guess(self, target: Target) -> Array:
        return rough_quantile(self.df, self.nc, target)

    def draw(self, noise: Noise) -> Point:
        """It takes two streams. Where one normal variable cannot hold all of nc, or the root of nc
        has no slope, the draw is a quantile."""
        x = (noise.normal() + jnp.sqrt(self.nc)) ** 2 + chisquare(noise.ahead(1), self.df - 1)
        is_needed = self.is_valid & ((self.df <= 1) | (self.nc < jnp.finfo(x.dtype).eps))
        given = self.df, self.nc, noise.signed_uniform()
        return from_gamma_draw(seldom(is_needed, _signed_quantile, x, *given))

    def span(self, z: Variable) -> Array:
        return power_span(z.offset, (self.df + jnp.sqrt(self.nc) * jnp.sqrt(z.value)) / 2)

    def mean(self) -> End:
        return self.df + self.nc

    def variance(self) -> End:
        return 2 * self.df + 4 * self.nc
