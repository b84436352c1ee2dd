"""Lowering for each platform, and what import does."""

import math

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.experimental.xla_metadata import set_xla_metadata
from support.catalog import ENTRIES, FUNCTIONS
from support.programs import run_python

import jax_specialops as so
from jax_specialops._core import backends, registry
from jax_specialops._core.sources import Formula

ACTIVATIONS = [entry for entry in ENTRIES if entry.family == "activations"]


def lower_for(platform, function, *arguments):
    return jax.jit(function).trace(*arguments).lower(lowering_platforms=(platform,)).as_text()


@pytest.mark.parametrize("entry", FUNCTIONS)
def test_cuda_lowers_to_our_custom_call(entry):
    target = f"jax_specialops_{entry.kernel}"
    assert f"custom_call @{target}(" in lower_for("cuda", entry, *entry.arguments(3))
    assert target in backends.cuda.targets()


@pytest.mark.parametrize("entry", FUNCTIONS)
def test_only_the_activations_lower_elsewhere(entry):
    function, arguments = jax.value_and_grad(entry, entry.reals), entry.arguments(())
    if entry in ACTIVATIONS:
        assert "custom_call" not in lower_for("tpu", function, *arguments)
        return
    for program in (entry, function):
        with pytest.raises(NotImplementedError, match=rf"^{entry.name}: .*no kernel for tpu"):
            lower_for("tpu", program, *arguments)


@pytest.mark.parametrize("dtype", [jnp.bfloat16, jnp.float32, jnp.float64])
@pytest.mark.parametrize("entry", ACTIVATIONS)
def test_the_plain_formula_matches_the_kernel(entry, dtype, monkeypatch):
    x, *others = entry.arguments(200, dtype)
    special = jnp.array([0, 0.5, 1, -1, 20, -20, 1e30, math.inf, -math.inf, math.nan], dtype)
    arguments = [x.at[: special.size].set(special), *others]
    from_kernel = entry(*arguments)
    function = registry.FUNCTIONS[entry.name]
    monkeypatch.setattr(
        function, "sources", [s for s in function.sources if isinstance(s, Formula)]
    )
    lowered = jax.jit(lambda *a: entry(*a)).lower(*arguments)
    assert "custom_call" not in lowered.as_text()
    plain = lowered.compile()(*arguments)
    assert plain.dtype == dtype
    np.testing.assert_allclose(
        np.asarray(plain, np.float64),
        np.asarray(from_kernel, np.float64),
        rtol=(1 if dtype == jnp.bfloat16 else 20) * float(jnp.finfo(dtype).eps),
    )


def test_import_starts_no_backend_and_changes_no_setting():
    # JAX refuses to change the device count once a backend has started.
    program = """
import jax
before = dict(jax.config.values)
import jax_specialops
assert dict(jax.config.values) == before
jax.config.update("jax_num_cpu_devices", 3)
print("devices:", len(jax.devices("cpu")))
"""
    assert "devices: 3" in run_python("-c", program)


def test_every_cuda_target_has_a_stage_that_loads_its_kernel():
    assert {frozenset(s) for s in backends.cuda.targets().values()} == {
        frozenset(["initialize", "execute"])
    }


def test_xla_runs_that_stage(gpu):
    before = backends.cuda.loads()
    so.kv(1.5, jnp.ones(77)).block_until_ready()
    assert backends.cuda.loads() > before


@pytest.mark.parametrize("shapes", [[(), ()], [(), (5,)], [(4, 1), (5,)]], ids=str)
def test_xla_metadata_lands_on_the_call(shapes):
    def tagged(v, x):
        with set_xla_metadata(tag="ours", flag=True):
            return so.kv(v, x)

    text = lower_for("cpu", tagged, *map(np.ones, shapes))
    (call,) = (line for line in text.splitlines() if "@jax_specialops_kv(" in line)
    assert 'tag = "ours"' in call
    assert 'flag = "true"' in call
