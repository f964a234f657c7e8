"""Check the claims of papers, and compare each verdict with the expected one."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from exactrecall import claims
from exactrecall._io.output import write_text
from exactrecall.claims._runner.isolation import open_papers, resolve_timeout
from exactrecall.claims._runner.loading import is_manuscript
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import Format, output_table, track_progress
from exactrecall.cli._verify import (
    LeanOption,
    PapersArgument,
    ReportFormatOption,
    ThoroughOption,
    TimeoutOption,
    reject_unused_lean,
)


def run_command(
    context: typer.Context,
    papers: PapersArgument = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID ...", help="Run only these claims: ids, names, labels or glob patterns."
        ),
    ] = None,
    thorough: ThoroughOption = False,
    lean: LeanOption = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="List every claim of a long paper, not a summary.")
    ] = False,
    junit: Annotated[Path | None, typer.Option(help="Also write JUnit XML to this file.")] = None,
    format: ReportFormatOption = Format.text,
    jobs: Annotated[
        int | None, typer.Option(help="Number of worker processes; by default, one for each core.")
    ] = None,
    timeout: TimeoutOption = None,
) -> None:
    """Run `exactrecall verify`."""
    if format is not Format.text:
        reject_options(
            context, "verbose", reason=f"with --format {format}, which lists every claim"
        )
    sources, ids = list(papers or []), list(only or [])
    if ids:  # in `--only A B`, B is parsed as a paper
        installed = claims.list_installed_papers()
        is_paper = {
            source: source in installed or source.endswith(".py") or is_manuscript(source)
            for source in sources
        }
        ids += [source for source in sources if not is_paper[source]]
        sources = [source for source in sources if is_paper[source]]
    timeout = resolve_timeout(timeout, thorough)
    with (
        open_papers(
            sources, ",".join(ids).split(",") if ids else [], timeout=timeout
        ) as loaded_papers,
        track_progress("Checking claims") as report_progress,
    ):
        labels = {
            label
            for paper in loaded_papers
            for claim in paper.claims
            for label in (claim.name, *claim.covers)
        }
        patterns = [
            part for item in ids for part in ([item] if item in labels else item.split(","))
        ]
        reject_unused_lean(lean, loaded_papers, patterns)
        report = claims.verify(
            *loaded_papers,
            only=patterns,
            thorough=thorough,
            lean=lean,
            jobs=jobs,
            timeout=timeout,
            progress=report_progress,
        )
    try:
        if format is Format.text:
            sys.stdout.write(claims.format_text(report, summarize=not (verbose or ids)))
        elif format is Format.json:
            sys.stdout.write(claims.format_json(report))
        else:
            output_table(claims.build_table(report), format)
    finally:  # write the file even if stdout is a closed pipe
        if junit:
            write_text(junit, claims.format_junit(report))
    raise typer.Exit(0 if report.ok else 1)
