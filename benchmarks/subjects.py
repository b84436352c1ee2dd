"""One case for each function, complex function and method of a law, for the searches."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import jax.numpy as jnp
from cases import CASES
from harness.case import Case, of_complex
from harness.law_shapes import SHAPES, TRIALS

import jax_specialops as so
from jax_specialops._core.registry import COMPLEX_FUNCTIONS, DECLARED, FUNCTIONS
from jax_specialops._core.signature import Kind

# A complex form takes even a whole order as a real, so its real form has the kinds.
_BY_NAME = COMPLEX_FUNCTIONS | {f.name: f for f in DECLARED if f.of_complex} | FUNCTIONS
_VARIABLES = {"beta": (0.01, 0.99), "vonmises": (-3, 3), "genextreme": (-2, 2)}


def _typical_cases() -> list[Case]:
    """The first row of each function, and of each of its branches or choices of outputs."""
    plain = [case for case in CASES if case.is_plain]
    return list({(case.name, case.ours): case for case in reversed(plain)}.values())[::-1]


def _complex_cases() -> Iterator[Case]:
    """For each function of a complex variable, its first such row or else one like the others."""
    parameters = {case.name: case.arguments[:-1] for case in _typical_cases()}
    for name, function in COMPLEX_FUNCTIONS.items():
        if Kind.COMPLEX in function.arguments.values():
            usual = 5 if Kind.INTEGER in _BY_NAME[name].arguments.values() else (0, 10)
            orders = parameters.get(name, [usual])[: len(function.arguments) - 1]
            own = (case for case in CASES if (case.name, case.note) == (name, "complex"))
            yield next(own, of_complex(name, *orders, (-20 - 20j, 20 + 20j)))


def _at_whole_counts(method: Any, are_counts: list[bool], *arguments: Any) -> Any:
    pairs = zip(arguments, are_counts, strict=True)
    return method(*(jnp.floor(x) if is_count else x for x, is_count in pairs))


def _law_cases() -> Iterator[Case]:
    for name, shapes in SHAPES.items():
        law = getattr(so.stats, name)
        is_discrete = hasattr(law, "pmf")
        for method in "logpmf" if is_discrete else "logpdf", "logsf", "ppf":
            first = (0, 1) if method == "ppf" else _VARIABLES.get(name, (0.01, 20))
            are_counts = [is_discrete and method != "ppf", *(s is TRIALS for s in shapes)]
            ours = partial(_at_whole_counts, getattr(law, method), are_counts)
            yield Case(f"stats.{name}", (first, *shapes), note=method, ours=ours)


SUBJECTS = [*_typical_cases(), *_complex_cases(), *_law_cases()]
NAMES = list(dict.fromkeys(case.name for case in SUBJECTS))


def kinds_of(case: Case) -> list[Kind]:
    if case.name not in _BY_NAME:
        return [Kind.REAL] * len(case.arguments)
    return list(_BY_NAME[case.name].arguments.values())[: len(case.arguments)]


def is_long_running(case: Case) -> bool:
    """These get fewer elements, or one call could take seconds."""
    stepping = "hypergeometric", "legendre", "polynomials"
    return case.name not in _BY_NAME or _BY_NAME[case.name].family in stepping
