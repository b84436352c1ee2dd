"""Quantiles from a tail alone: by Newton's method, or for counts by a search."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.point import Point
from jax_specialops._core.primitive import moving_operands
from jax_specialops._core.quotient import quotient
from jax_specialops.stats._counts import Count
from jax_specialops.stats._elementwise import anywhere, pick, with_slope, zeros_like_all
from jax_specialops.stats._tails import Tail, Target

# Of (law, x, tail).
TailFunction = Callable[[Any, Array, Tail], Array]
# From x and Newton's step in x, the step to take.
Stepping = Callable[[Array, Array], Array]
# After these, every other step bisects.
_NEWTON_STEPS = 16


def _rank(x: Array) -> Array:
    """Floats and integers in the same order. It is its own inverse."""
    bits = jnp.finfo(x.dtype).bits if x.dtype.kind == "f" else jnp.iinfo(x.dtype).bits
    integer = lax.bitcast_convert_type(x, f"int{bits}")
    flipped = jnp.where(integer < 0, integer ^ (2 ** (bits - 1) - 1), integer)
    return flipped if x.dtype.kind == "f" else lax.bitcast_convert_type(flipped, f"float{bits}")


def _halfway(low: Array, high: Array) -> Array:
    """As many floats lie on either side, so bisection takes a step for each bit."""
    first, second = _rank(low), _rank(high)
    return _rank((first >> 1) + (second >> 1) + (first & second & 1))


class _Bracket(NamedTuple):
    steps: Array
    x: Array
    low: Array
    high: Array
    is_moving: Array
    # From x to the root, where the bracket has no float left inside it.
    last_step: Array


def by_sums(x: Array, step: Array) -> Array:
    return step


def by_factors(x: Array, step: Array) -> Array:
    """Newton's step in log x."""
    return x * jnp.expm1(step / x)


def by_factors_far_out(x: Array, step: Array) -> Array:
    """Newton's step in asinh x, for tails that are powers on both sides."""
    radius = jnp.hypot(1, x)
    change, size = step / radius, radius + abs(x)
    outward = jnp.where(x < 0, -change, change)
    return jnp.where(x < 0, -0.5, 0.5) * (size * jnp.expm1(outward) - jnp.expm1(-outward) / size)


def _newton(
    log_tail: Callable[[Array], Array], target: Target, start: _Bracket, stepping: Stepping
) -> tuple[Array, Array]:
    """On log(-log(tail)), which is nearly straight far out on both sides."""
    info = jnp.finfo(start.x.dtype)

    def improve(state: _Bracket) -> _Bracket:
        steps, x, low, high, was_moving, last_step = state
        value, slope = with_slope(log_tail, x)
        is_past = (value > target.log_mass) != target.is_upper
        low, high = jnp.where(is_past, low, x), jnp.where(is_past, x, high)
        miss = jnp.log(value / target.log_mass)
        # Beside 0 a step may be subnormal, and every stepping is the same at any scale.
        unit = jnp.where(abs(x) < info.tiny / info.eps, 1 / info.eps, 1)
        stepped = (x * unit + stepping(x * unit, -miss * (value * unit / slope))) / unit
        # The error after a step is about the square of that before it.
        is_settled = (abs(miss) < info.eps**0.5 / 4) | ((stepped == x) & jnp.isfinite(slope))
        is_inside = (low < stepped) & (stepped < high)
        trusts = is_inside & (is_settled | (steps < _NEWTON_STEPS) | (steps % 2 == 0))
        moved = jnp.where(trusts, stepped, _halfway(low, high))
        is_closed = (moved <= low) | (moved >= high)
        is_moving = was_moving & ~is_closed & (trusts | ~is_settled) & ~jnp.isnan(value)
        # Over one ulp the mass itself is straight.
        rounded = jnp.clip(x + jnp.expm1(target.log_mass - value) / slope, low, high)
        last_step = jnp.where(
            was_moving & is_closed & jnp.isfinite(rounded), rounded - x, last_step
        )
        # A tail that is NaN ends the search, and is its answer.
        x = jnp.where(is_moving, moved, jnp.where(was_moving & jnp.isnan(value), value, x))
        return _Bracket(steps + 1, x, low, high, is_moving & ~is_settled, last_step)

    most = _NEWTON_STEPS + 2 * info.bits
    end = lax.while_loop(lambda s: (s.steps < most) & anywhere(s.is_moving), improve, start)
    return end.x, end.last_step


