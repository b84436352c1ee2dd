"""The examples, and the commands that the docs give."""

import json
import os
import re

import pytest
from support.programs import NNX_EXAMPLE, ROOT, run_python

EXAMPLES = sorted(set((ROOT / "examples").glob("*.py")) - {NNX_EXAMPLE})


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda p: p.stem)
def test_example_passes_its_own_check(path):
    assert run_python(path)


def test_benchmark_runs():
    output = run_python(
        ROOT / "benchmarks" / "run.py", "--smoke", "j0", "maximum", "mlp", "--dtypes", "float32"
    )
    assert re.search(r"\| `j0` \| [\d.]+ .* x ", output)
    assert "jax.nn.softplus" in output


def test_a_slower_or_missing_row_fails_the_comparison(tmp_path):
    before, after = tmp_path / "before.json", tmp_path / "after.json"
    options = ["--smoke", "--no-peers", "--json", before, "--dtypes", "float32"]
    run_python(ROOT / "benchmarks" / "run.py", "j0", *options)
    results = json.loads(before.read_text())
    rates = results["elements_per_second"]
    assert list(rates) == ["j0, float32", "j0, float32, with gradient", "j0, float32, Hessian"]

    def compare(rates, succeeds):
        after.write_text(json.dumps(results | {"elements_per_second": rates}))
        return run_python(ROOT / "benchmarks" / "compare.py", before, after, succeeds=succeeds)

    assert "| 1.040 |" in compare({row: rate / 1.04 for row, rate in rates.items()}, True)
    assert "1.060, slower" in compare(rates | {"j0, float32": rates["j0, float32"] / 1.06}, False)
    assert "| missing |" in compare({"j0, float32": rates["j0, float32"]}, False)


@pytest.mark.parametrize(
    ("script", "options"),
    [("slowest.py", "--candidates 8 --dtypes float32"), ("scaling.py", "--sizes 16")],
)
def test_a_search_takes_a_complex_function_of_a_whole_order(script, options):
    output = run_python(ROOT / "benchmarks" / script, "spherical_hankel2", *options.split())
    assert re.search(r"\| `spherical_hankel2, complex` \| .*\d", output)


def test_whole_jobs_run(tmp_path):
    # On tiny inputs, the time is all in XLA's optimiser.
    environment = os.environ | {"XLA_FLAGS": "--xla_backend_optimization_level=0"}
    saved = tmp_path / "jobs.json"
    output = run_python(
        ROOT / "benchmarks" / "jobs.py", "--smoke", "--json", saved, env=environment
    )
    assert json.loads(saved.read_text())["jobs"]["bfloat16 SwiGLU"]["JAX"]["ms"] > 0
    assert re.search(r"\| logistic .* \| [\d.]+ \(2\b", output)
    assert re.search(r"\| `softplus`, .* \| [\d.]+ \(0\.95", output)
    assert re.search(r"\| `kv`, a column by a row.* \| [\d.]+ \(0\)", output)


def test_a_table_is_timed():
    output = run_python(ROOT / "benchmarks" / "tables.py", "--smoke", "sizes")
    assert re.search(r"\| `matern.*` \| \d+\.\d", output)


def test_whole_models_are_timed():
    output = run_python(ROOT / "benchmarks" / "models.py", "ratings", "--sizes", "1e3")
    assert re.search(r"\| ratings \| 1e\+03 (\| [\d.]+ ){4}", output)


def test_the_laws_are_timed():
    parts = "densities", "methods", "hessians", "noncentral"
    output = run_python(ROOT / "benchmarks" / "laws.py", "--smoke", *parts)
    assert len(re.findall(r"\| `(gamma|rice)` \| \d", output)) == 6


def test_draws_are_timed():
    output = run_python(ROOT / "benchmarks" / "draws.py", "Poisson", "--log2-size", 6)
    assert re.search(r"\| Poisson (\| [\d.e-]+ \| \w.*){2}", output)


def test_polynomials_are_timed():
    output = run_python(ROOT / "benchmarks" / "orders.py", "polynomials", "--fewer", 20)
    assert re.search(r"\| `eval_jacobi`.* \| [\d.e-]+ \| \w.*\(\d", output)


def test_float32_sweep_runs():
    output = run_python(ROOT / "tools" / "accuracy" / "sweep_float32.py", "--stride", 4099, "tanh")
    assert re.search(r"\| `tanh` \| [12]\.\d\d ", output)


def test_headline_is_measured_and_drawn(tmp_path):
    results, chart = tmp_path / "results.json", tmp_path / "chart.svg"
    run_python(ROOT / "benchmarks" / "headline.py", "--smoke", "--output", results)
    digamma = json.loads(results.read_text())["functions"]["digamma"]
    assert 0.5 < digamma["ours"]["worst_ulps"] <= 4
    assert digamma["JAX"]["elements_per_second"] > 0
    run_python(ROOT / "benchmarks" / "headline_chart.py", "--results", results, "--output", chart)
    assert "betaincinv" in chart.read_text()
