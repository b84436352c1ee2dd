"""The rows for the two real branches of Lambert's W."""

from harness.case import Case, ahead_of_peers, of_complex, same_name

import jax_specialops as so

_LIBRARIES = ("CuPy", "SciPy")

CASES = [
    Case("lambertw", ((-0.36, 100),), same_name("lambertw", *_LIBRARIES), ahead_of_peers(3, 1.2)),
    Case(
        "lambertw",
        ((-0.3678, 0),),
        dict.fromkeys(_LIBRARIES, lambda lib, x: lib.special.lambertw(x, -1)),
        note="k = -1",
        ours=lambda x: so.lambertw(x, -1),
    ),
]
CASES.append(
    of_complex("lambertw", (-10 - 10j, 10 + 10j), peers=same_name("lambertw", *_LIBRARIES))
)
CASES.append(
    Case(
        "wrightomega",
        ((-20, 20),),
        same_name("wrightomega", "SciPy"),
        ahead_of_peers(0.7, 0.4, "copy"),
    )
)
