"""What a row may ask of the engine, tried on a family of its own, and what it may not."""

import os
import shutil
import subprocess
import sys

import pytest
from support.programs import ROOT, run_python

PROBE = ROOT / "tests" / "runtime" / "probe"


def test_a_family_with_five_operands_complex_numbers_and_third_derivatives(tmp_path):
    nanobind = pytest.importorskip("nanobind")
    build, package = tmp_path / "build", tmp_path / "jax_specialops"
    run_python(
        *("-m", "cmake", "-S", ROOT, "-B", build, f"-DSPECIALOPS_TABLE_ROOT={PROBE}"),
        *(f"-DPython_EXECUTABLE={sys.executable}", f"-Dnanobind_DIR={nanobind.cmake_dir()}"),
    )
    run_python("-m", "cmake", "--build", build, "--parallel", os.cpu_count())
    for folder in "_core", "_cuda":
        shutil.copytree(ROOT / package.name / folder, package / folder)
    (package / "__init__.py").touch()
    run_python("-m", "cmake", "--install", build, "--prefix", tmp_path)
    shutil.copy(PROBE / "checks.py", tmp_path)
    # Without site, no editable install can step in.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    run_python(
        "-S",
        "-m",
        "pytest",
        "-Werror",
        "-p",
        "no:benchmark",
        "checks.py",
        cwd=tmp_path,
        env=environment,
    )


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ('Value, kCheap, "x->x"', None),
        ('Value, kCheap, "xxxxxxx->x"', "raise kMaxOperands"),
        ('WithHessian, kCheap, "xxxxx->x"', "raise kMaxOutputs"),
        ('Value, kCheap, "x->x"' + ', "option"' * 7, "raise kMaxOptions"),
        ('Derivative<1>, kCheap, "xx->x", "in_x"', "needs an option for each operand"),
        ('WithSlope, kCheap, "x->x"', "outputs are not those that its row lists"),
    ],
)
def test_a_row_past_a_limit_does_not_compile(columns, message):
    source = f"""
#define SPECIALOPS_INSTRUCTION_SET portable
#define SPECIALOPS_TABLE check
#define SPECIALOPS_TABLE_HEADER "numbers/pack.h"
#define SPECIALOPS_ROWS(ROW) ROW(first, First, {columns})
struct First {{
  template <class Wanted, class V, class... Rest>
  V operator()(Wanted, V x, Rest...) const {{ return x; }}
}};
#include "runtime/cpu/loops.cc"
"""
    command = [os.environ.get("CXX", "c++"), "-std=c++17", "-fsyntax-only", f"-I{ROOT / 'kernels'}"]
    result = subprocess.run(
        [*command, "-x", "c++", "-"], input=source, text=True, capture_output=True
    )
    if message is None:
        assert result.returncode == 0, result.stderr
    else:
        assert result.returncode != 0
        assert message in result.stderr
