"""The laws that NumPyro lacks, in its style."""

from typing import Any, ClassVar

import jax.numpy as jnp
from numpyro.distributions import Distribution, constraints
from numpyro.distributions.util import promote_shapes

from jax_specialops import stats
from jax_specialops.numpyro._on_law import OnLaw
from jax_specialops.numpyro._support import Between


class Named(OnLaw, Distribution):
    """Its parameters are those of `arg_constraints`, in that order."""

    def __init__(self, validate_args: bool | None, *parameters: Any) -> None:
        for name, value in zip(self.arg_constraints, promote_shapes(*parameters), strict=True):
            setattr(self, name, value)
        shape = jnp.broadcast_shapes(*map(jnp.shape, parameters))
        super().__init__(shape, validate_args=validate_args)

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> constraints.Constraint:
        return Between(*self.law.support())


class GeneralizedGamma(Named):
    """The law whose `(x / scale)**power` is a gamma variable. The power may be negative."""

    arg_constraints: ClassVar[Any] = {
        "concentration": constraints.positive,
        "power": constraints.real,
        "scale": constraints.positive,
    }
    reparametrized_params: ClassVar[Any] = list(arg_constraints)
    support = constraints.positive

    def __init__(
        self, concentration: Any, power: Any, scale: Any = 1.0, *, validate_args: bool | None = None
    ) -> None:
        super().__init__(validate_args, concentration, power, scale)

    @property
    def law(self) -> Any:
        return stats.gengamma(self.concentration, self.power, scale=self.scale)


class FisherSnedecor(Named):
    """The F distribution."""

    arg_constraints: ClassVar[Any] = {"df1": constraints.positive, "df2": constraints.positive}
    reparametrized_params: ClassVar[Any] = list(arg_constraints)
    support = constraints.positive

    def __init__(self, df1: Any, df2: Any, *, validate_args: bool | None = None) -> None:
        super().__init__(validate_args, df1, df2)

    @property
    def law(self) -> Any:
        return stats.f(self.df1, self.df2)


class GeneralizedExtremeValue(Named):
    """The law of a maximum. `concentration` is the tail index, which is minus SciPy's c."""

    arg_constraints: ClassVar[Any] = {
        "loc": constraints.real,
        "scale": constraints.positive,
        "concentration": constraints.real,
    }
    reparametrized_params: ClassVar[Any] = list(arg_constraints)

    def __init__(
        self, loc: Any, scale: Any, concentration: Any, *, validate_args: bool | None = None
    ) -> None:
        super().__init__(validate_args, loc, scale, concentration)

    @property
    def law(self) -> Any:
        return stats.genextreme(-self.concentration, self.loc, self.scale)


class GeneralizedPareto(Named):
    """The law of an excess over a threshold. `concentration` is the tail index."""

    arg_constraints: ClassVar[Any] = {
        "loc": constraints.real,
        "scale": constraints.positive,
        "concentration": constraints.real,
    }
    reparametrized_params: ClassVar[Any] = list(arg_constraints)

    def __init__(
        self, loc: Any, scale: Any, concentration: Any, *, validate_args: bool | None = None
    ) -> None:
        super().__init__(validate_args, loc, scale, concentration)

    @property
    def law(self) -> Any:
        return stats.genpareto(self.concentration, self.loc, self.scale)


class InverseGaussian(Named):
    """The inverse Gaussian law, with the mean `loc` and the variance `loc**3 / concentration`."""

    arg_constraints: ClassVar[Any] = {
        "loc": constraints.positive,
        "concentration": constraints.positive,
    }
    reparametrized_params: ClassVar[Any] = list(arg_constraints)
    support = constraints.positive

    def __init__(self, loc: Any, concentration: Any, *, validate_args: bool | None = None) -> None:
        super().__init__(validate_args, loc, concentration)

    @property
    def law(self) -> Any:
        return stats.invgauss(self.loc / self.concentration, scale=self.concentration)


class SkewNormal(Named):
    """The skew normal law. `skewness` is SciPy's a."""

    arg_constraints: ClassVar[Any] = {
        "loc": constraints.real,
        "scale": constraints.positive,
        "skewness": constraints.real,
    }
    reparametrized_params: ClassVar[Any] = list(arg_constraints)
    support = constraints.real

    def __init__(
        self, loc: Any, scale: Any, skewness: Any, *, validate_args: bool | None = None
    ) -> None:
        super().__init__(validate_args, loc, scale, skewness)

    @property
    def law(self) -> Any:
        return stats.skewnorm(self.skewness, self.loc, self.scale)
