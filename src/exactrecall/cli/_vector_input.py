"""Input of a vector of exact numbers, from the command line or from a file."""

from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

import typer

from exactrecall.cli._input import InputFiles, report_file
from exactrecall.cli._numbers import parse_exact_number

MAX_VALUES = 2**22

ValuesArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="VALUES", help="Exact numbers, such as 3, -0.25 or 7/2."),
]
FileOption = Annotated[
    Path | None,
    typer.Option(
        "--file",
        metavar="FILE[:NAME]",
        help="Read the values from one row or column of a text, .xlsx, .npy or .mat file.",
    ),
]


def read_values(
    values: list[str] | None,
    file: Path | None,
    header: bool | None,
    columns: list[str] | None,
    decimal_comma: bool | None,
    **expectations: Any,
) -> list[int | Fraction]:
    """Return the numbers in `values` or in `file`; `expectations` go to `ReadOptions`."""
    if (file is None) == (not values):
        raise ValueError("give either VALUES or --file")
    files = InputFiles({"file": file}, header=header, columns=columns, decimal_comma=decimal_comma)
    if values:
        return [parse_exact_number("each value", text) for text in values]
    numeric_file = files.read_vector("file", MAX_VALUES, **expectations)
    report_file(numeric_file)
    return numeric_file.values
