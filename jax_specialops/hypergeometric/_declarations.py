"""The kernels of the hypergeometric functions."""

from typing import Any

from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Kind
from jax_specialops._core.singularities import first
from jax_specialops._core.sources import Row

_family = Family("hypergeometric")


def _rows(name: str, middle: str = "second") -> list[Row]:
    parts = "with_slope", "with_partials", "derivative", f"{middle}_derivative", "third_derivative"
    return [Row(name), *(Row(f"{name}_{part}") for part in parts)]


def _declare(name: str, arguments: str, rows: list[Row], **singularities: Any) -> Function:
    return _family.declare(name, dict.fromkeys(arguments, Kind.REAL), *rows, **singularities)


# The lower parameter has poles. At the others the series ends, and so loses its largest part.
hyp0f1 = _declare("hyp0f1", "bx", _rows("hyp0f1", middle="mixed"), poles=first)
hyp1f1 = _declare("hyp1f1", "abx", _rows("hyp1f1"), poles=lambda a, b, x: [a, b, b - a])
hyp2f1 = _declare(
    "hyp2f1",
    "abcz",
    _rows("hyp2f1"),
    poles=lambda a, b, c, z: [a, b, c, c - a, c - b],
    breaks=lambda a, b, c, z: [z - 1],
)
_family.extend(hyp2f1, *_rows("complex_hyp2f1"))
