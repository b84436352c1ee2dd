"""Draws of tiny shapes, which lie nearer to an end than any float does.

Such a draw is moved inside, and its distance from the end is given the slopes of the true one's
logarithm. Every density that is a power of that distance then has its true slope along the draw.
What the move added to the logarithm goes to `log_prob`, as NumPyro's intermediates.
"""

from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike
from numpyro.distributions.util import validate_sample

from jax_specialops._core.point import Point
from jax_specialops.numpyro._on_law import OnLaw, wide
from jax_specialops.random._draws import beta_with_logs, gamma_with_log
from jax_specialops.random._noise import Noise, noise_beside
from jax_specialops.stats._elementwise import elementwise
from jax_specialops.stats._variable import Scale, is_out_of_range

# A draw, and the logarithm of each true distance over the given one.
Draws = tuple[Array, ...]


def least_distance(dtype: Any, is_for_inference: bool) -> float:
    """In a model, a density's slope at the draw is scaled and summed, and must not overflow."""
    info = jnp.finfo(dtype)
    return float(info.tiny / info.eps if is_for_inference else info.tiny)


def lifted(distance: Point, least: float) -> Draws:
    is_moved, fixed = distance.value < least, lax.stop_gradient(distance.log)
    moved = least * jnp.exp(jnp.where(jnp.isinf(fixed), 0, distance.log - fixed))
    return jnp.where(is_moved, moved, distance.value), jnp.where(
        is_moved, fixed - jnp.log(least), 0
    )


def gamma_draws(is_for_inference: bool, noise: Noise, a: Array, rate: Array) -> Draws:
    y, scale = gamma_with_log(noise, a), Scale(rate, True)
    log = y.log + scale.log
    x = Point(jnp.where(is_out_of_range(y.value), jnp.exp(log), scale.times(y.value)), log)
    draw, shortfall = lifted(x, least_distance(a.dtype, is_for_inference))
    return draw * jnp.where(rate > 0, 1, jnp.nan), shortfall


def beta_draws(is_for_inference: bool, noise: Noise, a: Array, b: Array) -> Draws:
    (x, y), info = beta_with_logs(noise, a, b), jnp.finfo(a.dtype)
    least = least_distance(a.dtype, is_for_inference)
    if not is_for_inference:
        draw = lifted(x, least)[0]
        return (draw - lax.stop_gradient(jnp.where(draw == 1, info.epsneg, 0)),)
    low, below = lifted(x, least)
    # Beside 1 every draw is moved, since the floats there are coarse.
    rounded = lax.stop_gradient(1 - jnp.minimum(x.value, 1 - info.epsneg))
    fixed = lax.stop_gradient(y.log)
    is_high = y.value < 0.5
    high = 1 - rounded * jnp.exp(y.log - fixed)
    return (
        jnp.where(is_high, high, low),
        below,
        jnp.where(rounded < info.eps**0.5, fixed - jnp.log(rounded), 0),
    )


@jax.jit(static_argnums=(0, 1, 2, 3))
def _draw(
    name: str, function: Any, is_for_inference: bool, shape: Any, key: Any, *parameters: Any
) -> Draws:
    arrays = wide(*parameters)
    noise, arrays = noise_beside(f"{name}.sample", key, shape, arrays[0].dtype, arrays)
    draws = elementwise(lambda *given: function(is_for_inference, *given), noise, *arrays)
    return draws if isinstance(draws, tuple) else (draws,)


class WithLogDraws(OnLaw):
    """For a law whose density is a power of the distance from each finite end."""

    def _draws(self) -> tuple[Any, ...]:
        """One of the functions above, and its parameters."""
        raise NotImplementedError

    def _powers(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def _sample(self, key: Any, sample_shape: tuple[int, ...], is_for_inference: bool) -> Draws:
        (function, *parameters), shape = self._draws(), (*sample_shape, *self.batch_shape)
        return _draw(type(self).__name__, function, is_for_inference, shape, key, *parameters)

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """Reparameterised draws, which lie strictly inside the support."""
        return self._sample(key, sample_shape, False)[0]

    def sample_with_intermediates(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Any:
        """What `numpyro.sample` calls. With these, `log_prob` is that of the true draw."""
        x, *shortfalls = self._sample(key, sample_shape, True)
        return x, shortfalls

    @validate_sample
    def log_prob(self, value: ArrayLike, intermediates: Any = None) -> Array:
        """The log density, which does not cancel at any parameter."""
        moves = zip(self._powers(), intermediates, strict=True) if intermediates else ()
        return sum((power * shortfall for power, shortfall in moves), self._log_density(value))
