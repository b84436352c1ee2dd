"""Finds a function's rows in the compiled tables, as kernels/methods/ladders.h names them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from jax_specialops._core import backends
from jax_specialops._core.launch import describe
from jax_specialops._core.sources import Condition, Row

_STEP = re.compile(
    r"_(with_(slopes?|partials|hessian)|hessian|((mixed|second|third)_)?derivative)$"
)


def _family_of(table: str) -> str:
    return PurePosixPath(table).parent.name


@cache
def _ladders() -> dict[tuple[str, str], list[str]]:
    """The rows' names, by family and stem."""
    ladders = defaultdict(list)
    for name in backends.cpu.rows():
        ladders[_family_of(describe(name).table), _STEP.sub("", name)].append(name)
    return dict(ladders)


@cache
def _uses() -> dict[str, dict[tuple[str, str], dict[str, Any]]]:
    """By function and ladder, the fields that kernels/runtime/use.h gives its rows."""
    uses: dict[str, dict[tuple[str, str], dict[str, Any]]] = defaultdict(dict)
    for use in backends.cpu.uses():
        function, family = use.pop("function"), _family_of(use.pop("table"))
        uses[function] |= {(family, stem): use for stem in use.pop("stems").split()}
    return dict(uses)


def _rows(family: str, function: str, when: Mapping[str, Condition]) -> Iterator[Row]:
    own: dict[tuple[str, str], dict[str, Any]] = {}
    if (family, function) in _ladders():
        own[family, function] = {}
    for ladder, fields in (own | _uses().get(function, {})).items():
        for name in _ladders()[ladder]:
            yield Row(name, when=when.get(name), **fields)


def _precedence(row: Row) -> tuple[int, ...]:
    """The lower steps come first. Of two that are alike, it is the one for special calls."""
    about = describe(row.name)
    step = about.is_counted, about.order, about.parameter_order
    return not row.closed_orders, *step, -len(about.results), row.when is None


def find_rows(family: str, function: str, when: Mapping[str, Condition]) -> list[Row]:
    """The ladder of its own name and those that it uses, with the preferred rows first."""
    rows = sorted(_rows(family, function, when), key=_precedence)
    if not rows:
        raise RuntimeError(
            f"{function}: no compiled table of the family {family} serves it. If the tables in "
            "kernels/ do, the build is older than the Python source. Build it again: "
            "pip install -e ."
        )
    if unknown := when.keys() - {row.name for row in rows}:
        raise ValueError(f"{function}: it has no row named {min(unknown)}")
    return rows
