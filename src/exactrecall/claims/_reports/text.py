"""The terminal output of `verify`: a line for each claim, or a summary by section."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from exactrecall._io.terminal import escape_control_characters
from exactrecall.claims._model.claim import Verdict
from exactrecall.claims._model.result import Result
from exactrecall.claims._reports.fields import (
    format_refutation,
    format_trusted_item,
)
from exactrecall.claims._reports.findings import Category, classify_result
from exactrecall.claims._reports.markup import LINE_WIDTH, Markup
from exactrecall.claims._reports.report import (
    SECTION_COLUMNS,
    Report,
    count_section,
    format_totals,
    group_by_section,
    group_by_trusted,
    list_theorems,
)
from exactrecall.claims._reports.wording import (
    describe_survivor,
    is_restored,
    list_attempts,
    list_next_steps,
    summarize_evidence,
)

_MAX_LISTED_NAMES = 4
_MAX_LISTED_CLAIMS = 40  # a paper with more claims is summarized


def _get_status(result: Result) -> str:
    """Return "ok" only if the claim stands; "known" is an adverse verdict that was expected."""
    if not result.ok:
        return "FAILED"
    if result.skipped:
        return "skip"
    is_valid = result.verdict in (Verdict.HOLDS, Verdict.DEFINITION) or is_restored(result)
    return "ok" if is_valid else "known"


def _format_result_line(result: Result, name_width: int) -> str:
    start = f"  {_get_status(result):6} {result.claim.name:{name_width}}"
    if is_restored(result):  # its summary begins with the strength
        return f"{start}  {'restored':11}  {summarize_evidence(result)}"
    verdict = f"{result.verdict:11}  {result.strength or '':6}"
    return f"{start}  {verdict}  {summarize_evidence(result)}".rstrip()


def _iter_summary_lines(results: Sequence[Result], markup: Markup) -> Iterator[str]:
    """Yield the counts of each section of one paper, its errors and its omitted conditions."""
    rows = [
        [markup.format_prose(title) or "All", *count_section(list(section_results))]
        for title, section_results in group_by_section(results)
    ]
    yield from ("", markup.format_table([SECTION_COLUMNS, *rows]))
    errors = [result for result in results if classify_result(result) is Category.ERROR]
    yield from ["", " Errors found:"] if errors else []
    for result in errors:
        claim = result.claim
        yield f"  {claim.name}{' (on a restored reading)' if claim.damage else ''}"
        yield markup.format_field("  Stated", markup.format_prose(claim.says))
        if claim.amendment and result.support:
            yield markup.format_field("  Correction", markup.format_prose(claim.amendment.says))
        else:
            yield markup.format_field("  Witness", format_refutation(result, markup))
        if names := [other.name for other in result.paper.get_consequences(claim)]:
            yield markup.format_field("", f"Consequences: {', '.join(names)}.")
    conditions = [item for item in results if classify_result(item) is Category.CONDITION]
    if conditions:
        yield from ("", " Omitted conditions:")
        names = [result.claim.name for result in conditions]
        yield textwrap.fill(
            ", ".join(names),
            LINE_WIDTH,
            initial_indent="  ",
            subsequent_indent="  ",
            break_on_hyphens=False,
        )


def _iter_trusted_lines(results: Sequence[Result]) -> Iterator[str]:
    markup = Markup(all(result.paper.inline_math for result in results))
    for text, names in group_by_trusted(results).items():
        omitted_count = len(names) - _MAX_LISTED_NAMES
        omitted = f" and {omitted_count} more" if omitted_count > 0 else ""
        item = format_trusted_item(text, markup)
        yield f"  {item} ({', '.join(names[:_MAX_LISTED_NAMES])}{omitted})"


def _iter_survivor_lines(results: Iterable[Result]) -> Iterator[str]:
    for result in results:
        for name in result.surviving_mutants:
            if name not in result.claim.mutants:
                yield f"  {result.claim.name}, {describe_survivor(result, name)}"


def _iter_detail_lines(result: Result) -> Iterator[str]:
    """Yield the problems of a result, and what to do next if it is open."""
    yield from result.problems
    if result.verdict is Verdict.OPEN and not result.skipped:
        # The problems already give the detail of a check that failed.
        attempts = list_attempts(result, include_details=result.ok)
        yield f"tried: {'; '.join(attempts)}"
        yield from (f"next: {step}" for step in list_next_steps(result))


def format_text(report: Report, *, summarize: bool = False) -> str:
    """Format a report as ``exactrecall verify`` prints it.

    Parameters
    ----------
    report : Report
        The result of `verify`.
    summarize : bool, default False
        Whether a paper with more than 40 results gets its counts by section and its errors,
        instead of a line for each claim.

    Returns
    -------
    str
        One line for each claim, what was trusted, the problems of each failure, and the totals.

    Examples
    --------
    >>> from exactrecall.claims import Definition, Paper, verify
    >>> report = verify(Paper("p", [Definition("eq1", "Notation.")]), only="eq1")
    >>> print(format_text(report))
    p
      ok     eq1  definition
    ...
    Verdicts: 1 definition; all as expected.
    """
    lines = []
    listed: list[Result] = []
    name_width = max(len(result.claim.name) for result in report.results)
    for paper, group in groupby(report.results, lambda result: result.paper):
        results, markup = list(group), Markup(paper.inline_math)
        title = markup.format_prose(paper.title)
        lines.append(paper.name if paper.title == paper.name else f"{paper.name}: {title}")
        if summarize and len(results) > _MAX_LISTED_CLAIMS:
            lines += [*_iter_summary_lines(results, markup), ""]
            continue
        listed += results
        for section, section_results in group_by_section(results):
            lines += ["", f" {markup.format_prose(section)}"] if section else []
            lines += [_format_result_line(result, name_width) for result in section_results]
        lines.append("")
    if theorems := list_theorems(listed):
        lines += ["Lean theorems:", *(f"  {name}: {theorem}" for name, theorem in theorems), ""]
    if survivor_lines := list(_iter_survivor_lines(listed)):
        lines += ["Automatic mutants not refuted (a mutant may be true):", *survivor_lines, ""]
    if trusted_lines := list(_iter_trusted_lines(listed)):
        lines += ["Taken on trust:", *trusted_lines, ""]
    if len(listed) < len(report.results):
        lines += ["--verbose lists every claim, and `exactrecall explain ID` explains one.", ""]
    for result in report.results:
        if details := list(_iter_detail_lines(result)):
            says = Markup(result.paper.inline_math).format_prose(result.claim.says)
            lines += [f"{'OPEN' if result.ok else 'FAILED'} {result.id}: {says}"]
            lines += [*(f"  {detail}" for detail in details), ""]
    if report.uncovered:
        lines += [f"FAILED: no claim covers {', '.join(report.uncovered)}", ""]
    return escape_control_characters("\n".join([*lines, format_totals(report), ""]))
