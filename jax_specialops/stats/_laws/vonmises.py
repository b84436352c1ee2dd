"""Von Mises' law."""

import math
from typing import ClassVar

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops.modified_bessel import i0e
from jax_specialops.normal import ndtri_exp
from jax_specialops.random._directions import vonmises
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._elementwise import with_slope
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._quantiles import solve_standard
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable


def _log_normaliser(kappa: Array) -> Array:
    return jnp.log(math.tau * i0e(kappa))


class VonMises(ContinuousLaw):
    """Von Mises' law of an angle. Its draws and quantiles lie within pi of `loc`.

    As in SciPy its density is periodic, its cdf gains 1 with each turn, and its support is the
    whole line. Intervals, moments and truncation take the turn about `loc`.
    """

    kappa: Array

    is_circular: ClassVar[bool] = True

    @property
    def is_valid(self) -> Array:
        return (self.kappa >= 0) & (self.kappa < jnp.inf)

    @property
    def ends(self) -> tuple[End, End]:
        return -math.pi, math.pi

    def log_density(self, z: Variable) -> Array:
        return -2 * self.kappa * jnp.sin(z.value / 2) ** 2 - _log_normaliser(self.kappa)

    def tail(self, z: Point, tail: Tail) -> Array:
        turns = jnp.where(abs(z.value) > math.pi, jnp.round(z.value / math.tau), 0)
        x = z.value - math.tau * turns
        log_tail = kernels.vonmises_log_tail(self.kappa, x, upper=float(tail.is_upper))
        log_tail = Tail(tail.is_upper, True).past_the_ends(x <= -math.pi, x >= math.pi, log_tail)
        wound = jnp.exp(log_tail) + (-turns if tail.is_upper else turns)
        return jnp.where(turns == 0, log_tail, jnp.log(wound)) if tail.is_log else wound

    def quantile(self, target: Target) -> Array:
        """From the normal law of `2 sin(x / 2)`, or else from the density at the end."""
        sine = ndtri_exp(target.log_smaller) / (2 * jnp.sqrt(self.kappa))
        log_least = -2 * self.kappa - _log_normaliser(self.kappa)
        from_end = jnp.minimum(jnp.exp(target.log_smaller - log_least) - math.pi, -1e-3)
        guess = jnp.where((sine > -0.95) & (self.kappa > 0.3), 2 * jnp.arcsin(sine), from_end)
        return solve_standard(self, target, target.signed(guess))

    def draw(self, noise: Noise) -> Array:
        return vonmises(noise, self.kappa)

    def log_ratio(self, move: Move) -> Array:
        half = move.step / 2
        return -2 * self.kappa * jnp.sin(move.start.value + half) * jnp.sin(half)

    def span(self, z: Variable) -> Array:
        return z.scale.times(3 * lax.rsqrt(self.kappa + 4))

    def mean(self) -> End:
        return 0.0

    def entropy(self) -> End:
        normaliser, slope = with_slope(_log_normaliser, self.kappa)
        return normaliser - self.kappa * slope
