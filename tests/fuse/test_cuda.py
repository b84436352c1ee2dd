"""What `fuse` hands to XLA for CUDA. Exporting shows it without a card; the last tests need one."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.compare import with_gradient
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P
from support.bundles import assert_all_close
from support.programs import run_python

import jax_specialops as so
from jax_specialops._core import backends
from jax_specialops._cuda import cache, nvrtc
from jax_specialops._fuse.cuda.tile import include_table

GRID = np.linspace(0.1, 9, 64 * 48, dtype=np.float32).reshape(64, 48)


def mish(x, beta):
    return x * so.tanh(so.softplus(x, beta))


CASES = {
    "mish": (mish, GRID, 2.0),
    "mish per channel": (mish, GRID, GRID[0]),
    "maximum": (lambda x, y: so.maximum(so.tanh(x), so.clipped_log(y)), GRID, GRID),
    "Airy pattern": (lambda x, y: so.jinc(jnp.hypot(x, y)) ** 2, GRID[:, :1], GRID[:1]),
}


def export(function, *arguments, platforms=("cuda",)):
    checks = so.custom_call_checks()
    return jax.export.export(jax.jit(function), platforms=platforms, disabled_checks=checks)(
        *arguments
    )


def operations(function, *arguments):
    """The program's operations, but for those that cost nothing."""
    found = re.findall(r"stablehlo\.(\w+)(?: @(\w+))?", export(function, *arguments).mlir_module())
    return [target or name for name, target in found if name not in ("reshape", "constant")]


@pytest.fixture
def sources(monkeypatch):
    """Records each source in place of compiling it."""
    recorded = []
    monkeypatch.setattr(cache, "compiled", lambda source, _: recorded.append(source) or b"image")
    return recorded


@pytest.mark.parametrize("case", CASES)
def test_the_program_is_one_custom_call(case):
    function, *arguments = CASES[case]
    assert operations(so.fuse(function), *arguments) == ["jax_specialops_fused"]


def test_a_gradient_is_one_more_call_which_sums_for_a_broadcast_operand(sources):
    def with_gradient(x, beta, cotangent):
        value, pull_back = jax.vjp(so.fuse(mish), x, beta)
        return value, pull_back(cotangent)

    found = [
        name
        for name in operations(with_gradient, GRID, GRID[0], GRID)
        if name != "broadcast_in_dim"
    ]
    assert found == ["jax_specialops_fused", "jax_specialops_fused_sums"]


def test_a_costly_function_runs_once_for_value_and_gradient(sources):
    function = so.fuse(lambda v, x: so.kv(v, x) * jnp.sin(x))
    export(with_gradient(function), GRID, GRID)
    export(jax.value_and_grad(function, (0, 1)), 1.0, 2.0)
    assert [source.count("call_outlined") for source in dict.fromkeys(sources)] == [1, 1]


def test_a_constant_result_needs_no_kernel():
    assert operations(so.fuse(jnp.zeros_like), GRID) == ["broadcast_in_dim"]


def test_an_unused_result_is_not_computed(sources):
    export(lambda x: so.fuse(lambda x: (2 * so.j0(x), so.digamma(x)))(x)[0], GRID)
    assert "rows::j0" in sources[0]
    assert "rows::digamma" not in sources[0]


def test_one_source_serves_every_size_and_holds_none_of_the_users_text(sources):
    def function(name):
        def inner(x):
            with jax.named_scope(name):
                return so.tanh(x) + 1

        inner.__name__ = name
        return so.fuse(lambda arguments: {name: jax.jit(inner)(arguments[name])})

    for name, shape in [("plain", (5,)), ('"; } #error', (7, 9))]:
        export(function(name), {name: np.ones(shape, np.float32)})
    assert len(set(sources)) == 1


def test_a_partitioned_call_has_a_sharding_rule_and_whole_operands(sources):
    mesh = jax.sharding.Mesh(np.array(jax.devices("cpu")), ("a",))
    x = jax.ShapeDtypeStruct(GRID.shape, GRID.dtype, sharding=NamedSharding(mesh, P("a")))
    text = export(so.fuse(mish), x, GRID[0]).mlir_module()
    assert "op_sharding_rule<([i, j, k], [i, j, k])->([i, j, k])" in text
    by_hand = jax.shard_map(so.fuse(mish), mesh=mesh, in_specs=(P("a"), P()), out_specs=P("a"))
    assert "(tensor<16x48xf32>, tensor<1x48xf32>) ->" in export(by_hand, x, GRID[0]).mlir_module()


def test_the_target_keeps_its_attributes(sources):
    function, *arguments = CASES["Airy pattern"]
    text = export(so.fuse(function), *arguments).mlir_module()
    assert re.search(
        r'digest = "\w+", group_starts = dense<\[0, 1\]> : tensor<2xi64>, image_sizes = dense<5> : '
        r'tensor<\dxi64>, images = "(image)+", spans = dense<\[1, 2, 3\]> : tensor<3xi64>, '
        r"threads = 128 : i64, tile = \d+ : i64",
        text,
    )


def test_nvrtc_reads_every_family_together():
    headers = backends.cpu.headers()
    tables = [name for name in headers if re.fullmatch(r"functions/\w+/rows\w*\.h", name)]
    assert tables
    source = '#include "runtime/row.h"\n' + "".join(map(include_table, tables))
    assert b".target sm_75" in cache.compiled(source, "compute_75")


