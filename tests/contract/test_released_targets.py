"""Programs saved with jax.export name FFI targets and attributes, so released ones never change.

Each family's released.py holds the targets of 0.1.0 to their results. The programs in
tests/install/released/0.2.0 call every row of that release, with its operands and attributes.
"""

import json

import jax
import numpy as np
import pytest
from support.families import modules
from support.programs import ROOT

from jax_specialops._core import backends

RELEASED = {
    name: row for module in modules("released").values() for name, row in module.RELEASED.items()
}
LISTED = {f"jax_specialops_{name}" for name in RELEASED}


def test_every_released_target_is_listed():
    manifest = ROOT / "tests" / "install" / "released" / "0.1.0" / "manifest.json"
    assert set(json.loads(manifest.read_text())["targets"]) <= LISTED


def test_every_listed_target_is_still_built():
    for module in backends.cpu, backends.cuda:
        assert set(module.targets()) >= LISTED


@pytest.mark.parametrize("name", RELEASED)
def test_target_keeps_its_name_and_attributes(name):
    operands, attributes, public_call = RELEASED[name]
    expected = public_call()
    results = jax.tree.map(lambda a: jax.ShapeDtypeStruct(a.shape, a.dtype), expected)
    got = jax.ffi.ffi_call(f"jax_specialops_{name}", results)(*operands, **attributes)
    np.testing.assert_array_equal(got, expected)
