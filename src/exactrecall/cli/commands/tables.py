"""Regenerate a paper's LaTeX tables and plots, or check that the tables are current."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from exactrecall import latex
from exactrecall._io.guard import reserve_generated_files
from exactrecall._io.stamps import TABLE_STAMP
from exactrecall.cli._generated import (
    CheckOption,
    OutputDirectoryOption,
    PaperArgument,
    check_files,
    get_figures,
    open_paper,
    read_generated_text,
    write_files,
)

TablesTimeoutOption = Annotated[
    float | None,
    typer.Option(help="The timeout in seconds for loading FILE.py, and for its tables."),
]


def run_command(
    paper: PaperArgument = "danforth1991",
    output_directory: OutputDirectoryOption = Path("tables"),
    check: CheckOption = False,
    timeout: TablesTimeoutOption = None,
) -> None:
    """Run `exactrecall tables`."""
    if timeout is not None and not paper.endswith(".py"):
        raise ValueError("--timeout has no effect on an installed paper: it applies to FILE.py")
    with open_paper(paper, timeout) as loaded:
        figures = get_figures(loaded, "png")
        if not check:
            reserve_generated_files(output_directory, figures)
        files = {
            f"{stem}.tex": TABLE_STAMP + latex.render(table, "latex")
            for stem, table in loaded.compute_tables().items()
        }
    if not files:
        raise ValueError(f"{loaded.name} has no tables: give its Paper a `tables` function")
    if check:
        check_files(
            output_directory, files, figures, _find_obsolete_tables(output_directory, files)
        )
    else:
        write_files(output_directory, files, figures)


def _find_obsolete_tables(directory: Path, files: Mapping[str, str]) -> list[Path]:
    others = (path for path in sorted(directory.glob("*.tex")) if path.name not in files)
    return [path for path in others if (read_generated_text(path) or "").startswith(TABLE_STAMP)]