def solve(
    tail_of: TailFunction,
    law: Any,
    target: Target,
    guess: Array,
    ends: tuple[Any, Any],
    is_wanted: Array | bool = True,
    stepping: Stepping = by_sums,
) -> Array:
    """The point between the ends, with the derivatives of an implicit function."""
    tail, zeros = Tail(target.is_upper, True), zeros_like_all(law, target, guess, ends)
    if isinstance(ends[0], float) and ends[0] == 0:
        stepping = by_factors
    low, high, guess = (lax.stop_gradient(x + zeros) for x in (*ends, guess))
    guess = jnp.where(
        guess <= low,
        jnp.nextafter(low, high),
        jnp.where(guess >= high, jnp.nextafter(high, low), guess),
    )
    guess = jnp.where((low < guess) & (guess < high), guess, _halfway(low, high))
    is_moving = is_wanted & (target.log_mass + zeros < 0) & (target.log_mass > -jnp.inf)
    start = lax.stop_gradient(_Bracket(jnp.zeros((), int), guess, low, high, is_moving, zeros))
    leaves, structure = jax.tree.flatten((law, target, start))

    @jax.custom_jvp
    def root(*leaves: Array) -> tuple[Array, Array]:
        law, target, start = jax.tree.unflatten(structure, leaves)
        return _newton(lambda x: tail_of(law, x, tail), target, start, stepping)

    @partial(root.defjvp, symbolic_zeros=True)
    def root_jvp(leaves: tuple[Array, ...], tangents: tuple[Any, ...]) -> Any:
        law, target, start = jax.tree.unflatten(structure, leaves)
        (x, last_step), moving = root(*leaves), moving_operands(tangents)
        value, slope = with_slope(lambda x: tail_of(law, x, tail), x)
        # Beside an end, rounding x can change its mass many times over, but not its density.
        is_beside_end = abs((x - (start.high if tail.is_upper else start.low)) * slope) < 2
        is_weighted = is_beside_end & (target.log_mass > -700)
        weight = lax.stop_gradient(jnp.where(is_weighted, jnp.exp(target.log_mass - value), 1))

        def miss(moved: dict[int, Array]) -> Array:
            law, target, _ = jax.tree.unflatten(
                structure, [moved.get(i, x) for i, x in enumerate(leaves)]
            )
            return tail_of(law, x, tail) - weight * target.log_mass

        at, along = ({i: xs[i] for i in moving} for xs in (leaves, tangents))
        change = jax.jvp(miss, [at], [along])[1]
        return (x, last_step), (quotient(change, -slope), jnp.zeros_like(x))

    return jnp.add(*root(*leaves))


def solve_standard(
    law: Any,
    target: Target,
    guess: Array,
    is_wanted: Array | bool = True,
    stepping: Stepping = by_sums,
) -> Array:
    """For a standard law that has no quantile kernel."""

    def tail_of(law: Any, z: Array, tail: Tail) -> Array:
        return law.tail(Point(z, jnp.log(abs(z))), tail)

    return solve(tail_of, law, target, guess, law.ends, law.is_valid & is_wanted, stepping)


class _Search(NamedTuple):
    """The answer is above `short` and at most `enough`."""

    short: Count
    enough: Count
    probe: Count
    stride: Array
    is_open: Array


def reaches(target: Target, value: Array, goal: Array) -> Array:
    """1 if a tail of this value is at or past the target's, 0 if not, and NaN for NaN."""
    is_enough = value <= goal if target.is_upper else value >= goal
    return jnp.where(jnp.isnan(value), value, is_enough)


def is_beside_one(target: Target) -> Array:
    """There a rounded tail cannot tell counts apart. Elsewhere `ppf` inverts it exactly."""
    return target.rest < jnp.finfo(target.rest.dtype).eps ** 0.5


def search(
    has_reached: Callable[[Count], Array], target: Target, guess: Array, ends: tuple[Count, Count]
) -> Count:
    """The least count in `(ends[0], ends[1]]` that has reached the target.

    It strides out from the guess and then bisects, in twice as many steps as the miss has bits.
    It leaves out an element whose guess is NaN.
    """
    start = Count(guess, jnp.zeros_like(guess))
    start = pick(start > ends[1], ends[1], pick(start - ends[0] <= 0, ends[0] + 1, start))
    zeros = zeros_like_all(start, target, ends)
    is_wanted = (target.log_mass < 0) & (target.log_mass > -jnp.inf) & jnp.isfinite(start.value)

    def narrow(state: _Search) -> _Search:
        value = has_reached(state.probe)
        is_enough = value == 1
        short, enough = pick(is_enough, (state.short, state.probe), (state.probe, state.enough))
        stride = jnp.minimum(state.stride, jnp.floor((enough - short) / 2))
        probe = state.probe.stepped(jnp.where(is_enough, -stride, stride))
        is_open = (short < probe) & (probe < enough) & ~jnp.isnan(value)
        # NaN ends the search, and is its answer.
        narrowed = _Search(
            short, enough + jnp.where(jnp.isnan(value), value, 0), probe, 2 * state.stride, is_open
        )
        return pick(state.is_open, narrowed, state)

    stride = jnp.maximum(1, jnp.floor(abs(start.value) * (jnp.finfo(zeros.dtype).eps / 2**20)))
    short, enough, start, stride = jax.tree.map(lambda x: x + zeros, (*ends, start, stride))
    first = _Search(short, enough, start, stride, is_wanted & (zeros == 0))
    return lax.while_loop(lambda state: anywhere(state.is_open), narrow, first).enough
