"""Divides by way of an inverse, wherever many elements share their divisor."""

from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.signature import widen
from jax_specialops._fuse.cuda.statements import exact_inverse
from jax_specialops._fuse.graph import Graph, Step, Value, is_real, splice
from jax_specialops._fuse.graph.operations import fma
from jax_specialops._fuse.graph.scalars import Steps
from jax_specialops._fuse.plan.region import NO_AXES, Region
from jax_specialops._fuse.schedule import rewritten


def _by_inverse(a: Array, b: Array) -> Array:
    """a / b in three operations on a, and as exact as Quotient in kernels/fuse/arithmetic.h."""
    wide = widen(b)
    info, one = jnp.finfo(wide.dtype), jnp.ones_like(wide)
    far = 2.0 ** (info.maxexp // 2)
    scale = jnp.where(abs(wide) > far, 1 / far, jnp.where(abs(wide) < 1 / far, far, one))
    divisor = wide * scale
    inverse = 1 / divisor
    # Both parts have one sign, so that an infinite or zero numerator gives its like.
    high = inverse * (1 - float(info.eps))
    low = fma.bind(-high, divisor, one) * inverse
    scaled = widen(a) * scale
    return fma.bind(scaled, high, scaled * jnp.where(low == low, low, inverse)).astype(a.dtype)


def with_shared_inverses(region: Region) -> Region:
    """The choice depends on the arrays alone, so that every region rounds alike."""
    originals, steps, spans = iter(region.graph.steps), Steps(), region.spans

    def add(step: Step) -> Sequence[Value]:
        own = next(originals)
        is_costly = (
            own.name == "div" and is_real(own.outputs[0]) and exact_inverse(own.inputs[1]) is None
        )
        if is_costly and spans.get(own.inputs[1], NO_AXES) < spans[own.outputs[0]]:
            return steps.apply_all(_by_inverse, *step.inputs)
        return steps.add(step)

    def rewrite(graph: Graph) -> Graph:
        outputs = splice(graph, graph.inputs, add)
        return Graph(graph.inputs, tuple(steps), tuple(outputs))

    return rewritten(region, rewrite)
