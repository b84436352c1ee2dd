"""Gauss's rules for the two ends of a trapezoidal sum in log(t)."""

from collections.abc import Iterator

from fitting import emit
from mpmath import mp, mpf

# The ratio of neighbouring nodes, and how many nodes stand for all those past an end.
RULES = {"Single": (mpf("2.5"), 3), "Double": (mpf("1.625"), 8)}


def _rule(ratio: mpf, count: int, power: mpf) -> list[mpf]:
    """For the sum over i > 0 of f(ratio^-i), where f(t) is t^power times a polynomial."""
    with mp.workprec(1000):
        moments = [1 / (ratio ** (power + n) - 1) for n in range(2 * count)]
        hankel = mp.matrix([moments[i : i + count] for i in range(count)])
        orthogonal = mp.lu_solve(hankel, [-moment for moment in moments[count:]])
        nodes = mp.polyroots([1, *list(orthogonal)[::-1]], maxsteps=1000, extraprec=1000)
        powers = mp.matrix([[t ** (power + n) for t in nodes] for n in range(count)])
        weights = mp.lu_solve(powers, moments[:count])
    return [x for pair in zip(nodes, weights, strict=True) for x in pair]


def sections() -> Iterator[str]:
    for precision, (ratio, count) in RULES.items():
        yield (
            f"constexpr double k{precision}NodeRatio = {float(ratio)!r};\n"
            f"constexpr double k{precision}NodeStep = {float(mp.log(ratio))!r};\n"
            f"constexpr int k{precision}TailNodes = {count};\n"
        )
        yield emit.double_table(
            f"tail_rule_{precision.lower()}",
            "Each node and its weight, for a sum like sqrt(t) and then for one like t",
            [*_rule(ratio, count, mpf(0.5)), *_rule(ratio, count, mpf(1))],
        )
