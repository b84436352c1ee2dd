"""The catalog and the package's registry agree, so the generic tests miss no function."""

from support.catalog import BY_FAMILY, ENTRIES, FUNCTIONS, LABELLED
from support.complex_errors import COMPLEX_ENTRIES

import jax_specialops as so
from jax_specialops._core import registry
from jax_specialops._core.signature import Kind

TOOLS = {"__version__", "all_orders", "custom_call_checks", "fuse", "show_config", "tabulate"}
# Their results have further axes, and tests/functions/legendre has their tests.
TABLES = {"harmonic_series", "real_harmonics", "sph_harm_y_all"} | {
    f"{kind}legendre_p{ending}" for kind in ("", "assoc_", "sph_") for ending in ("", "_all")
}


def test_every_public_function_is_in_the_registry():
    assert set(so.__all__) - TOOLS - TABLES == {*registry.FUNCTIONS, *registry.COMPLEX_FUNCTIONS}


def test_catalog_covers_every_function():
    declared = {name: list(function.arguments) for name, function in registry.FUNCTIONS.items()}
    assert {entry.name: entry.parameters for entry in FUNCTIONS} == declared


def test_catalog_covers_every_function_of_a_complex_variable():
    functions = registry.COMPLEX_FUNCTIONS.values()
    declared = {f.name for f in functions if Kind.COMPLEX in f.arguments.values()}
    assert {entry.name for entry in COMPLEX_ENTRIES} == declared


def test_every_entry_is_in_the_folder_of_its_family():
    found = {entry.label: folder for folder, entries in BY_FAMILY.items() for entry in entries}
    assert found == {entry.label: entry.family for entry in ENTRIES}


def test_no_two_entries_share_a_label():
    assert list(LABELLED) == [entry.label for entry in ENTRIES]
