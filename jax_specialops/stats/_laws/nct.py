"""The noncentral t law."""

from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.normal import log_ndtr, ndtri_exp
from jax_specialops.random._draws import gamma_with_log
from jax_specialops.random._noise import Noise
from jax_specialops.random._variates import half_of, over_root_mean
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import End
from jax_specialops.stats._laws import odds, stirling
from jax_specialops.stats._laws.gamma import Gamma
from jax_specialops.stats._laws.noncentral import DENSITY, Noncentral, PowerEnd
from jax_specialops.stats._laws.t import Student
from jax_specialops.stats._logarithms import LOG_SQRT_TWO_PI, expm1, log1p_deficit
from jax_specialops.stats._tails import Target
from jax_specialops.stats._variable import Variable


def _log_half_rise(w: Array) -> Array:
    """`log(gamma(w + 1/2) / (gamma(w) sqrt(w)))`, which is near `-1 / (8 w)`."""
    deficit = log1p_deficit(quotient(jnp.full_like(w, 0.5), w))
    return stirling.remainder(w + 0.5) - stirling.remainder(w) - deficit / 2


class NoncentralStudent(Noncentral):
    """The t law whose normal numerator has the mean nc. At df = inf it is that normal law."""

    df: Array
    nc: Array

    @property
    def is_valid(self) -> Array:
        return (self.df > 0) & jnp.isfinite(self.nc)

    @property
    def _half_df(self) -> Array:
        return odds.finite(self.df / 2)

    @property
    def centre(self) -> End:
        """Near the mode."""
        return self.nc * jnp.sqrt(self._half_df / (self._half_df + 1))

    @property
    def power_ends(self) -> Sequence[PowerEnd]:
        scale = (self.df + abs(self.nc) + 1) * jnp.sqrt(self.df + 1)
        return [PowerEnd.at_infinity(is_upper, -self.df, scale) for is_upper in (False, True)]

    def kernel(self, z: Array, quantity: float) -> Array:
        gap = z - self.nc
        if quantity == DENSITY:
            normal = -gap * (gap / 2) - LOG_SQRT_TWO_PI
        else:
            normal = log_ndtr(-gap if quantity else gap)
        own = kernels.nct_log(self.df, self.nc, z, quantity=quantity)
        return jnp.where(self.df == jnp.inf, normal, own)

    def guess(self, target: Target) -> Array:
        """The spreads of the numerator and of the denominator, added in squares."""
        nc, half = self.nc, self._half_df
        central = Student(self.df).quantile(target).value
        mirrored, same = (Gamma(half).quantile(own).value for own in (target.mirrored, target))
        by_denominator = nc * jnp.sqrt(half / jnp.where(nc > 0, mirrored, same))
        z = target.signed(ndtri_exp(target.log_smaller))
        middle = nc * jnp.sqrt(half / jnp.maximum(half - 1 / 3, half / 3))
        is_outward = (z > 0) == (nc > 0)
        outward = middle + jnp.sign(z) * jnp.hypot(central, by_denominator - middle)
        # Toward 0 and past it, the heavy tail is gone: these are the normal approximation's.
        spread = 1 - z * z / (4 * half)
        root = jnp.sqrt(spread + nc * nc / (4 * half))
        inward = (nc + z) * ((nc - z) / (nc - z * root))
        is_past = abs(z) > abs(nc)
        beyond = jnp.where(spread > 0.5, inward, central * (1 + nc / z) / (1 + abs(nc)))
        inward = jnp.where(
            is_past, beyond, jnp.where(half < 1, by_denominator * (1 + z / nc), inward)
        )
        return jnp.where(is_outward, outward, inward)

    def draw(self, noise: Noise) -> Point:
        a = half_of(self.df)
        return over_root_mean(noise.ahead(1).normal() + self.nc, gamma_with_log(noise, a), a)

    def smooth_length(self, z: Array) -> Array:
        """The slope turns where `nc z / hypot(z, sqrt(df))` crosses 0, within `sqrt(df + 1)`."""
        turn = jnp.sqrt(2 * self._half_df + 1) / jnp.maximum(abs(self.nc), 1)
        return jnp.hypot(z, jnp.sqrt(2 * self._half_df) * jnp.minimum(turn, 1))

    def span(self, z: Variable) -> Array:
        df, x = 2 * self._half_df, z.value
        radius = jnp.hypot(x, jnp.sqrt(df))
        # The density is exp(-(nc sine)**2 / 2) times a function of nc cosine.
        strength = df + 1 + self.nc**2 * (df / radius / radius)
        return z.scale.times(radius * (2 / jnp.sqrt(jnp.maximum(strength, 16))))

    def mean(self) -> End:
        lower = self._half_df - 0.5
        mean = self.nc * jnp.sqrt(1 + 1 / (self.df - 1)) * jnp.exp(-_log_half_rise(lower))
        return jnp.where(self.df > 1, mean, jnp.nan)

    def variance(self) -> End:
        excess = -expm1(2 * _log_half_rise(self._half_df - 1))
        return jnp.where(self.df > 2, (1 + 2 / (self.df - 2)) * (1 + self.nc**2 * excess), jnp.nan)
