"""show_config, and the message for each way that an installation can be wrong."""

import importlib.machinery
import os
import shutil
import sys

import jax
import jaxlib
import numpy as np
import pytest
from support.programs import ROOT, run_python

import jax_specialops as so
from jax_specialops._core import backends
from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import Kind, Signature
from jax_specialops._core.sources import Row
from jax_specialops._cuda import nvrtc


def parse(report):
    pairs = (line.partition(":") for line in report.splitlines())
    return {label: value.strip() for label, _, value in pairs}


@pytest.fixture
def config(capsys):
    def read():
        so.show_config()
        return parse(capsys.readouterr().out)

    return read


def test_the_command_prints_versions_and_devices():
    report = parse(run_python("-m", "jax_specialops"))
    assert report["jax_specialops"].startswith(so.__version__)
    assert report["Python"].startswith("{}.{}.{}".format(*sys.version_info))
    assert report["jax"] == jax.__version__
    assert report["jaxlib"].startswith(jaxlib.__version__)
    assert jax.devices()[0].device_kind in report["devices"]


def test_show_config_follows_the_vector_instructions_in_use(config):
    try:
        for name in backends.cpu.instruction_sets():
            backends.cpu.use_instruction_set(name)
            assert config()["CPU kernels"].split()[0] == name
    finally:
        backends.cpu.use_instruction_set(backends.cpu.instruction_sets()[0])


def test_show_config_names_the_cache_and_says_how_to_get_nvrtc(config, monkeypatch):
    assert config()["CUDA kernels"].endswith(os.environ["SPECIALOPS_CACHE_DIR"])
    monkeypatch.setattr(nvrtc, "_directories", list)
    monkeypatch.setattr(nvrtc, "library_path", nvrtc.library_path.__wrapped__)
    assert "`cuda13`" in config()["NVRTC"]


def test_show_config_survives_a_backend_that_cannot_start():
    environment = os.environ | {"JAX_PLATFORMS": "absent"}
    report = parse(run_python("-m", "jax_specialops", env=environment))
    assert "JAX could not start" in report["devices"]


@pytest.mark.parametrize(
    ("extension", "cause", "cure"),
    [
        (None, "no compiled kernels", "start Python in another directory"),
        (
            "_kernels.cpython-39-x86_64-linux-gnu.so",
            "built for another Python",
            "--force-reinstall",
        ),
        (
            f"_kernels{importlib.machinery.EXTENSION_SUFFIXES[0]}",
            "cannot load",
            "--force-reinstall",
        ),
    ],
    ids=["source tree", "another Python", "damaged"],
)
def test_a_package_without_a_usable_extension_names_the_cure(tmp_path, extension, cause, cure):
    package = tmp_path / "jax_specialops"
    shutil.copytree(ROOT / package.name, package, ignore=shutil.ignore_patterns("*.so"))
    if extension:
        (package / extension).touch()
    # Without site, no editable install can step in.
    output = run_python(
        *("-S", "-c", "import jax_specialops"),
        succeeds=False,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    message = output.splitlines()[-1]
    assert cause in message
    assert cure in message


def test_headers_newer_than_jaxlib_are_refused_before_they_break_jax():
    program = "import jax, jaxlib; jaxlib.__version__ = '0.9.0'; import jax_specialops"
    assert "Upgrade jaxlib" in run_python("-c", program, succeeds=False)


def test_an_extension_older_than_the_source_names_the_cure():
    signature = Signature("unbuilt", {"x": Kind.REAL}, (Kind.REAL,))
    function = Function("none", signature, [Row("unbuilt")])
    with pytest.raises(RuntimeError, match=r"unbuilt: .* older than the Python source.* pip"):
        jax.jit(function).trace(np.ones(3)).lower(lowering_platforms=("cpu",))
