"""The inverse Gaussian law."""

import math

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops._core.quotient import quotient
from jax_specialops.normal import ndtri_exp
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._logarithms import LOG_SQRT_TWO_PI, at_most
from jax_specialops.stats._quantiles import solve_standard
from jax_specialops.stats._tails import Tail, Target
from jax_specialops.stats._variable import Move, Variable


class InverseGaussian(ContinuousLaw):
    """The inverse Gaussian law with the mean mu and the shape 1. At mu = inf it is Lévy's."""

    mu: Array

    @property
    def is_valid(self) -> Array:
        return self.mu > 0

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        return jnp.minimum(self.mu, 1)

    def log_density(self, z: Variable) -> Array:
        x, mu = z.value, at_most(self.mu, float(jnp.finfo(self.mu.dtype).max) ** 0.9)
        root = jnp.sqrt(x)
        u = quotient(root, mu) - quotient(jnp.ones_like(root), root)
        u += lax.stop_gradient((x - mu) / root / mu - u)
        # Away from the mean, the mixed derivatives of the square would cancel.
        written_out = quotient(quotient(x / 2, mu) - 1, mu) + quotient(jnp.full_like(x, 0.5), x)
        fall = jnp.where((x > mu / 4) & (x < 4 * mu), u * (u / 2), written_out)
        return jnp.where(x == 0, -jnp.inf, -fall - 1.5 * z.log - LOG_SQRT_TWO_PI)

    def tail(self, z: Point, tail: Tail) -> Array:
        return tail.from_own_log(
            kernels.invgauss_log_tail(self.mu, z.value, upper=float(tail.is_upper))
        )

    def quantile(self, target: Target) -> Array:
        return solve_standard(self, target, self._guess(target))

    def _guess(self, target: Target) -> Array:
        """The lesser of the quantiles of the cdf's first term and of Lévy's law."""
        w = target.signed(ndtri_exp(target.log_smaller)) * jnp.sqrt(self.mu) / 2
        of_levy = ndtri_exp(target.log_below - math.log(2)) ** -2
        of_levy = jnp.where(
            target.log_above < -8, jnp.exp(-2 * target.log_above) * (2 / math.pi), of_levy
        )
        return jnp.fmin(self.mu * jnp.exp(2 * jnp.arcsinh(w)), of_levy)

    def log_ratio(self, move: Move) -> Array:
        start, end, step = move.start.value, move.end.value, move.step
        fall = quotient(quotient(step, self.mu), self.mu) - quotient(quotient(step, start), end)
        return jnp.where(end == 0, -jnp.inf, -1.5 * move.log_growth - fall / 2)

    def span(self, z: Variable) -> Array:
        return z.offset * jnp.minimum(0.4, 3 * jnp.sqrt(z.value))

    def mean(self) -> End:
        return self.mu

    def variance(self) -> End:
        return self.mu**3
