"""Any law restricted to an interval.

Everyday bounds take the plain formulas. An element whose interval is narrow or far out takes
_quadrature.py.
"""

import math
from dataclasses import field, replace
from functools import reduce
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.jax_internals import log1p
from jax_specialops.random._noise import Noise
from jax_specialops.random._variates import Probability
from jax_specialops.stats._continuous import Continuous
from jax_specialops.stats._counts import Count
from jax_specialops.stats._discrete import Discrete
from jax_specialops.stats._elementwise import pick, zeros_like_all
from jax_specialops.stats._logarithms import expm1, log1p_over, log_complement
from jax_specialops.stats._placed import Placed, Whole, clipped
from jax_specialops.stats._quantiles import is_beside_one, reaches, search, solve
from jax_specialops.stats._seldom import seldom
from jax_specialops.stats._tails import CDF, LOGCDF, LOGSF, SF, Given, Tail, Target
from jax_specialops.stats._variable import is_out_of_range

# Below this log mass, the log density cancels too far against it.
_FAR = -16.0

Piece = tuple[Any, Any]


@jax.jit
def _coarse_mass(base: Whole, low: Any, high: Any) -> tuple[Array, Array]:
    """The log mass, and whether it needs quadrature."""
    log_mass, is_rough = base.coarse_log_interval(low, high)
    is_some = low < high
    return jnp.where(is_some, log_mass, -jnp.inf), (
        is_rough | (log_mass < _FAR)
    ) & is_some & base.is_valid


def _log_share(log_odds: list[Array]) -> Array:
    """From the odds of the other pieces against it, which keep their digits near certainty."""
    odds = log_odds[0] if len(log_odds) == 1 else _log_sum(*log_odds)
    return jnp.where(odds == jnp.inf, -jnp.inf, -_log_sum(jnp.zeros_like(odds), odds))


def _log_sum(first: Array, second: Array) -> Array:
    """jnp.logaddexp, but an empty term has no slope, and a slight one keeps its own."""
    most, least = pick(first < second, (second, first), (first, second))
    return most + jnp.where(least == -jnp.inf, 0, log1p(jnp.exp(least - most)))


@jax.jit
def _careful_share(is_wanted: Array, base: Whole, pieces: list[Piece]) -> Array:
    """The first piece's log share of them all."""
    zeros = zeros_like_all(base, pieces, is_wanted)
    stacked = jax.tree.map(lambda *xs: jnp.stack([x + zeros for x in xs]), *pieces)

    @jax.vmap
    def measure(piece: Piece) -> tuple[Array, Array, Array, Any]:
        coarse, is_hard = _coarse_mass(base, *piece)
        relative, anchor = base.log_relative_mass(is_hard & is_wanted, *piece), base.anchor(*piece)
        return (
            jnp.where(is_hard, relative + base.log_density_at(anchor), coarse),
            relative,
            is_hard,
            anchor,
        )

    masses = measure(stacked)
    own, own_relative, is_own_hard, own_anchor = jax.tree.map(lambda x: x[0], masses)

    @jax.vmap
    def odds(other: Array, relative: Array, is_hard: Array, anchor: Any) -> Array:
        by_ratio = base.log_ratio(own_anchor, anchor) + (relative - own_relative)
        return jnp.where(
            is_hard & is_own_hard, by_ratio, jnp.where(other == -jnp.inf, -jnp.inf, other - own)
        )

    return _log_share(list(odds(*jax.tree.map(lambda x: x[1:], masses))))


