"""The docstrings are the API reference, so what they state is run.

Under "Edge values", each `function(...) = value` is checked, with both signs of a ±. A parameter's
name stands for ordinary positive values or, where the item has a for `condition`, for every value
of a grid that meets it. Under "Derivatives", each `d/dx = formula` is checked against jax.grad.
"""

import doctest
import inspect
import itertools
import math
import re

import jax
import numpy as np
import pytest
import scipy.special
from support.complex_errors import along_real_axis

import jax_specialops as so
from jax_specialops._core import registry
from jax_specialops._core.signature import Kind

FUNCTIONS = registry.COMPLEX_FUNCTIONS | registry.FUNCTIONS
PUBLIC = {name: getattr(so, name) for name in so.__all__ if callable(getattr(so, name))}
WITH_SAMPLERS = PUBLIC | {f"random.{name}": getattr(so.random, name) for name in so.random.__all__}
SECTIONS = ["Definition", "Domain", "Edge values", "Derivatives", "Example"]
GRID = [-3.0, -2.5, -2.0, -1.5, -1.0, -0.5, 0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0]
NOTATION = vars(math) | {
    "B": scipy.special.beta,
    "sign": np.sign,
    "integer": lambda x: x % 1 == 0,
    "even": lambda x: x % 2 == 0,
    "odd": lambda x: x % 2 == 1,
}


def sections(name):
    _, *parts = re.split(r"^(\w[\w ]*):\n", inspect.getdoc(PUBLIC[name]), flags=re.MULTILINE)
    return {
        title: " ".join(text.split()) for title, text in zip(parts[::2], parts[1::2], strict=True)
    }


def parameters(name):
    return list(inspect.signature(PUBLIC[name]).parameters)


def is_integer(name, parameter):
    first = next(function for function in registry.DECLARED if function.name == name)
    return first.arguments.get(parameter) is Kind.INTEGER


def namespace(dtype):
    """The notation, and our functions with their real arguments cast to dtype."""

    def number(a):
        return np.asarray(a, np.result_type(dtype, np.complex64) if np.iscomplexobj(a) else dtype)[
            ()
        ]

    def cast(name):
        return lambda *arguments, **options: PUBLIC[name](
            *(
                a if is_integer(name, p) else number(a)
                for p, a in zip(parameters(name), arguments, strict=False)
            ),
            **options,
        )

    return NOTATION | {name: cast(name) for name in FUNCTIONS}


def names_in(expression):
    return set(compile(expression, "docstring", "eval").co_names)


def points(name, variables, condition="True"):
    def values(variable):
        if variable in names_in(condition):
            return range(-3, 4) if is_integer(name, variable) else GRID
        return [2, 3] if is_integer(name, variable) else [0.25, 0.75]

    every = (
        dict(zip(variables, p, strict=True)) for p in itertools.product(*map(values, variables))
    )
    found = [point for point in every if eval(condition, NOTATION, point)]
    assert found, f"nothing on the grid meets {condition}"
    return found


def edge_values(name):
    """Each stated call, its value and its condition, with the signs written out."""
    # A hyphen outside backticks starts an item.
    for item in re.findall(r"(?:`[^`]*`|(?! - )[^`])+", sections(name)["Edge values"]):
        condition = re.search(r" for `([^`]*)`", item)
        for call, value in re.findall(rf"`({name}\([^`]*?\)) = ([^`]*)`", item):
            for signs in [str.maketrans("±∓", "+-"), str.maketrans("±∓", "-+")]:
                yield (
                    call.translate(signs),
                    value.translate(signs),
                    condition[1] if condition else "True",
                )


@pytest.mark.parametrize("name", FUNCTIONS)
def test_has_every_section(name):
    assert [title for title, text in sections(name).items() if text] == SECTIONS
    assert ">>> " in sections(name)["Example"]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_edge_values(name, dtype):
    claims, names = sorted(set(edge_values(name))), namespace(dtype)
    assert claims
    for call, value, condition in claims:
        free = names_in(call) | names_in(condition)
        for point in points(name, [p for p in parameters(name) if p in free], condition):
            np.testing.assert_allclose(
                eval(call, names, point),
                eval(value, names, point),
                rtol=32 * np.finfo(dtype).eps,
                err_msg=f"{call} = {value} at {point}",
            )


def derivatives():
    for name in FUNCTIONS:
        for claim in re.findall(r"`d/d(\w+) = ([^`]*)`", sections(name).get("Derivatives", "")):
            yield pytest.param(name, *claim, id=f"{name}-{claim[0]}")


@pytest.mark.parametrize(("name", "variable", "formula"), list(derivatives()))
def test_derivative(name, variable, formula):
    signature = inspect.signature(PUBLIC[name]).parameters
    variables = [
        p
        for p in signature
        if signature[p].default is inspect.Parameter.empty or p in names_in(formula)
    ]
    slope = jax.grad(PUBLIC[name], variables.index(variable))
    if name not in registry.FUNCTIONS:
        slope = along_real_axis(PUBLIC[name], variables.index(variable))
    slope = jax.jit(slope)
    for point in points(name, variables):
        stated = eval(formula, namespace(np.float64), point)
        np.testing.assert_allclose(slope(*point.values()), stated, rtol=1e-11, err_msg=str(point))


@pytest.mark.parametrize("x64", [False, True])
@pytest.mark.parametrize("name", [name for name, f in WITH_SAMPLERS.items() if ">>>" in f.__doc__])
def test_example(name, x64):
    example = doctest.DocTestParser().get_doctest(WITH_SAMPLERS[name].__doc__, {}, name, None, None)
    with jax.enable_x64(x64):
        assert not doctest.DocTestRunner().run(example).failed
