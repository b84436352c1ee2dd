"""Special functions and parameterised activations for JAX, on CUDA and CPU kernels."""

# Each family lists its own exports. A function that has its family's name, as airy does, takes that
# name here from the package.
# ruff: noqa: F403
import inspect as _inspect
import typing as _typing

from jax_specialops import _pickles
from jax_specialops import random as random
from jax_specialops import stats as stats
from jax_specialops._config import show_config as show_config
from jax_specialops._core import backends as _backends
from jax_specialops._export import custom_call_checks as custom_call_checks
from jax_specialops._fuse import fuse as fuse
from jax_specialops._orders import all_orders as all_orders
from jax_specialops._tabulate import tabulate as tabulate
from jax_specialops.activations import *
from jax_specialops.airy import *
from jax_specialops.bessel import *
from jax_specialops.elliptic import *
from jax_specialops.gamma import *
from jax_specialops.hypergeometric import *
from jax_specialops.incomplete import *
from jax_specialops.integrals import *
from jax_specialops.lambert import *
from jax_specialops.legendre import *
from jax_specialops.modified_bessel import *
from jax_specialops.normal import *
from jax_specialops.polylog import *
from jax_specialops.polynomials import *

__version__: str = _backends.VERSION

_FUNCTIONS = sorted(name for name, value in globals().items() if _inspect.isfunction(value))
# A type checker cannot compute this list, and without one it takes every name above.
if not _typing.TYPE_CHECKING:
    __all__ = ["__version__", *_FUNCTIONS]

_pickles.publish(__name__, _FUNCTIONS)
_pickles.restore_released_paths(__name__)
