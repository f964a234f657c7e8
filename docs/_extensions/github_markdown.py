"""Adapt Markdown that is written for GitHub: titled code blocks, HTML anchors and source links.

A linked source file becomes a page of the site, in which `#L12` selects line 12 as on GitHub.
"""

import os
import re
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from sphinx.application import Sphinx
from sphinx.config import Config

LEXER_NAMES = {".py": "python", ".lean": "lean4", ".txt": "text"}
SOURCE_LINK = re.compile(r"\]\((\.\./[^)#\s]+\.(?:py|lean|txt))(#L\d+)?\)")
ANCHOR_LINK = re.compile(r"\]\((?:([\w./-]+)\.md)?#([^)\s]+)\)")
ROOT_PAGE_LINK = re.compile(r"\]\(\.\./(CHANGELOG|CONTRIBUTING)\.md")  # included by a page of docs/
TITLED_FENCE = re.compile(r'^```(\w+) title="(.+)"$', re.MULTILINE)
QUOTED_MATH = re.compile(r"\$`([^`\n]+)`\$")

linked_paths: set[Path] = set()  # relative to the repository; complete only under `sphinx -E`


def setup(app: Sphinx) -> None:
    """Register the extension."""
    app.add_lexer("csv", TextLexer)
    app.connect("config-inited", add_url_scheme)
    app.connect("source-read", rewrite_page)
    app.connect("html-collect-pages", iter_source_pages)


def add_url_scheme(app: Sphinx, config: Config) -> None:
    """Make MyST write the link `url:PATH#FRAGMENT` as the relative URL, without resolving it."""
    scheme = {"url": "{{path}}#{{fragment}}"}
    config.myst_url_schemes = {"http": None, "https": None, "url": scheme}


def rewrite_page(app: Sphinx, page_name: str, source: list[str]) -> None:
    """Translate the Markdown in `source[0]` to MyST."""
    page_path = Path(app.env.doc2path(page_name))

    def rewrite_source_link(match: re.Match[str]) -> str:
        target = (page_path.parent / match[1]).resolve()
        if not target.is_file():  # MyST warns about it
            return match[0]
        linked_paths.add(path := target.relative_to(app.srcdir.parent))
        url = Path(os.path.relpath(app.srcdir / "source" / path, page_path.parent)).as_posix()
        return f"](url:{url}.html{match[2] or ''})"

    def rewrite_anchor_link(match: re.Match[str]) -> str:
        page, anchor = match[1] or page_path.stem, match[2]
        is_html_anchor = anchor in read_html_anchors(page_path.parent / f"{page}.md")
        return f"](url:{page}.html#{anchor})" if is_html_anchor else match[0]

    if page_path.suffix == ".md":
        text = TITLED_FENCE.sub(r"```{code-block} \1\n:caption: \2\n", source[0])
        text = ROOT_PAGE_LINK.sub(lambda match: f"]({match[1].lower()}.md", text)
        text = ANCHOR_LINK.sub(rewrite_anchor_link, text)
        source[0] = SOURCE_LINK.sub(rewrite_source_link, QUOTED_MATH.sub(r"{math}`\1`", text))


@cache
def read_html_anchors(path: Path) -> set[str]:
    """Return the ids of the `<a>` elements of a page. MyST resolves only links to headings."""
    text = path.read_text(encoding="utf-8") if path.is_file() else ""
    return set(re.findall(r'<a id="([^"]+)">', text))


def iter_source_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    """Yield the name, context and template of the page of each linked file."""
    formatter = HtmlFormatter(linenos="inline", linespans="L", cssclass="highlight source-file")
    for path in sorted(linked_paths):
        text = (app.srcdir.parent / path).read_text(encoding="utf-8")
        lexer = get_lexer_by_name(LEXER_NAMES[path.suffix], stripnl=False)
        code = highlight(text, lexer, formatter).replace('<span id="L-', '<span id="L')
        title = escape(path.as_posix())
        context = {"title": title, "body": f"<h1>{title}</h1>{code}"}
        yield f"source/{path.as_posix()}", context, "page.html"
