"""The pipe tables of a Markdown file, by the GitHub Flavored Markdown (GFM) grammar."""

import re
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from exactrecall._expressions.markup_symbols import CLOSE, OPEN
from exactrecall._tables.parsing.flattener import parse_latex_cell
from exactrecall._tables.parsing.grid import MAX_CELLS, Entry, Grid
from exactrecall._tables.parsing.markup import detect_ambiguous_superscript, normalize_text
from exactrecall._tex.tokens import SourceLocation
from exactrecall._validation.limits import check_limit

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_MATH = re.compile(r"(\$\$?)(`?)((?:\\.|[^\\$])+?)\2\1")
_INLINE_SYNTAX = re.compile(r"[\\`*_~\[<&$]")
_FOOTNOTE_REFERENCE = re.compile(r"\[\^[^\s\]]+\]")
_INVISIBLE_HTML = re.compile(r"</?(?:b|i|u|em|strong|ins|mark|code|span|a)(?:\s[^>]*)?>|<!--.*-->")
_HTML_MARKUP = {
    "<sup>": f"^{OPEN}",
    "</sup>": CLOSE,
    "<sub>": f"_{OPEN}",
    "</sub>": CLOSE,
    **dict.fromkeys(("<br>", "<br/>", "<br />"), "\n"),
}


def parse_markdown_grids(text: str, file: str) -> list[Grid]:
    """Return a grid for each table that a GFM renderer shows."""
    check_limit(f"{file}: number of cell separators", text.count("|"), 2 * MAX_CELLS)
    parser = _build_parser()
    environment: dict[str, object] = {}  # collects link reference definitions
    tokens = parser.block.parse(text, parser, environment, []) or []
    grids: list[Grid] = []
    location, end_line = SourceLocation(file, 1), -1
    for previous, token in pairwise([None, *tokens]):
        assert token is not None
        start_line = token.map[0] if token.map else None
        if token.type == "table_open" and token.map:
            grids.append(Grid([], header_row_count=1, kind="markdown"))
            end_line = token.map[1]
        elif token.type in ("blockquote_close", "list_item_close"):
            end_line = -1
        elif token.type == "tr_open" and start_line is not None:
            location = SourceLocation(file, start_line + 1)
            grids[-1].rows.append([])
        elif previous and previous.type in ("th_open", "td_open"):
            markup = _flatten_inline(token.content, location, environment)
            error = detect_ambiguous_superscript(markup, [token.content])
            grids[-1].rows[-1].append(Entry(markup, location, error=error))
        elif token.type == "paragraph_open" and start_line == end_line:
            # markdown-it ends a table early once it has padded 65,536 missing cells.
            raise location.create_error(
                "the rows of a table must have about as many cells as its header"
            )
    for grid in grids:
        grid.rows[1:] = [row for row in grid.rows[1:] if any(entry.markup for entry in row)]
    return grids


def parse_markdown_cell(source: str, location: SourceLocation) -> str:
    """Return the markup that the source of one table cell shows."""
    return _flatten_inline(source.replace("\\|", "|").strip(), location, {})


def _flatten_inline(source: str, location: SourceLocation, environment: dict[str, object]) -> str:
    if not _INLINE_SYNTAX.search(source):
        return normalize_text(source)
    parts = []
    [inline] = _build_parser().parseInline(source, environment)
    for token in inline.children or ():
        text = token.content
        if token.type == "math":
            with suppress(ValueError):
                text = parse_latex_cell(f"${text}$", location)
        elif token.type == "html_inline":
            text = "" if _INVISIBLE_HTML.fullmatch(text) else _HTML_MARKUP.get(text.lower(), text)
        elif token.type in ("s_open", "s_close"):  # a deleted number is not a value
            text = token.markup
        elif token.type == "image":
            text = f"![{text}]"
        parts.append(text)
    return normalize_text("".join(parts))


def _parse_math(state: "StateInline", silent: bool) -> bool:
    """Apply the inline rule for `$...$`, whose content is LaTeX and not Markdown."""
    match = _MATH.match(state.src, state.pos, state.posMax)
    if match and not silent:
        state.push("math", "", 0).content = match[3]
    state.pos = match.end() if match else state.pos
    return match is not None


def _skip_footnote_reference(state: "StateInline", silent: bool) -> bool:
    match = _FOOTNOTE_REFERENCE.match(state.src, state.pos, state.posMax)
    state.pos = match.end() if match else state.pos
    return match is not None


@cache
def _build_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "math", _parse_math)
    parser.inline.ruler.before("link", "footnote_reference", _skip_footnote_reference)
    return parser
