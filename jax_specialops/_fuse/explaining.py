"""Describes the plan of a fused function, for `explain`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import jax

from jax_specialops._fuse import lowering, schedule
from jax_specialops._fuse.graph import Graph, Step, Value
from jax_specialops._fuse.graph.operations import Kind, operation
from jax_specialops._fuse.graph.tracing import FUSED, flatten
from jax_specialops._fuse.plan.planner import Part
from jax_specialops._fuse.plan.region import OUTER, Region
from jax_specialops._fuse.plan.targets import Target, target_for
from jax_specialops._fuse.wrapping import BODIES


def _types(values: Iterable[Value]) -> str:
    return ", ".join(f"{v.aval.dtype}[{','.join(map(str, v.aval.shape))}]" for v in values)


def _lines(steps: Iterable[Step]) -> Iterator[str]:
    """Each of the user's lines, with the operations that come from it."""
    steps, names = list(steps), defaultdict[str, dict[str, None]](dict)
    computing = [s for s in steps if not (own := operation(s)) or own.kind is not Kind.MOVE]
    for step in computing or steps:
        line = step.origin.line if step.origin else None
        names[line or "in a library"][step.name.removeprefix("specialops_")] = None
    return (f"  {line}: {' '.join(own)}" for line, own in names.items())


def _kind(region: Region, target: Target) -> str:
    has_rows = len(region.reductions) > len(region.totals)
    kinds = ["rows that stay on chip"] * has_rows + ["a reduction"] * bool(region.totals)
    shape = " x ".join(str(region.sizes[axis]) for axis in sorted(region.axes) if axis >= OUTER)
    stages = schedule.stages(region, target.device) if target.device and target.knows_sizes else []
    how = "XLA, in blocks" if stages is None or not target.device else "kernel"
    finish = ", and a small one that finishes it" * bool(
        stages and stages[1:] and stages[1].schedule
    )
    return f"{how}{finish}: {' and '.join(kinds) or 'a map'} over {shape}"


def _describe(part: Part, target: Target) -> Iterator[str]:
    if part.region:
        yield _kind(part.region, target)
        yield f"  reads {_types(part.operands)}"
        yield f"  writes {_types(part.graph.outputs)}"
    else:
        yield f"left to XLA, since it {part.reason}"
    yield from _lines(part.graph.steps)
    for step in part.graph.steps:
        bodies = step.params[BODIES[step.name]] if step.name in BODIES else ()
        for body in bodies if isinstance(bodies, tuple) else [bodies]:
            yield f"  inside this {step.name}:"
            yield from (f"    {line}" for line in _of_graph(flatten(body), target.platform, False))


def _of_graph(graph: Graph, platform: str | None, is_partitioned: bool) -> Iterator[str]:
    for step in graph.steps:
        if step.name == FUSED:
            target = target_for(platform, step.params["graph"], is_partitioned)
            parts = lowering.planned(step.params["graph"], target)[1]
            for part in (part for part in parts if part.region):
                yield from _describe(part, target)
            for reason in dict.fromkeys(part.reason for part in parts if part.reason):
                steps = tuple(
                    s for part in parts if part.reason == reason for s in part.graph.steps
                )
                yield from _describe(Part(Graph((), steps, ()), reason), target)
        else:
            yield "left to XLA, since it has an effect, or works among devices"
            yield from _lines([step])


def explanation(jaxpr: Any, arguments: Any) -> str:
    arrays = [x for x in jax.tree.leaves(arguments) if isinstance(x, jax.Array)]
    devices = {device for x in arrays for device in x.devices()} or set(jax.devices()[:1])
    platform = {"gpu": "cuda"}.get(name := next(iter(devices)).platform, name)
    return "\n".join([f"On {platform}:", *_of_graph(flatten(jaxpr), platform, len(devices) > 1)])
