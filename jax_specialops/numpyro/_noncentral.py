"""The noncentral laws, which NumPyro lacks, in its style."""

import math
from typing import Any, ClassVar

from numpyro.distributions import constraints

from jax_specialops import stats
from jax_specialops.numpyro._further import Named
from jax_specialops.numpyro._support import IntegersBetween


class NoncentralChi2(Named):
    """`scale` times a sum of `df` squared normal variables, with this sum of squared means."""

    arg_constraints: ClassVar[Any] = {
        "df": constraints.positive,
        "noncentrality": constraints.nonnegative,
        "scale": constraints.positive,
    }
    reparametrized_params: ClassVar[Any] = list(arg_constraints)
    support = constraints.positive

    def __init__(
        self, df: Any, noncentrality: Any, scale: Any = 1.0, *, validate_args: bool | None = None
    ) -> None:
        super().__init__(validate_args, df, noncentrality, scale)

    @property
    def law(self) -> Any:
        return stats.ncx2(self.df, self.noncentrality, scale=self.scale)


class NoncentralF(Named):
    """The F distribution whose numerator is a noncentral chi-square variable."""

    arg_constraints: ClassVar[Any] = {
        "df1": constraints.positive,
        "df2": constraints.positive,
        "noncentrality": constraints.nonnegative,
    }
    reparametrized_params: ClassVar[Any] = list(arg_constraints)
    support = constraints.positive

    def __init__(
        self, df1: Any, df2: Any, noncentrality: Any, *, validate_args: bool | None = None
    ) -> None:
        super().__init__(validate_args, df1, df2, noncentrality)

    @property
    def law(self) -> Any:
        return stats.ncf(self.df1, self.df2, self.noncentrality)


class NoncentralStudentT(Named):
    """The t distribution whose normal numerator has the mean `noncentrality`."""

    arg_constraints: ClassVar[Any] = {
        "df": constraints.positive,
        "noncentrality": constraints.real,
        "loc": constraints.real,
        "scale": constraints.positive,
    }
    reparametrized_params: ClassVar[Any] = list(arg_constraints)
    support = constraints.real

    def __init__(
        self,
        df: Any,
        noncentrality: Any,
        loc: Any = 0.0,
        scale: Any = 1.0,
        *,
        validate_args: bool | None = None,
    ) -> None:
        super().__init__(validate_args, df, noncentrality, loc, scale)

    @property
    def law(self) -> Any:
        return stats.nct(self.df, self.noncentrality, self.loc, self.scale)


class Rice(Named):
    """The length of a signal in the plane, with normal noise of this `scale` on each axis."""

    arg_constraints: ClassVar[Any] = {
        "amplitude": constraints.nonnegative,
        "scale": constraints.positive,
    }
    reparametrized_params: ClassVar[Any] = list(arg_constraints)
    support = constraints.positive

    def __init__(
        self, amplitude: Any, scale: Any = 1.0, *, validate_args: bool | None = None
    ) -> None:
        super().__init__(validate_args, amplitude, scale)

    @property
    def law(self) -> Any:
        return stats.rice(self.amplitude / self.scale, scale=self.scale)


class Skellam(Named):
    """A Poisson count of the mean `rate1`, less one of the mean `rate2`."""

    arg_constraints: ClassVar[Any] = {
        "rate1": constraints.nonnegative,
        "rate2": constraints.nonnegative,
    }
    support = IntegersBetween(-math.inf, math.inf)

    def __init__(self, rate1: Any, rate2: Any, *, validate_args: bool | None = None) -> None:
        super().__init__(validate_args, rate1, rate2)

    @property
    def law(self) -> Any:
        return stats.skellam(self.rate1, self.rate2)
