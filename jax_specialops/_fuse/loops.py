"""Rewrites that shorten the loop of a summing kernel, which is bound by its arithmetic."""

from collections.abc import Hashable, Iterable, Sequence

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.signature import widen
from jax_specialops._fuse.graph import Graph, Literal, Step, Steps, Value, is_real, pruned, splice
from jax_specialops._fuse.operations import fma
from jax_specialops._fuse.scalars import once_per_kind, trace_scalars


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


@once_per_kind
def _division(step: Step) -> Graph:
    return trace_scalars(_by_inverse, step.inputs)


@once_per_kind
def _multiply_add(step: Step, is_product_negated: bool, is_term_negated: bool) -> Graph:
    def function(a: Array, b: Array, term: Array) -> Array:
        return fma.bind(-a if is_product_negated else a, b, -term if is_term_negated else term)

    return trace_scalars(function, [step.inputs[0]] * 3)


def _identity(value: Value) -> Hashable:
    return (value.aval.dtype, value.number.tobytes()) if isinstance(value, Literal) else value


def _with_fixed_inverses(graph: Graph, walked_inputs: Iterable[Value]) -> Graph:
    """It also merges equal steps, so that each value's uses can be counted."""
    steps, walked = Steps(), set(walked_inputs)
    results: dict[Hashable, Sequence[Value]] = {}

    def add(step: Step) -> Sequence[Value]:
        is_walked = [value in walked for value in step.inputs]
        if step.name == "div" and is_real(step.outputs[0]) and is_walked == [True, False]:
            return splice(_division(step), step.inputs, add)
        key = step.name, *step.equation.params.items(), *map(_identity, step.inputs)
        if key not in results:
            results[key] = steps.add(step)
            walked.update(step.outputs * any(is_walked))
        return results[key]

    return pruned(graph.inputs, steps, splice(graph, graph.inputs, add))


def _contracted(graph: Graph, walked_inputs: Iterable[Value]) -> Graph:
    """A product that is only added to something is not rounded first, as it is not by XLA."""
    uses = graph.uses()
    walked, originals, steps = graph.dependents(walked_inputs), iter(graph.steps), Steps()
    # Two factors, and whether their product is negated.
    products: dict[Value, tuple[Sequence[Value], bool]] = {}

    def add(step: Step) -> Sequence[Value]:
        result = next(originals).outputs[0]
        found = [i for i, value in enumerate(step.inputs) if value in products]
        if uses[result] == 1 and result in walked and result.aval.dtype in ("float32", "float64"):
            if step.name == "mul":
                products[step.outputs[0]] = step.inputs, False
            elif step.name == "neg" and found:
                factors, is_negated = products[step.inputs[0]]
                products[step.outputs[0]] = factors, not is_negated
        is_difference = step.name == "sub"
        # Equal products must still cancel.
        if found and (step.name in ("add", "add_any") or (is_difference and len(found) == 1)):
            position = found[-1]
            factors, is_negated = products[step.inputs[position]]
            signs = is_negated != (is_difference and position == 1), is_difference and position == 0
            operands = [*factors, step.inputs[1 - position]]
            return splice(_multiply_add(step, *signs), operands, steps.add)
        return steps.add(step)

    return pruned(graph.inputs, steps, splice(graph, graph.inputs, add))


def shortened(graph: Graph, walked_inputs: Sequence[Value]) -> Graph:
    """The other inputs are constant in the loop."""
    return _contracted(_with_fixed_inverses(graph, walked_inputs), walked_inputs)
