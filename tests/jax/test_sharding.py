"""Every function and its gradient runs shard by shard, on four devices and in two processes."""

import math
import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P
from support.bundles import SAMPLE, assert_all_close, make_arguments, values, with_gradients
from support.catalog import ENTRY, FUNCTIONS
from support.hlo import collectives, launches
from support.programs import ROOT, run_python

import jax_specialops as so

SHAPE, SPEC, SHARD = (8, 6), P("a", "b"), (4, 3)
AUTO, EXPLICIT = (AxisType.Auto,) * 2, (AxisType.Explicit,) * 2
MIXED = (AxisType.Explicit, AxisType.Auto)
# A parameter's shape, and how it is sharded.
PARAMETERS = {"scalar": ((), P()), "full": (SHAPE, SPEC), "row": ((6,), P("b"))}


def in_jnp(arguments):
    """Functions with the same signatures, in which every argument meets every other."""
    return {
        name: jnp.sin(math.prod(operands[:-1], start=operands[-1]))
        for name, operands in arguments.items()
    }


def make_mesh(axis_types):
    return jax.make_mesh((2, 2), ("a", "b"), axis_types, devices=jax.devices("cpu"))


def per_argument(arguments, for_variable, for_parameter):
    return {
        name: [for_variable if i == ENTRY[name].variable else for_parameter for i in range(len(a))]
        for name, a in arguments.items()
    }


def under_shard_map(evaluate, arguments, spec):
    in_specs = (per_argument(arguments, SPEC, spec),)
    return jax.shard_map(evaluate, in_specs=in_specs, out_specs=SPEC)(arguments)


def under_vmap(evaluate, arguments, spec):
    return jax.vmap(evaluate, (per_argument(arguments, 0, 0 if spec == SPEC else None),))(arguments)


def directly(evaluate, arguments, spec):
    return evaluate(arguments)


@cache
def on_one_device(layout, entries):
    arguments = make_arguments(SHAPE, PARAMETERS[layout][0], entries=entries)
    return arguments, jax.jit(with_gradients)(jax.device_put(arguments, jax.devices("cpu")[0]))


def run_sharded(program, arguments, mesh, spec):
    """Checks program(values, arguments) against the same in jnp, and returns its results."""
    specs = per_argument(arguments, SPEC, spec)
    arguments = jax.device_put(arguments, jax.tree.map(partial(NamedSharding, mesh), specs))
    with jax.set_mesh(mesh):
        ours, plain = (
            jax.jit(partial(program, evaluate)).lower(arguments).compile()
            for evaluate in (values, in_jnp)
        )
        results = ours(arguments)
    assert not collectives(ours) - collectives(plain)
    # A replicated launch would need no collective either. Scalars alone may have their own.
    assert {shape for _, shape in launches(ours)} - {()} == {SHARD}, launches(ours)
    return results


def check_layout(axis_types, transform, layout, entries):
    arguments, expected = on_one_device(layout, tuple(entries))
    mesh, spec = make_mesh(axis_types), PARAMETERS[layout][1]

    def program(evaluate, arguments):
        return with_gradients(arguments, partial(transform, evaluate, spec=spec))

    results = run_sharded(program, arguments, mesh, spec)
    assert_all_close(results, expected)
    for name, (value, _) in results.items():
        for output in jax.tree.leaves(value):
            assert output.sharding.is_equivalent_to(NamedSharding(mesh, SPEC), 2), name


MODES = {
    "auto": (AUTO, directly),
    "explicit": (EXPLICIT, directly),
    "shard_map": (EXPLICIT, under_shard_map),
    "vmap": (EXPLICIT, under_vmap),
}


@pytest.mark.parametrize("mode", MODES)
def test_every_function_with_replicated_scalar_parameters(mode):
    check_layout(*MODES[mode], "scalar", FUNCTIONS)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("layout", ["full", "row"])
def test_sharded_parameters(mode, layout):
    check_layout(*MODES[mode], layout, SAMPLE)


@pytest.mark.parametrize(("axis_types", "transform"), [(MIXED, directly), (AUTO, under_vmap)])
def test_other_meshes(axis_types, transform):
    check_layout(axis_types, transform, "scalar", SAMPLE)


