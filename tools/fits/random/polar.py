"""The short Gauss-Legendre rule that float32 von Mises draws take."""

from collections.abc import Iterator

from fitting import emit
from mpmath import mp

NODES = 13


def sections() -> Iterator[str]:
    yield f"constexpr int kShortRuleNodes = {NODES};\n"
    nodes, weights = mp.gauss_quadrature(NODES, "legendre01")
    yield emit.double_table("short_rule_node", "On [0, 1]", nodes)
    yield emit.double_table("short_rule_weight", "They add up to 1", weights)
