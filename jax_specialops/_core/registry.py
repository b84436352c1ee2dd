"""Every public function's declaration, by name. Tests, benchmarks and the manual read it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from jax_specialops._core.primitive import Function, Scaling
from jax_specialops._core.signature import Kind, Signature
from jax_specialops._core.singularities import Singularities
from jax_specialops._core.sources import Source

# Those that give real results for real arguments.
FUNCTIONS: dict[str, Function] = {}
# Those that give a complex result. A name may be in both.
COMPLEX_FUNCTIONS: dict[str, Function] = {}


def _registered(functions: dict[str, Function], function: Function) -> Function:
    if (first := functions.setdefault(function.name, function)) is not function:
        raise ValueError(f"{function.name}: the family {first.family} has declared it already")
    return function


@dataclass(frozen=True)
class Family:
    name: str

    def declare(
        self,
        name: str,
        arguments: Mapping[str, Kind],
        *sources: Source,
        results: tuple[Kind, ...] = (Kind.REAL,),
        **singularities: Any,
    ) -> Function:
        """The further keywords are the fields of Singularities."""
        signature = Signature(name, arguments, results)
        functions = COMPLEX_FUNCTIONS if set(results) == {Kind.COMPLEX} else FUNCTIONS
        function = Function(self.name, signature, sources, None, Singularities(**singularities))
        return _registered(functions, function)

    def declare_complex(
        self, name: str, arguments: str, *sources: Source, scaling: Scaling | None = None
    ) -> Function:
        """The last of these arguments is complex, as the result is, and the others are real."""
        *parameters, variable = arguments.split()
        kinds = dict.fromkeys(parameters, Kind.REAL) | {variable: Kind.COMPLEX}
        signature = Signature(name, kinds, (Kind.COMPLEX,))
        return _registered(COMPLEX_FUNCTIONS, Function(self.name, signature, sources, scaling))

    def extend(self, real: Function, *sources: Source, scaling: Scaling | None = None) -> Function:
        """Let a function take a complex variable. These sources get an integer as a real."""
        names = " ".join(real.arguments)
        real.of_complex = self.declare_complex(real.name, names, *sources, scaling=scaling)
        return real.of_complex
