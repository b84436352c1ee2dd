"""A new pickle names only public paths, so that no later move of a definition can break it."""

import io
import pickle

import pytest
from distributions.classes import CHOOSERS, FURTHER, SUBCLASSES

import jax_specialops as so


def paths_in(value):
    """Those of this package that loading its pickle asks for."""
    asked = set()

    class Recording(pickle.Unpickler):
        def find_class(self, module, name):
            asked.add(f"{module}.{name}")
            return super().find_class(module, name)

    Recording(io.BytesIO(pickle.dumps(value))).load()
    return {path for path in asked if path.startswith("jax_specialops")}


@pytest.mark.parametrize("module", [so, so.random, so.stats])
def test_a_function(module):
    for name in set(module.__all__) - {"__version__"}:
        assert paths_in(getattr(module, name)) == {f"{module.__name__}.{name}"}


@pytest.mark.parametrize("name", ["fuse", "tabulate"])
def test_a_transformed_function(name):
    assert paths_in(getattr(so, name)(so.kv)) == {f"jax_specialops.{name}", "jax_specialops.kv"}


def test_a_distribution():
    pytest.importorskip("numpyro")
    from jax_specialops import numpyro as ours

    laws = [ours.Beta(2.0, 3.0), ours.Gamma(2.0), ours.Normal(), ours.StudentT(4.0)]
    used = [*laws, *(ours.Truncated(law, 0.2, 0.7) for law in laws)]
    for distribution in used:
        distribution.log_prob(0.5)
    given = SUBCLASSES | {name: parameters for name, (parameters, _) in FURTHER.items()}
    used += [getattr(ours, name)(*parameters) for name, parameters in given.items()]
    used += [ours.Censored(laws[0], 0.2), *(getattr(ours, name) for name in CHOOSERS)]
    assert paths_in(used) == {f"jax_specialops.numpyro.{name}" for name in ours.__all__}


def test_the_function_gamma_is_no_module():
    assert not vars(so.gamma)
