"""NumPyro distributions whose draws, cdfs and quantiles are differentiable in every parameter.

They need the `numpyro` extra: `pip install ".[numpyro]"`. NumPyro's own classes do not change.
"""

from jax_specialops._pickles import publish
from jax_specialops.numpyro._distributions import Beta, Gamma, Normal, StudentT
from jax_specialops.numpyro._truncated import Truncated

__all__ = ["Beta", "Gamma", "Normal", "StudentT", "Truncated"]

publish(__name__, __all__)
