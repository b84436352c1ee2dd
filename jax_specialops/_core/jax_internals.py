"""Every use of JAX's internals, and every difference between its releases.

No other file imports them, so this is the one to change for a new JAX. `ctx` is a lowering rule's
context. Elsewhere only its `avals_in`, `avals_out` and `replace` are used.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax.core import ShapedArray, Tracer
from jax.extend import linear_util, source_info_util
from jax.extend.core import Literal, Primitive, jaxprs_in_params, primitives, take_current_trace
from jax.extend.mlir import ir
from jax.extend.mlir.dialects import stablehlo
from jax.interpreters import ad, batching, mlir, partial_eval, xla
from jax.interpreters.ad import Zero, defjvp, deflinear2, is_undefined_primal
from jax.interpreters.mlir import lower_fun, register_lowering

from jax_specialops._core import taylor

__all__ = [
    "Literal",
    "Origin",
    "Primitive",
    "PublicPrimitive",
    "ShapedArray",
    "Tracer",
    "Zero",
    "bind",
    "body_of",
    "define_rules",
    "defjvp",
    "deflinear2",
    "file_of",
    "has_backward_rule",
    "is_export",
    "is_in_taylor_mode",
    "is_library",
    "is_partitioned",
    "is_plain_call",
    "is_undefined_primal",
    "known_value",
    "log1p",
    "lower_fun",
    "name_of",
    "opened",
    "platforms_of",
    "register_lowering",
    "reshape",
    "run_eagerly",
    "run_split",
    "sharding_attributes",
    "zero_tangent",
]

Rule = Callable[..., Any]
# From which of an equation's results are used, which operands are, and what replaces it.
DeadCodeRule = Callable[[Sequence[bool], Any], tuple[list[bool], Any]]


def log1p(x: jax.Array) -> jax.Array:
    """On a CPU, older XLA's own errs by up to 128 ulps of float64 near -0.4."""
    if jax.__version_info__ >= (0, 11, 2) or jnp.result_type(x) != jnp.float64:
        return jnp.log1p(x)
    is_rough = (x > -0.5) & (x < -0.3)
    return jnp.where(is_rough, jnp.log(jnp.where(is_rough, 1 + x, 1)), jnp.log1p(x))


# Primitives


def _is_taylor(trace: Any) -> bool:
    return type(trace).__name__ == "JetTrace"


def is_in_taylor_mode() -> bool:
    if "jax.experimental.jet" not in sys.modules:
        return False
    with take_current_trace() as trace:
        while trace is not None and not _is_taylor(trace):
            trace = getattr(trace, "parent_trace", None)
    return trace is not None


class PublicPrimitive(Primitive):
    """One that stands in users' programs, and so may meet Taylor mode or Pallas.

    Attributes:
        taylor_rule: a function of (operands, series, **params), as taylor.py has them.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.taylor_rule: Rule = self._by_integrating

    def bind_with_trace(self, trace: Any, operands: Any, *rest: Any) -> Any:
        if trace is None:  # Taylor mode runs the body of a custom_jvp with no trace.
            with jax.core.eval_context(), take_current_trace() as plain:
                traces = [*(x._trace for x in operands if isinstance(x, Tracer)), plain]
            trace = max(traces, key=_is_taylor)
        if _is_taylor(trace):
            from jax.experimental import jet

            # A rule is given arrays of zeros for a constant, which may have too few derivatives.
            moves = [trace.to_primal_terms_pair(x)[1] is not jet.zero_series for x in operands]
            if any(moves):
                rules: dict[Any, Any] = jet.jet_rules
                rules[self] = self._in_jet
                return trace.process_primitive(self, operands, {"moves": moves, "own": rest[-1]})
        elif "jax.experimental.pallas" in sys.modules:
            _refuse_in_pallas(self)
        return super().bind_with_trace(trace, operands, *rest)

    def _by_integrating(self, operands: Any, series: Any, **params: Any) -> taylor.Expansion:
        return taylor.by_integrating(lambda *xs: bind(self, xs, params, None), operands, series)

    def _in_jet(self, operands: Any, series: Any, moves: list[bool], own: dict[str, Any]) -> Any:
        from jax.experimental.jet import zero_series

        given = [terms if flag else None for terms, flag in zip(series, moves, strict=True)]
        results, found = self.taylor_rule(operands, given, **own)
        terms = [zero_series if each is None else list(each) for each in found]
        return (results, terms) if self.multiple_results else (results[0], terms[0])


def _refuse_in_pallas(primitive: Primitive) -> None:
    """Pallas has no public way to add a rule. Its interpreter needs none, and runs our kernels."""

    def refuse(*_: Any, **__: Any) -> None:
        raise NotImplementedError(
            f"{primitive.name.removeprefix('specialops_')}: jax_specialops' functions are kernels "
            "of their own, and cannot be compiled into a Pallas kernel. Call it before or after "
            "pallas_call, or write the whole kernel in plain JAX inside jax_specialops.fuse."
        )

    def rules_of(backend: str, name: str) -> Any:
        return getattr(sys.modules.get(f"jax._src.pallas.{backend}.lowering"), name, {})

    def look_inside(ctx: Any, *_: Any, **params: Any) -> Any:
        return rules_of("mosaic_gpu", "_estimate_resources")(ctx, *jaxprs_in_params(params))

    # Before JAX 0.12, Mosaic GPU would stop at the custom_jvp around the primitive.
    estimators = rules_of("mosaic_gpu", "_resource_estimators")
    estimators.setdefault(primitives.custom_jvp_call_p, look_inside)
    for rules in (
        estimators,
        rules_of("triton", "triton_lowering_rules"),
        *rules_of("mosaic_gpu", "mosaic_lowering_rules").values(),
        *rules_of("mosaic", "lowering_rules").values(),
    ):
        rules[primitive] = refuse


def define_rules(
    primitive: Primitive,
    *,
    batch: Rule | None = None,
    jvp: Rule | None = None,
    transpose: Rule | None = None,
    split: Rule | None = None,
    checkpoint: Rule | None = None,
    drop_unused: DeadCodeRule | None = None,
) -> None:
    """`split` is the rule of partial evaluation, and `checkpoint` that under jax.checkpoint."""
    tables: list[tuple[Any, Rule | None]] = [
        (batching.primitive_batchers, batch),
        (ad.primitive_jvps, jvp),
        (ad.primitive_transposes, transpose),
        (partial_eval.custom_partial_eval_rules, split),
        (partial_eval.partial_eval_jaxpr_custom_rules, checkpoint),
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
_CALLS = {"jit", "closed_call", "eval_jaxpr"}
_WITH_BODY = {*_CALLS, "custom_jvp_call", "custom_vjp_call", "remat2"}
_LIBRARIES = tuple(
    f"{folder}/" for folder in (Path(jax.__file__).parent, Path(__file__).parents[1])
)


def name_of(primitive: Primitive, params: dict[str, Any]) -> str:
    if primitive.name != _HIGH_LEVEL:
        return primitive.name
    operation = params["_prim"]
    while (name := type(operation).__name__) == "VmapOf":
        operation = operation.prim
    return _REPLACED.get(name, name)


def _places_arrays(params: dict[str, Any]) -> bool:
    shardings = (*params.get("in_shardings", ()), *params.get("out_shardings", ()))
    return any(isinstance(sharding, jax.sharding.Sharding) for sharding in shardings)


def is_plain_call(primitive: Primitive, params: dict[str, Any]) -> bool:
    """Whether it does nothing but run its body."""
    return primitive.name in _CALLS and not _places_arrays(params)


def has_backward_rule(primitive: Primitive, params: dict[str, Any]) -> bool:
    """Whether transposing it may run a user's rule, which need not be linear."""
    inner = (equation for jaxpr in jaxprs_in_params(params) for equation in jaxpr.eqns)
    is_own = primitive.name == "custom_lin" or primitive.name.startswith(_HIGH_LEVEL)
    return is_own or any(has_backward_rule(each.primitive, each.params) for each in inner)


