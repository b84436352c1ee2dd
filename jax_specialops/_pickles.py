"""The import paths that pickles name. Stored exports have theirs in kernels/runtime/released.cc."""

import sys
from collections.abc import Iterable
from types import ModuleType

# By the package that now has them, what a release pickled under a module that no longer does.
_MOVED: dict[str, dict[str, tuple[str, ...]]] = {
    "jax_specialops": {
        "classical": ("airy", "ellipe", "ellipk", "exp1", "expi", "lambertw"),
        "incomplete": ("gammaln",),
    },
    "jax_specialops.numpyro": {"_distributions": ("Beta", "Gamma", "Normal", "StudentT")},
}


def publish(module: str, names: Iterable[str]) -> None:
    """Make new pickles name this public module, so that the definitions are free to move."""
    for name in names:
        getattr(sys.modules[module], name).__module__ = module


def restore_released_paths(package: str) -> None:
    """Pickle imports the package first, and then finds these modules among the loaded ones."""
    for old, names in _MOVED[package].items():
        path = f"{package}.{old}"
        module = sys.modules.setdefault(path, ModuleType(path))
        vars(module).update({name: getattr(sys.modules[package], name) for name in names})
