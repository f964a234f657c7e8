"""The Sphinx configuration. `make docs` builds the site in build/docs."""

import sys
from pathlib import Path

import exactrecall

sys.path.insert(0, str(Path(__file__).with_name("_extensions")))

project = html_title = "exactrecall"
version = release = exactrecall.__version__

extensions = [
    "myst_parser",
    "numpydoc",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "generated_reference",
    "github_markdown",
    "katex_math",
]

myst_enable_extensions = ["dollarmath"]
myst_dmath_allow_space = False  # as on GitHub, "$5 or $6" is text
myst_fence_as_directive = ["math"]
myst_heading_anchors = 4

smartquotes = False  # "--" is an option or a row of signs, not a dash
default_role = "code"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # the docstrings give the types
autosummary_generate = False
numpydoc_show_class_members = False
python_maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_copy_source = False
html_show_copyright = False
