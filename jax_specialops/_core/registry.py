"""Every function's declaration. Tests, benchmarks and the manual read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from jax_specialops._core.ladders import find_rows
from jax_specialops._core.launch import describe
from jax_specialops._core.primitive import Function, Scaling
from jax_specialops._core.signature import Kind, Signature
from jax_specialops._core.singularities import Singularities
from jax_specialops._core.sources import Condition, Formula, Source

# A public function has one of these for each form of its arguments, such as real and complex.
DECLARED: list[Function] = []
# By public name, the main form that gives real results for real arguments.
FUNCTIONS: dict[str, Function] = {}
# And the main form that gives a complex result. A name may be in both.
COMPLEX_FUNCTIONS: dict[str, Function] = {}

_KINDS = {
    **dict.fromkeys("xp", Kind.REAL),
    "n": Kind.INTEGER,
    "c": Kind.COUNT,
    "b": Kind.BITS,
    "z": Kind.COMPLEX,
}


def _named(function: Function) -> Function:
    is_complex = set(function.signature.results) == {Kind.COMPLEX}
    functions = COMPLEX_FUNCTIONS if is_complex else FUNCTIONS
    if (first := functions.setdefault(function.name, function)) is not function:
        raise ValueError(f"{function.name}: the family {first.family} has declared it already")
    return function


@dataclass(frozen=True)
class Family:
    """Its tables say which rows a function has, and of what kinds its arguments and results are."""

    name: str

    def declare(self, name: str, arguments: str, *formulas: Formula, **more: Any) -> Function:
        """The main form of a public function. `declare_form` explains the further keywords."""
        return _named(self.declare_form(name, arguments, *formulas, rows_of=name, **more))

    def extend(
        self, real: Function, *formulas: Formula, scaling: Scaling | None = None
    ) -> Function:
        """Let a function take a complex variable, by the rows of complex_<name>."""
        arguments, rows_of = " ".join(real.arguments), f"complex_{real.name}"
        form = self.declare_form(real.name, arguments, *formulas, rows_of=rows_of, scaling=scaling)
        real.of_complex = _named(form)
        return form

    def declare_form(
        self,
        name: str,
        arguments: str,
        *formulas: Formula,
        rows_of: str,
        when: Mapping[str, Condition] | None = None,
        scaling: Scaling | None = None,
        **singularities: Any,
    ) -> Function:
        """Any form of a public function.

        Args:
            arguments: their names, with spaces between them.
            formulas: they give the partials that no row does.
            rows_of: the name by which the tables know it.
            when: by name, the rows that serve only some calls.
            scaling: as for Function.
            singularities: the fields of Singularities.
        """
        rows = find_rows(self.name, rows_of, when or {})
        whole = describe(rows[0].name)
        kinds = dict(zip(arguments.split(), _kinds(whole.operands), strict=True))
        signature = Signature(name, kinds, _kinds(whole.results))
        preferred = [formula for formula in formulas if formula.is_preferred]
        sources: list[Source] = [*preferred, *rows, *(f for f in formulas if not f.is_preferred)]
        function = Function(self.name, signature, sources, scaling, Singularities(**singularities))
        DECLARED.append(function)
        return function


def _kinds(letters: Sequence[str]) -> tuple[Kind, ...]:
    return tuple(_KINDS[letter] for letter in letters)
