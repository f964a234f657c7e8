"""Print positive zeros of the Bessel function J, with digits and index certified."""

from typing import Annotated

import typer

from exactrecall import radial
from exactrecall._numeric.precision import compute_decimal_bounds
from exactrecall._tables.formatting.table import Caption, Math, Rounded, Table
from exactrecall._validation.scalars import validate_rational
from exactrecall.cli._output import FormatOption, OutOption, output_table, track_progress
from exactrecall.cli._radial import DigitsOption

_DEFAULT_COUNT = 10


def run_command(
    order: Annotated[
        str, typer.Argument(metavar="ORDER", help="A rational above -1, such as 0, 7/2 or -0.5.")
    ],
    count: Annotated[
        int | None,
        typer.Argument(metavar="COUNT", help=f"The number of zeros (default: {_DEFAULT_COUNT})."),
    ] = None,
    index: Annotated[
        int | None, typer.Option(help="Print only the zero with this index, counting from 1.")
    ] = None,
    digits: DigitsOption = 30,
    enclosure: Annotated[
        bool, typer.Option("--enclosure", help="Add a proved lower and upper bound.")
    ] = False,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall bessel-zeros`."""
    if index is not None and count is not None:
        raise ValueError("give COUNT or --index, not both")
    if index is None:
        with track_progress("zeros") as report_progress:
            zero_count = _DEFAULT_COUNT if count is None else count
            zeros = radial.bessel_zeros(
                order, zero_count, digits, enclosure=True, progress=report_progress
            )
    else:
        zeros = [radial.bessel_zero(order, index, digits, enclosure=True)]
    columns = [Math("k", "k"), "zero"]
    rows: list[list[object]] = [[k, zero] for k, zero in enumerate(zeros, index or 1)]
    if enclosure:
        columns += ["lower", "upper"]
        for row, zero in zip(rows, zeros, strict=True):
            row += [Rounded(bound, digits) for bound in compute_decimal_bounds(zero, digits)]
    facts = {"order": validate_rational("order", order)}
    caption = Caption(
        f"Zeros of the Bessel function $J_{{{facts['order']}}}$", "Zeros of the Bessel function J"
    )
    output_table(Table(columns, rows, caption, facts=facts, digits=digits), format, out)
