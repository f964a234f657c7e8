"""Options and file handling of the commands that generate files: tables and report."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from exactrecall import latex
from exactrecall._io.guard import read_output, reserve_generated_files
from exactrecall._io.output import write_text
from exactrecall._io.stamps import TABLE_STAMP
from exactrecall._numeric.exact import format_truncated
from exactrecall.claims import Paper
from exactrecall.claims._runner.isolation import open_papers
from exactrecall.cli._output import print_text
from exactrecall.plots.papers import FIGURES, Plot

PaperArgument = Annotated[
    str,
    typer.Argument(
        metavar="PAPER|FILE", help="An installed paper, a .py file or, for report, a .tex file."
    ),
]
OutputDirectoryOption = Annotated[
    Path, typer.Option("--out", metavar="DIR", help="The directory to write to.")
]
CheckOption = Annotated[
    bool, typer.Option("--check", help="Write nothing; exit 1 if a file is stale or edited.")
]


@contextmanager
def open_paper(source: str, timeout: float | None) -> Iterator[Paper]:
    """Yield the paper of `source`, or raise ValueError if it defines several."""
    with open_papers([source], timeout=timeout) as papers:
        if len(papers) != 1:
            raise ValueError(f"{source} must define one Paper, not {len(papers)}")
        yield papers[0]


def get_figures(paper: Paper, suffix: str) -> dict[str, Plot]:
    """Return the paper's figures by file name."""
    return {f"{plot.stem}.{suffix}": plot for plot in FIGURES.get(paper.name, [])}


def write_files(directory: Path, files: Mapping[str, str], figures: Mapping[str, Plot]) -> None:
    """Write the figures and the text files that changed, and print all paths."""
    reserve_generated_files(directory, [*files, *figures])
    directory.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        if read_generated_text(directory / name) != text:
            write_text(directory / name, text)
    for name, plot in figures.items():
        plot.save(directory / name)
    # Last, so that a closed pipe does not leave the directory half updated.
    print_text("\n".join(str(directory / name) for name in (*files, *figures)))


def read_generated_text(path: Path) -> str | None:
    """Return the text of an output file with LF line endings; a checkout may have CRLF."""
    content = read_output(path)
    return None if content is None else content.decode(errors="replace").replace("\r\n", "\n")


def check_files(
    directory: Path,
    files: Mapping[str, str],
    figures: Mapping[str, Plot],
    obsolete_paths: list[Path],
) -> None:
    """Print the differences from the expected files, and exit with status 1 if there are any."""
    messages = [line for name, text in files.items() for line in diff_file(directory / name, text)]
    messages += [
        f"{directory / name}: missing" for name in figures if not (directory / name).is_file()
    ]
    messages += [f"{path}: no longer generated" for path in obsolete_paths]
    print_text("\n".join(messages) or f"All {len(files)} files in {directory} are current.")
    raise typer.Exit(1 if messages else 0)


def diff_file(path: Path, expected: str) -> list[str]:
    """Return the cells in which a file differs from `expected`, or else its first such line."""
    if (actual := read_generated_text(path)) is None:
        return [f"{path}: missing"]
    if actual == expected:
        return []
    pairs = enumerate(zip_longest(actual.split("\n"), expected.split("\n")), 1)
    line, (old, new) = next((line, pair) for line, pair in pairs if pair[0] != pair[1])
    first_line = [f"{path}:{line}: found {format_truncated(old)}, expected {format_truncated(new)}"]
    return (diff_cells(path, expected) if expected.startswith(TABLE_STAMP) else []) or first_line


def diff_cells(path: Path, expected: str) -> list[str]:
    """Return a message for each table cell of the file that differs from `expected`."""
    try:
        pairs = zip(latex.read_tables(path), latex.parse_tables(expected), strict=True)
        return [str(cell) for old, new in pairs for cell in latex.differences(old, new)]
    except ValueError:  # the file no longer parses as the same table
        return []
