"""What the manual's pages say is so: their code, their equivalences and their plots."""

import ast
import importlib
import math
import re

import jax
import numpy as np
import pytest
from mpmath import mp
from scipy import special, stats
from support.catalog import ENTRIES, FUNCTIONS, LABELLED
from support.programs import ROOT, run_python

import jax_specialops as so

LIBRARIES = {"jax": jax, "math": math, "np": np, "so": so, "special": special, "stats": stats}
POINT = {"a": 2.5, "b": 1.25, "beta": 3.0, "df": 4.5, "n": 3, "p": 0.3, "v": 1.3, "x": 1.7}


def equivalences(library):
    page = (ROOT / "docs" / "coming-from.md").read_text()
    tables = re.findall(rf"^\| {library} \| here \|\n(.*?)\n\n", page, re.MULTILINE | re.DOTALL)
    rows = re.findall(r"^\| `(.*)` \| `(.*)` \|$", "\n".join(tables), re.MULTILINE)
    assert rows
    return rows


@pytest.mark.parametrize(("theirs", "ours"), [*equivalences("SciPy"), *equivalences("JAX")])
def test_equivalence(theirs, ours):
    names = LIBRARIES | POINT
    np.testing.assert_allclose(eval(ours, names), eval(theirs, names), rtol=1e-12)


def in_scipys_form(name):
    """The function's entry with only the arguments that SciPy's takes."""
    return [e for e in ENTRIES if e.name == name and e.scipy and not e.options][-1]


@pytest.mark.parametrize(
    "entry", [in_scipys_form(e.name) for e in FUNCTIONS if hasattr(special, e.name)]
)
def test_scipys_name_means_scipys_function(entry):
    arguments = list(map(np.asarray, entry.arguments(8, np.float64)))
    theirs = getattr(special, entry.name)(*arguments)
    np.testing.assert_allclose(getattr(so, entry.name)(*arguments), theirs, rtol=1e-10)


# The code of the first is a sketch, and that of the second runs in tests/jax.
PAGES = {ROOT / "README.md", *(ROOT / "docs").glob("*.md")} - {
    ROOT / "docs" / name for name in ("adding-a-function.md", "transformations.md")
}


@pytest.mark.parametrize(
    "page", sorted(p for p in PAGES if "```python" in p.read_text()), ids=lambda page: page.name
)
def test_code_runs_and_gives_the_numbers_in_its_comments(page):
    code = "".join(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL))
    names, lines = {"jax": jax, "jnp": jax.numpy, "so": so}, code.splitlines()
    with jax.enable_x64(False):
        for statement in ast.parse(code).body:
            stated = re.search(
                r"  # (-?\d+\.?(\d*)(e-?\d+)?)(?=$|[,:]| in )", lines[statement.lineno - 1]
            )
            if stated and isinstance(statement, ast.Expr):
                got = np.ravel(eval(ast.unparse(statement), names))[0]
                last_digit = float(f"1{stated[3] or ''}") / 10 ** len(stated[2])
                assert abs(got - float(stated[1])) <= 0.51 * last_digit, ast.unparse(statement)
            else:
                exec(ast.unparse(statement), names)


def test_the_reference_is_up_to_date(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs" / "site")
    reference = importlib.import_module("reference")
    page = reference.PAGE.read_text()
    assert page == reference.page(), "run python docs/site/reference.py"
    assert reference.LIMITS.read_text() == reference.limits(), "run python docs/site/reference.py"
    assert all(f"| `{name}(" in page for name in so.__all__ if callable(getattr(so, name)))


def test_the_table_of_speeds_is_up_to_date_and_the_charts_are_drawn(tmp_path):
    page = (ROOT / "docs" / "performance.md").read_text()
    (tmp_path / "images").mkdir()
    (tmp_path / "performance.md").write_text(page.replace("| Hessian |", "| stale |"))
    run_python(ROOT / "benchmarks" / "report.py", "--docs", tmp_path)
    assert (tmp_path / "performance.md").read_text() == page, "run python benchmarks/report.py"
    assert "SwiGLU" in (tmp_path / "images" / "jobs.svg").read_text()


def test_error_plots_are_drawn(tmp_path, capsys, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools" / "accuracy")
    plot_errors = importlib.import_module("plot_errors")
    entries = [LABELLED["kv"], LABELLED["gammainc"]]
    plot_errors.draw(tmp_path / "plot.png", entries, "error", 20, plot_errors.in_bounds)
    shares = re.findall(r"at most (\S+) of the bound", capsys.readouterr().out)
    assert [0 < float(share) <= 1 for share in shares] == [True] * 4
    assert (tmp_path / "plot.png").stat().st_size


def third_kind(n, m):
    """mpmath's own takes up to a minute for a principal value."""
    if n < 1:
        return mp.ellippi(n, m)

    def less_its_pole(angle):  # The principal value of what is taken off is 0.
        square = mp.sin(angle) ** 2
        return ((1 - m * square) ** -0.5 - (1 - m / n) ** -0.5) / (1 - n * square)

    return mp.quad(less_its_pole, [0, 1, mp.pi / 2 - 0.01, mp.pi / 2])


@pytest.mark.parametrize("m", [-3.0, 2.0**-20, 0.5, 1 - 2.0**-20])
@pytest.mark.parametrize(
    "characteristics", [[0, 0.5, 1 - 2.0**-20], [-1e-8, -3, -1e12], [1.25, 2.0**40]]
)
def test_the_third_elliptic_integral_and_its_principal_value_hold_in_float32(characteristics, m):
    n = np.float32(characteristics)
    principal = re.search(r"principal value is\s+`(.*)`", so.ellippi.__doc__)[1]
    names = vars(so) | {"n": jax.numpy.asarray(n), "m": jax.numpy.float32(m)}
    got = eval(principal if n[0] > 1 else "ellippi(n, m)", names)
    with mp.workdps(60):
        expected = [float(third_kind(mp.mpf(float(each)), m)) for each in n]
    assert got.dtype == np.float32
    np.testing.assert_allclose(got, expected, rtol=1e-6)
