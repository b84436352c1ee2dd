"""The rows for the modified Bessel functions and the Matérn kernel."""

from typing import Any

from harness.case import (
    Case,
    ahead_of_peers,
    at_negative_orders,
    built_on,
    complex_bessel,
    in_scipy,
    real_order,
    same_name,
)

_TARGETS = {"i0e": ahead_of_peers(1.2, 1.2), "k0": ahead_of_peers(2, 1.2)}
_ORDERS = (0, 10)


def _fixed_order(name: str) -> Case:
    peers = same_name(name, "CuPy", "SciPy")
    if name[0] == "i":
        peers |= same_name(name, "JAX", "PyTorch")
    else:
        peers |= same_name(f"{'scaled_' * (name[-1] == 'e')}modified_bessel_{name[:2]}", "PyTorch")
    return Case(name, ((0 if name[0] == "i" else 0.01, 50),), peers, _TARGETS.get(name, {}))


def _matern(np: Any, special: Any, nu: Any, r: Any) -> Any:
    z = np.sqrt(2 * nu) * r
    return 2 * (z / 2) ** nu * special.kv(nu, z) / special.gamma(nu)


_LOG_IV = in_scipy(lambda np, special, v, x: np.log(special.ive(v, x)) + x)
_LOG_KV = in_scipy(lambda np, special, v, x: np.log(special.kve(v, x)) - x)
_LOG_IVE = in_scipy(lambda np, special, v, x: np.log(special.ive(v, x)))
_RATIO = in_scipy(lambda np, special, v, x: special.ive(v + 1, x) / special.ive(v, x))
_LOG_HYP0F1 = in_scipy(lambda np, special, b, x: np.log(special.hyp0f1(b, x)))
_MATERN_SQDIST = in_scipy(lambda np, special, nu, r2: _matern(np, special, nu, np.sqrt(r2)))

CASES = [
    *map(_fixed_order, ["i0", "i1", "i0e", "i1e", "k0", "k1", "k0e", "k1e"]),
    *real_order("kv", 30, 3, 3),
    *real_order("iv", 50, 3, 3),
    Case("kve", (_ORDERS, (0.01, 30)), same_name("kve", "SciPy")),
    Case("ive", (_ORDERS, (0.01, 50)), same_name("ive", "SciPy")),
    Case("log_kv", (_ORDERS, (0.01, 30)), _LOG_KV),
    Case("log_iv", (_ORDERS, (0.01, 50)), _LOG_IV),
    Case("log_iv", (383.0, (100, 2000)), _LOG_IV),
    Case("matern", ((0.1, 10), (0, 5)), in_scipy(_matern)),
    Case("matern", (1.3, (0, 5)), in_scipy(_matern)),
    Case("matern", (2.5, (0, 5)), in_scipy(_matern)),
    # The slowest region.
    Case("iv", ((-26, 0), (0.01, 50)), same_name("iv", "SciPy"), note="v < 0"),
]

_BY_NAME = {case.name: case for case in CASES if case.label == case.name}
CASES += [
    at_negative_orders(_BY_NAME["iv"]),
    complex_bessel("kv", _BY_NAME["kv"]),
    Case("spherical_in", (5, (0.01, 50)), same_name("spherical_in", "SciPy")),
    Case("spherical_kn", (5, (0.01, 50)), same_name("spherical_kn", "SciPy")),
    built_on(_BY_NAME["log_iv"], 0.5, "log_ive", peers=_LOG_IVE),
    built_on(_BY_NAME["ive"], 0.5, "iv_ratio", peers=_RATIO),
    built_on(_BY_NAME["log_iv"], 0.5, "log_hyp0f1", (1, 11), (0, 625), peers=_LOG_HYP0F1),
    built_on(_BY_NAME["matern"], 0.5, "matern_sqdist", (0.1, 10), (0, 25), peers=_MATERN_SQDIST),
]
