import pytest

from jax_specialops._tabulate import lowering


@pytest.fixture(autouse=True)
def tables_for_small_arrays(monkeypatch):
    monkeypatch.setattr(lowering, "FEWEST_ELEMENTS", 64)
