"""The built-in CUDA kernels: their source, run on the host, and how it comes to be compiled."""

import ctypes
import os
from unittest import mock

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.host import load_on_the_host
from support.programs import run_python

import jax_specialops as so
from jax_specialops import _precompile
from jax_specialops._core import backends, launch, registry
from jax_specialops._core.layout import find_layout
from jax_specialops._cuda import cache, compiling, nvrtc, rows

GUARD = 64


def lower_for_cuda(function, *arguments):
    return jax.jit(function).trace(*arguments).lower(lowering_platforms=("cuda",))


@pytest.fixture
def requested(monkeypatch):
    """The sources that are sent to be compiled, as if there were a card."""
    sources = []
    monkeypatch.setattr(compiling, "architectures", lambda: ["sm_90"])
    monkeypatch.setattr(compiling, "start", lambda source, _: sources.append(source))
    return sources


@pytest.mark.parametrize("shift", [0, 1])
@pytest.mark.parametrize("beta_shape", [(), (1, 72), (71, 1)])
def test_tiles_fill_their_result_and_nothing_else_at_any_alignment(beta_shape, shift):
    rng = np.random.default_rng(0)
    x, beta = (np.array(rng.uniform(1, 3, shape), "f4") for shape in [(71, 72), beta_shape])
    layout = find_layout(x.shape, [x.shape, beta_shape])
    kernel = rows.write_kernel("softplus", launch.describe("softplus"), ["float32"] * 3, layout, 2)
    memory = np.full(x.size + 2 * GUARD, np.float32(-7))
    result = memory[GUARD + shift :][: x.size]
    functor = backends.cpu.functor_bytes("softplus", False, {"threshold": np.inf})
    extents = x.shape if beta_shape else [x.size]
    load_on_the_host(kernel.source).run(
        (ctypes.c_uint64 * len(extents))(*extents),
        len(extents),
        (ctypes.c_void_p * 3)(*(a.ctypes.data for a in (x, beta, result))),
        ctypes.c_uint64(kernel.tile),
        functor,
    )
    np.testing.assert_allclose(result, so.softplus(x, beta).ravel(), rtol=4e-7)
    assert (memory == -7).sum() == 2 * GUARD


def test_a_program_compiles_the_rows_that_it_uses_and_one_kernel_for_each_costly_one(requested):
    for shapes in [(), (9000,)], [(70, 1), (90,)], [(3,), (3,)]:
        for dtype in jnp.float32, jnp.bfloat16:
            lower_for_cuda(so.kv, *(jnp.ones(shape, dtype) for shape in shapes))
    assert len(requested) == 6
    (source,) = set(requested)
    assert "rows::kv," in source


def test_the_handler_asks_for_the_kernel_that_lowering_started(requested):
    lower_for_cuda(so.softplus, jnp.ones((90, 70), jnp.bfloat16), jnp.ones(70, jnp.bfloat16))
    with mock.patch.object(compiling, "image", lambda *given: given):
        (source, architecture), *_ = launch._compile(
            "softplus", ["bfloat16"] * 3, [3, 2], [90, 70], 90, (0, 0, False, False, False), b"", 2
        )
    assert [source, architecture] == [*requested, "sm_90"]


def test_an_export_needs_no_compiler_and_a_run_says_how_to_get_one(monkeypatch):
    monkeypatch.setattr(compiling, "architectures", lambda: ["sm_90"])
    monkeypatch.setattr(nvrtc, "_directories", list)
    monkeypatch.setattr(nvrtc, "library_path", nvrtc.library_path.__wrapped__)
    checks = so.custom_call_checks()
    export = jax.export.export(jax.jit(so.tanh), platforms=["cuda"], disabled_checks=checks)
    assert "@jax_specialops_tanh" in export(np.ones(13)).mlir_module()
    with pytest.raises(RuntimeError, match=r"needs NVRTC.*jax_specialops\[cuda1[23]\]"):
        lower_for_cuda(so.tanh, np.ones(11))


def test_a_card_that_is_newer_than_nvrtc_gets_ptx_and_an_older_one_a_cure():
    (source, *_) = _precompile.sources(["tanh"], ["float32"])
    assert b".entry specialops_row" in cache.compiled(source, "sm_990")
    with pytest.raises(RuntimeError, match=r"as old as sm_20.*cuda12"):
        cache.compiled(source, "sm_20")


def test_the_oldest_card_that_nvrtc_knows_has_16_bit_kernels():
    for source in _precompile.sources(["gelu"], ["bfloat16", "float16"]):
        assert cache.compiled(source, f"sm_{min(nvrtc._capabilities())}").startswith(b"\x7fELF")


def test_precompiling_covers_a_functions_ordinary_calls_and_derivatives(requested):
    x = jnp.ones(2**13, jnp.float32)
    lower_for_cuda(so.softplus, x.astype(jnp.bfloat16))
    for function in so.gammaln, so.j0, lambda x: so.gammainc(x, x), lambda x: so.matern(1.5, x):
        for program in (
            function,
            jax.vmap(jax.value_and_grad(function)),
            jax.vmap(jax.hessian(function)),
        ):
            lower_for_cuda(program, x), lower_for_cuda(program, x[:5])
    names = ["softplus", "gammaln", "j0", "gammainc", "matern"]
    assert set(requested) <= set(_precompile.sources(names, ["float32", "bfloat16"]))


def test_every_function_can_be_precompiled_by_name():
    names = [function.name for function in registry.DECLARED]
    assert set(_precompile.sources(names, ["float32"])) == set(_precompile.sources([], ["float32"]))


def test_the_command_fills_a_cache_with_no_card(tmp_path):
    def precompile(*arguments, folder=tmp_path, succeeds=True):
        settings = {"SPECIALOPS_CACHE_DIR": str(folder), "JAX_PLATFORMS": "cpu"}
        command = "-m", "jax_specialops", "precompile", *arguments
        return run_python(*command, succeeds=succeeds, env=os.environ | settings)

    assert "] 2/2" in precompile("tanh", "--arch", "8.0")
    assert len(list(tmp_path.iterdir())) == 2
    assert "name an architecture" in precompile("tanh", succeeds=False)
    assert "has the name tahn" in precompile("tahn", "--arch", "80", succeeds=False)
    unwritable = next(tmp_path.iterdir())
    assert "Make it writable" in precompile(
        "tanh", "--arch", "80", folder=unwritable, succeeds=False
    )


def test_a_kernels_stack_is_reserved_before_it_runs(gpu):
    # With an empty loop, the kernel is loaded and never launched.
    program = """
import ctypes, jax, jax_specialops as so
def limit():
    size, context = ctypes.c_size_t(), ctypes.c_void_p()
    driver = ctypes.CDLL("libcuda.so.1")
    driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0), driver.cuCtxPushCurrent_v2(context)
    assert driver.cuCtxGetLimit(ctypes.byref(size), 0) == 0
    return size.value
x = jax.numpy.ones(3).block_until_ready()
before = limit()
never = jax.jit(lambda n, x: jax.lax.fori_loop(0, n, lambda _, x: so.hyp1f1(x, x, x), x))
never(0, x).block_until_ready()
assert limit() > before, (limit(), before)
"""
    run_python("-c", program)


def test_an_error_in_the_compiler_reaches_the_caller(gpu, monkeypatch):
    def refuse(*_):
        raise RuntimeError("on purpose")

    monkeypatch.setattr(compiling, "image", refuse)
    with pytest.raises(jax.errors.JaxRuntimeError, match="jax_specialops_erf: on purpose"):
        so.erf(np.ones(12_347)).block_until_ready()
