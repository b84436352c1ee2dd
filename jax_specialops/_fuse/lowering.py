"""Plans a graph, and runs each part of the plan: on a platform's emitter, or as ordinary JAX."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.broadcast import standard_promotion
from jax_specialops._core.jax_internals import is_export, is_partitioned, lower_fun
from jax_specialops._fuse import plain, schedule, sharding
from jax_specialops._fuse.graph import Graph, Value, read
from jax_specialops._fuse.plan.places import axes_of
from jax_specialops._fuse.plan.planner import Part, plan
from jax_specialops._fuse.plan.preparing import prepared
from jax_specialops._fuse.plan.region import Region
from jax_specialops._fuse.plan.targets import Target, target_for
from jax_specialops._fuse.schedule.device import Arrays


def _run_region(target: Target, region: Region, arrays: Arrays, sharded: plain.Sharded) -> Arrays:
    """Under shard_map, `sharded` has the axes along which its totals are those of one device."""
    device, is_map = target.device, not target.knows_sizes or schedule.is_plain_map(region)
    if device and device.map and is_map and (flat := schedule.as_map(region)):
        order = axes_of(flat.writes[0].places)
        shape = [flat.sizes[axis] for axis in order]
        results = device.map(flat.graph, shape, plain.operands(flat, arrays, order))
        return {access.array: x for access, x in zip(flat.writes, results, strict=True)}
    stages = schedule.stages(region, device, bool(sharded)) if device else None
    if not device or not stages:
        found, finish = plain.in_blocks(region, arrays, target.platform)
        return {**found, **(plain.run(finish, {**found, **arrays}, sharded) if finish else {})}
    found = {}
    for own, chosen in stages:
        given = {**found, **arrays}
        found |= (
            device.run(own, chosen, given, target.is_exported)
            if chosen
            else plain.run(own, given, sharded)
        )
    return found


def _run_part(target: Target, part: Part, known: dict[Value, Any]) -> None:
    if part.region:
        arrays = [jnp.asarray(read(known, value)) for value in part.operands]
        run = partial(_run_region, target)
        if results := sharding.shard_by_shard(part.region, arrays, part.graph.outputs, run):
            known.update(zip(part.graph.outputs, results, strict=True))
            return
    for step in part.graph.steps:
        if not all(value in known for value in step.outputs):
            results = step.bind(*(read(known, value) for value in step.inputs))
            known.update(zip(step.outputs, results, strict=True))


def planned(graph: Graph, target: Target) -> tuple[Graph, list[Part]]:
    with standard_promotion():
        graph = prepared(graph, target)
        return graph, plan(graph, target)


def lower(platform: str | None, ctx: Any, *operands: Any, graph: Graph, **_: Any) -> Sequence[Any]:
    target = target_for(platform, graph, is_partitioned(ctx), is_export(ctx))

    def run(*arrays: Array) -> list[Array]:
        final, parts = planned(graph, target)
        known = dict(zip(final.inputs, arrays, strict=True))
        with standard_promotion():
            for part in parts:
                _run_part(target, part, known)
        return [read(known, value) for value in final.outputs]

    return lower_fun(run)(ctx, *operands)
