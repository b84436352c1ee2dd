"""Chooses how a region's axes are run: which holds the lanes, and how the loop is shared out."""

from collections.abc import Callable
from typing import NamedTuple

from jax_specialops._fuse.graph import Graph, Table
from jax_specialops._fuse.graph.expansions import SHORT, is_at_most
from jax_specialops._fuse.graph.operations import operation
from jax_specialops._fuse.plan.places import axes_of, is_whole
from jax_specialops._fuse.plan.region import NO_AXES, OUTER, Region, position, region_of
from jax_specialops._fuse.schedule.device import Device, Schedule
from jax_specialops._fuse.schedule.merging import merged
from jax_specialops._fuse.schedule.splitting import outer_first, split
from jax_specialops._fuse.schedule.unrolling import unrolled
from jax_specialops._fuse.schedule.workload import Workload

# The most steps that a map's short reductions are written out to.
_LONGEST_MAP = 4096
# More than any kernel costs. What XLA runs in blocks costs this, and its instructions.
IN_BLOCKS = 10**20


class Stage(NamedTuple):
    """Without a schedule it is left to XLA."""

    region: Region
    schedule: Schedule | None


def _best(region: Region, device: Device, can_split: bool) -> Schedule | None:
    options = device.schedules(Workload(region), can_split)
    return min(options, key=lambda schedule: schedule.cost, default=None)


def _first_stage(
    region: Region, device: Device, is_shard: bool = False
) -> tuple[Region, Schedule | None, bool]:
    """The region in its final form, its loop's schedule, and whether a second stage follows."""
    region = outer_first(region if is_shard else merged(region))
    dtypes = {value.aval.dtype for value in region.graph.uses()}
    if not all(map(device.has, region.graph.steps)) or not dtypes.issubset(device.dtypes):
        return region, None, False
    whole = None if is_shard else _best(region, device, not region.totals)
    shared = _best(split(region, 1)[0], device, True) if region.totals else None
    if shared and (not whole or shared.cost < whole.cost):
        return region, shared, True
    return region, whole, False


def stages(region: Region, device: Device, is_shard: bool = False) -> list[Stage] | None:
    """A shard's totals are finished by XLA, together with those of other devices."""
    region, schedule, is_split = _first_stage(region, device, is_shard)
    if not schedule or not is_split:
        return [Stage(region, schedule)] if schedule else None
    first, second = split(region, schedule.splits(region))
    finish = None if is_shard else _best(second, device, False)
    # XLA takes a pass for each reduction, and one before and after each of our functions.
    owns = [operation(step) for step in second.graph.steps]
    passes = sum(2 if own.is_special else 0 for own in owns if own) + len(second.reductions)
    is_worth = finish and finish.cost < device.finishing * (2 + passes) and len(owns) > 1
    return [Stage(first, schedule), Stage(second, finish if is_worth else None)]


def cost_of(region: Region, device: Device | None) -> float:
    if not device:
        return 0
    schedule = _first_stage(region, device)[1]
    return schedule.cost if schedule else IN_BLOCKS + Workload(region).instructions


def as_map(region: Region) -> Region | None:
    """With its short reductions written out, if then every result has every axis in one order."""
    reduced = NO_AXES.union(*(step.params["axes"] for step in region.reductions))
    if OUTER in reduced or not all(is_at_most(region.sizes[axis], SHORT) for axis in reduced):
        return None
    orders = {tuple(axes_of(access.places)) for access in region.writes}
    if len(orders) > 1 or not reduced.isdisjoint(*orders):
        return None
    if (
        reduced
        and sum(region.count(span & reduced) for span in region.work.values()) > _LONGEST_MAP
    ):
        return None
    region = unrolled(region, reduced)
    has_position = any(step.primitive is position for step in region.graph.steps)
    return None if has_position or not region.reads else region


def is_plain_map(region: Region) -> bool:
    """Whether it is a map whose operands need no copy."""
    if region.reductions or not as_map(region):
        return False
    order = axes_of(region.writes[0].places)
    return all(
        isinstance(value, Table)
        or (
            is_whole(own.shape, own.places)
            and axes_of(own.places) == [a for a in order if a in own.span]
        )
        for value, own in zip(region.graph.inputs, region.reads, strict=True)
    )


def can_run(region: Region, device: Device | None, knows_sizes: bool) -> bool:
    if not knows_sizes:
        return bool(device and device.map and as_map(region))
    return bool(device) and cost_of(region, device) < IN_BLOCKS


def rewritten(region: Region, rewrite: Callable[[Graph], Graph]) -> Region:
    graph = rewrite(region.graph)
    reads = dict(zip(graph.inputs, region.reads, strict=True))
    return region_of(
        region.sizes, reads, list(graph.steps), zip(graph.outputs, region.writes, strict=True)
    )
