"""Makes the API reference from the docstrings.

As a script it rewrites functions.md, which has each signature and the docstring's first line, and
the table of derivatives in limits.md. As a Sphinx extension it puts the whole docstrings in place.
"""

import importlib
import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jax_specialops as so
from jax_specialops._core import registry
from jax_specialops._core.primitive import Function

PAGE = Path(__file__).resolve().parents[1] / "functions.md"
LIMITS = PAGE.with_name("limits.md")
FUNCTIONS = registry.COMPLEX_FUNCTIONS | registry.FUNCTIONS
INTRODUCTION = """\
# API reference

<!-- Written by docs/site/reference.py from the docstrings. -->

After `import jax_specialops as so`, `help(so.kv)` gives a function's definition, domain, edge
values, derivatives and an example. The [built site](contributing.md#the-manual) shows them on this
page. There a letter in an edge value stands for any ordinary value in the domain, unless a
condition follows, and DLMF is NIST's Digital Library of Mathematical Functions.

[Types and gradients](calling.md) has the rules that all the functions share.
"""
GUIDES = {
    "activations": ["activations"],
    "probability": ["gamma", "incomplete", "normal"],
    "bessel": ["airy", "bessel", "modified_bessel"],
    "orders": ["legendre", "polynomials"],
    "integrals": ["elliptic", "hypergeometric", "integrals", "lambert", "polylog"],
}


class Section(NamedTuple):
    title: str
    text: str
    module: Any
    names: list[str]


def _first_line(thing: Any) -> str:
    return (inspect.getdoc(thing) or "").partition("\n")[0]


def _guided(module: Any, page: str) -> str:
    return f"{_first_line(module)} See [the guide]({page}.md)."


def _sections() -> Iterator[Section]:
    listed: set[str] = set()
    for family in sorted({function.family for function in FUNCTIONS.values()}):
        module = importlib.import_module(f"{so.__name__}.{family}")
        names = sorted(module.__all__)
        listed.update(names)
        page = next((page for page in GUIDES if family in GUIDES[page]), None)
        text = _guided(module, page) if page else _first_line(module)
        yield Section(family.replace("_", " ").title(), text, so, names)
    exported = vars(so)["__all__"]
    tools = [name for name in exported if name not in listed and callable(getattr(so, name))]
    yield Section(
        "Tools", "These act on a function or a program, or describe the installation.", so, tools
    )
    for name in "stats", "random", "numpyro":
        module = importlib.import_module(f"{so.__name__}.{name}")
        yield Section(module.__name__, _guided(module, name), module, module.__all__)


def _signature(thing: Any) -> str:
    parameters = inspect.signature(thing).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def _table(section: Section) -> str:
    rows = ["| call | gives |", "|---|---|"]
    for name in section.names:
        thing = getattr(section.module, name)
        summary = _first_line(thing).replace("|", "\\|")
        rows.append(f"| `{name}{_signature(thing)}` | {summary} |")
    return "\n".join(rows)


def _entries(section: Section) -> str:
    lines = [f".. currentmodule:: {section.module.__name__}", ""]
    lines += [".. autosummary::", "   :nosignatures:", "", *(f"   {n}" for n in section.names), ""]
    for name in section.names:
        kind = "class" if inspect.isclass(getattr(section.module, name)) else "function"
        members = "\n   :members:" * (kind == "class" and section.module is so.stats)
        lines.append(f".. auto{kind}:: {name}{members}")
    return "\n".join(["```{eval-rst}", *lines, "```"])


def page(in_full: bool = False) -> str:
    body = _entries if in_full else _table
    return INTRODUCTION + "".join(f"\n## {s.title}\n\n{s.text}\n\n{body(s)}\n" for s in _sections())


def _highest(function: Function, position: int) -> float:
    """How many derivatives it has in one argument."""
    signature = function.signature
    for order in range(1, 18):
        wanted = signature.values[0].raised(*[position] * order)
        if not any(source.gives(signature, wanted) for source in function.sources):
            return order - 1
    return float("inf")


def limits() -> str:
    groups: dict[tuple[float, float], list[str]] = defaultdict(list)
    complex_forms = {function.of_complex for function in registry.DECLARED}
    for name in sorted(FUNCTIONS):
        forms = (f for f in registry.DECLARED if f.name == name and f not in complex_forms)
        form = max(forms, key=lambda f: len(f.signature.differentiable))
        *others, last = (_highest(form, i) for i in form.signature.differentiable)
        groups[last, min(others, default=0)].append(f"`{name}`")
    rows = ["| in the last | in another | functions |", "|---|---|---|"]
    for orders, names in sorted(groups.items(), reverse=True):
        cells = (f"{order or ''}".replace("inf", "any") for order in orders)
        rows.append(f"| {' | '.join(cells)} | {', '.join(names)} |")
    table = re.compile(r"(?<=from the declarations\. -->\n).*(?=<!-- End)", re.DOTALL)
    return table.sub("\n".join(["", *rows, "", ""]), LIMITS.read_text())


def _expand(_: Any, name: str, source: list[str]) -> None:
    if name == PAGE.stem:
        source[0] = page(in_full=True)


def setup(app: Any) -> None:
    app.connect("source-read", _expand)
    # Sphinx cannot tell that a docstring has changed.
    app.connect("env-get-outdated", lambda *_: [PAGE.stem])


if __name__ == "__main__":
    PAGE.write_text(page())
    LIMITS.write_text(limits())
