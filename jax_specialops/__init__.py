"""Special functions and parameterised activations for JAX, on CUDA and CPU kernels."""

from jax_specialops._backends import VERSION as __version__
from jax_specialops.activations import (
    clipped_exp,
    clipped_log,
    clipped_sigmoid,
    logit,
    maximum,
    softplus,
    tanh,
)
from jax_specialops.bessel import j0, j1, jn, y0, y1, yn
from jax_specialops.gamma import digamma, polygamma

__all__ = [
    "__version__",
    "clipped_exp",
    "clipped_log",
    "clipped_sigmoid",
    "digamma",
    "j0",
    "j1",
    "jn",
    "logit",
    "maximum",
    "polygamma",
    "softplus",
    "tanh",
    "y0",
    "y1",
    "yn",
]
