"""A fit and constants for Riemann's zeta function."""

from collections.abc import Iterator

from fitting import emit
from fitting.polynomials import Problem
from mpmath import mp, mpf

LOGGED_INTEGERS = 40


# It is differentiated, so it is tight and reaches a little past the range in use.
def _near(_: int) -> Problem:
    def without_pole(s: mpf) -> mpf:
        return (s - 1) * mp.zeta(s)

    return Problem(
        lambda s: (without_pole(s) - 0.5) / s,
        mpf("-1.1"),
        mpf("2.1"),
        lambda s: (abs(s) + 0.5) / without_pole(s),
        tolerance=0.1,
    )


def sections() -> Iterator[str]:
    yield emit.polynomial("zeta_near", "((t - 1) zeta(t) - 1/2) / t", _near)
    yield emit.split_constant("kLogTwoPi", mp.log(2 * mp.pi))
    yield f"constexpr int kLoggedIntegers = {LOGGED_INTEGERS};\n"
    yield emit.double_table(
        "log_of_integer",
        "Entry k > 0 is log(k).",
        (mp.log(max(k, 1)) for k in range(LOGGED_INTEGERS + 1)),
    )