def test_exported_ptx_suits_every_driver_of_its_compilers_major_version():
    text = export(so.fuse(mish), GRID, 2.0).mlir_module()
    oldest = "8.0" if ".so.12" in nvrtc.library_path().name else "9.0"
    assert re.findall(r"\.version (\d\.\d)", text) == [oldest]


@pytest.mark.parametrize(
    ("plugin", "installed", "chosen"),
    [(12, [13, 12], 12), (12, [13], 13), (13, [13, 12], 13), (13, [12], 12)],
)
def test_the_compiler_follows_jaxs_cuda(monkeypatch, tmp_path, plugin, installed, chosen):
    folders = [tmp_path / str(version) for version in installed]
    for folder in folders:
        folder.mkdir()
        (folder / f"libnvrtc.so.{folder.name}").touch()
    (tmp_path / f"jax_cuda{plugin}_plugin.py").touch()
    monkeypatch.setattr(nvrtc, "_directories", lambda: folders)
    with monkeypatch.context() as isolated:
        isolated.setattr(sys, "path", [str(tmp_path)])
        isolated.delitem(sys.modules, "jax_cuda12_plugin", raising=False)
        found = nvrtc.library_path.__wrapped__()
    assert found.name == f"libnvrtc.so.{chosen}"


def test_a_compiler_error_is_reported():
    with pytest.raises(RuntimeError, match=r"(?s)NVRTC_ERROR_COMPILATION.*on purpose"):
        nvrtc.compile_source("#error on purpose", {}, [], "sm_90")


def test_an_export_with_symbolic_shapes_runs_in_a_new_process_without_nvrtc(tmp_path):
    rows, columns = jax.export.symbolic_shape("rows, columns")
    types = [jax.ShapeDtypeStruct(shape, np.float32) for shape in [(rows, 1), (columns,)]]
    saved = tmp_path / "mish"
    saved.write_bytes(
        export(so.fuse(mish), *types, platforms=("cpu", "cuda")).serialize(vjp_order=1)
    )
    program = """
import sys, jax, numpy as np, jax_specialops as so
compiled = so._cuda.cache.compiled
so._cuda.cache.compiled = None
restored = jax.export.deserialize(bytearray(open(sys.argv[1], "rb").read())).call
x, beta = np.linspace(-3, 3, 50, dtype="f4")[:, None], np.linspace(1, 2, 33, dtype="f4")
plain = lambda x, beta: x * so.tanh(so.softplus(x, beta))
for f in (restored, plain):
    value, pull_back = jax.vjp(f, x, beta)
    print("result %.4g %.4g" % (value.sum(), pull_back(value)[1].sum()))
    so._cuda.cache.compiled = compiled
"""
    first, second = re.findall("result .*", run_python("-c", program, saved))
    assert first == second


@pytest.mark.parametrize("case", CASES)
def test_the_compiled_program_makes_no_other_pass(gpu, case):
    function, *arguments = CASES[case]
    compiled = jax.jit(so.fuse(function)).lower(*arguments).compile()
    found = re.findall(r"^\s*(?:ROOT )?\S+ = \S+ ([a-z-]+)\(", compiled.as_text(), re.MULTILINE)
    assert [name for name in found if name not in ("parameter", "bitcast")] == ["custom-call"]
    assert compiled.memory_analysis().temp_size_in_bytes == 0
    assert_all_close(compiled(*arguments), function(*arguments), 1e-5)


def test_the_portable_image_runs(gpu, monkeypatch):
    monkeypatch.setattr(so._fuse.cuda.calls, "_architectures", lambda _: ["sm_75", "compute_75"])
    x = GRID.astype(jnp.bfloat16)
    np.testing.assert_array_equal(np.float32(so.fuse(mish)(x, 2.0)), np.float32(mish(x, 2.0)))


def test_an_image_that_cannot_load_names_the_cure(gpu, monkeypatch):
    monkeypatch.setattr(so._fuse.cuda.calls, "_architectures", lambda _: ["sm_75"])
    if gpu.compute_capability == "7.5":
        pytest.skip("this card loads it")
    with pytest.raises(jax.errors.JaxRuntimeError, match=r"cannot load the kernel.*NVIDIA driver"):
        so.fuse(mish)(GRID, 2.0).block_until_ready()


def test_jaxs_persistent_cache_serves_a_new_process(gpu, tmp_path):
    program = """
import sys, jax, jax_specialops as so
jax.config.update("jax_compilation_cache_dir", sys.argv[1])
jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
jax.monitoring.register_event_listener(lambda event, **_: print(event))
print("%.5f" % so.fuse(lambda x, beta: x * so.tanh(so.softplus(x, beta)))(1.0, 2.0))
"""
    first, second = (run_python("-c", program, tmp_path) for _ in range(2))
    assert "cache_hits" not in first
    assert "cache_hits" in second
    assert f"{mish(1.0, 2.0):.5f}" in second


def test_threads_and_cuda_graphs(gpu):
    def chain(wrap, k):
        step = wrap(lambda x: so.tanh(x) + k % 3)
        run = jax.jit(lambda x: [x := step(x @ x / 48) for _ in range(8)][-1])
        return [np.asarray(run(GRID[i : i + 48])) for i in range(5)]

    with ThreadPoolExecutor(6) as pool:
        got = list(pool.map(lambda k: chain(so.fuse, k), range(6)))
    assert_all_close(got, [chain(lambda f: f, k) for k in range(6)], 1e-3)
