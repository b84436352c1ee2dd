"""A function as one JAX primitive, whose outputs are any of its partial derivatives.

Its derivative rule binds it again for more of them, so tracing grows with their number and not
with the ways to reach them. Dead-code elimination drops those that a program does not use, and only
then does lowering choose the kernels.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
from jax import Array
from jax.custom_derivatives import SymbolicZero

from jax_specialops._core import plan
from jax_specialops._core.broadcast import (
    align_batched,
    broadcast_aval,
    shard_together,
    vary_together,
)
from jax_specialops._core.jax_internals import (
    Primitive,
    PublicPrimitive,
    Zero,
    define_rules,
    file_of,
    is_in_taylor_mode,
    lower_fun,
    platforms_of,
    register_lowering,
    run_eagerly,
)
from jax_specialops._core.launch import describe
from jax_specialops._core.product import times_tangent
from jax_specialops._core.signature import Kind, Options, Partial, Signature
from jax_specialops._core.singularities import NONE_DECLARED, Singularities
from jax_specialops._core.sources import Formula, Request, Row, Site, Source

Partials = tuple[Partial, ...]
# From the variable and its tangent, the tangent of the logarithm of a real factor.
Scaling = Callable[[Array, Array], Array]


def moving_operands(tangents: Sequence[Any]) -> list[int]:
    return [
        i
        for i, tangent in enumerate(tangents)
        if not isinstance(tangent, SymbolicZero | Zero) and tangent.dtype != jax.dtypes.float0
    ]


def _push_forward(value: Array, slopes: Sequence[Array], tangents: Sequence[Array]) -> Array:
    """It is rounded only after the slopes have met the tangents."""
    terms = list(map(times_tangent, slopes, tangents))
    return sum(terms[1:], terms[0]).astype(value.dtype) if terms else jnp.zeros_like(value)


def drop_unused(used: Sequence[bool], equation: Any) -> tuple[list[bool], Any]:
    if not any(used):
        return [False] * len(equation.invars), None
    params = equation.params | {"partials": tuple(compress(equation.params["partials"], used))}
    pruned = equation.replace(outvars=list(compress(equation.outvars, used)), params=params)
    return [True] * len(equation.invars), pruned


class Function:
    """An elementwise function. Its operands are as broadcast.py says, in signature.py's types.

    Args:
        sources: what gives its partials. The first that gives one is used.
        scaling: for a holomorphic function times a factor that is not. Its partials are then those
            of the function, times the factor.
        singularities: what a table of it must know.

    Attributes:
        of_complex: the function that takes over when the variable is complex, if there is one.
    """

    by_primitive: ClassVar[dict[Primitive, "Function"]] = {}

    def __init__(
        self,
        family: str,
        signature: Signature,
        sources: Sequence[Source],
        scaling: Scaling | None = None,
        singularities: Singularities = NONE_DECLARED,
    ) -> None:
        self.family, self.signature, self.sources = family, signature, sources
        self.name, self.arguments = signature.name, signature.arguments
        self.of_complex: Function | None = None
        self.scaling, self.singularities = scaling, singularities

        prefix = "complex_" * (Kind.COMPLEX in self.arguments.values())
        self.primitive = primitive = PublicPrimitive(f"specialops_{prefix}{self.name}")
        self.by_primitive[primitive] = self
        primitive.multiple_results = True
        run_eagerly(primitive)
        primitive.def_abstract_eval(self.result_types)
        # Its own jvp is for higher derivatives, and for where JAX drops a custom_jvp, as in a scan.
        jvp = partial(self.jvp, primitive)
        define_rules(primitive, batch=self._batch, jvp=jvp, drop_unused=drop_unused)

        self._differentiable = jax.custom_jvp(self._values, nondiff_argnums=(0,))
        self._differentiable.defjvp(self._values_jvp, symbolic_zeros=True)

        register_lowering(primitive, self._lower_without_kernels)
        platforms: tuple[Site, ...] = "cpu", "cuda"
        for site in platforms:
            lower = lower_fun(partial(self.evaluate, site=site))
            register_lowering(primitive, lower, site)

    def __call__(self, *operands: Array, **options: float) -> Any:
        alike = shard_together(vary_together(operands))
        # Taylor mode mishandles a custom_jvp, and the primitive has the same rule.
        call = self._values if is_in_taylor_mode() else self._differentiable
        results = call(tuple(options.items()), *alike)
        return tuple(results) if results[1:] else results[0]

    @property
    def is_streaming(self) -> bool:
        """Whether its value costs no more than moving its arrays does."""
        row = plan.find_source(self.signature, self.sources, self.signature.values[0])
        return isinstance(row, Row) and describe(row.name).is_streaming

    @classmethod
    def is_call(cls, body: Any) -> bool:
        """Whether a `custom_jvp` with this jaxpr is a function's own, and no user's around one."""
        return file_of(body) == __file__

    def derivative(self, order: int, *operands: Array, **options: float) -> Array:
        """The first result's derivative in the variable, for another function's formula."""
        wanted = self.signature.values[0].raised(*[len(operands) - 1] * order)
        return self.partial_of(wanted, *operands, **options)

    def partial_of(self, wanted: Partial, *operands: Array, **options: float) -> Array:
        """Likewise, any partial."""
        alike = vary_together(operands)
        return self.primitive.bind(*alike, partials=(wanted,), options=tuple(options.items()))[0]

    def evaluate(
        self, *operands: Array, partials: Partials, options: Options, site: Site
    ) -> list[Array]:
        """What the primitive stands for, in launches and plain JAX."""
        is_16_bit = self.signature.real_dtype(operands).itemsize == 2
        request = Request(partials, dict(options), site, is_16_bit)
        sources = [s for s in self.sources if not isinstance(s, Row) or s.serves(request)]
        return plan.evaluate(self.signature, sources, partials, operands, dict(options))

    def _lower_without_kernels(
        self, ctx: Any, *operands: Any, partials: Partials, options: Options
    ) -> Any:
        formulas = [s for s in self.sources if isinstance(s, Formula)]
        if not plan.find_source(self.signature, formulas, self.signature.values[0]):
            platforms = ", ".join(platforms_of(ctx))
            raise NotImplementedError(
                f"{self.name}: jax_specialops has no kernel for {platforms}, only for cpu and cuda"
            )

        def in_plain_jax(*arrays: Array) -> list[Array]:
            return plan.evaluate(self.signature, formulas, partials, arrays, dict(options))

        return lower_fun(in_plain_jax)(ctx, *operands)

    def result_types(self, *avals: Any, partials: Partials, **_: Any) -> list[Any]:
        real, result = self.signature.real_dtype(avals), broadcast_aval(self.name, avals)
        is_weak = {avals[i].weak_type for i in self.signature.differentiable} == {True}
        return [
            result.update(dtype=self.signature.dtype(wanted, real), weak_type=is_weak)
            for wanted in partials
        ]

    def _batch(self, operands: Sequence[Array], axes: Sequence[int | None], **params: Any) -> Any:
        aligned, where = align_batched(operands, axes)
        results = self.primitive.bind(*aligned, **params)
        return results, [where] * len(results)

    def _values(self, options: Options, *operands: Array) -> list[Array]:
        return self.primitive.bind(*operands, partials=self.signature.values, options=options)

    def _values_jvp(self, options: Options, operands: Sequence[Array], tangents: Any) -> Any:
        values = self.signature.values
        return self.jvp(self.primitive, operands, tangents, partials=values, options=options)

    def jvp(
        self,
        primitive: Primitive,
        operands: Sequence[Array],
        tangents: Sequence[Any],
        *,
        partials: Partials,
        **parameters: Any,
    ) -> tuple[list[Array], list[Array]]:
        """The rule of its own primitive, or of another that gives its partials."""
        moving = moving_operands(tangents)
        slopes = [[each.raised(i) for i in moving] for each in partials]
        wanted = tuple(sorted({*partials}.union(*slopes)))
        for each in wanted:
            plan.require_source(self.signature, self.sources, each)
        arrays = primitive.bind(*operands, partials=wanted, **parameters)
        known = dict(zip(wanted, arrays, strict=True))
        moved = [tangents[i] for i in moving]
        if self.scaling and len(operands) - 1 in moving:
            slopes = [[*own, each] for each, own in zip(partials, slopes, strict=True)]
            moved.append(self.scaling(operands[-1], tangents[-1]))
        return [known[each] for each in partials], [
            _push_forward(known[each], [known[slope] for slope in own], moved)
            for each, own in zip(partials, slopes, strict=True)
        ]
