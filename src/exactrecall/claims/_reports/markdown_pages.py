"""The status page and the errata page of a paper, in Markdown."""

import os

from exactrecall.claims._reports.errata import ErrataPage
from exactrecall.claims._reports.markup import MarkdownMarkup
from exactrecall.claims._reports.pages import GENERATED_NOTICE, Page
from exactrecall.claims._reports.report import Report
from exactrecall.claims._reports.status import StatusPage


def _join_page(page: Page, title: str, blocks: list[str]) -> str:
    subtitle = page.markup.format_paragraph(f"{page.markup.format_prose(page.paper.title)}.")
    return page.markup.join_blocks(
        [f"<!-- {GENERATED_NOTICE} -->", f"# {title}", subtitle, *blocks]
    )


def render_status_page(
    report: Report, output_directory: str | os.PathLike[str] | None = None
) -> str:
    """Render the verdict of each claim of one paper.

    Parameters
    ----------
    report : Report
        The result of `verify`.
    output_directory : str or path, optional
        The directory of the page. With it, each claim links to its source line by a relative path.

    Returns
    -------
    str
        Markdown, with an entry for each claim. It links to errata.md in the same directory.

    Raises
    ------
    ValueError
        If `report` has the results of more than one paper.

    Examples
    --------
    >>> from exactrecall.claims import Definition, Paper, verify
    >>> report = verify(Paper("p", [Definition("eq1", "Notation.")]), only="eq1")
    >>> render_status_page(report).splitlines()[2]
    '# Status of each claim'
    """
    page = StatusPage(report, MarkdownMarkup, output_directory)
    preface = page.markup.format_paragraph(page.markup.format_prose(page.paper.preface))
    return _join_page(page, "Status of each claim", [preface, *page.iter_blocks(2)])


def render_errata_page(report: Report) -> str:
    """Render the errata of one paper.

    Parameters
    ----------
    report : Report
        The result of `verify`.

    Returns
    -------
    str
        Markdown: a summary of the errors, then a section for each kind of finding. It links to
        status.md in the same directory.

    Raises
    ------
    ValueError
        If `report` has the results of more than one paper.

    Examples
    --------
    >>> from exactrecall.claims import Definition, Paper, verify
    >>> report = verify(Paper("p", [Definition("eq1", "Notation.")]), only="eq1")
    >>> render_errata_page(report).splitlines()[2]
    '# Errata'
    """
    page = ErrataPage(report, MarkdownMarkup)
    blocks = ["## Summary", *page.iter_summary_blocks(), *page.iter_entry_blocks()]
    return _join_page(page, "Errata", blocks)
