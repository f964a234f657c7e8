"""Options of the commands that run claims: verify, explain and report."""

from collections.abc import Sequence
from typing import Annotated

import typer

from exactrecall.claims import Paper
from exactrecall.claims._runner.selection import select_claims
from exactrecall.cli._output import Format

ReportFormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="The format of the report.")
]
ThoroughOption = Annotated[
    bool, typer.Option("--thorough", help="Check more cases and more mutants.")
]
LeanOption = Annotated[bool, typer.Option("--lean", help="Also run the Lean proofs.")]
TimeoutOption = Annotated[
    float | None,
    typer.Option(
        "--timeout", help="The timeout in seconds for each check, and for loading FILE.py."
    ),
]
PapersArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PAPER|FILE.py|FILE.tex",
        help="By default, every installed paper.",
    ),
]


def reject_unused_lean(lean: bool, papers: Sequence[Paper], only: Sequence[str] = ()) -> None:
    """Raise ValueError if `lean` is set and no selected claim has or uses a Lean proof."""
    if lean and not any(
        check.is_lean
        for paper, selected in select_claims(papers, only)
        for claim in (selected, *paper.find_dependencies(selected))
        for reading in claim.readings
        for check in reading.checks
    ):
        raise ValueError("--lean has no effect: no selected claim has or uses a Lean proof")
