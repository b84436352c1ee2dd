"""Special functions and parameterised activations for JAX, on CUDA and CPU kernels."""

from jax_specialops._backends import VERSION as __version__
from jax_specialops._config import show_config
from jax_specialops._export import custom_call_checks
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
    "custom_call_checks",
    "digamma",
    "j0",
    "j1",
    "jn",
    "logit",
    "maximum",
    "polygamma",
    "show_config",
    "softplus",
    "tanh",
    "y0",
    "y1",
    "yn",
]
