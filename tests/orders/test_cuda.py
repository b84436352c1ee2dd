"""The CUDA kernels of runs compile, and on a card agree with the CPU's."""

from functools import partial

import jax
import numpy as np
import pytest
from support.bundles import assert_all_close

import jax_specialops as so
from jax_specialops._cuda import compiling


def forward_and_back(function, x):
    values, pull_back = jax.vjp(function, x)
    return values, pull_back(values), jax.jvp(function, (x,), (x,))[1]


def test_each_way_of_moving_entries_compiles(monkeypatch):
    sources = []
    monkeypatch.setattr(compiling, "architectures", lambda: ["sm_90"])
    with monkeypatch.context() as patch:
        patch.setattr(compiling, "start", lambda source, _: sources.append(source))
        for function, x in [
            (partial(so.real_harmonics, 3), np.ones((5, 3), "f2")),
            (partial(so.harmonic_series, np.ones(41**2)), np.ones((5, 3))),
            (partial(so.all_orders(so.hankel1e, 70), 0.5), np.ones(5, "c8")),
        ]:
            jax.jit(partial(forward_and_back, function)).trace(x).lower(
                lowering_platforms=("cuda",)
            )
    own = {source for source in sources if "SO_SEQUENCE_KERNEL" in source}
    assert len(own) >= 8
    assert all(compiling.image(source, "sm_90") for source in own)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("degree", [0, 3, 8, 16, 25, 60])
def test_every_number_of_strands(gpu, degree, dtype):
    job = jax.jit(partial(forward_and_back, partial(so.real_harmonics, degree)))
    xyz = np.random.default_rng(0).normal(size=(301, 3)).astype(dtype)
    xyz[:40, :2] *= np.geomspace(1e-30, 1, 40)[:, None]
    (got, _, slopes), (values, _, _) = (
        job(jax.device_put(xyz, d)) for d in (gpu, jax.devices("cpu")[0])
    )
    assert_all_close(got, values, rtol=200 * np.finfo(dtype).eps)
    assert abs(slopes).max() < 3000 * np.finfo(dtype).eps
    weights = np.random.default_rng(1).normal(size=values.shape).astype(dtype)
    pulled = jax.jit(jax.grad(lambda xyz: (so.real_harmonics(degree, xyz) * weights).sum()))
    assert_all_close(
        *(pulled(jax.device_put(xyz, d)) for d in (gpu, jax.devices("cpu")[0])),
        rtol=200 * np.finfo(dtype).eps,
    )
