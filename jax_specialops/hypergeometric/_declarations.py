"""The kernels of the hypergeometric functions."""

from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Kind
from jax_specialops._core.sources import Row

_family = Family("hypergeometric")


def _rows(name: str, middle: str = "second") -> list[Row]:
    parts = "with_slope", "with_partials", "derivative", f"{middle}_derivative", "third_derivative"
    return [Row(name), *(Row(f"{name}_{part}") for part in parts)]


def _declare(name: str, arguments: str, rows: list[Row]) -> Function:
    return _family.declare(name, dict.fromkeys(arguments, Kind.REAL), *rows)


hyp0f1 = _declare("hyp0f1", "bx", _rows("hyp0f1", middle="mixed"))
hyp1f1 = _declare("hyp1f1", "abx", _rows("hyp1f1"))
hyp2f1 = _declare("hyp2f1", "abcz", _rows("hyp2f1"))
_family.extend(hyp2f1, *_rows("complex_hyp2f1"))
