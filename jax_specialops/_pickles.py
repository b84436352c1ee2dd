"""The import paths that pickles name. Stored exports have theirs in kernels/runtime/released.cc."""

import sys
from collections.abc import Iterable
from types import ModuleType

# What a release pickled under a module that no longer has it.
_MOVED = {
    "jax_specialops.classical": ("airy", "ellipe", "ellipk", "exp1", "expi", "lambertw"),
    "jax_specialops.incomplete": ("gammaln",),
}


def publish(module: str, names: Iterable[str]) -> None:
    """Make new pickles name this public module, so that the definitions are free to move."""
    for name in names:
        getattr(sys.modules[module], name).__module__ = module


def restore_released_paths(package: str) -> None:
    """Pickle imports the package first, and then finds these modules among the loaded ones."""
    for path, names in _MOVED.items():
        module = sys.modules.setdefault(path, ModuleType(path))
        vars(module).update({name: getattr(sys.modules[package], name) for name in names})
