"""The kernels of the elliptic integrals and of Jacobi's functions."""

from jax import Array

from jax_specialops._core.backends import HIGHEST_DERIVATIVE
from jax_specialops._core.primitive import Function
from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Kind, Partial
from jax_specialops._core.sources import Formula, Row, in_float64_for_16_bits

_family = Family("elliptic")


def _complete(name: str, kind: int, argument: str = "m") -> Function:
    rows = Row(name), Row(f"{name}_with_slope"), Row("elliptic_derivative", lowest=2, kind=kind)
    return _family.declare(name, {argument: Kind.REAL}, *rows)


def _with_partials(name: str, arguments: str) -> Function:
    return _family.declare(
        name,
        dict.fromkeys(arguments.split(), Kind.REAL),
        Row(name),
        Row(f"{name}_with_partials"),
        Row(f"{name}_derivative", highest=HIGHEST_DERIVATIVE),
    )


def _jacobi_slope(wanted: Partial, _: Array, m: Array, sn: Array, cn: Array, dn: Array) -> Array:
    return (cn * dn, -sn * dn, -m * sn * cn, dn)[wanted.result]


ellipk = _complete("ellipk", 1)
ellipe = _complete("ellipe", 2)
ellipkm1 = _complete("ellipkm1", 3, "p")
ellipkinc = _with_partials("ellipkinc", "phi m")
ellipeinc = _with_partials("ellipeinc", "phi m")
elliprc = _with_partials("elliprc", "x y")
elliprf = _with_partials("elliprf", "x y z")
elliprd = _with_partials("elliprd", "x y z")
elliprg = _with_partials("elliprg", "x y z")
elliprj = _with_partials("elliprj", "x y z p")
ellipj = _family.declare(
    "ellipj",
    {"u": Kind.REAL, "m": Kind.REAL},
    in_float64_for_16_bits("ellipj"),
    Row("ellipj"),
    *(
        Row(f"ellipj_{part}", results=[i], when=lambda use: not use.is_16_bit)
        for i, part in enumerate(["sn", "cn", "dn", "ph"])
    ),
    Formula(
        _jacobi_slope,
        needs=lambda _: [Partial(result, (0, 0)) for result in range(3)],
        only=lambda wanted: wanted.counts == (1, 0),
    ),
    Row("ellipj_with_partials"),
    Row("ellipj_derivative", highest=3),
    results=(Kind.REAL,) * 4,
)
