"""The markup languages of reports: terminal text, Markdown and LaTeX."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from exactrecall._io.terminal import escape_control_characters
from exactrecall._tables.formatting.escaping import escape, escape_markdown
from exactrecall.claims._reports.unicode_math import convert_to_unicode

LINE_WIDTH = 100
LATEX_MACROS = r"""\providecommand{\claimformula}[1]{\par\nopagebreak\smallskip
  {\sbox0{$\displaystyle #1$}%
  \centering\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi\par}\smallskip}
\providecommand{\claimfield}[2]{\par{\raggedright\noindent\hangindent=2.4cm
  \makebox[2.4cm][l]{\textit{#1}}#2\par}}"""

_HEADING_WIDTH = 15
_INLINE_MATH = re.compile(r"(?<!\\)\$((?:\\.|[^$\\])+)\$", re.DOTALL)
# GitHub applies Markdown's escapes and emphasis within $...$, but not within $`...`$.
_MARKDOWN_IN_MATH = re.compile(r"\\[^A-Za-z]|[*<>\[\]&~]|(?<![A-Za-z0-9])_")


def escape_formula(formula: str) -> str:
    """Return the LaTeX `formula`, with each control character typeset as its escape sequence."""

    def escape_character(character: str) -> str:
        escaped = escape_control_characters(character)
        return character if escaped == character else rf"\backslash\mathtt{{{escaped[1:]}}}"

    return "".join(map(escape_character, formula.replace("\r\n", "\n").strip()))


@dataclass(frozen=True)
class Markup:
    """Terminal text, and the interface of the other languages.

    A parameter named `content` is already in the markup language, and `text` is not.
    `inline_math` is that of the paper. `page` is the stem of the page that is being written.
    """

    inline_math: bool
    page: str = ""

    def format_prose(self, text: str) -> str:
        """Format a paper's text, in which ``$...$`` is LaTeX if `inline_math` is set."""
        if not self.inline_math:
            return self.format_text(text)
        parts = _INLINE_MATH.split(text)
        return "".join(
            self.format_math(part, parts[index - 1][-1:], parts[index + 1][:1])
            if index % 2
            else self.format_text(part.replace(r"\$", "$"))
            for index, part in enumerate(parts)
        )

    def format_text(self, text: str) -> str:
        """Format `text` literally."""
        return escape_control_characters(text)

    def format_math(self, latex: str, preceding: str = "", following: str = "") -> str:
        """Format an inline formula that lies between the characters `preceding` and `following`."""
        return convert_to_unicode(escape_control_characters(latex))

    def format_display(self, latex: str) -> str:
        """Format a displayed formula as a block."""
        return self.format_field("", self.format_math(latex))

    def format_field(self, heading: str, content: str, formula: str = "") -> str:
        """Format a block with a heading, and `content` or a displayed formula or both."""
        if formula and not content:
            content, formula = self.format_math(formula), ""
        lines = textwrap.wrap(
            content,
            LINE_WIDTH,
            initial_indent=f"  {heading}".ljust(_HEADING_WIDTH),
            subsequent_indent=" " * _HEADING_WIDTH,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return "\n".join([*lines, self.format_display(formula)] if formula else lines)

    def format_heading(self, level: int, content: str, anchor: str = "") -> str:
        """Format a heading. Level 1 is the title of the page."""
        return content

    def format_paragraph(self, content: str) -> str:
        """Format a paragraph."""
        return content

    def format_note(self, content: str) -> str:
        """Format a paragraph of secondary importance."""
        return self.format_paragraph(content)

    def format_strong(self, content: str) -> str:
        """Emphasize `content`."""
        return content

    def format_link(self, content: str, page: str, anchor: str) -> str:
        """Link `content` to an anchor of a page."""
        return content

    def format_source_link(self, content: str, relative_path: str, line: int) -> str:
        """Link `content` to a line of a file."""
        return content

    def format_table(self, rows: Sequence[Sequence[str]]) -> str:
        """Format rows of content. The first row is the header; later columns are numbers."""
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(
            "  ".join(["", row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        )

    def join_blocks(self, blocks: Iterable[str]) -> str:
        """Join the nonempty blocks, and end with a newline."""
        return "\n".join(filter(None, blocks)) + "\n"


class MarkdownMarkup(Markup):
    """Markdown that GitHub and MyST both render."""

    def format_text(self, text: str) -> str:
        return escape_markdown(text)

    def format_math(self, latex: str, preceding: str = "", following: str = "") -> str:
        latex = " ".join(escape_formula(latex).replace("`", "'").split())
        latex = re.sub(r"\\?\|", lambda bar: r"\vert " if bar[0] == "|" else r"\Vert ", latex)
        latex = latex.strip()
        is_delimited = preceding in " (" and following in " ,.;:)"
        return (
            f"${latex}$" if is_delimited and not _MARKDOWN_IN_MATH.search(latex) else f"$`{latex}`$"
        )

    def format_display(self, latex: str) -> str:
        return "```math\n" + escape_formula(latex).replace("`", "'") + "\n```"

    def format_field(self, heading: str, content: str, formula: str = "") -> str:
        line = f"**{heading}.** {content}".rstrip() if heading else self.format_paragraph(content)
        return self.join_blocks([line, formula and self.format_display(formula)]).rstrip()

    def format_heading(self, level: int, content: str, anchor: str = "") -> str:
        return (f'<a id="{anchor}"></a>\n\n' if anchor else "") + f"{'#' * level} {content}"

    def format_paragraph(self, content: str) -> str:
        """Escape a leading indent, `-`, `+` or `1.`, which would start another kind of block."""
        return re.sub(r"^(\d+(?=[.)])|(?=[-+]))", r"\1\\", content.lstrip())

    def format_strong(self, content: str) -> str:
        return f"**{content}**"

    def format_link(self, content: str, page: str, anchor: str) -> str:
        return f"[{content}]({'' if page == self.page else f'{page}.md'}#{anchor})"

    def format_source_link(self, content: str, relative_path: str, line: int) -> str:
        return f"[{content}]({quote(relative_path)}#L{line})"

    def format_table(self, rows: Sequence[Sequence[str]]) -> str:
        rule = [":--", *["--:"] * (len(rows[0]) - 1)]
        return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]])

    def join_blocks(self, blocks: Iterable[str]) -> str:
        return "\n\n".join(filter(None, blocks)) + "\n"


class LatexMarkup(Markup):
    """LaTeX that needs `LATEX_MACROS`, amsmath, amssymb and graphicx; and hyperref for anchors."""

    def format_text(self, text: str) -> str:
        return escape(text)

    def format_math(self, latex: str, preceding: str = "", following: str = "") -> str:
        latex = " ".join(escape_formula(latex).split())
        return "$" + re.sub(r"(?<!\\),(?= )|\d{30}", r"\g<0>\\allowbreak ", latex) + "$"

    def format_display(self, latex: str) -> str:
        return rf"\claimformula{{{escape_formula(latex)}}}"

    def format_field(self, heading: str, content: str, formula: str = "") -> str:
        line = rf"\claimfield{{{heading}}}{{{content}}}" if heading or content else ""
        return line + (formula and self.format_display(formula))

    def format_heading(self, level: int, content: str, anchor: str = "") -> str:
        command = ("section", "subsection*", "subsubsection*")[max(level - 2, 0)]
        label = rf"\phantomsection\label{{{self.page}:{anchor}}}" if anchor else ""
        return rf"\{command}{{{content}}}{label}"

    def format_note(self, content: str) -> str:
        return rf"{{\footnotesize\raggedright {content}\par}}"

    def format_strong(self, content: str) -> str:
        return rf"\textbf{{{content}}}"

    def format_link(self, content: str, page: str, anchor: str) -> str:
        return rf"\hyperref[{page}:{anchor}]{{{content}}}"

    def format_table(self, rows: Sequence[Sequence[str]]) -> str:
        header, *body = (" & ".join(row) + r" \tabularnewline" for row in rows)
        columns = r"@{}>{\raggedright}p{5.5cm}" + "r" * (len(rows[0]) - 1) + "@{}"
        start = rf"{{\small\begin{{longtable}}{{{columns}}}\toprule {header}\midrule\endhead"
        return "\n".join([start, *body, r"\bottomrule\end{longtable}}"])

    def join_blocks(self, blocks: Iterable[str]) -> str:
        return "\n\n".join(filter(None, blocks)) + "\n"
