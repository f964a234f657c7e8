"""Typeset formulas with KaTeX during the build, so that the pages need no script or network.

A formula that KaTeX rejects is a warning. `make docs` installs KaTeX.
"""

import json
import subprocess
from functools import partial

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

# Reads one request from each line of stdin, and writes one response line for it.
SERVER_SCRIPT = """
const katex = require(process.argv[1]);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  try {
    console.log(JSON.stringify({ html: katex.renderToString(...JSON.parse(line)) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message }));
  }
});
"""

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    """Register the extension, and start the Node.js process that runs KaTeX."""
    katex_directory = app.srcdir.parent / "build/katex/node_modules/katex/dist"
    server = subprocess.Popen(
        ["node", "--eval", SERVER_SCRIPT, katex_directory / "katex.js"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    visitors = partial(write_formula, server), None
    app.add_html_math_renderer("katex", visitors, visitors)
    app.config.html_static_path.append(str(katex_directory))
    app.add_css_file("katex.min.css")
    app.connect("build-finished", lambda *_: server.communicate())


def write_formula(
    server: subprocess.Popen[str], translator: HTML5Translator, node: nodes.Element
) -> None:
    """Append the HTML of the inline or displayed formula `node` to the page."""
    options = {"displayMode": isinstance(node, nodes.math_block)}
    print(json.dumps([node.astext(), options]), file=server.stdin, flush=True)
    response = json.loads(server.stdout.readline())
    if "error" in response:
        logger.warning("%s", response["error"], location=node)
    translator.body.append(response.get("html", ""))
    raise nodes.SkipNode
