"""The planner on seeded random programs, under each transformation."""

import os
from contextlib import nullcontext
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from fuse.compare import with_gradient
from fuse.host import ON_GPU, fusing_everything, in_kernels
from fuse.programs import ARGUMENTS, program
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

import jax_specialops as so
from jax_specialops._fuse import plain
from jax_specialops._fuse.plan import storage, targets

# A wider search: SPECIALOPS_PROGRAMS=500 pytest tests/fuse/test_programs.py
SEEDS = int(os.environ.get("SPECIALOPS_PROGRAMS", 48 if ON_GPU else 16))
EVERY = tuple(range(len(ARGUMENTS)))
TRANSFORMS = [
    lambda f: jax.value_and_grad(f, EVERY, has_aux=True),
    lambda f: lambda *xs: jax.jvp(f, xs, xs),
    with_gradient,
    lambda f: (
        lambda s, k, *xs: jax.vmap(lambda s, k: jax.value_and_grad(f, (0, 1, 2), True)(s, k, *xs))(
            s * jnp.arange(1, 4), k * jnp.arange(1, 4)[:, None]
        )
    ),
]


@pytest.fixture
def small_limits(monkeypatch, seed):
    """So that small arrays have long rows, cannot be stored, and come in several blocks."""
    if seed % 3:
        for name, limit in {"LONGEST_ROW": 40, "FEW": 16, "VAST": 2000, "THINNEST": 3}.items():
            monkeypatch.setattr(storage, name, limit)
        monkeypatch.setattr(plain, "BLOCK_ELEMENTS", {None: 500})


def assert_same(transform, function, arguments, way=nullcontext):
    expected = jax.jit(transform(function))(*arguments)
    with way():
        got = jax.jit(transform(so.fuse(function)))(*arguments)
    # The values are of order 1, and some gradients cancel to nothing.
    close = partial(np.testing.assert_allclose, rtol=1e-9, atol=1e-12, equal_nan=False, strict=True)
    jax.tree.map(close, *jax.device_get([got, expected]))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_on_this_device(seed, small_limits):
    way = fusing_everything if seed % 5 else nullcontext
    assert_same(TRANSFORMS[seed % len(TRANSFORMS)], *program(seed), way)


@pytest.mark.parametrize("seed", range(1000, 1000 + SEEDS // 4))
def test_in_the_cuda_source(seed, small_limits):
    assert_same(TRANSFORMS[seed % len(TRANSFORMS)], *program(seed, 8), in_kernels)


@pytest.mark.parametrize("seed", range(2000, 2000 + SEEDS // 4))
def test_on_a_platform_without_kernels(seed, small_limits, monkeypatch):
    for platform in list(targets.PLATFORMS):
        monkeypatch.delitem(targets.PLATFORMS, platform)
    assert_same(TRANSFORMS[seed % len(TRANSFORMS)], *program(seed))


@pytest.mark.parametrize("seed", range(3000, 3000 + SEEDS // 4))
def test_sharded(seed, small_limits):
    function, arguments = program(seed)
    mesh = jax.sharding.Mesh(jax.devices("cpu"), ("a",))
    specs = [P(*("a" if name == "n" else None for name in own)) for own in ARGUMENTS]
    sharded = jax.device_put(arguments, [NamedSharding(mesh, spec) for spec in specs])

    def by_hand(f):
        def loss(*xs):
            return jax.lax.pmean(f(*xs)[0], "a")

        return jax.shard_map(
            jax.value_and_grad(loss, EVERY),
            mesh=mesh,
            in_specs=tuple(specs),
            out_specs=(P(), tuple(specs)),
        )

    if seed % 2:
        assert_same(with_gradient, function, sharded)
    else:
        assert_same(by_hand, function, sharded, fusing_everything)
