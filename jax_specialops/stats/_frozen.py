"""A law with its parameters, as users hold it."""

from typing import TYPE_CHECKING, Any, Self, TypeVar

import jax
import numpy as np
from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import check_shapes
from jax_specialops.stats import _call

if TYPE_CHECKING:
    from jax_specialops.stats._family import Family


D = TypeVar("D", bound="Distribution")


class Distribution:
    """A frozen law: a pytree of its parameters and bounds, which all broadcast together.

    Every method is differentiable in all of them, and in its own real arguments. An element whose
    parameters are invalid is NaN.
    """

    def __init__(self, family: "Family[Any]", layers: _call.Layers) -> None:
        self._family, self._layers = family, layers

    def __init_subclass__(cls) -> None:
        jax.tree_util.register_pytree_with_keys(
            cls,
            lambda law: ([(jax.tree_util.GetAttrKey("_layers"), law._layers)], law._family),
            lambda family, children: cls(family, *children),
        )

    @property
    def parameters(self) -> dict[str, Any]:
        """Those that were given, by name."""
        return dict(self._layers[0])

    def __repr__(self) -> str:
        parameters, *bounds = (
            ", ".join(f"{k}={v!r}" for k, v in layer.items()) for layer in self._layers
        )
        text = f"{self._family.name}({parameters})"
        for each in bounds:
            text = f"truncate({text}, {each})"
        return text

    def __reduce__(self) -> Any:
        """By public names alone."""
        if len(self._layers) == 1:
            return self._family, tuple(self._family.with_defaults(self._layers[0]))
        bounds = self._layers[-1]
        return truncate, (
            type(self)(self._family, self._layers[:-1]),
            bounds.get("low"),
            bounds.get("high"),
        )

    def _run(self, method: str, **arguments: ArrayLike) -> Array:
        return _call.evaluate(self._family.recipe, method, self._layers, arguments)

    def _truncated(self, low: Any, high: Any) -> Self:
        counts, given = self._family.recipe.counts, {"low": low, "high": high}
        bounds = {
            k: _call.checked("truncate", k, x, k in counts)
            for k, x in given.items()
            if x is not None
        }
        named = {
            f"{k}{' ' * i}": x
            for i, layer in enumerate((*self._layers, bounds))
            for k, x in layer.items()
        }
        check_shapes(
            "truncate", {k: jax.ShapeDtypeStruct(np.shape(x), bool) for k, x in named.items()}
        )
        return type(self)(self._family, (*self._layers, bounds)) if bounds else self

    def log_interval(self, low: ArrayLike, high: ArrayLike) -> Array:
        """The log of P(low < X <= high), however narrow or far. An empty interval gives -inf."""
        return self._run("log_interval", low=low, high=high)

    def ppf(self, q: ArrayLike) -> Array:
        """The least x whose `cdf` is at least q."""
        return self._run("ppf", q=q)

    def isf(self, q: ArrayLike) -> Array:
        """The least x whose `sf` is at most q."""
        return self._run("isf", q=q)

    def ppf_exp(self, y: ArrayLike) -> Array:
        """`ppf(exp(y))`, where that probability would underflow or round to 1."""
        return self._run("ppf_exp", y=y)

    def isf_exp(self, y: ArrayLike) -> Array:
        """`isf(exp(y))`, likewise."""
        return self._run("isf_exp", y=y)

    def support(self) -> tuple[Array, Array]:
        """The least and the greatest value."""
        return self._run("lower_end"), self._run("upper_end")

    def mean(self) -> Array:
        """The mean."""
        return self._run("mean")

    def var(self) -> Array:
        """The variance."""
        return self._run("var")

    def std(self) -> Array:
        """The standard deviation."""
        return self._run("std")

    def entropy(self) -> Array:
        """The entropy, in nats."""
        return self._run("entropy")

    def rvs(self, key: ArrayLike, size: Any = None) -> Array:
        """Draws, of the parameters' shape or of `size`. Continuous ones are differentiable."""
        return _call.sample(self._family.recipe, self._layers, key, size)


class ContinuousDistribution(Distribution):
    """A frozen continuous law."""

    def pdf(self, x: ArrayLike) -> Array:
        """The density."""
        return self._run("pdf", x=x)

    def logpdf(self, x: ArrayLike) -> Array:
        """The log density, which does not cancel at any parameter."""
        return self._run("logpdf", x=x)

    def cdf(self, x: ArrayLike) -> Array:
        """P(X <= x)."""
        return self._run("cdf", x=x)

    def logcdf(self, x: ArrayLike) -> Array:
        """Its logarithm, finite where it underflows."""
        return self._run("logcdf", x=x)

    def sf(self, x: ArrayLike) -> Array:
        """P(X > x)."""
        return self._run("sf", x=x)

    def logsf(self, x: ArrayLike) -> Array:
        """Its logarithm, finite where it underflows."""
        return self._run("logsf", x=x)

    def normal_score(self, x: ArrayLike) -> Array:
        """`ndtri(cdf(x))`, right in both tails."""
        return self._run("normal_score", x=x)

    def from_normal_score(self, z: ArrayLike) -> Array:
        """`ppf(ndtr(z))`, right in both tails."""
        return self._run("from_normal_score", z=z)


class DiscreteDistribution(Distribution):
    """A frozen law of counts. A count may be an integer or a float, and has no gradient."""

    def pmf(self, k: ArrayLike) -> Array:
        """P(X = k)."""
        return self._run("pmf", k=k)

    def logpmf(self, k: ArrayLike) -> Array:
        """The log mass, which does not cancel at any parameter."""
        return self._run("logpmf", k=k)

    def cdf(self, k: ArrayLike) -> Array:
        """P(X <= k)."""
        return self._run("cdf", k=k)

    def logcdf(self, k: ArrayLike) -> Array:
        """Its logarithm, finite where it underflows."""
        return self._run("logcdf", k=k)

    def sf(self, k: ArrayLike) -> Array:
        """P(X > k)."""
        return self._run("sf", k=k)

    def logsf(self, k: ArrayLike) -> Array:
        """Its logarithm, finite where it underflows."""
        return self._run("logsf", k=k)


def truncate(law: D, low: ArrayLike | None = None, high: ArrayLike | None = None) -> D:
    """A frozen law restricted to `low <= X <= high`, with all its methods.

    The bounds broadcast with its parameters, and may be traced or infinite. An element whose bounds
    leave nothing of the support is NaN.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.stats.truncate(so.stats.norm(), low=1000.0).std():.6f}")
        0.001000
    """
    if not isinstance(law, Distribution):
        raise TypeError(
            "truncate: law must be a frozen law of jax_specialops.stats, such as "
            f"stats.gamma(2.0); got {law!r}"
        )
    return law._truncated(low, high)
