"""What each release pickled and exported still loads. Its make.py in released/ recorded it."""

import importlib
import json
import pickle
import re
from operator import attrgetter
from pathlib import Path

import jax
import numpy as np
import pytest
from support.contract import PARTIAL_EPSILONS
from support.programs import run_python

import jax_specialops as so

FIXTURES = Path(__file__).resolve().parent / "released"
MANIFESTS = {
    path.parent.name: json.loads(path.read_text())
    for path in sorted(FIXTURES.glob("*/manifest.json"))
}
MODULES = sorted({pair for manifest in MANIFESTS.values() for pair in manifest["modules"].items()})
PROGRAMS = [(release, name) for release in MANIFESTS for name in MANIFESTS[release]["programs"]]
# The results are a CPU's. A GPU rounds in its own way, so there only the contract ties them.
EPSILONS = {
    "cpu": {"float16": 1, "float32": 8, "float64": 8},
    "gpu": {"float16": 1, **PARTIAL_EPSILONS},
}
# The release's formulas cancelled, matern's at small r and i1e's by 127 epsilons at 9.5. Today's
# do not, so they too round their own way.
REFORMULATED = {("hessians", "matern"), ("hessians", "i1e")}


def load(release, name):
    """The program, its arguments, and the release's results laid end to end."""
    with np.load(FIXTURES / release / f"{name}.npz") as saved:
        arrays = dict(saved)
    program, results = arrays.pop("program"), arrays.pop("results")
    return jax.export.deserialize(bytearray(program)), arrays, results


@pytest.mark.parametrize(("name", "module"), MODULES)
def test_a_function_imports_from_its_released_module(name, module):
    found = getattr(importlib.import_module(module), name.rpartition(".")[2])
    assert found is attrgetter(name)(so)


@pytest.mark.parametrize(
    ("module", "name"),
    [("_fuse", "fuse"), ("_config", "show_config"), ("_export", "custom_call_checks")],
)
def test_a_tool_is_where_its_pickle_says(module, name):
    assert pickle.loads(f"cjax_specialops.{module}\n{name}\n.".encode()) is getattr(so, name)


@pytest.mark.parametrize("release", MANIFESTS)
def test_pickled_functions_load_before_the_package_is_imported(release):
    program = """
import operator, pathlib, pickle, sys
functions = pickle.loads(pathlib.Path(sys.argv[1]).read_bytes())
import jax_specialops as so
print(sum(f is operator.attrgetter(name)(so) for name, f in functions.items()), "loaded")
"""
    output = run_python("-c", program, FIXTURES / release / "functions.pickle")
    assert f"{len(MANIFESTS[release]['modules'])} loaded" in output.splitlines()


def test_pickled_distributions_and_transformed_functions_give_the_released_results():
    pytest.importorskip("numpyro")
    calls = pickle.loads((FIXTURES / "0.2.0" / "objects.pickle").read_bytes())
    assert len(calls) == 27
    for loaded, method, arguments, expected in calls:
        np.testing.assert_allclose(getattr(loaded, method)(*arguments), expected, rtol=1e-12)


@pytest.mark.parametrize(("release", "name"), PROGRAMS)
def test_an_exported_program_gives_the_released_results(release, name):
    program, arguments, results = load(release, name)
    dtype = results.real.dtype
    outputs = jax.tree.leaves_with_path(program.call(arguments))
    ends = np.cumsum([output.size for _, output in outputs])
    assert ends[-1] == results.size
    parts = np.split(results.astype(np.complex128), ends[:-1])
    for (path, output), expected in zip(outputs, parts, strict=True):
        assert output.real.dtype == dtype
        is_reformulated = (name.split("_")[0], getattr(path[0], "key", None)) in REFORMULATED
        epsilons = PARTIAL_EPSILONS if is_reformulated else EPSILONS[jax.default_backend()]
        tolerance = epsilons[dtype.name] * float(np.finfo(dtype).eps)
        # An element beside a zero is held to the size of its neighbours.
        typical = np.median(abs(expected))
        np.testing.assert_allclose(
            np.asarray(output, np.complex128).ravel(),
            expected,
            rtol=tolerance,
            atol=tolerance * typical,
            err_msg=jax.tree_util.keystr(path),
        )


def targets_called(release):
    text = "".join(load(release, name)[0].mlir_module() for name in MANIFESTS[release]["programs"])
    return set(re.findall(r"custom_call @jax_specialops_(\w+)", text))


def test_the_programs_call_every_released_target():
    def listed(release):
        return {name.removeprefix("jax_specialops_") for name in MANIFESTS[release]["targets"]}

    assert targets_called("0.1.0") == {*listed("0.1.0"), "fused"}
    assert targets_called("0.2.0") == listed("0.2.0")
    # Its 329 rows, and the four targets of fuse and tabulate.
    assert len(listed("0.2.0")) == 329 + 4
