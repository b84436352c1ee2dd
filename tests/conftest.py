import atexit
import gc
import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

# Several test processes, and the programs that they start, share one card.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
# And one cache of fused kernels, which is not the user's.
if "SPECIALOPS_CACHE_DIR" not in os.environ:
    os.environ["SPECIALOPS_CACHE_DIR"] = tempfile.mkdtemp(prefix="jax_specialops-")
    atexit.register(shutil.rmtree, os.environ["SPECIALOPS_CACHE_DIR"], ignore_errors=True)

import jax
import pytest
from hypothesis import settings

# JAX's caches hold millions of objects, which each full collection would visit.
gc.set_threshold(50_000)

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_num_cpu_devices", 4)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")

# `python -m pytest` puts the source tree, which has no kernels, ahead of the installed package.
_ROOT = Path(__file__).resolve().parent.parent
if not any(_ROOT.glob("jax_specialops/_kernels*")):
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != _ROOT]


def pytest_addoption(parser):
    parser.addoption(
        "--sample",
        action="store_true",
        help="run each per-function test on one function of each family and signature",
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--sample"):
        from support.bundles import SAMPLE  # It imports the package, so sys.path must be ready.

        def is_sampled(item):
            entry = item.callspec.params.get("entry") if hasattr(item, "callspec") else None
            return entry is None or entry in SAMPLE

        config.hook.pytest_deselected(items=[item for item in items if not is_sampled(item)])
        items[:] = filter(is_sampled, items)


def pytest_make_parametrize_id(val):
    return getattr(val, "label", None)


def pytest_report_header():
    return f"JAX {jax.__version__} on {jax.devices()[0].device_kind}"


@pytest.fixture
def bundled(request):
    from support.bundles import in_one_compilation

    return partial(in_one_compilation, request.node)


@pytest.fixture
def gpu():
    if jax.default_backend() != "gpu":
        pytest.skip("needs a GPU")
    return jax.devices()[0]
