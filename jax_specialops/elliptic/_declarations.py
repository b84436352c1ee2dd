"""The declarations of the elliptic integrals and of Jacobi's functions."""

from jax import Array

from jax_specialops._core.registry import Family
from jax_specialops._core.signature import Partial
from jax_specialops._core.sources import Formula, is_16_bit

_family = Family("elliptic")


def _jacobi_slope(wanted: Partial, _: Array, m: Array, sn: Array, cn: Array, dn: Array) -> Array:
    return (cn * dn, -sn * dn, -m * sn * cn, dn)[wanted.result]


ellipk = _family.declare("ellipk", "m")
ellipe = _family.declare("ellipe", "m")
ellipkm1 = _family.declare("ellipkm1", "p")
ellipkinc = _family.declare("ellipkinc", "phi m")
ellipeinc = _family.declare("ellipeinc", "phi m")
ellippi = _family.declare("ellippi", "n m")
ellippiinc = _family.declare("ellippiinc", "n phi m")
cel = _family.declare("cel", "kc p a b")
elliprc = _family.declare("elliprc", "x y")
elliprf = _family.declare("elliprf", "x y z")
elliprd = _family.declare("elliprd", "x y z")
elliprg = _family.declare("elliprg", "x y z")
elliprj = _family.declare("elliprj", "x y z p")
ellipj = _family.declare(
    "ellipj",
    "u m",
    Formula(
        _jacobi_slope,
        needs=lambda _: [Partial(result, (0, 0)) for result in range(3)],
        only=lambda wanted: wanted.counts == (1, 0),
        is_preferred=True,
    ),
    when={"ellipj_in_float64": is_16_bit}
    | {
        f"ellipj_{part}": lambda request: not request.is_16_bit for part in ("sn", "cn", "dn", "ph")
    },
)
