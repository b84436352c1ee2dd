"""The error for what cannot be fused."""

from jax.extend import source_info_util

from jax_specialops._fuse.graph import Step

_CURE = "Move it outside the fused function, and pass its result in or apply it afterwards"


class NotFusableError(TypeError):
    pass


def refuse(step: Step, why: str, cure: str = _CURE) -> NotFusableError:
    line = source_info_util.summarize(step.equation.source_info)
    where = f" It is at {line}." if line else ""
    return NotFusableError(f"fuse: the operation `{step.name}` {why}. {cure}.{where}")


def require_no_effect(step: Step) -> None:
    # Naming a mapped axis, as axis_index does, counts as an effect and is none.
    if any(type(effect).__name__ != "NamedAxisEffect" for effect in step.equation.effects):
        raise refuse(step, "has a side effect")
