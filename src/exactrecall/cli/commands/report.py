"""Verify a paper, and write its status page, its errata page and a LaTeX document."""

from pathlib import Path

import typer

from exactrecall import claims
from exactrecall._io.guard import reserve_generated_files
from exactrecall.cli._generated import (
    CheckOption,
    OutputDirectoryOption,
    PaperArgument,
    check_files,
    get_figures,
    open_paper,
    write_files,
)
from exactrecall.cli._output import print_diagnostic, track_progress
from exactrecall.cli._verify import (
    LeanOption,
    TimeoutOption,
    reject_unused_lean,
)


def run_command(
    paper: PaperArgument = "danforth1991",
    output_directory: OutputDirectoryOption = Path("report"),
    check: CheckOption = False,
    lean: LeanOption = False,
    timeout: TimeoutOption = None,
) -> None:
    """Run `exactrecall report`."""
    with open_paper(paper, timeout) as loaded:
        figures = get_figures(loaded, "pdf")
        names = ["status.md", "errata.md", f"{loaded.name}.tex"]
        if not check:
            reserve_generated_files(output_directory, [*names, *figures])
        reject_unused_lean(lean, [loaded])
        with track_progress("Checking claims") as report_progress:
            report = claims.verify(loaded, lean=lean, timeout=timeout, progress=report_progress)
        captions = {name: plot.caption for name, plot in figures.items()}
        pages = [
            claims.render_status_page(report, output_directory),
            claims.render_errata_page(report),
        ]
        files = dict(
            zip(names, [*pages, claims.render_latex_document(report, captions)], strict=True)
        )
    try:
        if check:
            check_files(output_directory, files, figures, obsolete_paths=[])
        else:
            write_files(output_directory, files, figures)
    except typer.Exit:  # the status of --check must not hide a failed verification
        if report.ok:
            raise
    if not report.ok:
        print_diagnostic(claims.format_text(report, summarize=True).rstrip())
        raise typer.Exit(1)
