"""An interval's mass and moments, from the density relative to that at one point, its anchor.

A cdf cannot tell apart the points of a narrow interval. A million deviations out, even its
logarithm is so large that float32 rounds away the whole truncated density. So this walks outward
from the anchor in Gauss-Legendre panels, each as long as the density allows, until the rest is
negligible. A law of counts sums the same panels (_summation.py).
"""

from functools import cache, partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from jax_specialops._core.quotient import quotient
from jax_specialops.stats._elementwise import anywhere, pick, zeros_like_all

# Enough to cross the whole range by factors of 3/2.
_MOST_PANELS = 4096


@cache
def gauss_legendre(dtype: Any) -> tuple[np.ndarray, np.ndarray]:
    """Nodes and weights on [0, 1], in float64. They suffice for a fall of `steepest_fall`."""
    nodes, weights = np.polynomial.legendre.leggauss(20 if dtype == np.float64 else 10)
    return (nodes + 1) / 2, weights / 2


def steepest_fall(dtype: Any) -> float:
    return 24.0 if dtype == np.float64 else 12.0


class Walk(NamedTuple):
    """How far a walk has come. `level` is the log density less that at the anchor."""

    anchor: Any
    direction: Array
    x: Array
    distance: Array
    rest: Array
    level: Array


class Panel(NamedTuple):
    """The first three have a leading axis of nodes. Steps and weights are shares of the length."""

    steps: Array
    weights: Array
    levels: Array
    length: Array
    walk: Walk
    # Whether it has come so near an end of the support, or gone so far, that a power law holds.
    is_at_limit: Array


class Sums(NamedTuple):
    """Of the density, and of its products. The mass is in units of the first panel's length."""

    mass: Array
    level: Array
    # The first two powers of the signed distance from the anchor, and of x.
    from_anchor: tuple[Array, ...]
    from_origin: tuple[Array, ...]

    @classmethod
    def of(
        cls,
        weights: Array | float,
        log_sizes: Array,
        levels: Array,
        step: Array,
        x: Array,
        order: int,
    ) -> "Sums":
        # A term can underflow where its product with a square does not.
        root = jnp.exp(log_sizes / 2)

        def powers(y: Array) -> tuple[Array, ...]:
            return (weights * (root * y) * root, weights * (root * y) ** 2)[:order]

        mass = weights * root * root
        return cls(mass, mass * jnp.where(mass == 0, 0, levels), powers(step), powers(x))


class _State(NamedTuple):
    walk: Walk
    sums: Sums
    # The last panel's length, and the log of its product with the density at its end, in units.
    length: Array
    log_size: Array
    is_walking: Array
    is_at_limit: Array


def _walk_one_way(
    law: Any, order: int, unit: Array, bound: Any, walk: Walk, is_wanted: Array
) -> _State:
    def advance(counted: tuple[int, _State]) -> tuple[int, _State]:
        count, (walk, sums, length, log_size, is_walking, _) = counted
        panel = law.panel(walk, bound)
        # Without the barrier XLA would merge the slope's divisions, and multiply the two lengths.
        log_size += jnp.log(lax.optimization_barrier(quotient(panel.length, length)))
        step = panel.steps * panel.length
        terms = Sums.of(
            panel.weights,
            log_size + panel.levels,
            walk.level + panel.levels,
            walk.direction * (walk.distance + step),
            walk.x + walk.direction * step,
            order,
        )
        added = jax.tree.map(lambda x: x.sum(0), terms)
        sums = jax.tree.map(jnp.add, sums, added)
        slight = jnp.finfo(unit.dtype).eps / 32
        counts = added.mass > slight * sums.mass
        for own, total in zip(added.from_anchor, sums.from_anchor, strict=True):
            counts |= abs(own) > slight * abs(total)
        goes_on = counts & (panel.walk.rest > 0)
        log_size += panel.walk.level
        moved = panel.walk._replace(level=walk.level + panel.walk.level)
        is_at_limit = goes_on & panel.is_at_limit
        state = _State(moved, sums, panel.length, log_size, goes_on & ~is_at_limit, is_at_limit)
        return count + 1, pick(is_walking, state, counted[1])

    zeros = jnp.zeros_like(walk.rest)
    is_walking = is_wanted & (walk.rest > 0)
    start = _State(
        walk, Sums.of(0.0, zeros, zeros, zeros, zeros, order), unit, zeros, is_walking, zeros > 0
    )
    return lax.while_loop(
        lambda s: (s[0] < _MOST_PANELS) & anywhere(s[1].is_walking), advance, (0, start)
    )[1]


@partial(jax.jit, static_argnums=4)
def integrate(law: Any, low: Any, high: Any, is_wanted: Array, order: int) -> tuple[Sums, Array]:
    """Over `(low, high]`, with moments up to this order. Also the unit of length."""
    zeros = zeros_like_all(law, low, high, is_wanted)
    anchor = jax.tree.map(lambda x: x + zeros, law.anchor(low, high))
    x, rests, unit = law.start_walk(anchor, low, high)
    unit += zeros
    bounds = jax.tree.map(lambda *ends: jnp.stack([end + zeros for end in ends]), low, high)

    def one_way(bound: Any, direction: Array, rest: Array) -> _State:
        walk = Walk(anchor, direction, x + zeros, zeros, rest, zeros)
        return _walk_one_way(law, order, unit, bound, walk, is_wanted)

    directions, rests = (jnp.stack([x + zeros for x in xs]) for xs in ((-1, 1), rests))
    both = jax.vmap(one_way)(bounds, directions, rests)
    total = jax.tree.map(lambda x: x.sum(0), both.sums)
    sides = [jax.tree.map(lambda x, i=i: x[i], both) for i in range(2)]
    for extra in law.left_over(x + zeros, sides, order):
        total = jax.tree.map(jnp.add, total, extra)
    # A walk that has not ended has no answer.
    return pick(both.is_walking.any(0), jax.tree.map(lambda x: x * jnp.nan, total), total), unit
