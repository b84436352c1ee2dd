"""The noncentral F law."""

import math
from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.random._draws import gamma_with_log
from jax_specialops.random._noise import Noise
from jax_specialops.random._variates import half_of, ratio_of_means
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import End
from jax_specialops.stats._laws import odds
from jax_specialops.stats._laws.f import Fisher
from jax_specialops.stats._laws.ncx2 import NoncentralChiSquare, matching_df, rough_quantile
from jax_specialops.stats._laws.noncentral import Noncentral, PowerEnd, is_noncentrality
from jax_specialops.stats._tails import Target
from jax_specialops.stats._variable import Scale, Variable


class NoncentralFisher(Noncentral):
    """The F law whose numerator is a noncentral chi-square variable. Either df may be infinite."""

    dfn: Array
    dfd: Array
    nc: Array

    @property
    def is_valid(self) -> Array:
        return (self.dfn > 0) & (self.dfd > 0) & is_noncentrality(self.nc)

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        """The mean of the numerator."""
        return 1 + quotient(self.nc, self.dfn)

    @property
    def power_ends(self) -> Sequence[PowerEnd]:
        scale = self.dfd * (1 + (self.dfd + self.nc + 2) / self.dfn)
        return [PowerEnd.at_zero(self.dfn / 2), PowerEnd.at_infinity(True, -self.dfd / 2, scale)]

    def kernel(self, z: Array, quantity: float) -> Array:
        return kernels.ncf_log(self.dfn, self.dfd, self.nc, z, quantity=quantity)

    def guess(self, target: Target) -> Array:
        """Patnaik's. Toward 0 its power is wrong, and the numerator's own quantile is nearer."""
        dfn = odds.finite(self.dfn)
        by_moments = Fisher(matching_df(dfn, self.nc), self.dfd).quantile(target).value
        of_numerator = rough_quantile(dfn, self.nc, target) / dfn
        is_low = ~target.is_above_median & (of_numerator < by_moments * self.centre)
        return jnp.where(is_low, of_numerator, by_moments * self.centre)

    def draw(self, noise: Noise) -> Point:
        dfn, b = 2 * half_of(self.dfn), half_of(self.dfd)
        numerator = NoncentralChiSquare(dfn, self.nc).draw(noise)
        return ratio_of_means(numerator, dfn, gamma_with_log(noise.ahead(2), b), b)

    def span(self, z: Variable) -> Array:
        """That of the central law with the df of the largest term."""
        dfn, dfd = odds.finite(self.dfn), odds.finite(self.dfd)
        share = 1 / (1 + dfd / dfn / z.value)
        df = dfn + self.nc * share + jnp.sqrt(self.nc * share * (dfn + dfd))
        return Fisher(df, dfd).span(z._replace(scale=Scale(z.scale.times(df / dfn))))

    def mean(self) -> End:
        return Fisher(self.dfn, self.dfd).mean() * self.centre

    def variance(self) -> End:
        central = Fisher(matching_df(self.dfn, self.nc), self.dfd)
        return central.variance() * self.centre**2