class Truncated(Placed):
    """It keeps `low < X <= high`. Both are points within the base's ends."""

    base: Whole
    low: Any
    high: Any
    # The tail that it is, if only one bound was given.
    only: Tail | None = field(metadata={"static": True})

    @classmethod
    def of(cls, law: Placed, low: Array | None, high: Array | None) -> "Truncated":
        start, end = law.ends
        start, end = (
            start if low is None else clipped(law.point_before(low), start, end),
            end if high is None else clipped(law.point(high), start, end),
        )
        if isinstance(law, Truncated):
            return replace(law, low=start, high=end, only=None)
        assert isinstance(law, Whole)
        is_one_sided = (low is None) != (high is None)
        kind: Any = TruncatedDiscrete if law.is_discrete else TruncatedContinuous
        return kind(law, start, end, Tail(high is None, True) if is_one_sided else None)

    @property
    def is_discrete(self) -> bool:  # type: ignore[override]
        return self.base.is_discrete

    @property
    def is_valid(self) -> Array:
        return self.base.is_valid & (self.low < self.high)

    @property
    def ends(self) -> Piece:
        return self.low, self.high

    def point(self, x: Array) -> Any:
        return self.base.point(x)

    def point_before(self, x: Array) -> Any:
        return self.base.point_before(x)

    def value(self, point: Any) -> Array:
        return self.base.value(point)

    def _coarse(self) -> tuple[Array, Array]:
        if self.only is None:
            return _coarse_mass(self.base, *self.ends)
        log_mass = self.base.tail(self.low if self.only.is_upper else self.high, self.only)
        return log_mass, (log_mass < _FAR) & self.is_valid

    def _log_ratio(self, is_hard: Array, x: Array, usual: Array) -> Array:
        """From the anchor to x, where that is needed."""
        raise NotImplementedError

    def _is_outside(self, x: Array) -> Array:
        raise NotImplementedError

    def _log_density_inside(self, x: Array) -> Array:
        coarse, is_hard = self._coarse()
        log_mass = seldom(
            is_hard, lambda wanted, law: law.base.log_relative_mass(wanted, *law.ends), coarse, self
        )
        whole = self.base.log_density(x)
        return self._log_ratio(is_hard, x, whole) - log_mass

    def log_density(self, x: Array) -> Array:
        result = self._log_density_inside(x)
        result = jnp.where(self._is_outside(x) | (result == -jnp.inf), -jnp.inf, result)
        return result * jnp.where(self.is_valid, 1, jnp.nan)

    def _share(self, pieces: list[Piece]) -> Array:
        masses, hard = zip(*(_coarse_mass(self.base, *piece) for piece in pieces), strict=True)
        odds = [jnp.where(other == -jnp.inf, -jnp.inf, other - masses[0]) for other in masses[1:]]
        is_hard = reduce(jnp.logical_or, hard)
        return seldom(is_hard, _careful_share, _log_share(odds), self.base, pieces)

    def _sides(self, point: Any, tail: Tail) -> list[Piece]:
        point = clipped(point, *self.ends)
        return [(self.low, point), (point, self.high)][:: -1 if tail.is_upper else 1]

    def tail(self, point: Any, tail: Tail) -> Array:
        inside = tail.from_own_log(self._share(self._sides(point, tail)))
        return tail.past_the_ends(~(point > self.low), ~(point < self.high), inside)

    def log_interval(self, low: Any, high: Any) -> Array:
        return self._share([(low, high), (self.low, low), (high, self.high)])

    def _target_in_base(self, target: Target, log_mass: Array, is_upper: bool) -> Target:
        below, above = target.log_below + log_mass, target.log_above + log_mass
        if self.only is None:
            below = _log_sum(self.base.tail(self.low, LOGCDF), below)
            above = _log_sum(self.base.tail(self.high, LOGSF), above)
        elif self.only.is_upper:
            below = _log_sum(log_complement(log_mass), below)
        else:
            above = _log_sum(log_complement(log_mass), above)
        own, rest = (above, below) if is_upper else (below, above)
        own = jnp.where(rest < own, log_complement(rest), own)
        return Target(jnp.exp(own), jnp.exp(rest), own, rest, is_upper, Given.LOGARITHM)

    def _quantile_from_either_side(self, target: Target, log_mass: Array) -> Any:
        target = replace(target, given=Given.LOGARITHM)
        lower, upper = (self._target_in_base(target, log_mass, side) for side in (False, True))
        return pick(lower.is_above_median, self._estimate(upper), self._estimate(lower))

    def _estimate(self, target: Target) -> Any:
        raise NotImplementedError

    def mean(self) -> Array:
        return self.base.moment_between(1, *self.ends)

    def variance(self) -> Array:
        return self.base.moment_between(2, *self.ends)

    def entropy(self) -> Array:
        return self.base.moment_between(0, *self.ends)


class TruncatedDiscrete(Truncated):
    base: Discrete

    def _is_outside(self, x: Array) -> Array:
        point = self.point(x)
        return (
            (point - self.low <= 0) | (point > self.high) | (self.base.log_density(x) == -jnp.inf)
        )

    def _log_ratio(self, is_hard: Array, x: Array, usual: Array) -> Array:
        def from_anchor(_: Array, law: Truncated, point: Any) -> Array:
            return law.base.log_ratio(law.base.anchor(*law.ends), point)

        return seldom(is_hard, from_anchor, usual, self, self.point(x))

    def _estimate(self, target: Target) -> Array:
        return self.base.guess(target)

    def quantile(self, target: Target) -> Any:
        fixed, target = lax.stop_gradient((self, target))
        log_mass, is_hard = fixed._coarse()
        guess = jnp.where(
            is_hard,
            fixed.base.anchor(*fixed.ends).value,
            fixed._quantile_from_either_side(target, log_mass),
        )

        def has_reached(k: Count) -> Array:
            log_tail = fixed.tail(k, Tail(target.is_upper, True))
            by_log = reaches(target, log_tail, target.log_mass)
            by_mass = reaches(target, jnp.exp(log_tail), target.mass)
            return (
                by_log if target.tail.is_log else jnp.where(is_beside_one(target), by_log, by_mass)
            )

        return search(
            has_reached,
            target,
            jnp.where(fixed.is_valid, jnp.nan_to_num(guess), jnp.nan),
            fixed.ends,
        )


