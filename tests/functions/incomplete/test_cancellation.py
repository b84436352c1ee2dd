"""Higher derivatives that are far smaller than the terms of their plain formulas."""

import pytest
from functions.incomplete.references import REFERENCES, TAIL_REFERENCES
from support.one_partial import assert_exact

from jax_specialops.incomplete import _declarations

CASES = {
    "a quantile at large shapes": [
        ("gammaincinv", (1000, 0.50005), (2, 0)),
        ("gammaincinv", (100, 0.499), (3, 0)),
        ("gammainccinv_exp", (1e9, -40), (2, 1)),
        ("betaincinv", (900, 1e6, 0.49), (3, 0, 0)),
    ],
    "a quantile deep in the upper tail": [("betainccinv_exp", (6e8, 700, -1260), (0, 0, 3))],
    "by the end of a tiny shape": [("betainc", (1e-14, 3, 1e-13), (0, 1, 2))],
    "a logarithm at one vast shape": [
        ("log_betainc", (1e12, 1.5, 1e-5), (1, 2, 0)),
        ("log_betainc", (1e10, 3, 0.5), (2, 0, 0)),
    ],
    "a narrow interval": [
        ("log_gammainc_diff", (2.5, 1.5, 1.5 + 1e-12), (1, 0, 2)),
        ("log_betainc_diff", (2, 0.5, 0.3, 0.3 + 1e-10), (0, 1, 1, 1)),
        ("log_stdtr_diff", (4, -2, -1.9999), (1, 3, 0)),
    ],
    "a few deviations out": [
        ("log_gammaincc", (2.5, 60), (0, 10)),
        ("log_betaincc", (2.5, 100, 0.33), (0, 0, 10)),
        ("log_stdtr", (100, -8), (0, 10)),
    ],
}


@pytest.mark.parametrize(
    ("name", "point", "counts"),
    [pytest.param(*case, id=f"{kind}: {case[0]}") for kind in CASES for case in CASES[kind]],
)
def test_a_derivative_keeps_its_digits(name, point, counts):
    reference = (REFERENCES | TAIL_REFERENCES)[name]
    assert_exact(getattr(_declarations, name), reference, point, counts)
