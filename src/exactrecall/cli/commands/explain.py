"""Show every finding about an equation or a claim, with its evidence."""

import re
import sys
from enum import StrEnum
from typing import Annotated

import typer

from exactrecall import claims
from exactrecall.claims._runner.isolation import open_papers, resolve_timeout
from exactrecall.cli._output import Format, output_table
from exactrecall.cli._verify import (
    LeanOption,
    PapersArgument,
    ThoroughOption,
    TimeoutOption,
    reject_unused_lean,
)


class ExplanationFormat(StrEnum):
    """The values of --format. Its LaTeX is not a table, so it has no options such as --caption."""

    text = "text"
    latex = "latex"
    markdown = "markdown"
    csv = "csv"
    json = "json"


def run_command(
    claim: Annotated[str, typer.Argument(metavar="ID", help="A claim's id, name or label.")],
    papers: PapersArgument = None,
    thorough: ThoroughOption = False,
    lean: LeanOption = False,
    format: Annotated[
        ExplanationFormat,
        typer.Option("--format", case_sensitive=False, help="The format of the report."),
    ] = ExplanationFormat.text,
    timeout: TimeoutOption = None,
) -> None:
    """Run `exactrecall explain`."""
    sources = list(papers or [])
    if sources and re.fullmatch(r"\(?\d[\d.]*\)?", sources[0]):  # `explain EQ 85`, unquoted
        claim += f" {sources.pop(0)}"
    timeout = resolve_timeout(timeout, thorough)
    with open_papers(sources, [claim], timeout=timeout) as loaded:
        reject_unused_lean(lean, loaded, [claim])
        report = claims.verify(*loaded, only=[claim], thorough=thorough, lean=lean, timeout=timeout)
    if format is ExplanationFormat.json:
        sys.stdout.write(claims.format_json(report))
    elif format is ExplanationFormat.csv:
        output_table(claims.build_table(report), Format.csv)
    else:
        sys.stdout.write(claims.explain(*report.results, format=format))
    raise typer.Exit(0 if report.ok else 1)
