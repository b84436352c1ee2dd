"""What the manual's pages say is so: their code, their equivalences and their plots."""

import importlib
import math
import re

import jax
import numpy as np
import pytest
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


@pytest.mark.parametrize(
    "page", ["README.md", "docs/complex.md", "docs/fuse.md", "docs/legendre.md", "docs/tabulate.md"]
)
def test_code_runs(page):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    run_python("-c", code)


def test_error_plots_are_drawn(tmp_path, capsys, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools" / "accuracy")
    plot_errors = importlib.import_module("plot_errors")
    entries = [LABELLED["kv"], LABELLED["gammainc"]]
    plot_errors.draw(tmp_path / "plot.png", entries, "error", 20, plot_errors.in_bounds)
    shares = re.findall(r"at most (\S+) of the bound", capsys.readouterr().out)
    assert [0 < float(share) <= 1 for share in shares] == [True] * 4
    assert (tmp_path / "plot.png").stat().st_size
