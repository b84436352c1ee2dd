"""A Sphinx extension that appends every public function to functions.md, a section per module."""

import inspect
import sys
from collections import defaultdict

from sphinx.application import Sphinx

import jax_specialops as so


def _section(title: str, introduction: str, names: list[str]) -> str:
    summary = [".. autosummary::", "   :nosignatures:", "", *(f"   {name}" for name in names), ""]
    entries = [f".. autofunction:: {name}" for name in names]
    body = "\n".join(
        [f".. currentmodule:: {so.__name__}", "", introduction, "", *summary, *entries]
    )
    return f"\n## {title}\n\n```{{eval-rst}}\n{body}\n```\n"


def _reference() -> str:
    modules: dict[str, list[str]] = defaultdict(list)
    tools: list[str] = []
    for name in so.__all__:
        if callable(function := getattr(so, name)):
            is_tool = "._" in function.__module__
            (tools if is_tool else modules[function.__module__]).append(name)
    sections = [
        _section(
            module.rpartition(".")[2].replace("_", " ").title(),
            inspect.cleandoc(sys.modules[module].__doc__ or ""),
            names,
        )
        for module, names in sorted(modules.items())
    ]
    return "".join([*sections, _section("Tools", "", tools)])


def _append_reference(_: Sphinx, page: str, source: list[str]) -> None:
    if page == "functions":
        source[0] += _reference()


def setup(app: Sphinx) -> None:
    app.connect("source-read", _append_reference)
    # Sphinx cannot tell that a function was added.
    app.connect("env-get-outdated", lambda *_: ["functions"])
