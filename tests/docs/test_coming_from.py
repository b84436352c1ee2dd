"""The manual's lists of what differs from SciPy and JAX are true, and leave nothing out."""

import inspect
import itertools
import math
import re

import jax
import numpy as np
import pytest
from scipy import special
from support.programs import ROOT

import jax_specialops as so
from jax_specialops._core import registry
from jax_specialops._core.signature import Kind

PAGE = (ROOT / "docs" / "coming-from.md").read_text()
ROWS = [
    (re.findall(r"`(\w+)`", names), *rest)
    for names, *rest in re.findall(
        r"^\| (.*) \| `(.*)` \| (.*) \| (.*) \|$",
        re.search(r"^\| functions \| where .*?\n\n", PAGE, re.M | re.S)[0],
        re.M,
    )
]
# Where two primitives share a name, the first is the one that takes a real variable.
DECLARED = {function.name: function for function in reversed(registry.DECLARED)}
SHARED = sorted(name for name in DECLARED if hasattr(special, name) and name != "softplus")
REALS = [-math.inf, -2.0, -1.5, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 4.0, math.inf, math.nan]
FURTHER = {
    **dict.fromkeys(["ive", "kve"], ((1.0, 1e10),)),
    **dict.fromkeys(["gammaincinv", "gammainccinv"], ((1e-300, -1.0), (1e-300, 2.0))),
    "stdtrit": ((1.5, 1e-300),),
}
WORDS = {
    "NaN": lambda x, _: np.isnan(x),
    "0": lambda x, _: x == 0,
    "1": lambda x, _: x == 1,
    "inf": lambda x, _: x == np.inf,
    "\N{MINUS SIGN}inf": lambda x, _: x == -np.inf,
    "infinite": lambda x, _: np.isinf(x),
    "its negative": lambda x, other: np.isclose(x, -other),
    "wrong": lambda x, other: x != other,
    **dict.fromkeys(["a number", "the limit", "the value"], lambda x, _: ~np.isnan(x)),
}


def points(name):
    kinds = DECLARED[name].arguments.values()
    grid = itertools.product(*(range(-2, 3) if kind is Kind.INTEGER else REALS for kind in kinds))
    # SciPy never returns from some of these.
    finite = {"hyp1f1": 3, "hyp2f1": 3}.get(name, 0)
    return [p for p in grid if all(map(math.isfinite, p[:finite]))] + [*FURTHER.get(name, ())]


@pytest.mark.parametrize("name", SHARED)
def test_the_edge_values_that_differ_from_scipys_are_those_listed(name):
    given = points(name)
    columns = [np.array(column) for column in zip(*given, strict=True)]
    rows = [row[1:] for row in ROWS if not row[0] or name in row[0]]
    with np.errstate(all="ignore"):
        ours, theirs = (np.atleast_2d(getattr(m, name)(*columns)) for m in (so, special))
        differs = ~np.isclose(ours, theirs, rtol=1e-9, atol=1e-14, equal_nan=True)
    used = {rows[0]}
    for output, i in np.argwhere(differs):
        x, y = ours[output, i], theirs[output, i]
        names = vars(math) | dict(zip(DECLARED[name].arguments, given[i], strict=True))
        names |= {"has_nan": np.isnan(given[i]).any(), "has_inf": np.isinf(given[i]).any()}
        fitting = {r for r in rows if WORDS[r[1]](x, y) and WORDS[r[2]](y, x) and eval(r[0], names)}
        assert fitting, f"{name}{given[i]} is {x}, and in SciPy {y}"
        used |= fitting
    assert used == set(rows)


def test_the_list_names_only_functions_that_were_compared():
    assert {name for names, *_ in ROWS for name in names} <= set(SHARED)


def named_parameters(function):
    kinds = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY
    parameters = inspect.signature(function).parameters.values()
    return [p.name for p in parameters if p.kind in kinds and p.name not in ("out", "tol")]


@pytest.mark.parametrize(
    ("heading", "libraries"), [("SciPy", [special]), ("JAX", [jax.scipy.special, jax.nn])]
)
def test_the_keywords_that_differ_are_those_listed(heading, libraries):
    sentence = re.search(rf"^## {heading}$.*?The keywords differ in (.*?)\.", PAGE, re.M | re.S)[1]
    listed, found, compared = set(re.findall(r"`(\w+)`", sentence)), set(), set()
    for library, name in itertools.product(libraries, DECLARED):
        theirs = getattr(library, name, None)
        if theirs is None or isinstance(theirs, np.ufunc):
            continue
        ours, theirs = named_parameters(getattr(so, name)), named_parameters(theirs)
        assert len(ours) >= len(theirs), name
        compared.add(name)
        found |= {name} if ours[: len(theirs)] != theirs else set()
    # An older JAX lacks some of the functions.
    assert found == listed & compared != set()


def test_jaxs_further_arguments_are_accepted():
    n, m, angle = np.array([3]), np.array([2]), np.array([0.7])
    theirs = jax.scipy.special.sph_harm_y(n, m, angle, angle, n_max=3)
    np.testing.assert_allclose(so.sph_harm_y(n, m, angle, angle, n_max=3), theirs, rtol=1e-12)
    assert so.log_ndtr(-30.0, 5) == so.log_ndtr(-30.0, series_order=0) == so.log_ndtr(-30.0)
    with pytest.raises(ValueError, match="diff_n must be None"):
        so.sph_harm_y(n, m, angle, angle, 1)