def body_of(primitive: Primitive, params: dict[str, Any], avals: Sequence[Any]) -> Any:
    """The jaxpr that a call runs, or None if this is no call."""
    if primitive.name == _HIGH_LEVEL:
        return jax.make_jaxpr(partial(primitive.to_lojax, **params))(*avals)
    if primitive.name not in _WITH_BODY or _places_arrays(params):
        return None
    return params["call_jaxpr" if "call_jaxpr" in params else "jaxpr"]


def opened(body: Any) -> tuple[Any, Sequence[Any]]:
    """A jaxpr and its constants. Which bodies come closed over those depends on the release."""
    return getattr(body, "jaxpr", body), getattr(body, "consts", ())


def file_of(body: Any) -> str:
    """Where the function that was traced is defined, if that is known."""
    return opened(body)[0].debug_info.func_filename or ""


def is_library(body: Any) -> bool:
    """Whether JAX or this package defines the function that was traced."""
    return file_of(body).startswith(_LIBRARIES)


class Origin(NamedTuple):
    """Where an equation was written, and in which of JAX's contexts."""

    source: Any
    context: Any
    has_effect: bool

    @classmethod
    def of(cls, equation: Any, line: "Origin | None" = None) -> "Origin":
        source = line.source if line else equation.source_info
        return cls(source, equation.ctx, bool(equation.effects))

    @property
    def line(self) -> str | None:
        frames = self.source.traceback.frames if self.source.traceback else ()
        own = (frame for frame in frames if not frame.file_name.startswith(_LIBRARIES))
        return next((f"{frame.file_name}:{frame.line_num}" for frame in own), None)


def bind(
    primitive: Primitive, operands: Sequence[Any], params: dict[str, Any], origin: Origin | None
) -> list[Any]:
    with ExitStack() as stack:
        if origin:
            names = source_info_util.current_name_stack() + origin.source.name_stack
            stack.enter_context(
                source_info_util.user_context(origin.source.traceback, name_stack=names)
            )
            stack.enter_context(origin.context.manager)
        result = primitive.bind(*operands, **primitive.get_bind_params(params))
    return list(result) if primitive.multiple_results else [result]


def known_value(trace: Any, tracer: Any) -> Any:
    """In a rule of partial evaluation; None for an operand that is not known."""
    return trace.to_jaxpr_tracer(tracer).pval.get_known()


def run_split(function: Rule, is_unknown: Sequence[bool], *operands: Any) -> list[Any]:
    """function(operands), in which all that needs no unknown operand is done first and apart."""
    pairs = list(zip(operands, is_unknown, strict=True))
    value = partial_eval.PartialVal
    given = [value.unknown(jax.typeof(x)) if flag else value.known(x) for x, flag in pairs]
    info = jax.api_util.debug_info("fuse", function, (list(operands),), {})
    wrapped = linear_util.wrap_init(lambda *xs: function(xs), debug_info=info.with_unknown_names())
    jaxpr, results, constants = partial_eval.trace_to_jaxpr_nounits(wrapped, given)
    later = iter(jax.core.eval_jaxpr(jaxpr, constants, *(x for x, flag in pairs if flag)))
    return [result.get_known() if result.is_known() else next(later) for result in results]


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