def test_every_function_on_uneven_shards():
    # JAX takes only even shards as arguments, but a slice inside the program may have any size.
    def program(evaluate, arguments, place=lambda x: jax.lax.with_sharding_constraint(x, SPEC)):
        uneven = jax.tree.map(lambda x: place(x[:7, :5]), arguments)
        results = with_gradients(uneven, evaluate)
        return jax.tree.map(lambda x: place(jnp.pad(place(x), (0, 1))), results)

    arguments, whole = on_one_device("full", tuple(FUNCTIONS))
    expected = jax.tree.map(lambda x: np.pad(np.asarray(x)[:7, :5], (0, 1)), whole)
    assert_all_close(run_sharded(program, arguments, make_mesh(AUTO), SPEC), expected)


def test_explicit_shardings_combine_as_in_jax_numpy():
    def place(x, spec):
        return jax.device_put(x, NamedSharding(make_mesh(EXPLICIT), spec))

    arguments, expected = on_one_device("full", tuple(SAMPLE))
    binary = {name: a for name, a in arguments.items() if len(a) == 2}
    with jax.set_mesh(make_mesh(EXPLICIT)):
        placed = {
            name: [place(x, P("a")), place(y, P(None, "b"))] for name, (x, y) in binary.items()
        }
        compiled = jax.jit(with_gradients).lower(placed).compile()
        assert_all_close(compiled(placed), {name: expected[name] for name in binary})
        assert {shape for _, shape in launches(compiled)} == {SHARD}
        with pytest.raises(Exception, match="incompatible shardings"):
            so.maximum(place(np.ones(SHAPE), SPEC), place(np.ones(SHAPE), P("b", "a")))


def test_an_eager_call_keeps_the_sharding():
    x = jax.device_put(np.ones(SHAPE), NamedSharding(make_mesh(AUTO), SPEC))
    assert so.softplus(x, 2.0).sharding.is_equivalent_to(x.sharding, 2)


def test_the_checks_see_a_custom_call_that_gathers():
    x = jax.device_put(np.ones(SHAPE), NamedSharding(make_mesh(AUTO), SPEC))
    bare = jax.ffi.ffi_call("jax_specialops_tanh", jax.ShapeDtypeStruct(SHAPE, x.dtype))
    compiled = jax.jit(lambda x: bare(x).sum() + x.sum()).lower(x).compile()
    assert {kind for kind, _ in collectives(compiled)} == {"all-gather", "all-reduce"}
    assert launches(compiled) == {("tanh", SHAPE)}


def test_a_call_runs_on_the_device_of_its_arguments():
    x = np.linspace(1, 9, 5001)
    for device in jax.local_devices():
        result = so.jn(2, jax.device_put(x, device))
        assert result.devices() == {device}
        np.testing.assert_array_equal(result, so.jn(2, x))


def test_the_cuda_code_never_chooses_a_device():
    # XLA makes the device current and supplies its stream. CI has no cards to show it on.
    choice = re.compile(r"cudaSetDevice|\bcu\w*Device\w*\([^;]*\b0\)|<<<")
    sources = [path for path in (ROOT / "kernels" / "runtime" / "cuda").iterdir() if path.is_file()]
    assert sources
    assert [path.name for path in sources if choice.search(path.read_text())] == []


def test_two_processes():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    search_path = os.pathsep.join(filter(None, [str(ROOT / "tests"), os.getenv("PYTHONPATH")]))
    script = ROOT / "tests" / "jax" / "distributed_worker.py"
    worker = partial(run_python, script, port, env=os.environ | {"PYTHONPATH": search_path})
    with ThreadPoolExecutor(2) as pool:
        for process, output in enumerate(pool.map(worker, range(2))):
            assert f"process {process} of 2 checked {len(SAMPLE)} functions" in output


def test_an_array_between_scalars_is_sharded_too():
    def between_scalars(x):
        return so.betainc(2.0, x, 0.3), so.elliprj(1.0, x, 2.0, x), so.elliprj(x, 1.0, x, 2.0)

    x = jax.device_put(np.ones(SHAPE), NamedSharding(make_mesh(AUTO), SPEC))
    compiled = jax.jit(between_scalars).lower(x).compile()
    assert not collectives(compiled)
    assert {shape for _, shape in launches(compiled)} == {SHARD}
