"""What the laws share: a change to the variable that their kernels take, and its limits."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.quotient import quotient
from jax_specialops.numpyro._laws.logarithms import log_complement


def power_span(distance: Array, power: Array) -> Array:
    """The span of a factor `distance**power`."""
    return distance * 4 / jnp.sqrt(jnp.maximum(abs(power), 64))


class OnTheLine:
    loc: Array
    scale: Array
    ends = -math.inf, math.inf

    @property
    def centre(self) -> Array:
        """A point inside the support, within a standard deviation of any mode."""
        return self.loc

    def _z(self, x: Array, is_end: Array | None = None) -> Array:
        """An end stays out of the arithmetic, where it would give the gradient 0 * inf."""
        is_end = jnp.isinf(x) if is_end is None else is_end
        z = quotient(jnp.where(is_end, 0, x - self.loc), self.scale)
        return jnp.where(is_end, jnp.where(x > self.loc, jnp.inf, -jnp.inf), z)

    def _placed(self, z: Array) -> Array:
        is_end = jnp.isinf(z)
        return jnp.where(is_end, z, self.loc + self.scale * jnp.where(is_end, 0, z))


class Standardised(NamedTuple):
    """A point. If its standard variable is out of range, that is given as the nearer end."""

    variable: Array
    is_below: Array
    is_above: Array
    # Of the side that it is out of range on, and elsewhere any negative number.
    log_tail: Array


class WithPowerTails(ABC):
    """For a law whose tail is a power, and so has mass beyond the standard variable's range."""

    @abstractmethod
    def _standardised(self, x: Array) -> Standardised: ...

    @abstractmethod
    def _standard_cdf(self, y: Array) -> Array: ...

    @abstractmethod
    def _standard_log_tail(self, y: Array, is_upper: bool) -> Array: ...

    @abstractmethod
    def _standard_log_interval(self, low: Array, high: Array) -> Array: ...

    def _log_share(self, low: Array, high: Array, difference: Array) -> Array:
        """The log of the outer tail over the inner. A law may know it better than `difference`."""
        return difference

    def cdf(self, x: Array) -> Array:
        y, is_below, is_above, log_tail = self._standardised(x)
        inside = jnp.where(is_above, -jnp.expm1(log_tail), self._standard_cdf(y))
        return jnp.where(is_below, jnp.exp(log_tail), inside)

    def _log_tail(self, x: Array, is_upper: bool) -> Array:
        y, is_below, is_above, log_tail = self._standardised(x)
        is_own, is_other = (is_above, is_below) if is_upper else (is_below, is_above)
        inside = jnp.where(is_other, log_complement(log_tail), self._standard_log_tail(y, is_upper))
        return jnp.where(is_own, log_tail, inside)

    def logcdf(self, x: Array) -> Array:
        return self._log_tail(x, is_upper=False)

    def log_sf(self, x: Array) -> Array:
        return self._log_tail(x, is_upper=True)

    def log_interval(self, low: Array, high: Array) -> Array:
        start, end = self._standardised(low), self._standardised(high)
        # The mass with the tails past the range counted in, and then those tails.
        mass = self._standard_log_interval(start.variable, end.variable)
        mass = jnp.where(
            end.is_below, end.log_tail, jnp.where(start.is_above, start.log_tail, mass)
        )
        outer = jnp.where(start.is_below, start.log_tail, end.log_tail)
        both = jnp.logaddexp(start.log_tail, end.log_tail)
        outer = jnp.where(start.is_below & end.is_above, both, outer)
        has_outer = (start.is_below | end.is_above) & (low < high)
        share = jnp.where(has_outer, self._log_share(low, high, outer - mass), -1)
        mass = jnp.where(has_outer, mass + log_complement(share), mass)
        return jnp.where(low < high, mass, jnp.where(low == high, -jnp.inf, jnp.nan))
