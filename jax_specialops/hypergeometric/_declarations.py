"""The declarations of the hypergeometric functions."""

from jax_specialops._core.registry import Family
from jax_specialops._core.singularities import first

_family = Family("hypergeometric")

# The lower parameter has poles. At the others the series ends, and so loses its largest part.
hyp0f1 = _family.declare("hyp0f1", "b x", poles=first)
hyp1f1 = _family.declare("hyp1f1", "a b x", poles=lambda a, b, x: [a, b, b - a])
hyp2f1 = _family.declare(
    "hyp2f1",
    "a b c z",
    poles=lambda a, b, c, z: [a, b, c, c - a, c - b],
    breaks=lambda a, b, c, z: [z - 1],
)
_family.extend(hyp2f1)
