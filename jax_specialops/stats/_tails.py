"""Which tail is wanted of a law, and which probability is wanted of its quantile."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple, TypeVar

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops._core.jax_internals import log1p
from jax_specialops.random._variates import Probability
from jax_specialops.stats._logarithms import expm1, log_complement

T = TypeVar("T")


class Tail(NamedTuple):
    """One of cdf, sf, logcdf and logsf."""

    is_upper: bool
    is_log: bool

    @property
    def mirrored(self) -> "Tail":
        return Tail(not self.is_upper, self.is_log)

    def among(self, cdf: T, sf: T, logcdf: T, logsf: T) -> T:
        return (cdf, sf, logcdf, logsf)[self.is_upper + 2 * self.is_log]

    def past_the_ends(self, is_below: Array, is_above: Array, inside: Array) -> Array:
        nothing, everything = (-math.inf, 0.0) if self.is_log else (0.0, 1.0)
        below, above = (everything, nothing) if self.is_upper else (nothing, everything)
        return jnp.where(is_above, above, jnp.where(is_below, below, inside))

    def from_log(self, log_mass: Array, is_upper: Array | bool) -> Array:
        """Given the log mass on either side."""
        own = log_mass if self.is_log else jnp.exp(log_mass)
        other = log_complement(log_mass) if self.is_log else -expm1(log_mass)
        return jnp.where(is_upper == self.is_upper, own, other)

    def from_own_log(self, log_mass: Array) -> Array:
        return log_mass if self.is_log else jnp.exp(log_mass)


CDF, SF = Tail(False, False), Tail(True, False)
LOGCDF, LOGSF = Tail(False, True), Tail(True, True)


class Given(Enum):
    """What says a probability exactly."""

    MASS = auto()
    LOGARITHM = auto()
    # The smaller of the two masses, which does not underflow.
    EITHER_MASS = auto()


@jax.tree_util.register_dataclass
@dataclass(frozen=True)
class Target:
    """The mass that a quantile has on one side, and the rest."""

    mass: Array
    rest: Array
    log_mass: Array
    log_rest: Array
    is_upper: bool = field(metadata={"static": True})
    given: Given = field(metadata={"static": True})

    @classmethod
    def of(cls, q: Array, tail: Tail) -> "Target":
        if tail.is_log:
            return cls(jnp.exp(q), -expm1(q), q, log_complement(q), tail.is_upper, Given.LOGARITHM)
        return cls(q, 1 - q, jnp.log(q), log1p(-q), tail.is_upper, Given.MASS)

    @classmethod
    def of_draw(cls, u: Probability) -> "Target":
        masses = (jnp.where(side, 1 - u.tail, u.tail) for side in (u.is_upper, ~u.is_upper))
        return cls(
            next(masses), next(masses), u.log(), u.complement().log(), False, Given.EITHER_MASS
        )

    @property
    def mirrored(self) -> "Target":
        """The same masses, for a variable that runs the other way."""
        return replace(self, is_upper=not self.is_upper)

    @property
    def tail(self) -> Tail:
        """The tail to invert, at `value`."""
        return Tail(self.is_upper, self.given is not Given.MASS)

    @property
    def value(self) -> Array:
        return self.log_mass if self.tail.is_log else self.mass

    @property
    def log_below(self) -> Array:
        return self.log_rest if self.is_upper else self.log_mass

    @property
    def log_above(self) -> Array:
        return self.log_mass if self.is_upper else self.log_rest

    @property
    def is_above_median(self) -> Array:
        return (self.mass > 0.5) != self.is_upper

    @property
    def smaller(self) -> Array:
        return jnp.where(self.mass > 0.5, self.rest, self.mass)

    @property
    def log_smaller(self) -> Array:
        return jnp.where(self.mass > 0.5, self.log_rest, self.log_mass)

    def signed(self, lower_quantile: Array) -> Array:
        """A symmetric law's quantile, from that of the smaller mass as a lower tail."""
        return jnp.where(self.is_above_median, 0 - lower_quantile, lower_quantile)
