"""The family's released FFI targets, as rows for contract/test_released_targets.py."""

import numpy as np
from support.targets import N, V, X, one_derivative, plain, value_and_slope_rows, with_slopes

RELEASED = {
    "gammaln": plain("gammaln", np.array([0.3, 2.0, 90.0])),
    "digamma": plain("digamma", X),
    "polygamma": plain("polygamma", N, X),
    **value_and_slope_rows("gamma", "rgamma"),
    "gamma_power_derivative": one_derivative("rgamma", (X,), {"in_x": 3}, form=5),
    "gamma_quotient_derivative": one_derivative(
        "poch", (V, X), {"in_first": 1, "in_second": 2}, form=2
    ),
    "zeta_derivative": one_derivative("zeta", (V + 1, X), {"in_s": 1, "in_q": 2}),
    "riemann_zeta": plain("zeta", X),
    "riemann_zeta_with_slope": with_slopes("zeta", X),
    "riemann_zeta_derivative": one_derivative("zeta", (X,), {"in_s": 3}),
}
for name in ("beta", "betaln", "poch", "log_poch", "zeta"):
    RELEASED[name] = plain(name, V + 1, X)
    RELEASED[f"{name}_with_partials"] = with_slopes(name, V + 1, X)
