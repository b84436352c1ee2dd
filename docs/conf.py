"""Sphinx's settings. The reference is made from the installed package."""

import sys
from pathlib import Path

import jax_specialops

sys.path.append(str(Path(__file__).resolve().parent / "site"))

project = "jax_specialops"
version = release = jax_specialops.__version__
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx.ext.napoleon",
    "reference",
]
nitpicky = True

myst_heading_anchors = 3
default_role = "literal"
smartquotes = False

autodoc_typehints = "none"
autosummary_generate = False
add_module_names = False
toc_object_entries_show_parents = "hide"
napoleon_custom_sections = ["Definition", "Domain", "Edge values", "Derivatives"]

html_theme = "furo"
html_title = project
html_show_copyright = False
html_copy_source = False
html_static_path = ["site/style.css"]
html_css_files = ["style.css"]
