"""A Sphinx extension that appends every public function to functions.md, a section per family."""

import inspect
import sys
from collections import defaultdict

from sphinx.application import Sphinx

import jax_specialops as so
from jax_specialops._core import registry

FUNCTIONS = registry.COMPLEX_FUNCTIONS | registry.FUNCTIONS


def _section(title: str, introduction: str, names: list[str]) -> str:
    summary = [".. autosummary::", "   :nosignatures:", "", *(f"   {name}" for name in names), ""]
    entries = [f".. autofunction:: {name}" for name in names]
    body = "\n".join(
        [f".. currentmodule:: {so.__name__}", "", introduction, "", *summary, *entries]
    )
    return f"\n## {title}\n\n```{{eval-rst}}\n{body}\n```\n"


def _reference() -> str:
    families: dict[str, list[str]] = defaultdict(list)
    for name, function in sorted(FUNCTIONS.items()):
        families[function.family].append(name)
    tools = [name for name in so.__all__ if name not in FUNCTIONS and callable(getattr(so, name))]
    sections = [
        _section(
            family.replace("_", " ").title(),
            inspect.cleandoc(sys.modules[f"{so.__name__}.{family}"].__doc__ or ""),
            names,
        )
        for family, names in sorted(families.items())
    ]
    return "".join([*sections, _section("Tools", "", tools)])


def _append_reference(_: Sphinx, page: str, source: list[str]) -> None:
    if page == "functions":
        source[0] += _reference()


def setup(app: Sphinx) -> None:
    app.connect("source-read", _append_reference)
    # Sphinx cannot tell that a function was added.
    app.connect("env-get-outdated", lambda *_: ["functions"])
