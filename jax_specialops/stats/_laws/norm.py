"""The normal law."""

from jax import Array

from jax_specialops._core.point import Point
from jax_specialops.normal import log_ndtr, log_ndtr_diff, ndtr, ndtri, ndtri_exp
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import ContinuousLaw, End
from jax_specialops.stats._logarithms import LOG_SQRT_TWO_PI
from jax_specialops.stats._tails import Given, Tail, Target
from jax_specialops.stats._variable import Move, Variable


class Normal(ContinuousLaw):
    """The normal law."""

    def log_density(self, z: Variable) -> Array:
        return -z.value * (z.value / 2) - LOG_SQRT_TWO_PI

    def tail(self, z: Point, tail: Tail) -> Array:
        return (log_ndtr if tail.is_log else ndtr)(-z.value if tail.is_upper else z.value)

    def quantile(self, target: Target) -> Array:
        is_log = target.given is Given.LOGARITHM
        return target.signed(ndtri_exp(target.log_smaller) if is_log else ndtri(target.smaller))

    def draw(self, noise: Noise) -> Array:
        return noise.normal()

    def log_interval(self, low: Point, high: Point) -> Array:
        return log_ndtr_diff(low.value, high.value)

    def log_relative_mass(self, low: Variable, high: Variable) -> Array:
        return kernels.norm_log_relative_mass(low.x, high.x, low.scale.size, low.loc)

    def log_ratio(self, move: Move) -> Array:
        return -move.step * (move.start.value + move.step / 2)

    def span(self, z: Variable) -> Array:
        return z.scale.times(4.0)

    def mean(self) -> End:
        return 0.0

    def variance(self) -> End:
        return 1.0

    def entropy(self) -> End:
        return LOG_SQRT_TWO_PI + 0.5
