"""What is done to a user's graph once, before any differentiation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import jax

from jax_specialops._core.jax_internals import opened
from jax_specialops._fuse import primitive
from jax_specialops._fuse.graph import Graph, Step, expanded
from jax_specialops._fuse.graph.expansions import unrolled_scan
from jax_specialops._fuse.graph.special import as_ours
from jax_specialops._fuse.graph.tracing import FUSED, flatten

# The parameter that holds the bodies of each kind of control flow.
BODIES = {"scan": "jaxpr", "while": "body_jaxpr", "cond": "branches"}


def _simplified(step: Step) -> Graph | None:
    if step.name == FUSED:
        return step.params["graph"]
    has_kernels = jax.default_backend() in ("cpu", "gpu")
    return unrolled_scan(step) or (as_ours(step, is_final=False) if has_kernels else None)


def _fused_body(jaxpr: Any) -> Any:
    graph = flatten(jaxpr)
    fused = jax.make_jaxpr(lambda *xs: run_fused(graph, xs))(*(x.aval for x in graph.inputs))
    # A loop takes its constants as operands.
    return jaxpr if opened(fused)[1] else fused


def _with_fused_bodies(step: Step) -> Step:
    if step.name not in BODIES or primitive.stays_outside(step):
        return step
    bodies = step.params[BODIES[step.name]]
    fused = tuple(map(_fused_body, bodies)) if step.name == "cond" else _fused_body(bodies)
    return replace(step, params=step.params | {BODIES[step.name]: fused})


def simplified(graph: Graph) -> Graph:
    return expanded(graph, _simplified)


def run_fused(graph: Graph, operands: Sequence[Any]) -> list[Any]:
    graph = simplified(graph)
    return primitive.apply(
        replace(graph, steps=tuple(map(_with_fused_bodies, graph.steps))), operands
    )
