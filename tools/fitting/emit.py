"""C++ text for fitted polynomials, constants and tables, and Python text for polynomials."""

import textwrap
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from mpmath import mpf

from fitting.polynomials import DOUBLE, SINGLE, Fit, Problem, fit, round_to
from fitting.scattered import Scattered, fit_scattered
from fitting.surfaces import Surface, fit_surface


def _literal(value: mpf, bits: int) -> str:
    rounded = float(round_to(value, bits))
    return f"{np.float32(rounded)!s}f" if bits == SINGLE else repr(rounded)


def _listing(items: Iterable[str], indent: int) -> str:
    margin = " " * indent
    return textwrap.fill(", ".join(items), 100, initial_indent=margin, subsequent_indent=margin)


def _evaluation(fitted: Fit, bits: int, factor: int) -> str:
    problem = fitted.problem
    variable = f"t - {_literal(problem.centre, bits)}" if problem.centre else "t"
    coefficients = fitted.coefficients[factor :: len(problem.factors)]
    return (
        f"    // t in [{float(problem.low):.4g}, {float(problem.high):.4g}]; "
        f"adds at most {fitted.error:.2f} * 2^-{bits} to the result's relative error.\n"
        f"    return polynomial({variable},\n"
        f"{_listing((_literal(c, bits) for c in coefficients), 8)});\n"
    )


def polynomials(meanings: dict[str, str], problem: Callable[[int], Problem]) -> Iterator[str]:
    """For each of the problem's factors, by name, a function template with a fit per precision."""
    fits = {bits: fit(problem(bits), bits) for bits in (SINGLE, DOUBLE)}
    for factor, (name, meaning) in enumerate(meanings.items()):
        single, double = (_evaluation(fitted, bits, factor) for bits, fitted in fits.items())
        yield (
            f"// {meaning}\ntemplate <class V>\nSO_INLINE V {name}(V t) {{\n"
            f"  if constexpr (kIsSingle<V>) {{\n{single}  }} else {{\n{double}  }}\n}}\n"
        )


def polynomial(name: str, meaning: str, problem: Callable[[int], Problem]) -> str:
    return next(polynomials({name: meaning}, problem))


def _in_two_variables(coefficients: list[list[mpf]], bits: int) -> str:
    top, *rows = (
        f"polynomial(t,\n{_listing((_literal(c, bits) for c in row), 8)})"
        for row in reversed(coefficients)
    )
    steps = "".join(f"    sum = fma(sum, m, {row});\n" for row in rows)
    return f"    D sum = {top};\n{steps}    return sum;\n"


def _surface_evaluation(problem: Surface, bits: int) -> str:
    fitted = fit_surface(problem, bits)
    middle_m, middle_t = (_literal(centre, bits) for centre in fitted.centres)
    return (
        f"    // The terms left out add up to {fitted.error:.1f} * 2^-{bits}.\n"
        f"    m = m - {middle_m};\n    t = t - {middle_t};\n{_in_two_variables(fitted.rows, bits)}"
    )


def surface(name: str, meaning: str, problem: Surface) -> str:
    """A polynomial in m and t, of which only m may be a dual number."""
    single, double = (_surface_evaluation(problem, bits) for bits in (SINGLE, DOUBLE))
    return (
        f"// {meaning}\ntemplate <class D, class V>\nSO_INLINE D {name}(D m, V t) {{\n"
        f"  if constexpr (kIsSingle<V>) {{\n{single}  }} else {{\n{double}  }}\n}}\n"
    )


def single_surface(name: str, meaning: str, problem: Surface) -> str:
    """The same, for float32 alone."""
    head = f"// {meaning}\ntemplate <class D, class V>\nSO_INLINE D {name}(D m, V t) {{\n"
    return f"{head}{_surface_evaluation(problem, SINGLE)}}}\n"


def scattered(name: str, meaning: str, *problems: Scattered) -> str:
    """A polynomial in m and t, from its problems for float32 and for float64."""
    single, double = (
        f"    // It uses {fitted.error:.2f} of its tolerance.\n"
        + _in_two_variables(fitted.rows, bits)
        for problem, bits in zip(problems, (SINGLE, DOUBLE), strict=True)
        for fitted in [fit_scattered(problem, bits)]
    )
    return (
        f"// {meaning}\ntemplate <class D>\nSO_INLINE D {name}(D m, D t) {{\n"
        f"  if constexpr (kIsSingle<D>) {{\n{single}  }} else {{\n{double}  }}\n}}\n"
    )


def constant(name: str, value: Callable[[int], mpf]) -> str:
    """A variable template with one value per precision."""
    single, double = (_literal(value(bits), bits) for bits in (SINGLE, DOUBLE))
    return f"template <class V>\nconstexpr Scalar<V> {name} = kIsSingle<V> ? {single} : {double};\n"


def split_constant(name: str, value: mpf) -> str:
    """A constant and, as <name>Low, what rounding it loses."""
    return constant(name, lambda _: value) + constant(
        f"{name}Low", lambda bits: value - round_to(value, bits)
    )


def table(name: str, meaning: str, element: str, items: Iterable[str]) -> str:
    """A table behind a function, the one form that host and device code can both index."""
    return (
        f"// {meaning}\nSO_INLINE {element} {name}(int index) {{\n"
        f"  static constexpr {element} kTable[] = {{\n{_listing(items, 6)}}};\n"
        "  return kTable[index];\n}\n"
    )


def double_table(name: str, meaning: str, values: Iterable[mpf]) -> str:
    return table(name, meaning, "double", (_literal(value, DOUBLE) for value in values))


def python_polynomial(name: str, meaning: str, problem: Callable[[int], Problem]) -> str:
    """By dtype, the coefficients of the powers of t - centre, lowest first."""
    text = f"# {meaning}\n{name} = {{\n"
    for dtype, bits in [("float32", SINGLE), ("float64", DOUBLE)]:
        fitted = fit(problem(bits), bits)
        lines = (f"        {float(c)!r},\n" for c in fitted.coefficients)
        text += f"    # Adds at most {fitted.error:.2f} * 2^-{bits} to the relative error.\n"
        text += f'    "{dtype}": (\n{"".join(lines)}    ),\n'
    return text + "}\n"


def module(source: str, sections: Iterable[str]) -> str:
    notice = f'"""Written by tools/generate.py from tools/{source}. Do not edit."""\n'
    return "\n".join([notice, *sections])


def header(source: str, sections: Iterable[str]) -> str:
    return (
        f"// Written by tools/generate.py from tools/{source}. Do not edit.\n"
        '// clang-format off\n#pragma once\n\n#include "numbers/pack.h"\n\n'
        "namespace specialops {\n\n" + "\n".join(sections) + "\n}  // namespace specialops\n"
    )
