"""NumPyro's distributions, with the methods that need a special function replaced by ours."""

from functools import partial
from itertools import product
from typing import Any

import jax
import jax.numpy as jnp
import numpyro.distributions as dist
from jax import Array
from jax.typing import ArrayLike
from numpyro.distributions.util import validate_sample

from jax_specialops.numpyro import _laws, _quadrature
from jax_specialops.numpyro._batches import WithTails
from jax_specialops.numpyro._truncation import off_the_ends
from jax_specialops.random._uniform import uniform_beside


def _in_one_type(*given: Any) -> list[Array]:
    """It has at least 32 bits."""
    dtype = jnp.promote_types(jnp.result_type(*given, float), jnp.float32)
    return [jnp.asarray(x, dtype) for x in given]


@partial(jax.jit, static_argnums=0)
def _apply(method: str, law: _laws.Law, *values: Any) -> Array:
    if method == "log_interval":
        return _quadrature.log_interval(law, *values)
    result = getattr(law, method)(*values)
    return off_the_ends(result, *law.ends) if method == "draw" and law.ends[0] == 0 else result


class OnLaw(WithTails):
    """The methods of a distribution that names its law, and the parameters that it takes."""

    _law_type: Any
    _law_parameters: tuple[str, ...]
    batch_shape: Any

    def law_with(self, *values: Any) -> tuple[Any, ...]:
        """The law, then these values, all in one type."""
        arrays = _in_one_type(*(getattr(self, name) for name in self._law_parameters), *values)
        count = len(self._law_parameters)
        return self._law_type(*arrays[:count]), *arrays[count:]

    def _evaluate(self, method: str, *values: ArrayLike) -> Array:
        return _apply(method, *self.law_with(*values))

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        """Reparameterised draws, which lie strictly inside the support."""
        law, _ = self.law_with(jnp.zeros(()))
        name, shape = f"{type(self).__name__}.sample", (*sample_shape, *self.batch_shape)
        u, law = uniform_beside(name, key, shape, law)
        return _apply("draw", law, u)

    @validate_sample
    def log_prob(self, value: ArrayLike) -> Array:
        """The log density, which does not cancel at any parameter."""
        return self._evaluate("log_density", value)

    def entropy(self) -> Array:
        """The differential entropy."""
        return jnp.broadcast_to(self._evaluate("entropy"), self.batch_shape)


class Normal(OnLaw, dist.Normal):
    """NumPyro's normal distribution, with logarithmic tails and interval probabilities."""

    _law_type, _law_parameters = _laws.NormalLaw, ("loc", "scale")

    # NumPyro's own class has this name for it.
    log_cdf = OnLaw.logcdf


class Gamma(OnLaw, dist.Gamma):
    """NumPyro's gamma distribution, whose cdf and quantile are differentiable in the shape."""

    _law_type, _law_parameters = _laws.GammaLaw, ("concentration", "rate")

    def _validate_sample(self, value: Any) -> Any:
        """NumPyro's support leaves out 0, where the density has a limit."""
        return super()._validate_sample(value + (value == 0))


class Beta(OnLaw, dist.Beta):
    """NumPyro's beta distribution, whose cdf and quantile are differentiable in the shapes."""

    _law_type, _law_parameters = _laws.BetaLaw, ("concentration1", "concentration0")


class StudentT(OnLaw, dist.StudentT):
    """NumPyro's Student distribution, whose cdf and quantile are differentiable in `df`."""

    _law_type, _law_parameters = _laws.StudentLaw, ("df", "loc", "scale")


def _divergence(ours: type[OnLaw], p: Any, q: Any) -> Array:
    names = ours._law_parameters
    arrays = _in_one_type(*(getattr(d, name) for d in (p, q) for name in names))
    laws = ours._law_type(*arrays[: len(names)]), ours._law_type(*arrays[len(names) :])
    return _apply("divergence", *laws)


# A pair of NumPyro's own classes keeps its rule.
for _ours, _theirs in (Normal, dist.Normal), (Gamma, dist.Gamma), (Beta, dist.Beta):
    for _pair in list(product([_ours, _theirs], repeat=2))[:-1]:
        dist.kl_divergence.add(_pair, partial(_divergence, _ours))
