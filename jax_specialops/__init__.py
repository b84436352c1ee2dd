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
from jax_specialops.bessel import j0, j1, jinc, jn, jv, spherical_jn, spherical_yn, y0, y1, yn, yv
from jax_specialops.gamma import digamma, polygamma
from jax_specialops.modified_bessel import (
    i0,
    i0e,
    i1,
    i1e,
    iv,
    ive,
    k0,
    k0e,
    k1,
    k1e,
    kv,
    kve,
    log_iv,
    log_kv,
    matern,
)

__all__ = [
    "__version__",
    "clipped_exp",
    "clipped_log",
    "clipped_sigmoid",
    "custom_call_checks",
    "digamma",
    "i0",
    "i0e",
    "i1",
    "i1e",
    "iv",
    "ive",
    "j0",
    "j1",
    "jinc",
    "jn",
    "jv",
    "k0",
    "k0e",
    "k1",
    "k1e",
    "kv",
    "kve",
    "log_iv",
    "log_kv",
    "logit",
    "matern",
    "maximum",
    "polygamma",
    "show_config",
    "softplus",
    "spherical_jn",
    "spherical_yn",
    "tanh",
    "y0",
    "y1",
    "yn",
    "yv",
]
