"""Brings a graph that will not be transformed again into the few kinds of step that plans know."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import compress

from jax_specialops._core.launch import POSITIONS
from jax_specialops._fuse.graph import Graph, Step, expanded, pruned, without_repeats
from jax_specialops._fuse.graph.expansions import opened
from jax_specialops._fuse.graph.gathers import without_indexing
from jax_specialops._fuse.graph.special import as_ours
from jax_specialops._fuse.graph.tracing import innermost
from jax_specialops._fuse.plan.storage import LONGEST_ROW, Storage
from jax_specialops._fuse.plan.targets import Target, is_sharded

# For the steps of other parts of the package, by name. They see only the results that are used.
EXPANSIONS: dict[str, Callable[[Step, Target], Graph]] = {}


def _simpler(storage: Storage, target: Target, step: Step) -> Graph | None:
    # Inlined, its matrices would be taken from the forward pass, which it is there to prevent.
    if step.name == "remat2" and any(map(storage.obstacle, innermost([step]))):
        return None
    found = opened(step) or (as_ours(step) if target.device else None)
    is_whole = not any(is_sharded(value.aval) for value in (*step.inputs, *step.outputs))
    if not found and target.device and target.knows_sizes and is_whole:
        return without_indexing(step, LONGEST_ROW, target.device.scatter_elements)
    return found


def _without_unused_partials(graph: Graph) -> Graph:
    """Which kernel one of our functions needs depends on them.

    A plan may also run it on a part of its operands, so its positions are no longer known.
    """
    uses = graph.uses()

    def trimmed(step: Step) -> Step:
        if not {"partials", "options"} <= step.params.keys():
            return step
        used = [value in uses for value in step.outputs]
        params = step.params | {"partials": tuple(compress(step.params["partials"], used))}
        params["options"] = tuple(pair for pair in params["options"] if pair[0] != POSITIONS)
        return replace(step, params=params, outputs=tuple(compress(step.outputs, used)))

    return replace(graph, steps=tuple(map(trimmed, graph.steps)))


def prepared(graph: Graph, target: Target) -> Graph:
    graph = expanded(graph, partial(_simpler, Storage(graph), target))
    storage = Storage(graph)
    graph = _without_unused_partials(
        without_repeats(graph, lambda step: not storage.obstacle(step))
    )
    if any(step.name in EXPANSIONS for step in graph.steps):
        graph = expanded(
            graph, lambda s: EXPANSIONS[s.name](s, target) if s.name in EXPANSIONS else None
        )
    return pruned(graph.inputs, graph.steps, graph.outputs)
