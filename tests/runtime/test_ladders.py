"""The tables alone say which rows serve a function."""

import pytest

from jax_specialops._core import backends, registry
from jax_specialops._core.ladders import find_rows
from jax_specialops._core.launch import describe
from jax_specialops._core.sources import Row
from jax_specialops._orders.runs import RUNS
from jax_specialops.legendre._real import HARMONICS

ROWS = [
    (function, row)
    for function in registry.DECLARED
    for row in function.sources
    if isinstance(row, Row)
]


def test_every_row_serves_a_function():
    of_runs = {row.name for run in (*RUNS.values(), HARMONICS) for row in run.rows}
    assert {row.name for _, row in ROWS} | of_runs == set(backends.cpu.rows())


def test_every_use_names_a_declared_function():
    names = {function.name for function in registry.DECLARED}
    names |= {run.rows[0].name.removesuffix("_with_slope") for run in RUNS.values()}
    assert {use["function"].removeprefix("complex_") for use in backends.cpu.uses()} <= names


def test_every_row_fits_its_function():
    for function, row in ROWS:
        about, signature = describe(row.name), function.signature
        assert len(about.operands) == len(signature.arguments), row.name
        assert row.first_result + len(about.results) <= len(signature.results), row.name
        counts = len(signature.differentiable) if about.is_counted else 0
        assert len(row.options) <= len(about.options) - counts, row.name


def test_a_function_has_its_own_ladder_and_those_that_it_uses():
    rows = find_rows("modified_bessel", "ive", {})
    steps = "with_slope", "with_partials", "hessian", "derivative", "third_derivative"
    assert [row.name for row in rows] == ["ive", *(f"modified_{step}" for step in steps)]
    assert [row.options for row in rows] == [()] + [(6,)] * 5


def test_a_stem_belongs_to_its_family():
    """The incomplete family has a row named beta_derivative."""
    names = [row.name for row in find_rows("gamma", "beta", {})]
    assert names == ["beta", "beta_with_partials", "beta_hessian", "gamma_quotient_derivative"]


def test_a_function_that_no_table_serves_names_the_cure():
    with pytest.raises(RuntimeError, match=r"unbuilt: no compiled table .* pip install"):
        registry.Family("normal").declare("unbuilt", "x")


def test_a_condition_must_name_one_of_the_rows():
    with pytest.raises(ValueError, match="erfcx: it has no row named erf"):
        find_rows("normal", "erfcx", {"erf": bool})
