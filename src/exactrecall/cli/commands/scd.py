"""Print the Selected-Coordinate Design's eigensystem, matrix or inverse, exactly."""

from enum import StrEnum
from typing import Annotated

import typer

from exactrecall import scd
from exactrecall._tables.formatting.table import Caption, Math, Table
from exactrecall._validation.scalars import validate_integer, validate_rational
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import FormatOption, OutOption, output_table

MAX_PRINTED_MATRIX_N = 7


class Quantity(StrEnum):
    """The values of --show."""

    spectrum = "spectrum"
    activation = "activation"
    inverse = "inverse"
    eigenvectors = "eigenvectors"


def run_command(
    context: typer.Context,
    n: Annotated[
        int | None, typer.Argument(metavar="N", help="The number of coordinates. Default: 1.")
    ] = None,
    quantity: Annotated[
        Quantity, typer.Option("--show", case_sensitive=False, help="The table to print.")
    ] = Quantity.spectrum,
    x: Annotated[
        str | None,
        typer.Option("--x", help="With --address, the row of one matrix entry, such as 1,0,-1."),
    ] = None,
    address: Annotated[
        str | None, typer.Option(help="With --x, the column of one matrix entry.")
    ] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall scd`."""
    if x is not None and address is not None:
        reject_options(context, "quantity", reason="with --x and --address")
        point = _parse_point("x", x)
        if n is not None and n != len(point):
            raise ValueError(f"N must be the length of --x, {len(point)}, not {n}")
        table = _build_entry_table(point, _parse_point("address", address))
    elif x is not None or address is not None:
        raise ValueError("--x and --address must be given together")
    else:
        n = 1 if n is None else n
        table = (
            _build_spectrum_table(n)
            if quantity is Quantity.spectrum
            else _build_matrix_table(n, quantity)
        )
    output_table(table, format, out)


def _parse_point(name: str, text: str) -> list[int]:
    entry_name = f"each entry of {name}"
    return [
        validate_integer(entry_name, validate_rational(entry_name, token))
        for token in text.replace(",", " ").split()
    ]


def _build_entry_table(x: list[int], address: list[int]) -> Table:
    caption = Caption(f"Selected-Coordinate Design at $x = {x}$ and address ${address}$", "")
    row = [scd.activation(x, address), scd.inverse(x, address)]
    return Table(["activation", "inverse"], [row], caption)


def _build_spectrum_table(n: int) -> Table:
    rows = scd.spectrum(n)
    facts = {"condition_number": scd.condition_number(n)}
    caption = Caption(f"Selected-Coordinate Design, $n = {n}$: eigenvalues")
    return Table(["eigenvalue", "multiplicity"], rows, caption, facts=facts)


def _build_matrix_table(n: int, quantity: Quantity) -> Table:
    points = scd.points(validate_integer("n", n, 1, MAX_PRINTED_MATRIX_N))
    point_labels = [
        Math(r"\ ".join(f"{{{entry}}}" for entry in point), " ".join(map(str, point)))
        for point in points
    ]
    if quantity is Quantity.eigenvectors:
        leading_columns: list[str | Math] = ["label", "eigenvalue"]
        rows = [[scd.eigenvalue(label), *scd.eigenvector(label)] for label in points]
    else:
        leading_columns = [Math("x", "x")]
        rows = scd.inverse_matrix(n) if quantity is Quantity.inverse else scd.activation_matrix(n)
    labeled_rows = ([name, *row] for name, row in zip(point_labels, rows, strict=True))
    caption = Caption(f"Selected-Coordinate Design, $n = {n}$: {quantity}")
    return Table(
        [*leading_columns, *point_labels], labeled_rows, caption, label_columns=len(leading_columns)
    )
