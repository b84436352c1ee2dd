"""The error for what cannot be fused."""

from jax_specialops._core.jax_internals import has_side_effect, line_of
from jax_specialops._fuse.graph import Step

_CURE = "Move it outside the fused function, and pass its result in or apply it afterwards"


class NotFusableError(TypeError):
    pass


def refuse(step: Step, why: str, cure: str = _CURE) -> NotFusableError:
    line = line_of(step.equation)
    where = f" It is at {line}." if line else ""
    return NotFusableError(f"fuse: the operation `{step.name}` {why}. {cure}.{where}")


def require_no_effect(step: Step) -> None:
    if has_side_effect(step.equation):
        raise refuse(step, "has a side effect")