class TruncatedContinuous(Truncated):
    base: Continuous

    def _is_outside(self, x: Array) -> Array:
        return (x < self.low) | (x > self.high) | jnp.isinf(x)

    def _log_density_inside(self, x: Array) -> Array:
        if (by_kernel := self.base.log_relative_mass_by_kernel(*self.ends)) is None:
            return super()._log_density_inside(x)
        return self.base.log_ratio(self.base.anchor(*self.ends), x) - by_kernel

    def _log_ratio(self, is_hard: Array, x: Array, usual: Array) -> Array:
        return jnp.where(is_hard, self.base.log_ratio(self.base.anchor(*self.ends), x), usual)

    def _estimate(self, target: Target) -> Array:
        return self.base.quantile(target)

    def _guess(self, target: Target, is_wanted: Array) -> tuple[Array, Array]:
        """Beside a bound, and very far out, the density is nearly exponential.

        Also where the guess is exact. It has more digits there than a logarithm of the mass does.
        """
        base, anchor = self.base, self.base.anchor(*self.ends)
        bound = jnp.where(target.is_above_median, self.high, self.low)
        inward = jnp.where(target.is_above_median, -1, 1)
        span, rise = base.span_and_fall(bound - base.loc)
        log_density = base.log_ratio(anchor, bound) - base.log_relative_mass(is_wanted, *self.ends)
        flat = target.smaller * jnp.exp(-log_density)
        flat = jnp.where(is_out_of_range(flat), jnp.exp(target.log_smaller - log_density), flat)
        distance = flat * log1p_over(inward * rise * (flat / span), jnp.ones_like(flat))
        anchor_span, anchor_rise = base.span_and_fall(anchor - base.loc)
        far = anchor + target.log_smaller * (anchor_span / anchor_rise)
        log_mass = self._coarse()[0]
        is_lost = ~(log_mass > -0.01 / jnp.finfo(far.dtype).eps)
        by_cdf = self._quantile_from_either_side(target, log_mass)
        guess = jnp.where(
            distance < span / 16, bound + inward * distance, jnp.where(is_lost, far, by_cdf)
        )
        return guess, distance < span * (jnp.finfo(span.dtype).eps ** 0.5 / 4)

    def _careful_quantile(self, is_wanted: Array, target: Target) -> Array:
        def log_tail(given: tuple[Truncated, Array], x: Array, tail: Tail) -> Array:
            law, is_wanted = given
            return _careful_share(is_wanted, law.base, law._sides(x, tail))

        fixed, fixed_target = lax.stop_gradient((self, target))
        guess, is_exact = fixed._guess(fixed_target, is_wanted)
        x = solve(log_tail, (self, is_wanted), target, guess, self.ends, is_wanted & ~is_exact)
        return x + lax.stop_gradient(jnp.where(is_exact, guess - x, 0))

    def draw(self, noise: Noise) -> Array:
        """Its mass cannot underflow, even times the interval's, so it needs no logarithms."""
        signed, (log_mass, is_hard) = noise.signed_uniform(), self._coarse()
        if self.only is None:
            before, after = self.base.tail(self.low, CDF), self.base.tail(self.high, SF)
        else:
            before, after = (-expm1(log_mass), jnp.zeros_like(log_mass))[
                :: 1 if self.only.is_upper else -1
            ]
        own = Target.of_draw(Probability.of_draw(signed))
        below, above = before + own.mass * jnp.exp(log_mass), after + own.rest * jnp.exp(log_mass)
        in_base = Target.of_draw(Probability(jnp.where(above < below, above, below), above < below))

        def careful(is_wanted: Array, law: TruncatedContinuous, signed: Array) -> Array:
            return law._careful_quantile(is_wanted, Target.of_draw(Probability.of_draw(signed)))

        usual = clipped(self.base.quantile(in_base), *self.ends)
        return seldom(is_hard, careful, usual, self, signed)

    def quantile(self, target: Target) -> Array:
        log_mass, is_hard = self._coarse()
        in_base = self._target_in_base(target, log_mass, target.is_upper)
        # The mass up to the nearer bound is lost beside that beyond it.
        is_lost = target.log_smaller + log_mass < in_base.log_smaller - math.log(16)
        is_hard |= is_lost & self.is_valid
        usual = clipped(self.base.quantile(in_base), *self.ends)
        return seldom(
            is_hard,
            lambda wanted, law, own: law._careful_quantile(wanted, own),
            usual,
            self,
            target,
        )

    def _unless_divergent(self, result: Array, of_base: Array, limit: Array | float) -> Array:
        """Rounding decides nothing at the edge, as for Cauchy's mean. The base's moment does."""
        is_heavy = ~jnp.isfinite(of_base) & (jnp.isinf(self.high) | jnp.isinf(self.low))
        return jnp.where(is_heavy, limit, result)

    def mean(self) -> Array:
        limit = lax.stop_gradient(self.low + self.high)
        return self._unless_divergent(super().mean(), self.base.mean(), limit)

    def variance(self) -> Array:
        if self.base.law.variance() is None:
            return super().variance()
        return self._unless_divergent(super().variance(), self.base.variance(), jnp.inf)
