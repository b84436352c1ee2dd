"""The nodes of the Fermi-Dirac integral's trapezoidal rule, and the constants of its series."""

from collections.abc import Iterator
from typing import NamedTuple

from fitting import emit
from mpmath import mp, mpf

# From here on, Dirichlet's eta at an even number rounds to 1.
ETAS = 28


class Rule(NamedTuple):
    """The nodes crowd doubly exponentially toward 0, are `step` apart where the integrand's poles
    may be near, and spread out again from `spreads_at`, over each `spreading`."""

    step: mpf
    spreads_at: int
    spreading: int
    first: float
    last: float

    def node(self, u: mpf) -> mpf:
        crowded = 2 * mp.log1p(mp.exp(u / 2 - mp.exp(-u / 2)))
        return crowded * (1 + mp.exp((u - self.spreads_at) / self.spreading))

    def rows(self) -> list[list[mpf]]:
        steps = (i * self.step for i in range(-20, 400))
        nodes = ((self.node(u), u) for u in steps)
        return [
            [mp.log(t), mp.log(mp.diff(self.node, u)) - t, mp.exp(-t), -mp.expm1(-t) / t]
            for t, u in nodes
            if self.first < t < self.last
        ]


RULES = {
    "Single": Rule(mpf(7) / 8, 41, 8, 1e-8, 115),
    "Double": Rule(mpf(15) / 32, 120, 20, 1e-17, 240),
}


def sections() -> Iterator[str]:
    for precision, rule in RULES.items():
        rows = rule.rows()
        yield f"constexpr int k{precision}FermiNodes = {len(rows)};\n"
        yield emit.double_table(
            f"fermi_node_{precision.lower()}",
            "For each node t: log(t), log(weight) - t, exp(-t) and (1 - exp(-t)) / t",
            (entry for row in rows for entry in row),
        )
    yield f"constexpr int kEtas = {ETAS};\n"
    yield emit.double_table(
        "twice_even_eta", "Entry k is 2 eta(2 k).", (2 * mp.altzeta(2 * k) for k in range(ETAS + 1))
    )
