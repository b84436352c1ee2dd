"""The examples, the docs' code, and the commands that the docs give."""

import doctest
import json
import re

import pytest
from catalog import FUNCTIONS
from programs import ROOT, run_python

import jax_specialops as so


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.py")), ids=lambda p: p.stem)
def test_example_passes_its_own_check(path):
    assert run_python(path)


@pytest.mark.parametrize("entry", FUNCTIONS)
def test_docstring_example(entry):
    (example,) = doctest.DocTestFinder().find(getattr(so, entry.name))
    result = doctest.DocTestRunner().run(example)
    assert result.attempted
    assert not result.failed


def test_readme_code_runs():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    run_python("-c", code)


def test_benchmark_runs():
    output = run_python(
        ROOT / "benchmarks" / "run.py", "--smoke", "j0", "maximum", "mlp", "--dtypes", "float32"
    )
    assert re.search(r"\| `j0` \| [\d.]+ .* x ", output)
    assert "jax.nn.softplus" in output


def test_float32_sweep_runs():
    output = run_python(ROOT / "tests" / "sweep_float32.py", "--stride", 4099, "tanh")
    assert re.search(r"\| `tanh` \| [12]\.\d\d ", output)


def test_headline_is_measured_and_drawn(tmp_path):
    results, chart = tmp_path / "results.json", tmp_path / "chart.svg"
    run_python(ROOT / "benchmarks" / "headline.py", "--smoke", "--output", results)
    digamma = json.loads(results.read_text())["functions"]["digamma"]
    assert 0.5 < digamma["ours"]["worst_ulps"] <= 4
    assert digamma["JAX"]["elements_per_second"] > 0
    run_python(ROOT / "benchmarks" / "headline_chart.py", "--results", results, "--output", chart)
    assert "betaincinv" in chart.read_text()
