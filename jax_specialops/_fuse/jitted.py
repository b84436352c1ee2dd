"""What `fuse` and `tabulate` return."""

import sys
from collections.abc import Callable
from functools import cached_property, partial, reduce, update_wrapper, wraps
from types import MethodType
from typing import Any, ParamSpec, Protocol, TypeVar

import jax

from jax_specialops._fuse.explaining import explanation

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result", covariant=True)


class Fused(Protocol[Parameters, Result]):
    def __call__(self, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result: ...

    def explain(self, *args: Parameters.args, **kwargs: Parameters.kwargs) -> None: ...


class Jitted:
    """The jit of call(fn, args, kwargs). It pickles as transform(fn, **options)."""

    __qualname__: str

    def __init__(
        self,
        transform: Callable[..., Any],
        fn: Callable[..., Any],
        options: dict[str, Any],
        call: Callable[..., Any],
        static_arguments: dict[str, Any],
    ) -> None:
        update_wrapper(self, fn, updated=())
        self._transform, self._fn, self._options = transform, fn, options
        self.static_arguments = static_arguments
        whole = wraps(fn)(lambda *args, **kwargs: call(fn, args, kwargs))
        self._jitted = jax.jit(whole, inline=True, **static_arguments)

    # jax.export looks for these without calling __getattr__. In __dict__, they would be copied onto
    # whatever wraps this function, and stand in for its own.
    trace = property(lambda self: self._jitted.trace)
    lower = property(lambda self: self._jitted.lower)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._jitted(*args, **kwargs)

    def explain(self, /, *args: Any, **kwargs: Any) -> None:
        """Print each kernel with the lines that it holds, and what is left to XLA and why."""
        print(explanation(self._jitted.trace(*args, **kwargs).jaxpr, (args, kwargs)))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._jitted, name)

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    def __repr__(self) -> str:
        return f"{self._transform.__name__}({self._fn!r})"

    @cached_property
    def _undecorated(self) -> Callable[..., Any]:
        """Pickle finds a function by its name, which the decorator has given to this object."""
        fn = self._fn
        renamed = wraps(fn)(lambda *args, **kwargs: fn(*args, **kwargs))
        renamed.__qualname__ += "._undecorated"
        return renamed

    def __reduce__(self) -> Any:
        path, module = getattr(self._fn, "__qualname__", ""), sys.modules.get(self.__module__)
        named = reduce(lambda parent, name: getattr(parent, name, None), path.split("."), module)
        fn = self._undecorated if named is self else self._fn
        return partial(self._transform, **self._options), (fn,)
