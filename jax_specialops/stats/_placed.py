"""What a law with its location, and a truncated one, can do. Intervals and moments are here.

Their methods take *points*: for a continuous law x itself, and for a discrete one its Count from
`loc`. An interval is `low < X <= high`.
"""

from typing import Any, ClassVar

import jax
import jax.numpy as jnp
from jax import Array

from jax_specialops.stats._elementwise import pick
from jax_specialops.stats._law import Pytree
from jax_specialops.stats._logarithms import log_complement
from jax_specialops.stats._quadrature import integrate
from jax_specialops.stats._seldom import seldom
from jax_specialops.stats._tails import LOGCDF, LOGSF, Tail, Target

# A difference of two tails that leaves under this share of them has lost too many digits.
_LEAST_SHARE = 1 / 8


def clipped(x: Any, low: Any, high: Any) -> Any:
    """jnp.clip would halve the slope of an x that equals a bound."""
    return pick(x < low, low, pick(x > high, high, x))


class Placed(Pytree):
    is_discrete: ClassVar[bool]

    @property
    def is_valid(self) -> Array:
        raise NotImplementedError

    @property
    def ends(self) -> tuple[Any, Any]:
        """The shortest interval that has all the mass."""
        raise NotImplementedError

    @property
    def support_ends(self) -> tuple[Any, Any]:
        """The quantiles at 0 and 1."""
        return self.ends

    def point(self, x: Array) -> Any:
        return x

    def point_before(self, x: Array) -> Any:
        """The lower end of an interval that starts at x."""
        return x

    def value(self, point: Any) -> Array:
        return point

    def log_density(self, x: Array) -> Array:
        """Unlike the rest, it takes x itself, and is NaN for invalid parameters."""
        raise NotImplementedError

    def tail(self, point: Any, tail: Tail) -> Array:
        raise NotImplementedError

    def log_interval(self, low: Any, high: Any) -> Array:
        """For `low < high`, both within the ends."""
        raise NotImplementedError

    def quantile(self, target: Target) -> Any:
        """For a target strictly between 0 and 1."""
        raise NotImplementedError

    def mean(self) -> Array:
        raise NotImplementedError

    def variance(self) -> Array:
        raise NotImplementedError

    def entropy(self) -> Array:
        raise NotImplementedError


class Whole(Placed):
    """A law that is not truncated. It has the further methods that _quadrature.py calls."""

    law: Any

    @property
    def centre(self) -> Any:
        raise NotImplementedError

    def anchor(self, low: Any, high: Any) -> Any:
        return clipped(self.centre, low, high)

    def log_density_at(self, point: Any) -> Array:
        raise NotImplementedError

    def log_ratio(self, start: Any, end: Any) -> Array:
        raise NotImplementedError

    def from_standard(self, order: int, moment: Any) -> Array:
        """The mean, the variance or, at order 0, the entropy."""
        raise NotImplementedError

    def from_offset(self, x: Array) -> Array:
        raise NotImplementedError

    def coarse_log_interval(self, low: Any, high: Any) -> tuple[Array, Array]:
        """From the tails on the side where they are smaller, and where that has cancelled."""
        is_upper = low > self.centre
        inner = jnp.where(is_upper, self.tail(low, LOGSF), self.tail(high, LOGCDF))
        outer = jnp.where(is_upper, self.tail(high, LOGSF), self.tail(low, LOGCDF))
        fall = jnp.where(outer == -jnp.inf, -jnp.inf, outer - inner)
        # Beside 0 a log tail keeps its relative digits, and far out it has fewer absolute ones.
        eps = jnp.finfo(inner.dtype).eps
        is_rough = fall >= -_LEAST_SHARE * (jnp.clip(-inner, 0, 1) + abs(inner) * eps**0.5)
        # Farther still, the interval's share of the tail does not show in the logarithm.
        is_vast = inner < -100 / eps
        return jnp.where(is_vast, inner, inner + log_complement(fall)), is_rough & ~is_vast

    def log_relative_mass(self, is_wanted: Array, low: Any, high: Any) -> Array:
        """Over the density at the anchor."""
        sums, unit = integrate(self, low, high, is_wanted, 0)
        return jnp.log(sums.mass) + jnp.log(unit)

    def log_interval(self, low: Any, high: Any) -> Array:
        def by_quadrature(is_wanted: Array, law: Whole, low: Any, high: Any) -> Array:
            return law.log_density_at(law.anchor(low, high)) + law.log_relative_mass(
                is_wanted, low, high
            )

        coarse, is_rough = self.coarse_log_interval(low, high)
        return seldom(
            is_rough & (low < high) & self.is_valid, by_quadrature, coarse, self, low, high
        )

    def moment_between(self, order: int, low: Any, high: Any) -> Array:
        """By quadrature: the mean, the variance or, at order 0, the entropy."""
        sums, unit = integrate(self, low, high, self.is_valid & (low < high), order)
        _, level, from_anchor, from_origin = jax.tree.map(lambda x: x / sums.mass, sums)
        if order == 0:
            return jnp.log(sums.mass) + jnp.log(unit) - level
        # The moments about the nearer of the two points cancel less.
        by_anchor = abs(from_anchor[0]) <= abs(from_origin[0])
        if order == 1:
            beside_anchor = self.value(self.anchor(low, high)) + from_anchor[0]
            return jnp.where(by_anchor, beside_anchor, self.from_offset(from_origin[0]))
        first, second = pick(by_anchor, from_anchor, from_origin)
        return second - first * first

    def _moment(self, order: int, closed: Any) -> Array:
        return (
            self.moment_between(order, *self.ends)
            if closed is None
            else self.from_standard(order, closed)
        )

    def mean(self) -> Array:
        return self._moment(1, self.law.mean())

    def variance(self) -> Array:
        return self._moment(2, self.law.variance())

    def entropy(self) -> Array:
        return self._moment(0, self.law.entropy())
