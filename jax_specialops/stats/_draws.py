"""A placed law's draws: from its own sampler if it has one, and otherwise its quantiles."""

from typing import Any

import jax.numpy as jnp
from jax import Array, lax

from jax_specialops.random._counts import or_invalid
from jax_specialops.random._noise import Noise
from jax_specialops.random._variates import finite
from jax_specialops.stats._counts import saturated
from jax_specialops.stats._methods import checked_result
from jax_specialops.stats._placed import Whole
from jax_specialops.stats._tails import Target
from jax_specialops.stats._truncated import Truncated


def _off_the_ends(x: Array, low: Array, high: Array) -> Array:
    """Moves a draw that has rounded to an end onto the next normal number, and keeps its slopes."""
    fixed, tiny = lax.stop_gradient(x), jnp.finfo(x.dtype).tiny
    is_low, is_high = fixed - low < tiny, high - fixed < tiny
    step = jnp.nextafter(fixed, jnp.where(is_low, jnp.inf, -jnp.inf).astype(x.dtype)) - fixed
    # A subnormal step would be lost.
    step = jnp.where(abs(step) < tiny, jnp.where(is_low, tiny, -tiny), step)
    return jnp.where(is_low ^ is_high, x + step, x)


def draw(law: Any, noise: Noise) -> Array:
    x = law.from_standard(1, law.law.draw(noise)) if isinstance(law, Whole) else law.draw(noise)
    x = jnp.where(jnp.isinf(x), lax.stop_gradient(finite(x, x.dtype)), x)
    return checked_result(law, _off_the_ends(x, *law.ends))


def draw_count(law: Any, noise: Noise, dtype: Any) -> Array:
    """An integer has no NaN, so as in jax.random a draw from an invalid law is -1."""
    if isinstance(law, Truncated):
        base: Any = law.base
        point = law.quantile(Target.of_draw(noise.uniform()))
        return or_invalid(law.is_valid, saturated(base.shifted(point), dtype))
    k = law.law.draw(noise, dtype)
    if law.loc is not None:
        moved = saturated(law.shifted(law.law.count(k)), dtype)
        k = jnp.where(k == jnp.iinfo(dtype).max, k, moved)
    return or_invalid(law.is_valid, k)
