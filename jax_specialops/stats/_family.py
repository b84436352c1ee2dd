"""A law by SciPy's name: call it to freeze it, or call a method with the parameters last."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields
from functools import partial
from inspect import Parameter, Signature, signature
from typing import Any, Generic

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from jax_specialops._core.arguments import check_shapes
from jax_specialops.stats._call import Recipe, checked
from jax_specialops.stats._continuous import Continuous
from jax_specialops.stats._discrete import Discrete
from jax_specialops.stats._frozen import ContinuousDistribution, D, DiscreteDistribution
from jax_specialops.stats._law import ContinuousLaw, DiscreteLaw
from jax_specialops.stats._variable import Scale

_ORDINARY = Parameter.POSITIONAL_OR_KEYWORD


class _Method:
    """A frozen law's method as a function. It pickles by its public name."""

    def __init__(self, family: "Family[Any]", name: str) -> None:
        self._family, self.__name__, self.__qualname__ = family, name, f"{family.name}.{name}"
        method = getattr(family.frozen, name)
        own = list(signature(method).parameters.values())[1:]
        self._own = [parameter.name for parameter in own]
        optional = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in own if p.default is not p.empty]
        required = [p for p in own if p.default is p.empty]
        self.__signature__ = Signature(
            [*required, *family.__signature__.parameters.values(), *optional]
        )
        self.__doc__ = method.__doc__

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        given = _bound(self.__qualname__, self.__signature__, args, kwargs)
        own = {name: given.pop(name) for name in self._own if name in given}
        return getattr(self._family.freeze(self.__qualname__, given), self.__name__)(**own)

    def __repr__(self) -> str:
        return f"<function stats.{self.__qualname__}>"

    def __reduce__(self) -> Any:
        return getattr, (self._family, self.__name__)


def _bound(function: str, accepted: Signature, args: Any, kwargs: Any) -> dict[str, Any]:
    try:
        return accepted.bind(*args, **kwargs).arguments
    except TypeError as error:
        raise TypeError(f"{function}({', '.join(accepted.parameters)}): {error}") from None


class Family(Generic[D]):
    """It has each method of its frozen law, which takes the parameters last."""

    def __init__(
        self, recipe: Recipe, law: type, defaults: Mapping[str, Any], frozen: type[D]
    ) -> None:
        self.recipe, self.frozen = recipe, frozen
        self.name = self.__name__ = recipe.name
        self.__doc__, self._defaults = law.__doc__, defaults
        shapes = [Parameter(shape.name, _ORDINARY) for shape in fields(law)]
        self.__signature__ = Signature(
            [*shapes, *(Parameter(k, _ORDINARY, default=v) for k, v in defaults.items())]
        )
        for name in dir(frozen):
            if not name.startswith("_") and callable(getattr(frozen, name)):
                setattr(self, name, _Method(self, name))

    def __call__(self, *args: Any, **kwargs: Any) -> D:
        return self.freeze(self.name, _bound(self.name, self.__signature__, args, kwargs))

    def __getattr__(self, name: str) -> Callable[..., Any]:
        others = {"pdf": "pmf", "logpdf": "logpmf", "pmf": "pdf", "logpmf": "logpdf"}
        hint = f". It has {others[name]}" if name in others else ""
        raise AttributeError(f"stats.{self.name} has no method {name}{hint}")

    def __repr__(self) -> str:
        return f"<law stats.{self.name}>"

    def __reduce__(self) -> str:
        return self.name

    def freeze(self, function: str, given: Mapping[str, Any]) -> D:
        counts = self.recipe.counts
        parameters = {name: checked(function, name, x, name in counts) for name, x in given.items()}
        check_shapes(
            function, {k: jax.ShapeDtypeStruct(np.shape(x), bool) for k, x in parameters.items()}
        )
        return self.frozen(self, (parameters,))

    def with_defaults(self, given: Mapping[str, Any]) -> Iterator[Any]:
        """The arguments that make it again, up to the last that was given."""
        names = list(self.__signature__.parameters)
        last = max((names.index(name) for name in given), default=-1)
        return ({**self._defaults, **given}[name] for name in names[: last + 1])


def _continuous(
    law: Any,
    dtype: Any,
    loc: Array | None = None,
    scale: Array | None = None,
    rate: Array | None = None,
    **shapes: Array,
) -> Continuous:
    unit = (
        Scale(jnp.ones((), dtype) if scale is None else scale)
        if rate is None
        else Scale(rate, True)
    )
    return Continuous(law(**shapes), jnp.zeros((), dtype) if loc is None else loc, unit)


def _discrete(law: Any, _: Any, loc: Array | None = None, **shapes: Array) -> Discrete:
    return Discrete(law(**shapes), loc)


def continuous(
    name: str, law: type[ContinuousLaw], unit: str = "scale"
) -> Family[ContinuousDistribution]:
    """`unit` may be "rate"."""
    recipe = Recipe(name, partial(_continuous, law), frozenset(), law.takes_powers)
    return Family(recipe, law, {"loc": 0.0, unit: 1.0}, ContinuousDistribution)


def discrete(name: str, law: type[DiscreteLaw]) -> Family[DiscreteDistribution]:
    recipe = Recipe(
        name, partial(_discrete, law), frozenset({"k", "loc", "low", "high", *law.counts})
    )
    return Family(recipe, law, {"loc": 0}, DiscreteDistribution)
