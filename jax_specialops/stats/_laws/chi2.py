"""The chi-square law."""

import math

from jax import Array

from jax_specialops._core.point import Point
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._law import ChangeOfVariable, End
from jax_specialops.stats._laws.gamma import Gamma
from jax_specialops.stats._logarithms import times_log
from jax_specialops.stats._variable import Move, Variable


class ChiSquare(ChangeOfVariable):
    """The chi-square law: twice a gamma variable with the shape df / 2."""

    df: Array

    @property
    def is_valid(self) -> Array:
        return self.base.is_valid

    @property
    def ends(self) -> tuple[End, End]:
        return 0.0, math.inf

    @property
    def centre(self) -> End:
        return self.df

    @property
    def base(self) -> Gamma:
        return Gamma(self.df / 2)

    def to_base(self, z: Point) -> Point:
        return Point(z.value / 2, z.log - math.log(2))

    def from_base(self, y: Point) -> Point:
        return Point(y.value * 2, y.log + math.log(2))

    def log_density_by_kernel(self, z: Variable) -> Array:
        return kernels.gamma_logpdf(self.df / 2, z.scale.times(2.0), z.offset)

    def log_interval(self, low: Point, high: Point) -> Array:
        return self.base.log_interval(self.to_base(low), self.to_base(high))

    def log_ratio(self, move: Move) -> Array:
        return times_log(self.df / 2 - 1, move.log_growth) - move.step / 2

    def span(self, z: Variable) -> Array:
        return self.base.span(z)

    def mean(self) -> End:
        return self.df

    def variance(self) -> End:
        return 2 * self.df

    def entropy(self) -> End:
        return self.base.entropy() + math.log(2)
