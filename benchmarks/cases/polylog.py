"""The rows for the polylogarithm and the Fermi-Dirac integral, which no peer has."""

from harness.case import Case

CASES = [
    Case("polylog", ((0.5, 5), (-10, 1))),
    Case("polylog", (1.5, (0, 1))),
    Case("fermi_dirac", ((-0.5, 4), (-10, 40))),
    Case("fermi_dirac", (0.5, (-10, 40))),
]
