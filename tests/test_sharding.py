"""A sharded array is computed shard by shard, on four host devices."""

import jax
import numpy as np
import pytest
from catalog import FUNCTIONS
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P


@pytest.mark.parametrize("mode", ["auto", "explicit", "shard_map"])
@pytest.mark.parametrize("entry", FUNCTIONS)
def test_value_and_gradient_gather_nothing(entry, mode):
    position = entry.parameters.index("x")
    shapes = [(8, 6) if i == position else () for i in range(len(entry.ranges))]
    arguments = [np.asarray(a) for a in entry.arguments(shapes)]

    def with_gradient(x):
        value, pull_back = jax.vjp(
            lambda x: entry(*arguments[:position], x, *arguments[position + 1 :]), x
        )
        return value, *pull_back(value)

    expected = jax.jit(with_gradient)(jax.device_put(arguments[position], jax.devices("cpu")[0]))
    axis_type = AxisType.Explicit if mode == "explicit" else AxisType.Auto
    mesh = jax.make_mesh((2, 2), ("a", "b"), (axis_type,) * 2, devices=jax.devices("cpu"))
    spec = P("a", "b")
    if mode == "shard_map":
        with_gradient = jax.shard_map(with_gradient, mesh=mesh, in_specs=spec, out_specs=spec)
    x = jax.device_put(arguments[position], NamedSharding(mesh, spec))
    with jax.set_mesh(mesh):
        compiled = jax.jit(with_gradient).lower(x).compile()
        results = compiled(x)
    assert "all-gather" not in compiled.as_text()
    for result, reference in zip(results, expected, strict=True):
        assert result.sharding.is_equivalent_to(x.sharding, 2)
        np.testing.assert_allclose(result, reference, rtol=1e-5)
