"""What a plan is made for: a platform's emitter, and how the program is shared among devices."""

from dataclasses import dataclass
from typing import Any

from jax_specialops._fuse import cpu, cuda
from jax_specialops._fuse.graph import Graph
from jax_specialops._fuse.schedule.device import Device

PLATFORMS: dict[str, Device] = {"cpu": cpu.DEVICE, "cuda": cuda.DEVICE}


@dataclass(frozen=True)
class Target:
    """
    Attributes:
        knows_sizes: false with symbolic shapes, and where only XLA knows how arrays are sharded.
            Then only maps are fused.
    """

    platform: str | None
    knows_sizes: bool = True
    is_exported: bool = False

    @property
    def device(self) -> Device | None:
        """None on a platform that has no kernels."""
        return PLATFORMS.get(self.platform or "")


def is_sharded(aval: Any) -> bool:
    return any(aval.sharding.spec)


def target_for(
    platform: str | None, graph: Graph, is_partitioned: bool, is_exported: bool = False
) -> Target:
    avals = [v.aval for v in (*graph.inputs, *(v for step in graph.steps for v in step.outputs))]
    is_fixed = all(isinstance(size, int) for aval in avals for size in aval.shape)
    is_explicit = any(map(is_sharded, avals))
    knows_sizes = is_fixed and (is_explicit or not is_partitioned)
    return Target(platform, knows_sizes, is_exported)
