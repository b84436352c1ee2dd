"""The shape that docs/architecture.md describes."""

import re

from support.programs import ROOT

from jax_specialops._core import registry

KERNELS = ROOT / "kernels"
LAYERS = ["numbers", "elementary", "methods", "functions", "runtime", "fuse"]


def includes():
    found = [
        (path.relative_to(KERNELS).as_posix(), included)
        for path in KERNELS.glob("*/**/*.[hc]*")
        for included in re.findall(r'#include "(.*)"', path.read_text())
        if (KERNELS / included).exists()
    ]
    assert len(found) > 100
    return found


def test_includes_point_down():
    def layer(path):
        return LAYERS.index(path.split("/")[0])

    assert not [pair for pair in includes() if layer(pair[0]) < layer(pair[1])]


def test_a_family_is_used_only_through_its_top_header():
    for source, included in includes():
        layer, family, *_ = included.split("/")
        if layer == "functions" and not source.startswith(f"functions/{family}/"):
            assert included == f"functions/{family}/{family}.h", source


def test_a_family_has_one_name_in_every_tree():
    families = {function.family for function in registry.DECLARED}
    public = {function.family for function in registry.FUNCTIONS.values()}
    assert {path.parent.name for path in KERNELS.glob("functions/*/rows*.h")} == families
    assert {path.parent.name for path in ROOT.glob("jax_specialops/*/_declarations.py")} == families
    assert {path.parent.name for path in ROOT.glob("tests/functions/*/entries.py")} == public


INTERNALS = re.compile(
    r"jax\.(_src|core|extend|interpreters)\b|from jax import .*\b(core|extend|interpreters)\b"
    r"|\b(module_context|jaxpr_eqn_ctx|debug_info|_prim)\b|\bctx\.platforms|jax(lib)?\.__version"
)
# They report and check the versions that are installed.
EXEMPT = {"_config.py", "_core/backends.py"}


def test_one_file_uses_the_internals_of_jax():
    package = ROOT / "jax_specialops"
    users = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if INTERNALS.search(path.read_text())
    }
    assert users - EXEMPT == {"_core/jax_internals.py"}
