"""Write the table of a LaTeX expression, exact or correctly rounded.

With several variables, the last one labels the columns and the others the rows.
"""

from typing import Annotated

import typer

from exactrecall._tables.tabulation import tabulate
from exactrecall.cli._output import FormatOption, OutOption, output_table, track_progress
from exactrecall.equations._documents.directives import split_definitions, split_variables


def run_command(
    formula: Annotated[str, typer.Argument(metavar="'LATEX'", help="The expression.")],
    var: Annotated[
        list[str],
        typer.Option(
            metavar="'n: 0..8'",
            help="A variable and its values: 0..8, 0..n, '0..1 by 0.25' or '1, 10, 100'.",
        ),
    ],
    define: Annotated[
        list[str] | None,
        typer.Option(metavar="'F_{n}: fibonacci'", help="Define a symbol by LaTeX or a builtin."),
    ] = None,
    digits: Annotated[
        int | None,
        typer.Option(
            help="Round to significant digits. By default, rational arithmetic is exact, and "
            "other values have 10 digits."
        ),
    ] = None,
    places: Annotated[int | None, typer.Option(help="Round to decimal places.")] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall tabulate`."""
    with track_progress("tabulate") as progress:
        table = tabulate(
            formula.strip(),
            split_variables(var),
            split_definitions(define or []),
            digits=digits,
            places=places,
            progress=progress,
        )
    output_table(table, format, out)
