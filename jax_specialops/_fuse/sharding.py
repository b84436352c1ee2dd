"""On an Explicit mesh or under shard_map, each device runs a region on its own shard."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import jax
from jax import Array

from jax_specialops._core.broadcast import placed_like
from jax_specialops._core.jax_internals import Primitive, ShapedArray, register_lowering
from jax_specialops._fuse.graph import Table, Value
from jax_specialops._fuse.plain import Sharded
from jax_specialops._fuse.plan.region import Access, Region, is_total, position
from jax_specialops._fuse.plan.targets import is_sharded
from jax_specialops._fuse.schedule.device import Arrays

Runner = Callable[[Region, Arrays, Sharded], Arrays]

# Which devices an array varies over is settled by now. So a region's steps need not keep track,
# and its results are simply given their types.
_typed = Primitive("specialops_typed")
_typed.def_abstract_eval(lambda x, like: x.update(manual_axis_type=like.manual_axis_type))
register_lowering(_typed, lambda _, x, like: [x])


def _varying_like(x: Array, aval: Any) -> Array:
    is_alike = jax.typeof(x).manual_axis_type == aval.manual_axis_type
    return x if is_alike else _typed.bind(x, like=aval)


def _sharded_axes(region: Region, operands: Sequence[Array]) -> Sharded | None:
    """None if the devices would have to exchange more than totals."""
    found: dict[int, tuple[str, ...]] = {}
    for value, access in zip(region.graph.inputs, region.reads, strict=True):
        aval = jax.typeof(operands[access.array])
        if isinstance(value, Table) and is_sharded(aval):
            return None
        for place, size, entry in zip(access.places, aval.shape, aval.sharding.spec, strict=False):
            names = (entry,) if isinstance(entry, str) else tuple(entry or ())
            if names and (place.size != size or found.setdefault(place.axis or 0, names) != names):
                return None
    names = tuple(name for own in found.values() for name in own)
    accesses = [*region.reads, *region.writes]
    is_sliced = any(
        p.axis in found and p.size != n
        for a in accesses
        for p, n in zip(a.places, a.shape, strict=False)
    )
    for step in region.graph.steps:
        if step.primitive is position and step.params["axis"] in found:
            return None
    for step in region.reductions:
        is_exchanged = not step.params["axes"].isdisjoint(found)
        if is_exchanged and (not is_total(step) or step.params["combine"] != "add"):
            return None
    return None if is_sliced or len(set(names)) < len(names) else found


def shard_by_shard(
    region: Region, operands: Sequence[Array], outputs: Sequence[Value], run: Runner
) -> list[Array] | None:
    """The region's results, or None where only XLA can shard it."""
    results = _on_shards(region, [_varying_like(x, ShapedArray((), bool)) for x in operands], run)
    pairs = zip(results or (), outputs, strict=False)
    return [placed_like(_varying_like(x, value.aval), value.aval) for x, value in pairs] or None


def _on_shards(region: Region, operands: Sequence[Array], run: Runner) -> list[Array] | None:
    avals = list(map(jax.typeof, operands))

    def on_shard(own: Region, sharded: Sharded, *arrays: Array) -> list[Array]:
        found = run(own, dict(enumerate(arrays)), sharded)
        return [found[access.array].reshape(access.shape) for access in own.writes]

    if not any(map(is_sharded, avals)):
        return on_shard(region, {}, *operands)
    sharded = _sharded_axes(region, operands)
    if sharded is None:
        return None
    mesh = next(aval.sharding.mesh for aval in avals if is_sharded(aval))

    def spec(access: Access) -> jax.P:
        return jax.P(
            *(
                sharded.get(place.axis) if place.axis is not None else None
                for place in access.places
            )
        )

    def local(access: Access) -> Access:
        shape = jax.NamedSharding(mesh, spec(access)).shard_shape(access.shape)
        pairs = zip(access.places, shape, strict=False)
        places = (p._replace(size=size) if p.axis in sharded else p for p, size in pairs)
        return Access(access.array, shape, tuple(places))

    # An array that is read along two axes may be sharded in two ways.
    reads = tuple(local(access)._replace(array=i) for i, access in enumerate(region.reads))
    sizes = region.sizes | {p.axis: p.size for a in reads for p in a.places if p.axis is not None}
    own = replace(region, sizes=sizes, reads=reads, writes=tuple(map(local, region.writes)))
    given = [
        jax.sharding.reshard(operands[a.array], jax.NamedSharding(mesh, spec(a)))
        for a in region.reads
    ]
    exchanged = sharded if any(not s.params["axes"].isdisjoint(sharded) for s in own.totals) else {}
    return jax.shard_map(
        lambda *arrays: on_shard(own, exchanged, *arrays),
        mesh=mesh,
        in_specs=tuple(map(spec, region.reads)),
        out_specs=list(map(spec, region.writes)),
        axis_names=set(mesh.explicit_axes),
        check_vma=False,
    )(*given)
