"""The LaTeX document of a paper."""

from collections.abc import Mapping

from exactrecall._tables.formatting.escaping import escape
from exactrecall._tables.formatting.renderers import render
from exactrecall.claims._reports.errata import ErrataPage
from exactrecall.claims._reports.markup import LATEX_MACROS, LatexMarkup
from exactrecall.claims._reports.pages import GENERATED_NOTICE
from exactrecall.claims._reports.report import Report
from exactrecall.claims._reports.status import StatusPage

_TEXT_WIDTH = 483  # in points, between the margins below
_MAX_FITTED_LENGTH = 12_000  # in characters; a longer summary could exceed TeX's largest box
# Scales a box down to one page, unless its text would then be too small to read.
_FIT_TO_PAGE = r"""\ifdim\ht\summarybox>1.4\textheight\unvbox\summarybox
\else\ifdim\ht\summarybox>0.98\textheight
{\centering\resizebox{!}{0.98\textheight}{\usebox\summarybox}\par}\else\unvbox\summarybox\fi\fi"""
_PREAMBLE = r"""\documentclass[10pt,a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb,bm,array,booktabs,longtable,graphicx}
\usepackage{color}
\definecolor{link}{rgb}{0,0.2,0.5}
\usepackage[colorlinks,linkcolor=link]{hyperref}
\providecommand{\coloneqq}{\mathrel{:=}}
\setlength{\emergencystretch}{4em}
\setlength{\parindent}{0pt}
\setlength{\parskip}{3pt}
\setlength{\LTcapwidth}{\linewidth}
\setcounter{tocdepth}{1}
\newsavebox{\summarybox}
\makeatletter
\renewenvironment{table}[1][]{\par\bigskip\minipage{\linewidth}\def\@captype{table}}%
  {\endminipage\par}
\renewenvironment{table*}{\table}{\endtable}
\makeatother"""


def render_latex_document(report: Report, figures: Mapping[str, str] | None = None) -> str:
    """Render the errata, tables, figures and verdicts of one paper.

    Parameters
    ----------
    report : Report
        The result of `verify`.
    figures : mapping of str to str, optional
        The caption of each figure, by file name.

    Returns
    -------
    str
        A complete LaTeX document.

    Raises
    ------
    ValueError
        If `report` has the results of more than one paper.

    Examples
    --------
    >>> from exactrecall.claims import Definition, Paper, verify
    >>> report = verify(Paper("p", [Definition("eq1", "Notation.")]), only="eq1")
    >>> "eq1" in render_latex_document(report)
    True
    """
    errata = ErrataPage(report, LatexMarkup)
    paper, markup = errata.paper, errata.markup
    lines = [f"% {GENERATED_NOTICE}", _PREAMBLE, LATEX_MACROS, r"\begin{document}"]
    title = (
        r"{\centering{\LARGE Errata and verdicts\par}\medskip"
        rf"{{\large {markup.format_prose(paper.title)}\par}}}}\medskip"
    )
    summary = markup.join_blocks([title, *errata.iter_summary_blocks()])
    if len(summary) <= _MAX_FITTED_LENGTH:
        summary = rf"\setbox\summarybox\vbox{{{summary}}}{_FIT_TO_PAGE}"
    # On a page of their own, the contents cannot shift the page numbers of the first run.
    lines += [summary, r"\clearpage\tableofcontents\clearpage"]
    lines += [markup.join_blocks(errata.iter_entry_blocks())]
    if tables := paper.compute_tables():
        lines += [r"\clearpage\section{Tables}"]
        lines += [render(table, "latex", text_width=_TEXT_WIDTH) for table in tables.values()]
    if figures:
        lines += [r"\clearpage\section{Figures}"]
        for file, caption in figures.items():
            lines += [r"\begin{figure}[!ht]\centering"]
            lines += [rf"\includegraphics[width=\linewidth]{{{file}}}"]
            lines += [rf"\caption{{{escape(caption)}}}", r"\end{figure}"]
    lines += [r"\clearpage\section{Status of each claim}"]
    lines += [markup.join_blocks(StatusPage(report, LatexMarkup).iter_blocks(3))]
    return "\n".join([*lines, r"\end{document}", ""])
