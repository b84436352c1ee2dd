"""Every use of JAX's internals, and every difference between its releases.

No other file imports them, so this is the one to change for a new JAX. `ctx` is a lowering rule's
context. Elsewhere only its `avals_in`, `avals_out` and `replace` are used.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jax
from jax.core import ShapedArray, Tracer
from jax.extend import source_info_util
from jax.extend.core import ClosedJaxpr, JaxprEqn, Literal, Primitive, jaxpr_as_fun
from jax.extend.mlir import ir
from jax.extend.mlir.dialects import stablehlo
from jax.interpreters import ad, batching, mlir, partial_eval, xla
from jax.interpreters.ad import Zero, defjvp, deflinear2, is_undefined_primal
from jax.interpreters.mlir import lower_fun, register_lowering

__all__ = [
    "JaxprEqn",
    "Literal",
    "Primitive",
    "ShapedArray",
    "Tracer",
    "Zero",
    "as_function",
    "body_of",
    "define_rules",
    "defjvp",
    "deflinear2",
    "file_of",
    "has_side_effect",
    "is_export",
    "is_partitioned",
    "is_undefined_primal",
    "line_of",
    "lower_fun",
    "name_of",
    "opened",
    "platforms_of",
    "register_lowering",
    "reshape",
    "run_eagerly",
    "sharding_attributes",
    "without_dead_code",
    "zero_tangent",
]

Rule = Callable[..., Any]
# From which of an equation's results are used, which operands are, and what replaces it.
DeadCodeRule = Callable[[Sequence[bool], Any], tuple[list[bool], Any]]


# Primitives


def define_rules(
    primitive: Primitive,
    *,
    batch: Rule | None = None,
    jvp: Rule | None = None,
    transpose: Rule | None = None,
    split: Rule | None = None,
    drop_unused: DeadCodeRule | None = None,
) -> None:
    """`split` is the rule of partial evaluation."""
    tables: list[tuple[Any, Rule | None]] = [
        (batching.primitive_batchers, batch),
        (ad.primitive_jvps, jvp),
        (ad.primitive_transposes, transpose),
        (partial_eval.custom_partial_eval_rules, split),
    ]
    for table, rule in tables:
        if rule:
            table[primitive] = rule
    if drop_unused:
        # From JAX 0.12 another argument comes before the equation.
        partial_eval.dce_rules[primitive] = lambda used, *rest: drop_unused(used, rest[-1])


def run_eagerly(primitive: Primitive) -> None:
    """Outside jit, let it compile and run its own lowering."""
    primitive.def_impl(partial(xla.apply_primitive, primitive))


def zero_tangent(x: Any) -> Any:
    return Zero(jax.typeof(x).to_tangent_aval())


# Jaxprs

# JAX's newer operations share this primitive, and the class of its parameter tells them apart.
_HIGH_LEVEL = "call_hi_primitive"
# The primitives that they replace under jax_custom_jvp3, jax_custom_vjp3 and jax_remat3.
_REPLACED = {
    "CheckpointName": "name",
    "CustomJVPTraced": "custom_jvp_call",
    "CustomVJPTraced": "custom_vjp_call",
    "RematTraced": "remat2",
}


def name_of(equation: Any) -> str:
    if equation.primitive.name != _HIGH_LEVEL:
        return equation.primitive.name
    operation = equation.params["_prim"]
    while (name := type(operation).__name__) == "VmapOf":
        operation = operation.prim
    return _REPLACED.get(name, name)


def body_of(equation: Any) -> Any:
    """The jaxpr that a call runs."""
    primitive, parameters = equation.primitive, equation.params
    if primitive.name == _HIGH_LEVEL:
        avals = (variable.aval for variable in equation.invars)
        return jax.make_jaxpr(partial(primitive.to_lojax, **parameters))(*avals)
    return parameters["call_jaxpr" if "call_jaxpr" in parameters else "jaxpr"]


def opened(body: Any) -> tuple[Any, Sequence[Any]]:
    """A jaxpr and its constants. Which bodies come closed over those depends on the release."""
    return getattr(body, "jaxpr", body), getattr(body, "consts", ())


def as_function(body: Any) -> Callable[..., Any]:
    return jaxpr_as_fun(body if hasattr(body, "consts") else ClosedJaxpr(body, ()))


def without_dead_code(body: Any) -> Any:
    """It keeps all its inputs and outputs."""
    jaxpr, _ = opened(body)
    return partial_eval.dce_jaxpr(jaxpr, [True] * len(jaxpr.outvars), instantiate=True)[0]


def file_of(body: Any) -> str:
    """Where the function that was traced is defined, if that is known."""
    return opened(body)[0].debug_info.func_filename or ""


def line_of(equation: Any) -> str:
    return source_info_util.summarize(equation.source_info)


def has_side_effect(equation: Any) -> bool:
    # Naming a mapped axis, as axis_index does, counts as an effect and is none.
    return any(type(effect).__name__ != "NamedAxisEffect" for effect in equation.effects)


# Lowering


def platforms_of(ctx: Any) -> Sequence[str]:
    return ctx.platforms or ctx.module_context.platforms


def is_partitioned(ctx: Any) -> bool:
    context = ctx.module_context.axis_context
    if isinstance(context, mlir.SPMDAxisContext):
        return any(
            size > 1 and axis not in context.manual_axes
            for axis, size in context.mesh.shape.items()
        )
    return context.num_devices > 1


def is_export(ctx: Any) -> bool:
    return ctx.module_context.lowering_parameters.for_export


def _metadata(ctx: Any) -> dict[str, str]:
    """What set_xla_metadata asks for. JAX would put it only on the reshape after the call."""
    given = ctx.jaxpr_eqn_ctx.xla_metadata if ctx.jaxpr_eqn_ctx else None
    return {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in (given or {}).items()}


def sharding_attributes(ctx: Any, batch_dimensions: int, rule: str) -> dict[str, Any]:
    """Those of a custom call, for GSPMD and, by this rule, for Shardy."""
    frontend = _metadata(ctx) | {"num_batch_dims": str(batch_dimensions)}
    return {
        "mhlo.frontend_attributes": mlir.ir_attribute(frontend),
        "sdy.sharding_rule": ir.Attribute.parse(f"#sdy.op_sharding_rule<{rule}>"),
    }


def reshape(value: Any, shape: Sequence[int]) -> Any:
    """Of an MLIR value."""
    element_type = ir.RankedTensorType(value.type).element_type
    return stablehlo.reshape(ir.RankedTensorType.get(shape, element_type), value)
